"""Throws, attacks, surprise, reactions, morale and initiative."""

import re
from fractions import Fraction

import pytest

from mlt_desk.procedures import available
from mlt_desk.rules import BadInput, Dice, Draft, Refusal
from mlt_desk.rulesets.acks.play.tables import TABLES as PLAY_TABLES
from tests.harness import Company
from tests.rulesets.acks.play.chances import needs


def test_a_tenth_level_fighter_needs_11_against_plate():
    company = Company("acks").add("Odo", level=10, items="sword")
    assert needs(company, "attack", "Odo", line="sword", ac=7) == 11
    assert "misses" in company.do("attack", "Odo", faces=[10], line="sword", ac=7)
    # A die of 3, and the fighter's +4 at level 10.
    assert "hits AC 7, for 7 damage" in company.do(
        "attack", "Odo", faces=[11, 3], line="sword", ac=7
    )


def test_a_20_always_hits_and_a_1_always_misses():
    company = Company("acks").add("Odo", items="sword")
    assert company.odds("attack", "Odo", ac=30).chance == Fraction(1, 20)
    assert company.odds("attack", "Odo", modifier=30).chance == Fraction(19, 20)
    assert "a natural 1" in company.do("attack", "Odo", faces=[1], modifier=30)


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
    company = Company("acks").add("Odo", items="shortbow arrows")
    assert needs(company, "attack", "Odo", line="shortbow", **inputs) == needed


def test_only_precise_shooting_can_shoot_into_a_melee():
    company = Company("acks").add("Odo", items="shortbow")
    company.add("Ulf", items="shortbow", Proficiencies="Precise Shooting")
    assert company.prepared("attack", "Odo", also="into_melee").faults
    assert needs(company, "attack", "Ulf", also="into_melee") == 14


def test_every_shot_spends_an_arrow():
    company = Company("acks").add("Odo", items="shortbow arrows").add("Ulf", items="shortbow")
    assert "19 shots left" in company.do("attack", "Odo", faces=[2])
    assert company.left("arrows", "Odo") == 19
    assert "no ammunition" in company.do("attack", "Ulf", faces=[2])


def test_only_the_die_is_multiplied():
    company = (
        Company("acks")
        .add("Odo", items="spear", STR=16)
        .add("Sly", kind="Thief", level=5, items="dagger", STR=13)
    )
    charge = {"line": "spear", "also": "charging, set_spear"}
    assert needs(company, "attack", "Odo", **charge) == 6
    assert "for 11 damage" in company.do("attack", "Odo", faces=[6, 4], **charge)
    assert "for 10 damage" in company.do(
        "attack", "Sly", faces=[15, 3], line="dagger", stealth="backstab"
    )
    assert "stealth" not in company.prepared("attack", "Odo").call.values
    assert "stealth" not in company.prepared("attack", "Sly", line="dagger_thrown").call.values


def test_weapon_focus_doubles_a_20_and_a_hit_deals_at_least_1():
    company = Company("acks").add("Odo", items="sword", Proficiencies="Weapon Focus (swords)")
    company.add("Wisp", kind="Mage", items="dagger", STR=3)
    assert "for 11 damage" in company.do("attack", "Odo", faces=[20, 5], line="sword")
    assert "for 1 damage" in company.do("attack", "Wisp", faces=[19, 1], line="dagger")


def test_a_manoeuvre_is_eased_by_its_trick_and_deals_no_damage():
    company = Company("acks").add("Odo", items="sword", Proficiencies="Combat Trickery (disarm)")
    assert needs(company, "attack", "Odo", manoeuvre="wrestle") == 14
    assert needs(company, "attack", "Odo", manoeuvre="disarm") == 12
    assert "damage" not in company.do("attack", "Odo", faces=[12], manoeuvre="disarm")


@pytest.mark.parametrize(("manoeuvre", "to_save"), [("disarm", -2), ("knock_down", 0)])
def test_a_trick_makes_the_save_against_its_manoeuvre_harder(manoeuvre, to_save):
    company = Company("acks").add("Odo", items="sword", Proficiencies="Combat Trickery (disarm)")
    company.do("add-foes", foes="1 ogre")
    company.do("fight")
    company.do("attack", "Odo", faces=[19], manoeuvre=manoeuvre, target="Ogre", insist=True)
    (offer,) = (each for each in company.game.fight.offers if each.procedure == "saves")
    assert offer.inputs.get("modifier", 0) == to_save


