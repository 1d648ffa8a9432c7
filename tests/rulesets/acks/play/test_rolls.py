"""Throws, attacks, surprise, reactions, morale and initiative."""

import re
from fractions import Fraction

import pytest

from mlt_desk.procedures import available
from mlt_desk.rules import BadInput, Dice, Draft, Refusal
from mlt_desk.rulesets.acks.play.tables import TABLES as PLAY_TABLES
from tests.rulesets.acks.play.table import Table


def test_a_tenth_level_fighter_needs_11_against_plate():
    table = Table().add("Odo", level=10, items="sword")
    assert table.needs("attack", "Odo", line="sword", ac=7) == 11
    assert "misses" in table.do("attack", "Odo", [10], line="sword", ac=7)
    # A die of 3, and the fighter's +4 at level 10.
    assert "hits AC 7, for 7 damage" in table.do("attack", "Odo", [11, 3], line="sword", ac=7)


def test_a_20_always_hits_and_a_1_always_misses():
    table = Table().add("Odo", items="sword")
    assert table.chance("attack", "Odo", ac=30) == Fraction(1, 20)
    assert table.chance("attack", "Odo", modifier=30) == Fraction(19, 20)
    assert "a natural 1" in table.do("attack", "Odo", [1], modifier=30)


@pytest.mark.parametrize(
    ("inputs", "needed"),
    [
        ({}, 10),
        ({"range": "medium"}, 12),
        ({"range": "long"}, 15),
        ({"cover": "half_cover", "foe": "foe_surprised"}, 10),
        ({"also": "unseen", "ac": 3}, 17),
    ],
)
def test_shooting(inputs, needed):
    table = Table().add("Odo", items="shortbow arrows")
    assert table.needs("attack", "Odo", line="shortbow", **inputs) == needed


def test_only_precise_shooting_can_shoot_into_a_melee():
    table = Table().add("Odo", items="shortbow")
    table.add("Ulf", items="shortbow", Proficiencies="Precise Shooting")
    assert table.prepared("attack", "Odo", also="into_melee").faults
    assert table.needs("attack", "Ulf", also="into_melee") == 14


def test_every_shot_spends_an_arrow():
    table = Table().add("Odo", items="shortbow arrows").add("Ulf", items="shortbow")
    assert "19 shots left" in table.do("attack", "Odo", [2])
    assert table.left("Odo", "arrows") == 19
    assert "no ammunition" in table.do("attack", "Ulf", [2])


def test_only_the_die_is_multiplied():
    table = Table().add("Odo", items="spear", STR=16).add("Sly", "Thief", 5, "dagger", STR=13)
    charge = {"line": "spear", "also": "charging, set_spear"}
    assert table.needs("attack", "Odo", **charge) == 6
    assert "for 11 damage" in table.do("attack", "Odo", [6, 4], **charge)
    assert "for 10 damage" in table.do("attack", "Sly", [15, 3], line="dagger", stealth="backstab")
    assert "stealth" not in table.prepared("attack", "Odo").call.values
    assert "stealth" not in table.prepared("attack", "Sly", line="dagger_thrown").call.values


def test_weapon_focus_doubles_a_20_and_a_hit_deals_at_least_1():
    table = Table().add("Odo", items="sword", Proficiencies="Weapon Focus (swords)")
    table.add("Wisp", "Mage", items="dagger", STR=3)
    assert "for 11 damage" in table.do("attack", "Odo", [20, 5], line="sword")
    assert "for 1 damage" in table.do("attack", "Wisp", [19, 1], line="dagger")


def test_a_manoeuvre_is_eased_by_its_trick_and_deals_no_damage():
    table = Table().add("Odo", items="sword", Proficiencies="Combat Trickery (disarm)")
    assert table.needs("attack", "Odo", manoeuvre="wrestle") == 14
    assert table.needs("attack", "Odo", manoeuvre="disarm") == 12
    assert "damage" not in table.do("attack", "Odo", [12], manoeuvre="disarm")


