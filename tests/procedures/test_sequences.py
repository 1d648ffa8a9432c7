"""Whatever is done, in whatever order, the ledger adds up and the links hold."""

from collections import Counter
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlt_desk.errors import DeskError
from mlt_desk.procedures import available
from mlt_desk.rules import Game, generate_party
from tests.fuzzing import check_ledger, holdings, perform_anyhow

TOPICS = ("hire", "retinue", "treasure", "time", "play")
FIGHT = ("fight", "next-turn", "next-round", "leave-fight", "join-fight")
ONLY_MOVES = {
    *("give", "give-item", "draw", "withdraw", "bank", "exchange", "share-fund", "repack"),
    *("set-leader", "reorder", "ride", "dismount", "leave-at-base", "rejoin", "rehire"),
}


@cache
def first_party(ruleset):
    return generate_party(ruleset, pcs=2, seed=4)


def any_step(game, random):
    procedure = random.choice(
        [each for each in available(game).values() if each.topic in TOPICS or each.id in FIGHT]
    )
    return procedure.id, perform_anyhow(game, procedure, random).party


def totals(party):
    held = Counter()
    for (_, what), number in holdings(party).items():
        held[what] += number
    return held


def check_links(party):
    active = {member.id: member for member in party.members if member.active}
    for member in party.members:
        links = {member.leader, member.aboard, member.stands_in_for} - {None}
        assert links <= (active.keys() if member.active else set())
        seen, above = {member.id}, member.leader
        while above:
            assert above not in seen
            seen.add(above)
            above = active[above].leader
    fighters = party.fight.order if party.fight else ()
    assert {each.member for each in fighters} - {None} <= active.keys()


@pytest.mark.parametrize("ruleset", ["mlt", "acks", "tartary", "dreadful"])
@settings(max_examples=10)
@given(random=st.randoms(use_true_random=True))
def test_nothing_appears_or_vanishes_unrecorded_and_no_link_dangles(ruleset, random):
    game, done = Game(first_party(ruleset)), 0
    for _ in range(40):
        with suppress(DeskError):
            procedure_id, party = any_step(game, random)
            check_ledger(party)
            if procedure_id in ONLY_MOVES:
                assert totals(party) == totals(game.party), procedure_id
            check_links(party)
            game, done = Game(party, game), done + 1
    assert done
