"""Morale, and whether a sneak or a search worked, are the GM's secrets."""

import pytest

from mlt_desk.party import Override
from mlt_desk.rules import players_copy
from tests.harness import Company


def retinue(ruleset="mlt"):
    company = Company(ruleset).add("Ion", level=3, money="500").add("Bias", "Ion")
    company.add("Slings", "Ion", role="hireling", kind="Slingers", count=5)
    return company.mule("Mule", "Ion")


def open_lines(company):
    return [line.text for line in company.outcome.lines if not line.secret]


@pytest.mark.parametrize("name", ["Bias", "Slings", "Mule"])
def test_an_override_of_morale_stays_with_the_gm(name):
    company = retinue()
    plain = players_copy(company.game.party)
    company.edit(lambda draft: draft.change(name, overrides={"morale": Override(amount=-3)}))
    assert players_copy(company.game.party) == plain


@pytest.mark.parametrize(
    ("procedure", "who", "faces"),
    [
        ("morale", ["Bias"], [1, 1]),
        ("opponents-morale", [], [1, 1]),
        ("loyalty", ["Bias"], [6, 6]),
        ("calamity", ["Slings"], [6, 6]),
        ("adjust-morale", ["Bias"], []),
    ],
)
def test_whatever_reveals_morale_is_secret(procedure, who, faces):
    company = retinue()
    assert company.prepared(procedure, *who).call.secret
    assert company.do(procedure, *who, faces=faces)
    assert (company.outcome.secret, open_lines(company)) == (True, [])


def test_players_see_a_follower_leave_but_not_the_roll():
    company = retinue().add("Boy", "Bias", level=0, kind="Normal Man")
    company.do("loyalty", "Bias", faces=[1, 1])
    assert company.outcome.secret
    assert open_lines(company) == ["Bias leaves the service of Ion."]
    assert company["Boy"].leader == "Ion"
    assert company["Boy"].choices.hireling.inherited


def test_players_cannot_tell_a_glad_acceptance_from_a_plain_one():
    def seen(faces):
        company = retinue()
        company.do("market", seeking="level_0", meet=1)
        company.do("offer", company.outcome.added[0], faces=faces)
        assert company.outcome.secret
        return open_lines(company)

    assert seen([6, 6]) == seen([5, 5])
    assert "Ion takes on" in seen([5, 5])[0]


@pytest.mark.parametrize(
    ("ruleset", "kind", "stat", "secret"),
    [
        *(("mlt", "Fighter", stat, True) for stat in ("hide", "move_silently", "hear_noise")),
        *(("acks", "Thief", stat, True) for stat in ("hide", "find_traps", "secret_doors")),
        ("acks", "Explorer", "throw_keeping_still", True),
        ("acks", "Thief", "open_locks", False),
        ("mlt", "Fighter", "save_will", False),
    ],
)
def test_sneaking_listening_and_searching(ruleset, kind, stat, secret):
    company = Company(ruleset).add("Sly", kind=kind)
    company.do("throw", stat=stat, faces=[20])
    assert (company.outcome.secret, open_lines(company) == []) == (secret, secret)


def test_a_unit_listens_in_secret_too():
    company = retinue()
    company.do("throw", "Slings", stat="hear_noise")
    assert company.outcome.secret
