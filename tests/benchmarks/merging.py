"""Merging a player's week of edits, against opening both files twice."""

from contextlib import suppress
from functools import partial

from mlt_desk.errors import DeskError
from mlt_desk.handouts import Returned, handout, players
from mlt_desk.handouts.files import review
from mlt_desk.procedures import available
from mlt_desk.rules import Dice, Game, perform
from mlt_desk.storage import PartyFile, party_to_bytes
from tests.benchmarks.measuring import PROGRAM, command, judged, table, typical


def a_weeks_edits(party):
    """The first PC's player shops, hires and takes a wound."""
    game = Game(party)
    game = Game(handout(game, players(game)[0].member_ids))
    pc, wares = game.members[0], [w for w in game.ruleset.shop.wares.values() if w.price]
    cheapest = sorted(wares, key=lambda ware: ware.price)[:5]
    steps = [("buy", {"item": ware.id}) for ware in cheapest]
    steps += [("damage", {"amount": 1}), ("add-henchman", {}), ("finish", {})]
    for procedure_id, inputs in steps:
        with suppress(DeskError, KeyError):
            who = [] if procedure_id == "finish" else [pc.id]
            outcome = perform(game, available(game)[procedure_id], who, inputs, Dice(1))
            game = Game(outcome.party, game)
    return game.party


def opened(*paths):
    """As the window opens one: read, with the sheets that its list of members shows."""
    games = [Game(PartyFile(path).read()) for path in paths]
    for game in games:
        list(game.problems())
    return games


def merge(ours, theirs):
    assert review(ours, [Returned(theirs)]).merged().taken


def run(bench):
    rows = []
    for size in bench.sizes:
        file, returned = bench.file(size), bench.folder / "returned.mltparty"
        returned.write_bytes(party_to_bytes(a_weeks_edits(bench.party(size))))
        opening = 2 * typical(partial(opened, file, returned))
        fresh = [opened(file, returned) for _ in range(5)]
        merging = typical(lambda fresh=fresh: merge(*fresh.pop()))
        shows = 2 * sum(typical(partial(command, PROGRAM, "show", f), 3) for f in (file, returned))
        whole = typical(
            partial(command, PROGRAM, "import", returned, "--into", file, "--dry-run"), 3
        )
        verdicts = judged(merging / opening, at_most=1), judged(whole / shows, at_most=1)
        rows.append([f"{size:,}", merging, opening, verdicts[0], whole, shows, verdicts[1]])
    headings = [
        "Members",
        "merge, ms",
        "open both twice",
        "",
        "`import`, ms",
        "`show` both twice",
        "",
    ]
    table("Merging", headings, rows)
