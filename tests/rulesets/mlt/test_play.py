"""Where MLT's play differs from ACKS's."""

import pytest

from mlt_desk.procedures import available
from mlt_desk.rules.registry import book_rules
from tests.harness import Company


@pytest.mark.parametrize(("level", "a_day"), [(1, 1), (3, 1), (4, 2), (5, 2), (9, 4)])
def test_healing_is_half_the_level_a_day(level, a_day):
    company = Company("mlt").add("Ion", level=level, HP=50)
    company.do("damage", "Ion", amount=40)
    company.do("wait", days=3)
    assert company["Ion"].damage == 40 - 3 * a_day


def test_a_healer_doubles_it_for_the_three_worst_hurt():
    company = Company("mlt").add("Doc", Proficiencies="Healing")
    for name, amount in {"A": 10, "B": 11, "C": 12, "D": 13}.items():
        company.add(name, level=5).do("damage", name, amount=amount)
    company.do("wait", days=1)
    assert [company[name].damage for name in "ABCD"] == [8, 7, 8, 9]


def points(company):
    values = (company.value(key, "Ion") for key in ("hp_now", "wound_points_now"))
    return (*values, company.sheet("Ion").status)


def test_wound_points_take_what_hit_points_cannot():
    company = Company("mlt", wound_points=True).add("Ion", CON=12)
    company.do("damage", "Ion", amount=11)
    assert points(company) == (0, 9, "")
    company.do("heal", "Ion", amount=5)
    assert points(company) == (2, 12, "")
    company.do("damage", "Ion", amount=14)
    assert points(company) == (0, 0, "Down")
    company.do("mortal-wounds", "Ion", faces=[20, 6])
    assert points(company) == (0, 1, "")


def test_a_natural_20_goes_straight_to_wound_points():
    company = Company("mlt", wound_points=True).add("Ion", CON=12, items="sword")
    assert "comes off wound points" in company.do("attack", "Ion", faces=[20, 3])
    company.do("damage", "Ion", amount=12, critical=True)
    assert points(company) == (8, 0, "Down")


def test_without_the_option_there_are_none():
    company = Company("mlt").add("Ion")
    company.do("damage", "Ion", amount=8)
    assert company.sheet("Ion").status == "Down"
    assert "wound_points" not in company.sheet("Ion").stats


def test_there_is_no_magic():
    company = Company("mlt").add("Ion")
    company.do("damage", "Ion", amount=8)
    assert "cast" not in available(company.game)
    assert "magic" not in company.do("mortal-wounds", "Ion", faces=[10, 6])


def test_the_rules_browser_is_offered_magical_healing_only_where_there_is_magic():
    def shown(ruleset_id):
        return book_rules(ruleset_id).specs["mortal_wounds"].shown_fields.keys()

    assert shown("acks") - shown("mlt") == {"bed_rest_after_magic"}
