"""What becomes of followers when their leader goes, and when they or the leader come back."""

import pytest

from mlt_desk.errors import BadInput
from tests.harness import Company


@pytest.fixture
def company():
    company = Company().add("Kleitos", level=5, money="1000").add("Elissa", level=5)
    company.add("Timon", "Kleitos", level=2, money="10").add("Bato", "Timon", level=1)
    return company.add("Zeno", "Kleitos", level=4).add("Lykos", "Kleitos", level=2)


def problems(company):
    return [text for _, text in company.game.problems()]


def test_an_heir_keeps_henchmen_of_his_own_level_and_above(company):
    company.do("succeed", "Kleitos", heir="Timon", as_="dead")
    assert company.followers("Timon") == ["Bato", "Zeno", "Lykos"]
    assert problems(company) == []
    assert "Zeno is 2 levels above Timon: roll for loyalty at once." in company.told


def test_one_who_is_moved_to_a_new_leader_must_be_below_him(company):
    company.do("set-leader", "Lykos", leader="Timon")
    assert "Lykos joined at 2, and Timon is at 2" in company.told
    assert len(problems(company)) == 1


def test_a_follower_is_hired_again_by_the_same_leader_unless_told_otherwise(company):
    company.do("dismiss", "Zeno", "Bato")
    company.do("rehire", "Zeno", "Bato")
    assert (company["Zeno"].leader, company["Bato"].leader) == ("Kleitos", "Timon")


@pytest.mark.parametrize("leaving", ["dismiss", "strike-off"])
@pytest.mark.parametrize("hiring", ["rehire", "take-on"])
def test_the_followers_of_a_lost_leader_stay_unpaid_and_can_be_hired(company, leaving, hiring):
    company.do(leaving, "Kleitos")
    company.do("payday")
    assert company["Zeno"].masterless
    assert company.owed("Zeno") == ["0 dr"]
    company.do(hiring, "Zeno", **({"pay": False} if hiring == "take-on" else {}))
    assert company.followers("Elissa") == ["Zeno"]


def test_a_leader_who_comes_back_finds_those_who_waited(company):
    company.do("dismiss", "Kleitos", as_="retired")
    company.do("rehire", "Lykos", leader="Elissa")
    company.do("rehire", "Kleitos")
    assert company.followers("Kleitos") == ["Timon", "Zeno"]


def test_one_who_is_struck_off_is_not_remembered(company):
    company.add("Hanno").do("dismiss", "Zeno")
    company.do("strike-off", "Kleitos")
    assert {member.former_leader for member in company.game.everyone} == {None}
    with pytest.raises(BadInput, match="Leader"):
        company.do("rehire", "Zeno")


def test_keeping_a_dismissed_henchmans_money_is_a_calamity(company):
    company.do("dismiss", "Timon", goods="Kleitos")
    assert [event.amount for event in company["Timon"].morale_history] == [-1]
