"""Opposed rolls against foes, and what Tartary's text names."""

from fractions import Fraction

import pytest

from mlt_desk.party import open_lines
from mlt_desk.procedures.fight.view import attack_choices, due_rolls
from mlt_desk.rules import BadInput, Prose
from tests.harness import Company
from tests.rulesets.small_games import conditions_of, items_of, with_dice

ROSTER = """Name,Class,Phy,Dex,Int,Per,Wis,Cha,HP,Skills,Equipment,People,REP
Leyla,Scholar,0,0,0,0,0,0,10,Shoot 4,Sword; Jezzail; Shots; Radium shells; Leather armour,,2
Tars,Green Man,0,0,0,0,0,0,10,,Dagger,,
Ul,Prophet,0,0,0,0,0,0,8,,Jezzail; Shots; Lucky medallion,Carcosan,"""


@pytest.fixture
def table():
    return Company("tartary").add_roster(ROSTER)


@pytest.fixture
def fight(table):
    table.do("fight", opponents="4 bandits; a mamluk; Timur 14 hp Fight 5 armour 2")
    return table


def offers(table):
    return [each.action.procedure for each in due_rolls(table.game)]


def test_a_dozen_foes_each_have_an_attack_a_page_and_real_loot(table):
    combat = table.game.ruleset.combat
    table.do("add-foes", foes="; ".join(f"2 {kind.plural}" for kind in combat.bestiary()))
    assert len({foe.foe.kind for foe in table.game.others}) == 12
    for foe in table.game.others:
        assert attack_choices(table.game, [foe], table["Leyla"])[0].chance > 0
        assert table.game.page(foe.id).brief


def test_one_roll_wounds_whichever_side_loses(fight):
    with_dice(fight, "attack", 9, 2, target="Timur")
    assert fight["Timur"].damage == (9 + 3) - (2 + 5) + 1 - 2
    assert len(fight.outcome.lines) == 1
    with_dice(fight, "attack", 2, 4)
    assert fight["Leyla"].damage == (4 + 5) - (2 + 3) - 1
    assert "9" not in " ".join(line.text for line in open_lines(fight.outcome.lines))


def test_a_number_is_rolled_against_though_a_target_is_remembered(fight):
    fight.do("target", target="Timur")
    assert "The opponent takes 8" in with_dice(fight, "attack", 9, 2, against=3)
    assert not fight["Timur"].damage


def test_a_shot_is_answered_only_by_a_shot_or_at_close_quarters(fight):
    with_dice(fight, "attack", 2, 9, target="Timur", weapon="Jezzail")
    assert (fight["Leyla"].damage, fight.left("shots")) == (0, 9)
    fight.do("next-round")
    with_dice(fight, "attack", 2, 3, weapon="Jezzail", close=True)
    assert fight["Leyla"].damage == (3 + 5) - (2 + 4) - 1
    fight.do("next-round")
    with_dice(fight, "attack", 2, 3, target="Mamluk", weapon="Jezzail")
    assert fight["Leyla"].damage == 1 + (3 + 5) - (2 + 4) + 2 - 1


def test_a_radium_shell_does_2_more(fight):
    with_dice(fight, "attack", 5, 2, target="Timur", weapon="Jezzail, radium shells")
    assert fight["Timur"].damage == (5 + 4) - (2 + 5) + 2 + 2 - 2
    assert (fight.left("radium_shells"), fight.left("shots")) == (9, 10)


@pytest.mark.parametrize(
    ("name", "told"),
    [("Leyla", "5 to 8, 5 to 6, 5 to 4, 5 to 2"), ("Tars", "5 to 11, 5 to 11, 5 to 9, 5 to 7")],
)
def test_each_of_a_group_rolls_and_a_green_man_meets_two_with_no_penalty(table, name, told):
    table.do("fight", opponents="4 slaves 50 hp")
    assert told in with_dice(table, "attack", *(2, 5) * 4, who="Slaves", target=name)


def test_a_selection_is_one_action_and_the_fallen_leave_their_gear(fight):
    fight.do("attack", "Leyla", "Tars", target="Bandits", faces=(9, 2, 9, 2))
    assert fight["Bandits"].count == 2
    fight.do("end-fight")
    assert [(item.ware, item.quantity) for item in fight.game.pile.items] == [("club", 2)]


def test_the_surprised_do_no_harm_for_a_round(table):
    table.do("fight", opponents="a mamluk", surprised="foes")
    with_dice(table, "attack", 2, 3)
    assert not table["Leyla"].damage
    assert not table.problems()
    table.do("next-round")
    with_dice(table, "attack", 2, 3)
    assert table["Leyla"].damage == (3 + 6) - (2 + 3) + 1 - 1


def test_conditions_change_both_sides_numbers(fight):
    fight.do("add-condition", "Leyla", name="upper hand")
    fight.do("add-condition", "Timur", name="Concussed")
    assert fight.odds("attack", target="Timur").text == "d10+5 must beat d10+2"
    assert not fight.problems()