def test_a_unit_attacks_with_several_men():
    company = (
        Company("mlt")
        .add("Ion")
        .add("Slings", kind="Slingers", leader="Ion", role="hireling", count=9)
    )
    text = company.do("attack", "Slings", faces=[11, 3, 10, 20, 4], attackers=3, line="sling")
    assert "2 of 3 hit AC 0, for 3 + 4 damage" in text


def test_wisdom_helps_only_against_magic():
    company = Company("acks").add("Odo", WIS=16)
    assert needs(company, "throw", "Odo", stat="save_poison") == 14
    assert needs(company, "throw", "Odo", stat="save_poison", also="magic") == 12
    assert company.odds("throw", "Odo", stat="save_poison", modifier=20).chance == 1


@pytest.mark.parametrize("ruleset", ["acks", "mlt"])
def test_two_at_a_door_use_the_stronger_and_gain_4(ruleset):
    company = Company(ruleset).add("Ion", STR=9).add("Bias", STR=16)
    assert needs(company, "throw", "Ion", stat="brute_force") == 18
    assert needs(company, "throw", "Ion", stat="brute_force", helper="Bias") == 6
    assert needs(company, "throw", "Bias", stat="brute_force", helper="Ion") == 6
    assert needs(company, "throw", "Bias", stat="brute_force", modifier=20) == 2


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
    company = Company("mlt").add("Ion").add("Sly", kind="Assassin")
    sneak = {"stat": "move_silently", "pace": pace, "modifier": 10}
    assert needs(company, "throw", "Ion", **sneak) == 8 + anyone
    assert needs(company, "throw", "Sly", **sneak) == 4 + skulker


def test_a_20_rescues_a_thief_but_no_one_in_mlt():
    hopeless = {"stat": "hide", "modifier": -10}
    assert Company("acks").add("Sly", kind="Thief").odds(
        "throw", "Sly", **hopeless
    ).chance == Fraction(1, 20)
    assert Company("mlt").add("Ion").odds("throw", "Ion", **hopeless).chance == 0


def test_picking_pockets():
    company = Company("mlt").add("Sly", kind="Bard", level=3, Proficiencies="Pick Pockets", CHA=16)
    assert needs(company, "throw", "Sly", stat="pick_pockets", victim_level=1) == 12
    assert needs(company, "throw", "Sly", stat="pick_pockets", victim_level=6) == 15
    assert needs(company, "throw", "Sly", stat="pick_pockets", also="audience") == 10
    assert "notices" not in company.do("throw", "Sly", faces=[6], stat="pick_pockets")
    assert "notices, and is unfriendly" in company.do(
        "throw", "Sly", faces=[5, 4, 4], stat="pick_pockets"
    )


def test_a_failed_climb_falls_half_the_stretch_and_all_below_it():
    company = Company("mlt").add("Ion", level=5)
    text = company.do(
        "throw", "Ion", faces=[13, 1, 2, 3], stat="climb_walls", height=40, climbed=10
    )
    assert "falls 30′" in text
    assert company["Ion"].damage == 6


def test_turning_rolls_the_hit_dice_turned():
    company = Company("acks").add("Una", kind="Cleric")
    assert "3 Hit Dice" in company.do("throw", "Una", faces=[12, 1, 2], stat="turn_skeleton")


BANDS = [((1, 1), 0), ((1, 2), 1), ((2, 3), 1), ((3, 3), 2), ((4, 4), 2), ((4, 5), 3)]
BANDS += [((5, 6), 3), ((6, 6), 4)]


@pytest.mark.parametrize(("faces", "band"), BANDS)
def test_every_reaction_and_morale_result(faces, band):
    company = Company("acks").add("Odo")
    reaction = ["hostile", "unfriendly", "neutral", "indifferent", "friendly"][band]
    morale = [
        "retreat",
        "fighting withdrawal",
        "fight on",
        "advance and pursue",
        "victory or death",
    ]
    assert f"finds them {reaction}" in company.do("reaction", "Odo", faces=faces)
    assert f"opponents: {morale[band]}" in company.do("opponents-morale", faces=faces)


def test_the_odds_of_a_reaction():
    company = Company("acks").add("Odo", CHA=13, Proficiencies="Diplomacy")
    assert company.odds("reaction", "Odo").chance == Fraction(30, 36)
    assert company.odds("reaction", "Odo", manner="threats").chance == Fraction(30, 36)
    assert company.odds("reaction", "Odo", manner="parley").chance == Fraction(35, 36)


