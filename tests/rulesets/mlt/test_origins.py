"""A number says honestly where each of its parts comes from."""

import re

import pytest

from mlt_desk.rulesets.acks.character.tables import CLASSES, POWERS, PROFICIENCIES
from tests.rulesets.acks.characters import blank, written


def origins(who, key):
    return [part.origin for part in who.sheet().stats[key].parts]


@pytest.mark.parametrize("name", ["Fighter", "Assassin", "Explorer", "Bard", "Warlord"])
def test_hit_points_are_from_the_notes(name):
    assert origins(written("mlt", name, 10), "hp") == ["notes"] * 3


def test_a_normal_mans_die_is_our_default():
    assert origins(written("mlt", "Normal Man", 0), "hp") == ["default"]


def test_a_house_ruled_die_is_a_house_rule():
    who = written("mlt", "Fighter", 2)
    who.house_rule("classes", fighter={"hit_die": 10})
    assert (who.value("hp"), origins(who, "hp")) == (15, ["house", "house"])


@pytest.mark.parametrize(("name", "origin"), [("Fighter", "book"), ("Warlord", "notes")])
def test_the_attack_throw_of_a_class_from_the_notes(name, origin):
    assert origins(written("mlt", name, 3), "attack_melee") == [origin]


def test_a_free_proficiency_is_as_sure_as_the_power_that_gives_it():
    assert origins(written("mlt", "Assassin", 1), "hide") == ["default"]
    assert origins(written("mlt", "Diplomat", 3), "hear_noise") == ["default"]
    assert origins(written("mlt", "Warlord", 1), "morale_bonus") == ["book", "notes"]
    assert origins(written("mlt", "Fighter", 3, Proficiencies="Alertness"), "hear_noise") == [
        "book"
    ]


@pytest.mark.parametrize(("prime", "origin"), [(35, "book"), (30, "default")])
def test_ageing_from_another_prime_is_our_default(prime, origin):
    assert origins(written("mlt", "Fighter", 1, Age=36, Prime=prime), "dex") == ["book", origin]


def test_no_summary_speaks_of_magic():
    rules = blank("mlt").game.ruleset.rules
    summaries = [
        row.summary for spec in (CLASSES, POWERS, PROFICIENCIES) for row in rules[spec].rows
    ]
    assert [text for text in summaries if re.search(r"magic|spell|\bcast|arcane", text)] == []
