"""A week of iron rations is 1 gp."""

import pytest

from mlt_desk.rules import generate_party
from tests.harness import Company


def pair(money):
    return Company("acks").add("Odo", money=money, items="iron_rations").add("Sten", "Odo")


def days_of_food(company):
    return company.game.ruleset.supplies(company.game)[0].days


def test_a_leader_buys_only_what_is_lacking():
    company = pair("10 gp")
    company.do("provision", days=14)
    assert (company.money("Odo"), days_of_food(company)) == (["7 gp"], 14)
    fed = company.game.members
    assert "already has enough" in company.do("provision", days=14)
    assert company.game.members == fed


def test_one_who_cannot_pay_gets_nothing():
    company = pair("2 gp")
    assert "Odo cannot afford" in company.do("provision", days=14)
    assert (company.money("Odo"), days_of_food(company)) == (["2 gp"], 3)


def test_a_leader_who_is_down_buys_nothing():
    company = pair("10 gp")
    company.do("damage", "Odo", amount=20)
    assert "Odo is down, and cannot buy" in company.do("provision", days=14)
    assert company.money("Odo") == ["10 gp"]


@pytest.mark.parametrize("seed", range(3))
def test_a_company_is_fed_for_the_days_asked(seed):
    company = Company(party=generate_party("mlt", seed=seed))
    company.do("provision", days=30)
    assert days_of_food(company) == 30