def test_armour_comes_off_a_typed_hit_but_not_off_points_that_are_set(fight):
    assert "less 2 for armour" in fight.do("hit", target="Timur", amount=5)
    fight.do("damage", "Timur", amount=3)
    assert fight["Timur"].damage == 3 + 1
    fight.do("hit-points", "Timur", "Leyla", points="=4")
    assert (fight.value("hp_now", "Timur"), fight.value("hp_now")) == (4, 4)


def test_the_table_of_death_falls_due_and_a_dropped_weapon_does_not_fire(fight):
    fight.do("hit", "Timur", target="Ul", amount=8)
    assert offers(fight) == ["death-roll"]
    with_dice(fight, "death-roll", 9, who="Ul")
    fight.do("next-round")
    assert offers(fight) == ["pick-up"]
    with_dice(fight, "attack", 2, 9, who="Mamluk", target="Ul", weapon="missile")
    with pytest.raises(BadInput):
        fight.do("attack", "Ul", target="Timur", weapon="Jezzail")
    assert (fight.left("shots", "Ul"), fight["Mamluk"].damage) == (10, 0)
    fight.do("pick-up", "Ul")
    assert (fight.sheet("Ul").attacks[0].name, offers(fight)) == ("Jezzail", [])


def test_a_roll_that_is_owed_is_made_when_the_fight_ends(fight):
    fight.do("hit", "Timur", target="Ul", amount=8)
    assert "Stunned and confused" in with_dice(fight, "end-fight", 8)


def test_the_gm_chooses_the_limb_and_the_timers_print(fight):
    fight.do("hit", "Timur", target="Leyla", amount=11)
    with_dice(fight, "death-roll", 2, 1, 2, 3, 4, 5, 6)
    assert offers(fight) == ["name-wound", "treat"]
    fight.do("name-wound", lost="Left leg")
    notes = " ".join(
        b.text for b in fight.game.page(fight[None].id).blocks() if isinstance(b, Prose)
    )
    assert "Severed limb: Left leg" in notes
    assert "Bleeding to death (6 minutes left)" in notes


def test_an_npcs_timer_runs_and_players_do_not_hear_of_it(table):
    table.do("add-npc", name="Rival", class_="Spy")
    table.do("damage", "Rival", amount=60, faces=(1, 2, 1, 1, 1))
    table.do("wait", minutes=1)
    assert not table.sheet("Rival").alive
    assert "Rival" not in " ".join(line.text for line in open_lines(table.game.party.journal))


def test_the_medallion_rolls_one_failure_again(table):
    assert table.odds("roll", "Ul", difficulty=5, medallion=True).chance == Fraction(3, 4)
    assert "succeeds" in with_dice(table, "roll", 7, who="Ul", difficulty=5, medallion=True)
    assert "succeeds" in with_dice(table, "roll", 2, 7, who="Ul", difficulty=5, medallion=True)
    assert "medallion" not in table.gear("Ul")


def test_the_medallion_serves_for_a_save(table):
    table.equip("Leyla", "medallion")
    with_dice(table, "damage", 7, 2, 9, amount=11, medallion=True)
    assert not conditions_of(table)


def test_rep_resistance_and_the_modifier_to_a_botch(table):
    assert table.odds("roll", rep=True).text == "Must beat 9 on d10+2"
    assert table.odds("roll", "Ul", resisting=True).text == "Must beat 9 on d10+3"
    assert "a botch, confirmed" in with_dice(table, "roll", 1, 3, botch=-2)
    assert "not confirmed" in with_dice(table, "roll", 1, 1, botch=1)


def test_the_tool_fits_a_later_class_and_each_or_can_be_chosen():
    table = Company("tartary").add_blank()
    with_dice(table, "roll-equipment", 3, 8, 6, 7, 5, 1)
    table.fill_in(**{"class": "grease_monkey"})
    table.fill_in(find_2="crossbow", find_3="staff", find_4="Improvised armour", find_5="thoat")
    assert items_of(table) == ["Arrows", "Crossbow", "Improvised armour", "Spanner-wrench", "Staff"]
    assert table.value("armour") == 1
    assert table.game.sheet(table.followers(None)[0]).kind == "Small thoat"


def test_a_hired_foe_fights_as_well_as_before(table):
    table.do("add-foes", foes="a mamluk")
    table.do("hire-foe", "Mamluk", leader="Leyla")
    assert table.values("hp skill_fight skill_shoot armour", "Mamluk") == [9, 6, 5, 2]


def test_one_who_only_dodges_a_shot_has_not_yet_fought(fight):
    with_dice(fight, "attack", 2, 9, target="Timur", weapon="Jezzail")
    assert fight.odds("attack", "Timur", target="Tars").text == "d10+5 must beat d10+6"
    with_dice(fight, "attack", 5, 4, who="Timur", target="Tars")
    assert fight.odds("attack", "Timur", target="Ul").text == "d10+3 must beat d10+3"
