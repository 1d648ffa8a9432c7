"""Morale, calamities and the loyalty roll."""

import pytest

from mlt_desk.rules import Refusal, TablePatch, row_for
from mlt_desk.rulesets.acks.followers.tables import LOYALTY
from tests.rulesets.acks.followers.employer import LEADER, Employer


def served(**leader):
    company = Employer(**leader)
    return company, company.new("hire-henchman", level=0)


def test_henchmen_answer_to_charm_and_soldiers_only_to_command():
    company, henchman = served(kind="Warlord", level=5, CHA=16)
    unit = company.new("hire-unit", kind="Slingers")
    assert company.values("morale", henchman) == [2 + 2 + 1]
    assert company.values("morale", unit) == [-1 + 2 + 1]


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
    company.do("loyalty", henchman, faces=faces)
    member = company.game.member(henchman)
    assert member.morale_history[-1].label == result
    assert (member.active, member.leader is not None) == (stays, stays)
    assert company.values("morale", henchman) == [morale]
    assert all(line.secret for line in company.outcome.lines if result in line.text)


@pytest.mark.parametrize(("improved", "stays"), [(False, False), (True, True)])
def test_a_grudge_lasts_until_terms_improve(improved, stays):
    company, henchman = served()
    company.do("loyalty", henchman, faces=(3, 3))
    company.do("loyalty", henchman, faces=(3, 3), improved=improved)
    assert company.game.member(henchman).active == stays


def test_an_oath_is_sworn_once():
    company, henchman = served()
    for _ in range(2):
        company.do("loyalty", henchman, faces=(6, 6))
    assert company.values("morale", henchman) == [2]


def test_a_calamity_lowers_morale_before_the_roll():
    company, henchman = served()
    company.do("calamity", henchman, faces=(3, 3), reason="Maimed")
    history = company.game.member(henchman).morale_history
    assert [(each.label, each.amount) for each in history] == [("Maimed", -1), ("Resignation", 0)]


def test_one_who_resigned_may_return_and_an_enemy_will_not():
    company, henchman = served()
    company.do("loyalty", henchman, faces=(2, 2))
    company.do("offer", henchman, faces=(5, 5))
    assert company.game.member(henchman).leader == LEADER
    company.do("loyalty", henchman, faces=(1, 1))
    with pytest.raises(Refusal, match="enemy"):
        company.do("offer", henchman, faces=(6, 6))
    company.do("take-on", henchman)
    assert "as an enemy" in company.problems()[0]


def test_pages_keep_the_history_secret():
    company, henchman = served()
    unit = company.new("hire-unit")
    for member_id in (henchman, unit):
        company.do("adjust-morale", member_id, amount=-7, reason="XYZZY")
        assert company.values("morale", member_id)[0] <= -7
    assert not any("XYZZY" in repr(company.game.page(each.id)) for each in company.game.members)


@pytest.mark.parametrize(
    "tops", [(2, 4, 8, 11), (0, 1, 2, 3), (5, 5, 8, 11), (9, 5, 8, 11), (2, None, 8, 11)]
)
def test_an_old_house_rule_of_highest_totals_keeps_its_meaning(tops):
    results = ("hostility", "resignation", "grudging", "loyalty", "fanatic")
    rows = {key: {"up_to": top} for key, top in zip(results, tops, strict=False)}
    company = Employer()
    migrate = company.game.ruleset.migrate_house_rules
    rules = migrate({"loyalty": TablePatch(rows=rows)})
    assert migrate(rules) == rules
    company.edit(lambda draft: draft.change_party(house_rules=rules))
    for total in range(-3, 18):
        fitting = zip(results, (*tops, None), strict=True)
        expected = next(key for key, top in fitting if top is None or total <= top)
        assert row_for(company.game.ruleset.rules[LOYALTY], total).id == expected
