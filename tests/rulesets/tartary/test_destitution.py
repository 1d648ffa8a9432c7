import pytest

from mlt_desk.rules import BadInput
from tests.harness import Company
from tests.rulesets.small_games import (
    conditions_of,
    items_of,
    with_dice,
)

TABLE_A = [
    *("Crowbar", "Dagger", "Shield", "Food, drink and backpack", "Lamp and oil", "Sword"),
    *("Leather armour", "Bow", "Handcart", "Mirror", "Rope", "Grappling hook"),
    *("Pouch of 20 silver dirhams", "Musical instrument", "Hammer, chisel, pick and spikes"),
    *("Writing box and seal", "Jezzail", "Radium shells", "Spanner-wrench", "Detonator charges"),
]
TABLE_B = {
    1: "Lucky medallion",
    2: "Potion of healing",
    3: "Iron-bound chest",
    6: "Yurt",
    7: "Chain armour",
    8: "Book",
    9: "Map",
    11: "Holy symbol or badge of office",
    12: "Radio",
}
TOOL = "Chemistry set"


@pytest.fixture
def table():
    return Company("tartary").add_roster("Name,Class,Int\nBabur,Scholar,2")


@pytest.mark.parametrize(("face", "name"), [*enumerate(TABLE_A, 1)])
def test_every_row_of_table_a_and_repeats_stack(table, face, name):
    with_dice(table, "roll-equipment", 5, face, face, face, face)
    ammunition = {"Bow": ["Arrows"], "Jezzail": ["Shots"]}.get(name, [])
    assert items_of(table) == sorted([TOOL, *[name, *ammunition] * 4])
    assert [item.quantity for item in table[None].items if item.name == name] == [4]
    assert f"(Table A · d20: {face})" in table.told


@pytest.mark.parametrize(("face", "name"), TABLE_B.items())
def test_every_item_of_table_b(table, face, name):
    with_dice(table, "roll-equipment", 2, 4, 6, face)
    assert items_of(table) == sorted(["Radium shells", "Detonator charges", name])


@pytest.mark.parametrize(("face", "role"), [(4, "animal"), (5, "animal"), (10, "henchman")])
def test_animals_and_the_retainer_join_the_roster(table, face, role):
    with_dice(table, "roll-equipment", 3, 1, 2, 3, face, 6)
    (follower,) = table.game.followers(table[None].id)
    sheet = table.game.sheet(follower.id)
    assert follower.role == role
    assert table.values("hp phy wis", of=follower.name) == [10, 0, 0]
    assert {int(skill.stat) for skill in sheet.skills if skill.stat.value} == {3}
    assert role == "animal" or sheet.number("skill_fight") == 3
    assert not sheet.todo


@pytest.mark.parametrize(
    ("faces", "items"),
    [
        ((3, 1, 2, 3, 12), [TOOL, "Crowbar", "Dagger", "Shield", "Radio"]),
        ((4, 12, 11, 10, 9, 6), [TOOL, "Grappling hook", "Rope", "Mirror", "Handcart", "Yurt"]),
        ((6, 10, 10, 10, 11, 11, 11, 9, 12), [*["Mirror", "Rope"] * 3, "Map", "Radio"]),
    ],
)
def test_each_stratum_has_its_own_dice(table, faces, items):
    with_dice(table, "roll-equipment", *faces)
    assert items_of(table) == sorted(items)


@pytest.mark.parametrize(("face", "conditions"), [(4, {"Amnesia": None}), (5, {})])
def test_the_naked_must_beat_6_or_forget(table, face, conditions):
    with_dice(table, "roll-equipment", 1, face)
    assert (items_of(table), conditions_of(table)) == ([], conditions)
    assert "destitution" not in [todo.step for todo in table.sheet().todo]


def test_a_die_cannot_show_more_than_it_has(table):
    with pytest.raises(BadInput, match="A d8 cannot show 9"):
        with_dice(table, "roll-equipment", 3, 9)


def test_a_chosen_stratum_can_replace_the_last_roll(table):
    with_dice(table, "roll-equipment", 3, 1, 1, 8, 10, 3)
    with_dice(table, "roll-equipment", 10, 10, 10, 10, stratum="5", replace=True)
    assert items_of(table) == [TOOL, *["Mirror"] * 4]
    assert len(table.game.everyone) == 1


def test_a_find_that_house_rules_removed_is_not_dropped_in_silence(table):
    table.house_rule("gear", remove=("crowbar",))
    table.house_rule("followers", remove=("retainer",))
    told = with_dice(table, "roll-equipment", 3, 1, 2, 3, 10)
    assert "“crowbar” is not in the table" in told
    assert "“retainer” is not in the table" in told
