"""Random edits on both sides, in every game."""

from collections import Counter
from contextlib import suppress
from itertools import permutations
from random import Random

import pytest

from mlt_desk import rules as r
from mlt_desk.errors import DeskError
from mlt_desk.handouts import players
from mlt_desk.handouts.stock import uses_in
from mlt_desk.party.paths import differing_paths
from mlt_desk.procedures import available
from mlt_desk.rules.forms import form_fields
from mlt_desk.rules.recording import with_model
from mlt_desk.rules.registry import ruleset_ids
from tests.fuzzing import any_value, check_ledger, perform_anyhow
from tests.handouts.table import hand_out, offered, take
from tests.harness import Company
from tests.secrets import with_any_secrets

pytestmark = pytest.mark.parametrize("ruleset_id", ruleset_ids())
SEEDS = range(4)
GOODS = ("buy", "sell", "give-item", "give", "spend", "receive", "withdraw", "damage")
NOT_A_PLAYERS = ("generate", "options")


def play(company, random, steps, only=None):
    for _ in range(steps):
        procedures = available(company.game)
        names = [key for key in only or procedures if key in procedures]
        names = [key for key in names if key not in NOT_A_PLAYERS]
        members, kind = company.game.members, random.random()
        with suppress(DeskError):
            if kind < 0.15 and members and not only:
                member = random.choice(members)
                fields = [field for _, field in form_fields(company.game, member)]
                if fields and (value := any_value(field := random.choice(fields), random)):
                    company.edit(lambda draft, f=field, v=value: f.apply(draft, v))
            elif kind < 0.3 and (owners := [member for member in members if member.items]):
                handle(company, random.choice(owners), random)
            else:
                pool = [key for key in names if key in GOODS] if kind < 0.65 else names
                outcome = perform_anyhow(company.game, procedures[random.choice(pool)], random)
                company.game = r.Game(outcome.party, company.game)


def handle(company, member, random):
    item, bag = random.choice(member.items), random.choice(member.items)
    company.edit(
        random.choice(
            [
                lambda draft: draft.holdings.use_up(member.id, item.id, 1),
                lambda draft: draft.holdings.move(member.id, item.id, place="stored", quantity=1),
                lambda draft: draft.holdings.move(member.id, item.id, container=bag.id),
            ]
        )
    )


def wealth(game, ids=None):
    """Money and uses of items, of these members or of everyone and the fund."""
    held = Counter({None: game.fund if ids is None else 0})
    for member in game.everyone:
        if ids is None or member.id in ids:
            held[None] += member.money
            for item in member.items:
                held[item.name] += uses_in(game, item)
    return held


def secrets(game):
    """Those of members, and how many uses of items bear each note."""
    notes = Counter()
    for item in (item for member in game.party.members for item in member.items if item.gm_note):
        notes[item.gm_note, item.name] += uses_in(game, item)
    return {m.id: (m.gm_notes, m.morale_history, m.model_extra) for m in game.everyone}, notes


def campaign(ruleset_id, seed, pcs=2):
    party = r.generate_party(ruleset_id, pcs=pcs, seed=seed)
    gm = Company(party=with_any_secrets(party, Random(seed)).evolve(pile=party.pile))
    for member in gm.game.members if gm.game.ruleset.currency.coins else ():
        gm.edit(lambda draft, m=member: draft.holdings.receive(m.id, 50_000))
    return gm


def lead(gm, seat=0):
    return players(gm.game)[seat].member_ids[0]


@pytest.mark.parametrize("seed", SEEDS)
def test_any_merge_keeps_secrets_and_the_ledger_and_happens_once(ruleset_id, seed):
    gm, random = campaign(ruleset_id, seed), Random(seed)
    player = hand_out(gm, lead(gm))
    for week in range(3):
        play(gm, random, 6)
        play(player, random, 12)
        before, everything = gm.game, week == 2
        frozen = before.party.model_dump_json()
        changes = take(gm, player, everything=everything)
        assert before.party.model_dump_json() == frozen  # Undo is the old value.
        assert everything or not changes.merged().refused
        check_ledger(gm.game.party)
        ids = [item.id for member in gm.game.party.members for item in member.items]
        assert len(ids) == len(set(ids))
        (old, old_notes), (new, new_notes) = secrets(before), secrets(gm.game)
        assert all(new[key] == old[key] for key in old.keys() & new.keys())
        assert {note for note, _ in new_notes} <= {note for note, _ in old_notes}
        assert (gm.game.clock, gm.game.party.choices) == (before.clock, before.party.choices)
        once = gm.game.party
        take(gm, player)
        assert gm.game.party is once