def test_a_unit_attacks_with_several_men():
    table = (
        Table("mlt").add("Ion").add("Slings", "Slingers", leader="Ion", role="hireling", count=9)
    )
    text = table.do("attack", "Slings", [11, 3, 10, 20, 4], attackers=3, line="sling")
    assert "2 of 3 hit AC 0, for 3 + 4 damage" in text


def test_wisdom_helps_only_against_magic():
    table = Table().add("Odo", WIS=16)
    assert table.needs("throw", "Odo", stat="save_poison") == 14
    assert table.needs("throw", "Odo", stat="save_poison", also="magic") == 12
    assert table.chance("throw", "Odo", stat="save_poison", modifier=20) == 1


@pytest.mark.parametrize("ruleset", ["acks", "mlt"])
def test_two_at_a_door_use_the_stronger_and_gain_4(ruleset):
    table = Table(ruleset).add("Ion", STR=9).add("Bias", STR=16)
    assert table.needs("throw", "Ion", stat="brute_force") == 18
    assert table.needs("throw", "Ion", stat="brute_force", helper="Bias") == 6
    assert table.needs("throw", "Bias", stat="brute_force", helper="Ion") == 6
    assert table.needs("throw", "Bias", stat="brute_force", modifier=20) == 2


@pytest.mark.parametrize(
    ("pace", "anyone", "skulker"),
    [
        ("none", 0, 0),
        ("half_speed", 5, 0),
        ("over_half_speed", 5, 5),
        ("full_speed", 10, 5),
        ("at_a_run", 10, 10),
    ],
)
def test_speed_while_sneaking(pace, anyone, skulker):
    table = Table("mlt").add("Ion").add("Sly", "Assassin")
    sneak = {"stat": "move_silently", "pace": pace, "modifier": 10}
    assert table.needs("throw", "Ion", **sneak) == 8 + anyone
    assert table.needs("throw", "Sly", **sneak) == 4 + skulker


def test_a_20_rescues_a_thief_but_no_one_in_mlt():
    hopeless = {"stat": "hide", "modifier": -10}
    assert Table().add("Sly", "Thief").chance("throw", "Sly", **hopeless) == Fraction(1, 20)
    assert Table("mlt").add("Ion").chance("throw", "Ion", **hopeless) == 0


def test_picking_pockets():
    table = Table("mlt").add("Sly", "Bard", 3, Proficiencies="Pick Pockets", CHA=16)
    assert table.needs("throw", "Sly", stat="pick_pockets", victim_level=1) == 12
    assert table.needs("throw", "Sly", stat="pick_pockets", victim_level=6) == 15
    assert table.needs("throw", "Sly", stat="pick_pockets", also="audience") == 10
    assert "notices" not in table.do("throw", "Sly", [6], stat="pick_pockets")
    assert "notices, and is unfriendly" in table.do("throw", "Sly", [5, 4, 4], stat="pick_pockets")


def test_a_failed_climb_falls_half_the_stretch_and_all_below_it():
    table = Table("mlt").add("Ion", level=5)
    text = table.do("throw", "Ion", [13, 1, 2, 3], stat="climb_walls", height=40, climbed=10)
    assert "falls 30′" in text
    assert table.member("Ion").damage == 6


def test_turning_rolls_the_hit_dice_turned():
    table = Table().add("Una", "Cleric")
    assert "3 Hit Dice" in table.do("throw", "Una", [12, 1, 2], stat="turn_skeleton")


BANDS = [((1, 1), 0), ((1, 2), 1), ((2, 3), 1), ((3, 3), 2), ((4, 4), 2), ((4, 5), 3)]
BANDS += [((5, 6), 3), ((6, 6), 4)]


@pytest.mark.parametrize(("faces", "band"), BANDS)
def test_every_reaction_and_morale_result(faces, band):
    table = Table().add("Odo")
    reaction = ["hostile", "unfriendly", "neutral", "indifferent", "friendly"][band]
    morale = [
        "retreat",
        "fighting withdrawal",
        "fight on",
        "advance and pursue",
        "victory or death",
    ]
    assert f"finds them {reaction}" in table.do("reaction", "Odo", faces)
    assert f"opponents: {morale[band]}" in table.do("opponents-morale", faces=faces)


