from fractions import Fraction

import pytest

from mlt_desk.rules import DAY, HOUR, MINUTE, CannotAct, Refusal
from tests.harness import Company
from tests.rulesets.small_games import (
    conditions_of,
    items_of,
    with_dice,
)

ROSTER = """Name,Class,Phy,Dex,Int,Per,Wis,Cha,HP,Skills,Equipment
Leyla,Scholar,0,0,0,0,1,-1,8,,Sword; Potion of healing
Yusuf,Prophet,0,0,2,0,0,0,8,Herbalist 4,"""
SEVERED = {"Severed limb": None, "Bleeding to death": 6 * MINUTE, "Out of action": HOUR}
FRAGILE = {"Something lost": None, "Dying of the wound": 24 * HOUR}
BROKEN = {"Bleeding inside": 7 * HOUR, "Broken bones": None}
CONFUSED = {"Stunned and confused": None}


@pytest.fixture
def table():
    return Company("tartary").add_roster(ROSTER)


@pytest.mark.parametrize(
    ("faces", "conditions"),
    [
        ((1, 2, 4, 3, 5), {"Dying": 4 * MINUTE, "Weak": 56 * DAY, "Lasting impairment": None}),
        ((2, 1, 2, 3, 4, 5, 6), SEVERED | {"Dying of the stump": 15 * HOUR}),
        ((3, 7, 8, 9, 6), FRAGILE),
        ((3, 7, 8, 9, 5), FRAGILE | {"Stunned": None}),
        ((4, 2, 7), BROKEN),
        ((5, 2, 7), BROKEN),
        ((6, 12, 1, 7), {"Concussed": 13 * HOUR}),
        ((6, 12, 1, 6, 8), {"Concussed": 13 * HOUR, "Blacked out": None}),
        ((6, 12, 1, 6, 7, 8), {"Concussed": 13 * HOUR, "Blacked out": None} | CONFUSED),
        ((7, 6), {}),
        ((7, 5, 9), {"Knocked out": 9 * MINUTE}),
        ((8,), CONFUSED),
        ((9,), {"Stunned for a round": 10}),
        ((10, 2), {"Adrenaline surge": None}),
    ],
)
def test_every_row_of_the_death_and_dismemberment_table(table, faces, conditions):
    with_dice(table, "damage", *faces, amount=8)
    assert conditions_of(table) == conditions
    assert table.sheet().alive
    assert (table[None].items[0].place == "hand") == (faces[0] != 9)


def test_points_below_zero_come_off_the_roll_and_a_second_1_kills(table):
    with_dice(table, "damage", 3, 1, amount=13)
    assert (table.sheet().alive, table.sheet().status, table[None].active) == (False, "dead", True)
    with pytest.raises(Refusal):
        table.do("heal", amount=5)


def test_broken_bones_need_a_roll_over_the_blow_and_make_effort_risky(table):
    with_dice(table, "damage", 8, 3, 7, amount=11)
    assert conditions_of(table) == BROKEN | {"Unconscious": None}
    table.do("remove-condition", conditions="Unconscious")
    with_dice(table, "exert", 6)
    assert conditions_of(table) == BROKEN
    with_dice(table, "exert", 5, 7, 10, 6)
    assert "Blacked out from the strain" in conditions_of(table)


def test_concussion_leaves_0_hit_points_and_a_penalty_until_it_passes(table):
    with_dice(table, "damage", 8, 1, 1, 9, amount=10)
    assert table.value("hp_now") == 0
    assert table.odds("roll", difficulty=2).chance == Fraction(5, 10)
    table.do("wait", hours=2)
    assert table.odds("roll", difficulty=2).chance == Fraction(8, 10)


