"""A range of its own makes a missile of any weapon."""

import pytest

from tests.harness import Company


@pytest.mark.parametrize("ruleset", ["acks", "mlt"])
def test_a_custom_weapon_with_a_range_is_thrown(ruleset):
    company = Company(ruleset).add("Odo")
    company.do("add-item", name="Chakram", damage="1d6", effects="range +20")
    (line,) = (each for each in company.sheet().attacks if each.missile)
    assert (line.ranges, line.die) == ((20, 40, 60), "1d6")
    company.do("fight", opponents="Grask 14 hp")
    company.do("attack", "Odo", line=line.key, faces=[19, 4])
    assert (company["Grask"].damage, company.gear()) == (4 + 1, {})  # A fighter adds 1.


def test_a_bow_reaches_further():
    company = Company("acks").add("Odo", items="longbow")
    company.do("edit-item", item="Longbow", effects="range +10")
    assert [each.ranges for each in company.sheet().attacks if each.missile] == [(80, 160, 240)]
