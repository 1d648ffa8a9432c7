"""Natural healing, supplies and hunger."""

import pytest

from tests.harness import Company


def supplies(company):
    return {each.name: each.days for each in company.game.ruleset.supplies(company.game)}


def test_healing_is_1d3_a_day_and_another_in_a_healers_care():
    company = Company("acks").add("Odo", level=5, HP=30)
    company.do("damage", "Odo", amount=20)
    company.do("wait", faces=[1, 3], days=2)
    assert company["Odo"].damage == 16
    company.add("Doc", Proficiencies="Healing").do("rest", faces=[2, 3])
    assert company["Odo"].damage == 11


def test_hours_add_up_to_a_day():
    company = Company("acks").add("Odo", level=5, HP=30)
    company.do("damage", "Odo", amount=10)
    company.do("wait", hours=23)
    assert company["Odo"].damage == 10
    company.do("wait", faces=[2], hours=1)
    assert company["Odo"].damage == 8


def test_bruises_fade_by_the_hour():
    company = Company("acks").add("Odo", level=5, HP=30)
    company.do("damage", "Odo", amount=5)
    company.do("damage", "Odo", amount=4, nonlethal=True)
    company.do("wait", hours=6)
    assert company["Odo"].damage == 5


def test_nothing_heals_in_bed():
    company = Company("acks").add("Odo", level=5, HP=30)
    company.do("damage", "Odo", amount=31)
    company.do("mortal-wounds", "Odo", faces=[15, 6])
    company.do("heal", "Odo", amount=5)
    company.do("wait", days=6)
    assert (company.value("hp_now", "Odo"), company.sheet("Odo").status) == (1, "Bed rest")
    company.do("wait", faces=[3], days=2)
    assert (company.value("hp_now", "Odo"), company.sheet("Odo").status) == (4, "")


def test_a_birthday():
    company = Company("acks").add("Odo", Age=20)
    company.do("wait", days=366)
    assert company["Odo"].choices.age == 21


def column(**options):
    company = Company("mlt", **options).add("Ion", level=5, items="iron_rations")
    company.add("Slings", kind="Slingers", leader="Ion", role="hireling", count=4)
    return company.add("Mule", kind="Mule", items="iron_rations " * 4, leader="Ion", role="animal")


def test_the_column_shares_its_food():
    company = column()
    assert supplies(company) == {"Food": 7}
    assert "food for 4 more days" in company.do("wait", days=3)
    assert (company.left("iron_rations", "Ion"), company.left("iron_rations", "Mule")) == (4, 16)
    assert "short of food for 6 days" in company.do("wait", days=10)
    assert (supplies(company), company["Ion"].damage) == ({"Food": 0}, 0)


def test_those_at_base_and_foragers_eat_nothing():
    company = column().add("Bias", items="iron_rations").add("Scout", Proficiencies="Survival")
    company.do("leave-at-base", "Bias")
    assert supplies(company) == {"Food": 7}
    company.do("wait", days=20)
    assert company.left("iron_rations", "Bias") == 7


def test_dry_country_takes_water_and_fodder():
    company = column(dry_country=True).add("Bias", items="water " * 13 + "fodder " * 3)
    assert supplies(company) == {"Food": 5, "Water": 2, "Fodder": 3}
    text = company.do("wait", days=3)
    assert "short of water for 1 day" in text
    assert "not enough fodder for another day" in text


@pytest.mark.parametrize("waits", [[12], [1] * 12, [8, 4]])
def test_hunger_costs_a_point_a_day_after_two(waits):
    company = Company("mlt", hunger_harms=True).add("Ion", level=5, items="iron_rations")
    for days in waits:
        company.do("wait", days=days)
    assert (company["Ion"].damage, company.sheet("Ion").status) == (3, "Hungry")


def test_thirst_costs_1d4_a_day_down_to_zero():
    company = Company("mlt", hunger_harms=True, dry_country=True).add("Ion", items="iron_rations")
    company.do("wait", faces=[3], days=1)
    assert (company.value("hp_now", "Ion"), company.sheet("Ion").status) == (5, "Thirsty")
    company.do("wait", faces=[4, 4], days=2)
    assert (company.value("hp_now", "Ion"), company.sheet("Ion").status) == (0, "Down")
