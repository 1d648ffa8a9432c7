"""Morale, calamities and the loyalty roll."""

import pytest

from mlt_desk.rules import Refusal
from tests.rulesets.acks.followers.company import Company


def served(**leader):
    company = Company(**leader)
    return company, company.do("hire-henchman", level=0)


def test_henchmen_answer_to_charm_and_soldiers_only_to_command():
    company, henchman = served(kind="Warlord", level=5, cha=16)
    unit = company.do("hire-unit", kind="Slingers")
    assert company.values(henchman, "morale") == [2 + 2 + 1]
    assert company.values(unit, "morale") == [-1 + 2 + 1]


@pytest.mark.parametrize(
    ("faces", "result", "stays", "morale"),
    [
        ((1, 1), "Hostility", False, 0),
        ((1, 2), "Resignation", False, 0),
        ((2, 3), "Resignation", False, 0),
        ((3, 3), "Grudging loyalty", True, 0),
        ((4, 4), "Grudging loyalty", True, 0),
        ((4, 5), "Loyalty", True, 0),
        ((5, 6), "Loyalty", True, 0),
        ((6, 6), "Fanatic loyalty", True, 2),
    ],
)
def test_each_result(faces, result, stays, morale):
    company, henchman = served()
    company.do("loyalty", henchman, faces)
    member = company.game.member(henchman)
    assert member.morale_history[-1].label == result
    assert (member.active, member.leader is not None) == (stays, stays)
    assert company.values(henchman, "morale") == [morale]
    assert all(line.secret for line in company.outcome.lines if result in line.text)


@pytest.mark.parametrize(("improved", "stays"), [(False, False), (True, True)])
def test_a_grudge_lasts_until_terms_improve(improved, stays):
    company, henchman = served()
    company.do("loyalty", henchman, (3, 3))
    company.do("loyalty", henchman, (3, 3), improved=improved)
    assert company.game.member(henchman).active == stays


def test_an_oath_is_sworn_once():
    company, henchman = served()
    for _ in range(2):
        company.do("loyalty", henchman, (6, 6))
    assert company.values(henchman, "morale") == [2]


def test_a_calamity_lowers_morale_before_the_roll():
    company, henchman = served()
    company.do("calamity", henchman, (3, 3), reason="Maimed")
    history = company.game.member(henchman).morale_history
    assert [(each.label, each.amount) for each in history] == [("Maimed", -1), ("Resignation", 0)]


def test_one_who_resigned_may_return_and_an_enemy_will_not():
    company, henchman = served()
    company.do("loyalty", henchman, (2, 2))
    company.do("offer", henchman, (5, 5))
    assert company.game.member(henchman).leader == company.id
    company.do("loyalty", henchman, (1, 1))
    with pytest.raises(Refusal, match="enemy"):
        company.do("offer", henchman, (6, 6))
    company.do("take-on", henchman)
    assert "as an enemy" in company.problems()[0]


def test_pages_keep_the_history_secret():
    company, henchman = served()
    unit = company.do("hire-unit")
    for member_id in (henchman, unit):
        company.do("adjust-morale", member_id, amount=-7, reason="XYZZY")
        assert company.values(member_id, "morale")[0] <= -7
    assert not any("XYZZY" in repr(company.game.page(each.id)) for each in company.game.members)
