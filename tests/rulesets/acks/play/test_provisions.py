"""A week of iron rations is 1 gp."""

import pytest

from mlt_desk.procedures import available
from mlt_desk.rules import Draft, Game, generate_party, new_party, perform


def provision(game, days):
    outcome = perform(game, available(game)["provision"], (), {"days": days})
    return Game(outcome.party), " ".join(line.text for line in outcome.lines)


def pair(gold):
    draft = Draft(Game(new_party("acks")))
    leader = draft.add("pc", name="Odo", safe=gold * 100)
    draft.add("henchman", leader=leader.id, name="Sten")
    draft.holdings.acquire(leader.id, draft.ruleset.new_item("iron_rations"))
    return Game(draft.finish())


def test_a_leader_buys_only_what_is_lacking():
    game, _ = provision(pair(10), 14)
    assert (game.members[0].money, game.ruleset.supplies(game)[0].days) == (700, 14)
    again, told = provision(game, 14)
    assert again.members == game.members
    assert "already has enough" in told


def test_one_who_cannot_pay_gets_nothing():
    game, told = provision(pair(2), 14)
    assert (game.members[0].money, game.ruleset.supplies(game)[0].days) == (200, 3)
    assert "Odo cannot afford" in told


@pytest.mark.parametrize("seed", range(3))
def test_a_company_is_fed_for_the_days_asked(seed):
    game, _ = provision(Game(generate_party("mlt", seed=seed)), 30)
    assert game.ruleset.supplies(game)[0].days == 30
