"""No one has a class's numbers who has not got the class."""

import pytest

from mlt_desk.rules import Refusal
from tests.rulesets.acks.characters import line, todo, written

GAMES = pytest.mark.parametrize("ruleset", ["acks", "mlt"])


def listed_values(company):
    return {key: stat.value for key, stat in company.sheet().stats.items() if stat.listed}


def wren(ruleset, **cells):
    return written(ruleset, "Priestess", 5, (12, 9, 16, 10, 10, 10), "staff", **cells)


@GAMES
@pytest.mark.parametrize("kind", ["Fighter", "Explorer", "Bard"])
def test_level_0_is_a_normal_man_whatever_the_class(ruleset, kind):
    novice, anyone = (written(ruleset, each, 0, items="sword") for each in (kind, "Normal Man"))
    assert line(novice, "sword").damage == "1d6"
    assert listed_values(novice) == listed_values(anyone)
    assert novice.problems() == [f"The {kind} class starts at level 1."]
    novice.do("level-up")
    assert novice.sheet().title == f"{kind} 1"


@GAMES
def test_what_depends_on_an_unknown_class_is_absent_and_blank(ruleset):
    company = wren(ruleset, HP=13)
    values = listed_values(company)
    assert [key for key in values if key.startswith(("attack", "save", "cleave", "xp_"))] == []
    assert (values["hp"], values["wis"], values["ac"]) == (13, 16, 0)
    assert line(company, "staff").throw.text == ""
    assert company.sheet().cell("saves") == company.sheet().cell("attack") == ""
    with pytest.raises(Refusal):
        company.do("attack")


@GAMES
def test_hit_points_that_no_one_gave_are_blank_even_after_finish(ruleset):
    company = wren(ruleset)
    assert "Roll hit points." not in todo(company)
    company.do("finish")
    assert "hp" not in listed_values(company)
    assert company.game.ruleset.write_row(company[None])["HP"] == ""


def test_hit_points_that_happen_to_be_a_normal_mans_are_still_given():
    assert listed_values(wren("mlt", HP=4 + 4 * 2))["hp"] == 12


@pytest.mark.parametrize(("ruleset", "kind", "throw"), [("acks", "cleric", 8), ("mlt", "bard", 8)])
def test_the_gm_says_which_class_she_counts_as(ruleset, kind, throw):
    company = wren(ruleset, HP=13)
    company.fill_in(**{"class": kind})
    assert company.values("level hp attack_melee") == [5, 13, throw]


@GAMES
def test_throws_say_whether_their_result_is_secret(ruleset):
    secret = written(ruleset, "Explorer", 1, Proficiencies="Tracking").sheet().secret_throws
    assert {"hear_noise", "hide", "move_silently", "throw_tracking"} <= secret
    assert not {"brute_force", "climb_walls"} & secret
