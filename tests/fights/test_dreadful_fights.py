"""Fights with foes, and what Victorian Dreadful's text names."""

from fractions import Fraction

import pytest

from mlt_desk.party import open_lines
from mlt_desk.procedures.fight.view import attack_choices, due_rolls
from mlt_desk.rules import Refusal, Track
from tests.harness import Company
from tests.rulesets.small_games import conditions_of, through_a_roster, with_dice

ROSTER = """Name,Class,DEX,CON,HP,Equipment,Skills,Powers
Ada,Professional,10,12,9,Shotgun; Knife,Climbing; Whistling (under CHA),Fog (2 a day)
Silas,Burglar,17,12,20,Cudgel,,"""


@pytest.fixture
def table():
    return Company("dreadful").add_roster(ROSTER)


@pytest.fixture
def fight(table):
    """Ada hits AC 10 on 10. A thug has 5 hit points, CON 10 and AC 9."""
    table.do("fight", opponents="3 thugs; a ghoul; Pike 14 hp CON 6 AC 7 absorbs 2")
    return table


def card(table, name, target):
    return attack_choices(table.game, [table[name]], table[target])[0]


def offers(table):
    return [each.action.procedure for each in due_rolls(table.game)]


def test_a_dozen_foes_each_have_an_attack_and_a_page(table):
    combat = table.game.ruleset.combat
    table.do("add-foes", foes="; ".join(f"2 {kind.plural}" for kind in combat.bestiary()))
    assert len({foe.foe.kind for foe in table.game.others}) == 12
    for foe in table.game.others:
        assert card(table, foe.id, "Ada").chance > 0
        assert table.game.page(foe.id).brief


def test_a_hit_takes_a_foes_hit_points_and_then_its_con(fight):
    assert (card(fight, "Ada", "Pike").needs, card(fight, "Ada", "Pike").outlook) == (
        "needs 13+",
        "40%",
    )
    with_dice(fight, "attack", 13, 6, 6, 6, target="Pike")
    assert fight.values("hp_now con_now", "Pike") == [0, 4]
    assert fight.game.can_act(fight["Pike"])
    told = " ".join(line.text for line in open_lines(fight.outcome.lines))
    assert "16 damage" in told
    assert "13" not in told
    fight.do("hit", target="Pike", amount=6, with_="knife")
    assert fight.game.why_unable(fight["Pike"]) == "down"


def test_a_confirmed_critical_goes_straight_to_a_foes_con(fight):
    with_dice(fight, "attack", 20, 13, 2, 2, 2, target="Pike")
    assert fight.values("hp_now con_now", "Pike") == [10, 0]
    assert not fight.game.can_act(fight["Pike"])


def test_one_of_a_group_falls_at_con_0_and_leaves_its_gear(fight):
    fight.do("hit", target="Thugs", amount=14)
    assert fight["Thugs"].count == 3
    fight.do("hit", target="Thugs", amount=1)
    assert fight["Thugs"].count == 2
    fight.do("end-fight")
    assert [item.ware for item in fight.game.pile.items] == ["cudgel"]


def test_a_group_and_a_selection_each_attack_as_one_action(fight):
    with_dice(fight, "attack", 11, 2, 10, 11, 3, who="Thugs", target="Ada")
    assert (fight["Ada"].damage, len(fight.outcome.lines)) == (5, 1)
    fight.do("attack", "Ada", "Silas", target="Pike", weapon="melee", faces=(13, 4, 14, 6))
    assert fight["Pike"].damage == 2 + 4


def test_a_gun_holds_its_shots_and_takes_a_round_to_reload(fight):
    with_dice(fight, "attack", 2, target="Pike")
    assert "empty" in with_dice(fight, "attack", 2)
    assert card(fight, "Ada", "Pike").action.procedure == "reload"
    assert "reloads" in with_dice(fight, "attack")
    with pytest.raises(Refusal, match="until the next round"):
        fight.do("attack")
    fight.do("next-round")
    assert "misses" in with_dice(fight, "attack", 2)


def test_a_surprise_roll_leaves_them_flat_footed_for_the_first_round(table):
    with_dice(table, "surprise", 2, 3)
    table.do("fight", opponents="a thug")
    assert card(table, "Thug", "Silas").needs == "needs 11+"
    table.do("next-round")
    assert card(table, "Thug", "Silas").needs == "needs 14+"


@pytest.mark.parametrize(("name", "ac"), [("cover", 3), ("Flat-footed", 8), ("Held", 10)])
def test_a_condition_changes_a_foes_armour_class(fight, name, ac):
    fight.do("add-condition", "Ghoul", name=name)
    assert fight.value("ac", "Ghoul") == ac


def test_a_save_system_shock_and_first_aid_fall_due(fight):
    fight.do("hit", "Ghoul", target="Ada", amount=11)
    assert offers(fight) == ["save", "system-shock", "first-aid"]
    assert "against 70%" in with_dice(fight, "system-shock", 71)
    fight.do("first-aid", takes_time=False)
    assert (offers(fight), conditions_of(fight)) == (["save"], {})


def test_no_one_attacks_before_a_system_shock_that_is_owed(fight):
    fight.do("hit", "Pike", target="Ada", amount=11)
    assert "cannot act until treated" in with_dice(fight, "attack", 100, target="Pike")


def test_heal_restores_everything(table):
    table.do("damage", amount=18)
    with_dice(table, "heal", cure="Heal")
    assert (table.values("hp_now con_now"), conditions_of(table)) == ([9, 12], {})


def test_the_chance_is_under_each_box_of_con_down_to_death(table):
    blocks = table.game.page(table[None].id).blocks()
    scale = next(each.scale for each in blocks if isinstance(each, Track) and each.scale)
    assert (len(scale), scale[0], scale[-1]) == (24, ("11", "75"), ("−12", "dead"))
    assert (dict(scale)["0"], dict(scale)["−1"]) == ("20", "15")


def test_a_skill_is_rolled_at_or_under_its_ability(table):
    table = through_a_roster(table)
    assert table.odds("skill", skill="Climbing", ability="con").chance == Fraction(12, 20)
    assert "succeeds with Whistling (Charisma)" in with_dice(table, "skill", 10, skill="Whistling")
    assert "fails with Climbing (Strength)" in with_dice(table, "skill", 11, skill="Climbing")


def test_a_powers_uses_come_back_each_day(table):
    table = through_a_roster(table)
    for _ in range(2):
        table.do("use-power")
        table.do("use-power")
        with pytest.raises(Refusal, match="no use of Fog left today"):
            table.do("use-power")
        table.do("wait", days=1)


def test_an_npc_is_of_the_kind_and_level_named_and_a_hired_foe_keeps_its_figures(table):
    table.do("add-npc", name="Moran", class_="Sportsman", level=4)
    assert table.sheet("Moran").title == "Sportsman 4"
    table.do("add-foes", foes="a soldier")
    table.do("hire-foe", "Soldier", leader="Ada")
    assert table.values("hp con level", "Soldier") == [11, 12, 2]
    assert "rifle" in table.gear("Soldier")


def test_a_failed_save_against_a_ghoul_paralyses(fight):
    fight.do("hit", "Ghoul", target="Silas", amount=1)
    (due,) = due_rolls(fight.game)
    with_dice(fight, "save", 12, who="Silas", **due.action.inputs)
    assert (fight.game.why_unable(fight["Silas"]), fight.value("ac", "Silas")) == ("paralysed", 10)
