"""A walker goes 120′ with up to 5 stone, 90′ with 7 and 60′ with 10; a mule, 120′ with 20."""

from fractions import Fraction

import pytest

from mlt_desk.rules import Refusal
from mlt_desk.rules.column import column
from tests.harness import Company


def pace(company):
    march = column(company.game)
    return march.speed, [member.id for member in march.slowest]


@pytest.fixture
def company():
    return Company("acks").add("Osk", level=3, items="leather sword").add("Wren", "Osk")


def test_the_slowest_sets_the_pace_unless_left_at_base(company):
    company.load("Wren", 8)
    assert pace(company) == (60, ["Wren"])
    company.do("leave-at-base", "Wren")
    assert pace(company) == (120, [])
    company.do("rejoin", "Wren")
    assert "12 miles a day" in company.told


def test_a_rider_goes_at_the_mounts_pace(company):
    company.add("Horse", "Osk", role="animal", kind="Medium riding horse")
    company.load("Wren", 8)
    company.do("ride", "Wren", on="Horse")
    assert pace(company) == (120, ["Osk"])
    company.do("leave-at-base", "Horse")
    assert (company["Wren"].aboard, pace(company)[0]) == (None, 60)
    with pytest.raises(Refusal, match="Horse is at base"):
        company.do("ride", "Wren", on="Horse")


def test_repack_loads_the_mule_with_no_more_than_is_needed(company):
    company.mule("Mule", "Osk")
    company.load("Wren", 1, quantity=8)
    company.do("repack")
    assert pace(company)[0] == 120
    assert (company.gear("Wren"), company.gear("Mule")) == ({"Bale": 5}, {"Bale": 3})


def test_repack_leaves_everyone_their_arms_and_armour(company):
    company.mule("Mule", "Osk").add("Tam", items="plate sword dagger*2")
    company.load("Tam", 4)
    company.do("repack")
    assert company.gear("Tam") == {"plate": 1, "sword": 1, "dagger": 2}
    assert pace(company) == (90, ["Tam"])
    company.do("repack")
    assert "cannot make Tam any faster" in company.told


def test_repack_swaps_loads_where_nothing_less_will_do():
    company = Company("acks").add("Osk", items="leather").add("Wren")
    company.load("Osk", 4, called="Anvil")
    company.load("Wren", 1, quantity=4)
    company.do("repack")
    assert pace(company)[0] == 120
    assert company.gear("Wren") == {"Anvil": 1, "Bale": 1}


def test_repack_settles_for_the_best_speed_within_reach():
    company = Company("acks").add("Osk").add("Wren")
    company.load("Osk", Fraction(1, 2), quantity=26)
    company.do("repack")
    assert pace(company)[0] == 90


def test_repack_relieves_a_horse_of_its_riders_baggage(company):
    company.add("Horse", "Osk", role="animal", kind="Light riding horse")
    company.add("Fast", "Osk", role="animal", kind="Light riding horse")
    company.do("leave-at-base", "Osk")
    company.load("Wren", 1, quantity=9)
    company.do("ride", "Wren", on="Horse")
    assert pace(company) == (120, ["Horse"])
    company.do("repack")
    assert (pace(company)[0], company.gear("Fast")) == (240, {"Bale": 4})
