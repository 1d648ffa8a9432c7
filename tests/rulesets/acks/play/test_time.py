"""Natural healing, supplies and hunger."""

import pytest

from tests.rulesets.acks.play.table import Table


def supplies(table):
    return {each.name: each.days for each in table.game.ruleset.supplies(table.game)}


def test_healing_is_1d3_a_day_and_another_in_a_healers_care():
    table = Table().add("Odo", level=5, HP=30)
    table.do("damage", "Odo", amount=20)
    table.do("wait", faces=[1, 3], days=2)
    assert table.member("Odo").damage == 16
    table.add("Doc", Proficiencies="Healing").do("rest", faces=[2, 3])
    assert table.member("Odo").damage == 11


def test_hours_add_up_to_a_day():
    table = Table().add("Odo", level=5, HP=30)
    table.do("damage", "Odo", amount=10)
    table.do("wait", hours=23)
    assert table.member("Odo").damage == 10
    table.do("wait", faces=[2], hours=1)
    assert table.member("Odo").damage == 8


def test_bruises_fade_by_the_hour():
    table = Table().add("Odo", level=5, HP=30)
    table.do("damage", "Odo", amount=5)
    table.do("damage", "Odo", amount=4, nonlethal=True)
    table.do("wait", hours=6)
    assert table.member("Odo").damage == 5


def test_nothing_heals_in_bed():
    table = Table().add("Odo", level=5, HP=30)
    table.do("damage", "Odo", amount=31)
    table.do("mortal-wounds", "Odo", [15, 6])
    table.do("heal", "Odo", amount=5)
    table.do("wait", days=6)
    assert (table.value("Odo", "hp_now"), table.sheet("Odo").status) == (1, "Bed rest")
    table.do("wait", faces=[3], days=2)
    assert (table.value("Odo", "hp_now"), table.sheet("Odo").status) == (4, "")


def test_a_birthday():
    table = Table().add("Odo", Age=20)
    table.do("wait", days=366)
    assert table.member("Odo").choices.age == 21


def column(**options):
    table = Table("mlt", **options).add("Ion", level=5, items="iron_rations")
    table.add("Slings", "Slingers", leader="Ion", role="hireling", count=4)
    return table.add("Mule", "Mule", items="iron_rations " * 4, leader="Ion", role="animal")


def test_the_column_shares_its_food():
    table = column()
    assert supplies(table) == {"Food": 7}
    assert "food for 4 more days" in table.do("wait", days=3)
    assert (table.left("Ion", "iron_rations"), table.left("Mule", "iron_rations")) == (4, 16)
    assert "short of food for 6 days" in table.do("wait", days=10)
    assert (supplies(table), table.member("Ion").damage) == ({"Food": 0}, 0)


def test_those_at_base_and_foragers_eat_nothing():
    table = column().add("Bias", items="iron_rations").add("Scout", Proficiencies="Survival")
    table.do("leave-at-base", "Bias")
    assert supplies(table) == {"Food": 7}
    table.do("wait", days=20)
    assert table.left("Bias", "iron_rations") == 7


def test_dry_country_takes_water_and_fodder():
    table = column(dry_country=True).add("Bias", items="water " * 13 + "fodder " * 3)
    assert supplies(table) == {"Food": 5, "Water": 2, "Fodder": 3}
    text = table.do("wait", days=3)
    assert "short of water for 1 day" in text
    assert "not enough fodder for another day" in text


@pytest.mark.parametrize("waits", [[12], [1] * 12, [8, 4]])
def test_hunger_costs_a_point_a_day_after_two(waits):
    table = Table("mlt", hunger_harms=True).add("Ion", level=5, items="iron_rations")
    for days in waits:
        table.do("wait", days=days)
    assert (table.member("Ion").damage, table.sheet("Ion").status) == (3, "Hungry")


def test_thirst_costs_1d4_a_day_down_to_zero():
    table = Table("mlt", hunger_harms=True, dry_country=True).add("Ion", items="iron_rations")
    table.do("wait", faces=[3], days=1)
    assert (table.value("Ion", "hp_now"), table.sheet("Ion").status) == (5, "Thirsty")
    table.do("wait", faces=[4, 4], days=2)
    assert (table.value("Ion", "hp_now"), table.sheet("Ion").status) == (0, "Down")