def test_the_odds_of_a_reaction():
    table = Table().add("Odo", CHA=13, Proficiencies="Diplomacy")
    assert table.chance("reaction", "Odo") == Fraction(30, 36)
    assert table.chance("reaction", "Odo", manner="threats") == Fraction(30, 36)
    assert table.chance("reaction", "Odo", manner="parley") == Fraction(35, 36)


def test_opponents_at_the_extremes_do_not_roll():
    table = Table()
    assert table.chance("opponents-morale", morale=-1, also="heavy_losses") == Fraction(10, 36)
    assert "to the death" in table.do("opponents-morale", morale=4, modifier=-2)
    assert "unless cornered" in table.do("opponents-morale", morale=-6)


def test_a_followers_morale_is_used_but_kept_secret():
    table = Table("mlt").add("Ion", level=3, CHA=16).add("Bias", leader="Ion")
    assert "Bias: advance and pursue" in table.do("morale", "Bias", [3, 4])
    shown = [line.text for line in table.game.party.journal if not line.secret]
    assert not any(digit in " ".join(shown) for digit in "279")
    with pytest.raises(Refusal):
        table.do("morale", "Ion")


@pytest.mark.parametrize(
    ("face", "outcome"),
    [(1, "everyone is surprised"), (2, "only Odo is surprised"), (3, "no one is surprised")],
)
def test_an_explorer_is_harder_to_surprise(face, outcome):
    table = Table().add("Odo").add("Ulf", "Explorer")
    assert table.chance("surprise") == Fraction(4, 6)
    text = table.do("surprise", faces=[face, face])
    assert outcome in text
    assert ("are ready" in text) == (face == 3)


def test_initiative_adds_dexterity_and_the_weapon_in_hand():
    table = Table().add("Odo", DEX=16, items="two_handed_sword")
    draft = Draft(table.game, Dice(faces=[4, 4]))
    assert draft.ruleset.roll_initiative(draft, table.member("Odo"), "Odo", 0) == 5
    assert draft.ruleset.roll_initiative(draft, None, "Wolves", -1) == 3


def test_a_house_rule_changes_a_situation():
    table = Table().add("Odo", items="sword")
    table.house_rule("situations", charging={"bonus": 4})
    assert table.needs("attack", "Odo", also="charging") == 6


def test_bad_input_is_refused():
    table = Table().add("Odo", items="shortbow arrows")
    with pytest.raises(BadInput, match="cannot show 21"):
        table.do("attack", "Odo", [21])
    for procedure in ("damage", "heal"):
        with pytest.raises(BadInput, match="negative"):
            table.do(procedure, "Odo", amount=-1)
    assert table.left("Odo", "arrows") == 20


def test_undead_that_need_no_throw_still_take_the_roll_for_hit_dice():
    table = Table().add("Una", "Cleric", 6)
    assert "7 Hit Dice are destroyed" in table.do("turn-undead", "Una", [3, 4], undead="skeleton")
    assert "2 Hit Dice are turned" in table.do("turn-undead", "Una", [1, 1], undead="ghoul")
    (field,) = table.prepared("turn-undead", "Una").fields
    assert [option.id for option in field.options] == ["skeleton", "zombie", "ghoul"]


def test_righteous_turning_adds_wisdom_to_the_hit_dice_too():
    table = Table().add("Una", "Cleric", WIS=16, Proficiencies="Righteous Turning")
    assert "of 5 Hit Dice" in table.do("throw", "Una", [8, 1, 2], stat="turn_skeleton")


def test_mlt_speaks_of_no_magic_and_only_of_its_own_saves():
    table = Table("mlt").add("Ari", items="sword")
    rules = table.game.ruleset.rules
    assert {"spells", "casters", "undead"} <= {k for k, spec in rules.specs.items() if spec.hidden}
    rows = [
        row for spec in PLAY_TABLES if not rules.specs[spec.id].hidden for row in rules[spec].rows
    ]
    texts = [str(value) for row in rows for value in dict(row).values()]
    texts += [f"{each.title} {each.summary}" for each in available(table.game).values()]
    foreign = re.compile(r"magic|spell|\bcast\b|undead|paralysis|against death", re.IGNORECASE)
    assert [text for text in texts if foreign.search(text)] == []