@pytest.mark.parametrize("seed", SEEDS)
def test_taking_all_of_an_unopposed_file_gives_the_players_members(ruleset_id, seed):
    gm, random = campaign(ruleset_id, seed), Random(100 + seed)
    player = hand_out(gm, lead(gm))
    for _ in range(2):
        play(player, random, 15)
        changes = offered(gm, player)
        repriced = any("At the price here" in each.reason for each in changes.changes)
        if repriced:
            return
        assert not changes.merged(changes.everything).refused
        take(gm, player, everything=True)
        for theirs in player.game.members:
            ours = gm.game.member(theirs.id)
            assert wealth(gm.game, [ours.id]) == wealth(player.game, [ours.id])
            paths = differing_paths(*(with_model(gm.game, each) for each in (ours, theirs)))
            assert [p for p in paths if not p.startswith(("overrides", "choices/arrays"))] == []


@pytest.mark.parametrize("seed", SEEDS)
def test_money_and_items_change_by_just_the_edits_taken(ruleset_id, seed):
    gm, random = campaign(ruleset_id, seed), Random(200 + seed)
    player = hand_out(gm, lead(gm))
    for _ in range(25):
        play(gm, random, 1, GOODS)
        start, ours = player.game, gm.game
        play(player, random, 1, GOODS)
        changes = take(gm, player)
        made, expected = wealth(gm.game), wealth(ours)
        if changes.ticked:
            expected.update(wealth(player.game))
            expected.subtract(wealth(start))
        if any("At the price here" in each.reason for each in changes.changes):
            expected[None] = made[None]
        assert +made == +expected
        lost = secrets(ours)[1] - secrets(gm.game)[1]
        assert not secrets(gm.game)[1] - secrets(ours)[1]
        by_name = Counter()
        for (_, name), uses in lost.items():
            by_name[name] += uses
        assert not by_name - (wealth(ours) - made)
        if not changes.ticked:
            player = hand_out(gm, lead(gm))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_newer_handout_keeps_unsent_edits_and_none_is_taken_twice(ruleset_id, seed):
    gm, random = campaign(ruleset_id, seed), Random(300 + seed)
    player = hand_out(gm, lead(gm))
    play(player, random, 8, GOODS)
    sent = player.game.party
    play(player, random, 8, GOODS)
    direct = Company(party=gm.game.party)
    take(direct, player, everything=True)
    gm.edit(lambda draft: draft.change(lead(gm), notes="News"))
    if seed % 2:
        take(gm, sent, everything=True)
    take(player, hand_out(gm, lead(gm)), everything=True)
    assert player[lead(gm)].notes == "News"
    check_ledger(player.game.party)
    take(gm, sent, everything=True)
    take(gm, player, everything=True)
    assert +wealth(gm.game) == +wealth(direct.game)


def test_five_players_files_give_one_party_in_any_order(ruleset_id):
    gm, random = campaign(ruleset_id, 7, pcs=5), Random(7)
    files = [hand_out(gm, lead(gm, seat)) for seat in range(5)]
    for player in files:
        play(player, random, 8)
    results = []
    for order in random.sample(list(permutations(files)), 3):
        table = Company(party=gm.game.party)
        for player in order:
            take(table, player)
        results.append(table.game)
    take(gm, *files)
    for game in results:
        assert game.fund == gm.game.fund
        assert _without_item_ids(game) == _without_item_ids(gm.game)


def _without_item_ids(game):
    """The same dice can give two players' items one id, and then the first keeps it."""
    unsaid = {"items": {"__all__": {"id", "container"}}}
    return {member.id: member.model_dump(exclude=unsaid) for member in game.everyone}