def test_opponents_at_the_extremes_do_not_roll():
    company = Company("acks")
    assert company.odds("opponents-morale", morale=-1, also="heavy_losses").chance == Fraction(
        10, 36
    )
    assert "to the death" in company.do("opponents-morale", morale=4, modifier=-2)
    assert "unless cornered" in company.do("opponents-morale", morale=-6)


def test_a_followers_morale_is_used_but_kept_secret():
    company = Company("mlt").add("Ion", level=3, CHA=16).add("Bias", leader="Ion")
    assert "Bias: advance and pursue" in company.do("morale", "Bias", faces=[3, 4])
    shown = [line.text for line in company.game.party.journal if not line.secret]
    assert not any(digit in " ".join(shown) for digit in "279")
    with pytest.raises(Refusal):
        company.do("morale", "Ion")


@pytest.mark.parametrize(
    ("face", "outcome"),
    [(1, "everyone is surprised"), (2, "only Odo is surprised"), (3, "no one is surprised")],
)
def test_an_explorer_is_harder_to_surprise(face, outcome):
    company = Company("acks").add("Odo").add("Ulf", kind="Explorer")
    assert company.odds("surprise").chance == Fraction(4, 6)
    text = company.do("surprise", faces=[face, face])
    assert outcome in text
    assert ("are ready" in text) == (face == 3)


def test_initiative_adds_dexterity_and_the_weapon_in_hand():
    company = Company("acks").add("Odo", DEX=16, items="two_handed_sword")
    draft = Draft(company.game, Dice(faces=[4, 4]))
    assert draft.ruleset.roll_initiative(draft, company["Odo"], "Odo", 0) == 5
    assert draft.ruleset.roll_initiative(draft, None, "Wolves", -1) == 3


def test_a_house_rule_changes_a_situation():
    company = Company("acks").add("Odo", items="sword")
    company.house_rule("situations", charging={"bonus": 4})
    assert needs(company, "attack", "Odo", also="charging") == 6


def test_bad_input_is_refused():
    company = Company("acks").add("Odo", items="shortbow arrows")
    with pytest.raises(BadInput, match="cannot show 21"):
        company.do("attack", "Odo", faces=[21])
    for procedure in ("damage", "heal"):
        with pytest.raises(BadInput, match="negative"):
            company.do(procedure, "Odo", amount=-1)
    assert company.left("arrows", "Odo") == 20


def test_undead_that_need_no_throw_still_take_the_roll_for_hit_dice():
    company = Company("acks").add("Una", kind="Cleric", level=6)
    assert "7 Hit Dice are destroyed" in company.do(
        "turn-undead", "Una", faces=[3, 4], undead="skeleton"
    )
    assert "2 Hit Dice are turned" in company.do("turn-undead", "Una", faces=[1, 1], undead="ghoul")
    (field,) = company.prepared("turn-undead", "Una").fields
    assert [option.id for option in field.options] == ["skeleton", "zombie", "ghoul"]


def test_righteous_turning_adds_wisdom_to_the_hit_dice_too():
    company = Company("acks").add("Una", kind="Cleric", WIS=16, Proficiencies="Righteous Turning")
    assert "of 5 Hit Dice" in company.do("throw", "Una", faces=[8, 1, 2], stat="turn_skeleton")


def test_mlt_speaks_of_no_magic_and_only_of_its_own_saves():
    company = Company("mlt").add("Ari", items="sword")
    rules = company.game.ruleset.rules
    assert {"spells", "casters", "undead"} <= {k for k, spec in rules.specs.items() if spec.hidden}
    rows = [
        row for spec in PLAY_TABLES if not rules.specs[spec.id].hidden for row in rules[spec].rows
    ]
    texts = [str(value) for row in rows for value in dict(row).values()]
    texts += [f"{each.title} {each.summary}" for each in available(company.game).values()]
    foreign = re.compile(r"magic|spell|\bcast\b|undead|paralysis|against death", re.IGNORECASE)
    assert [text for text in texts if foreign.search(text)] == []


def test_surprise_for_some_speaks_only_of_them():
    company = Company("acks").add("Odo").add("Ulf", kind="Explorer").add("Sly")
    assert company.do("surprise", "Ulf", faces=[2, 6]).startswith("On a roll of 2, Ulf is ready.")
    assert company.odds("surprise", "Ulf").text.startswith("That Ulf is ready.")
    told = company.do("surprise", "Odo", "Ulf", faces=[2, 6])
    assert told.startswith("On a roll of 2, Odo is surprised; Ulf is ready.")
    assert "The party rolls 1: everyone" in company.do(
        "surprise", "Odo", "Ulf", "Sly", faces=[1, 6]
    )
