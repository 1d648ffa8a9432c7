"""Followers who come to a stronghold, from the tables of chapter 7."""

import pytest

from mlt_desk.errors import Refusal
from mlt_desk.exchange.roster_out import roster_file
from mlt_desk.procedures import procedure_named
from mlt_desk.rules import Dice, Game, new_party, perform
from mlt_desk.rulesets.acks.character.tables import CLASSES
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.acks.followers.tables import FOLLOWER_TROOPS, FOLLOWINGS
from tests.harness import Company

RULES = Game(new_party("acks")).ruleset.rules


def attracted(kind, faces, company=None):
    """The dice that make each follower's scores and gear are the app's."""
    company = company or Company("acks").add("Ulf", kind=kind, level=9)
    procedure = procedure_named(company.game, "attract-followers")
    company.game = Game(perform(company.game, procedure, ["Ulf"], {}, Dice(1, faces)).party)
    return company


def came(company):
    return [company.game.sheet(each.id) for each in company.game.followers("Ulf")]


def test_a_fighters_men_are_paid_and_take_no_place_or_share():
    company = attracted("Fighter", [1, 1, 100, 6, *[3] * 6])
    *people, cataphracts, others = came(company)
    assert [(each.title, each.number("wage")) for each in people] == [("Fighter 3", 100_00)] * 6
    assert (cataphracts.number("wage"), cataphracts.number("ac")) == (10 * 75_00, 7)
    assert others.stats.member.count == 10
    assert {each.stats.member.share for each in people} == {0}
    assert company.problems() == []
    with pytest.raises(Refusal, match="yet to come"):
        attracted("Fighter", [], company)


def test_a_clerics_faithful_ask_no_wage_and_have_morale_four():
    company = attracted("Cleric", [1] * 5 + [50] * 5 + [1, 1])
    assert sum(each.stats.member.count for each in came(company)) == 51
    assert {each.number("wage") for each in came(company)} == {0}
    assert {each.stats["morale"].parts[0].amount for each in came(company)} == {4}


def test_thieves_are_paid_as_ruffians_and_more_come_with_each_level():
    company = attracted("Thief", [1, 2])
    assert [(each.title, each.number("wage")) for each in came(company)] == [("Thief 1", 25_00)] * 3
    assert "can attract followers" in company.do("level-up", "Ulf")
    assert len(came(attracted("Thief", [4], company))) == 7


def test_a_mages_would_be_apprentices_are_bright_enough():
    men = [each for each in came(attracted("Mage", [1, 2, 6, 6])) if not each.number("level")]
    assert len(men) == 12
    assert all(each.stats["int"].parts[0].amount >= 9 for each in men)


def test_dwarves_come_at_level_one():
    (unit,) = came(attracted("Dwarven Vaultguard", [1] * 6))
    assert (unit.stats.member.count, unit.number("attack_melee"), unit.number("wage")) == (
        30,
        10,
        0,
    )


@pytest.mark.parametrize(
    "row", [row for row in RULES[CLASSES].rows if row.max_level], ids=lambda row: row.id
)
def test_every_class_has_followers_at_level_nine_and_not_before(row):
    company = attracted(row.name, [])
    assert came(company)
    assert company.problems() == []
    with pytest.raises(Refusal):
        attracted("", [], Company("acks").add("Ulf", kind=row.name, level=8))


@pytest.mark.parametrize("table", RULES[FOLLOWER_TROOPS].rows, ids=lambda table: table.id)
def test_every_row_of_arms_is_reached(table):
    company = Company("acks").add("Ulf", level=9)
    changes = {"troops": table.id, "soldiers": str(10 * len(table.results)), "own_class": "0"}
    company.house_rule(FOLLOWINGS.id, fighter=changes)
    units = came(attracted("", [each.lowest for each in table.results], company))
    assert [(unit.row.id, unit.row.kit) for unit in units] == [
        (r.troop, r.kit) for r in table.results
    ]
    assert company.problems() == []


@pytest.mark.parametrize("kind", ["Fighter", "Cleric", "Thief", "Dwarven Vaultguard"])
def test_a_roster_keeps_their_terms(kind):
    company = attracted(kind, [1, 1])
    text = roster_file(company.game, ".csv")[0].decode("utf-8-sig")
    again = Company("acks").add_roster(text)

    def terms(game):
        services = (MemberChoices.of(member).hireling for member in game.members)
        wages = (game.sheet(member.id).number("wage") for member in game.members)
        return [(s.allegiance, s.followed_at) for s in services], list(wages)

    assert terms(again.game) == terms(company.game)
    assert again.problems() == []