def test_a_timer_kills_unless_medics_beat_its_number(table):
    with_dice(table, "damage", 1, 2, 4, 3, 5, amount=8)
    assert "will not live" in table.odds("rest").text
    assert table.odds("treat").chance == Fraction(7, 10)
    with_dice(table, "treat", 3)
    table.do("wait", minutes=3)
    dying = table.game
    table.do("wait", minutes=1)
    assert not table.sheet().alive
    table.game = dying
    with pytest.raises(Refusal, match="Yusuf has already tried"):
        table.do("treat", medic="Yusuf")
    with_dice(table, "treat", 9, modifier=1)
    table.do("wait", days=1)
    assert (table.sheet().alive, table.value("hp_now")) == (True, 8)


@pytest.mark.parametrize(("again", "hp"), [(9, 8), (10, 9)])
def test_a_surge_fades_and_a_second_10_adds_a_point_for_good(table, again, hp):
    with_dice(table, "damage", 10, 3, amount=8)
    table.do("damage", amount=1)
    assert table.value("hp_now") == 2
    with_dice(table, "after-fight", again)
    assert table.values("hp hp_now") == [hp, hp - 8]
    assert not conditions_of(table)


def test_a_potion_and_a_night_restore_hit_points(table):
    table.do("damage", amount=7)
    with_dice(table, "drink-potion", 1, 2)
    table.do("wait", minutes=60)
    assert (table.value("hp_now"), items_of(table)) == (4, ["Sword"])
    table.do("rest")
    assert (table.value("hp_now"), table.game.clock) == (8, 9 * HOUR)


@pytest.mark.parametrize(
    ("faces", "why"),
    [
        ((1, 2, 4, 3, 5), "incapacitated"),
        ((2, 1, 2, 3, 4, 5, 6), "out of action"),
        ((3, 7, 8, 9, 5), "stunned"),
        ((4, 1, 2, 7), "unconscious"),
        ((6, 12, 1, 6, 8), "unconscious"),
        ((7, 5, 9), "unconscious"),
        ((8,), "stunned"),
        ((9,), "stunned"),
    ],
)
def test_those_who_cannot_act_are_refused(table, faces, why):
    with_dice(table, "damage", *faces, amount=8)
    for procedure in ("attack", "roll", "opposed", "hire"):
        with pytest.raises(CannotAct, match=f"Leyla is {why}"):
            table.do(procedure)


def test_the_knocked_out_have_no_skill_and_do_not_strike_back(table):
    with_dice(table, "damage", 7, 5, 9, amount=8)
    told = with_dice(table, "attack", 2, 9, who="Yusuf", opponent="Leyla")
    assert "Leyla rolls 9." in told
    assert "Leyla escapes harm, but cannot strike back" in told
    assert table.value("hp_now", of="Yusuf") == 8
    assert table.odds("attack", surprised="self", against=3).text == "d10 must beat d10+3"
    assert "cannot strike back" in with_dice(table, "attack", 9, 2, surprised="self", against=3)
    table.do("wait", minutes=9)
    assert table.odds("attack", "Yusuf", opponent="Leyla").text == "d10+3 must beat d10+3"


def test_a_medic_must_be_able_to_act(table):
    with_dice(table, "damage", 1, 2, 4, 3, 5, amount=8)
    with_dice(table, "damage", 7, 5, 9, who="Yusuf", amount=8)
    assert table.odds("treat").chance == Fraction(1, 10)
    with pytest.raises(CannotAct, match="Yusuf is unconscious"):
        table.do("treat", medic="Yusuf")


def test_a_removed_affliction_is_named_where_it_would_have_acted(table):
    with_dice(table, "damage", 1, 2, 4, 3, 5, amount=8)
    table.house_rule("afflictions", remove=("dying",))
    assert "“Dying” is no longer an affliction" in table.sheet().problems[0].text
    told = with_dice(table, "damage", 1, 2, 3, 5, who="Yusuf", amount=8)
    assert "“dying” is not one of the afflictions" in told


def test_a_round_of_being_stunned_ends_with_the_fight(table):
    with_dice(table, "damage", 9, amount=8)
    table.do("after-fight")
    assert table.game.can_act(table[None])
