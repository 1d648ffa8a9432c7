"""`mlt-desk import`."""

from argparse import Namespace
from pathlib import Path
from typing import get_args

from mlt_desk.cli import output
from mlt_desk.cli.console import Parser, report, say, warn
from mlt_desk.deferred import deferred_imports
from mlt_desk.errors import BadInput
from mlt_desk.exchange.sources import is_roster, open_for_change, open_game
from mlt_desk.handouts.changes import Decision
from mlt_desk.rules import Draft, Game
from mlt_desk.text import counted

with deferred_imports():  # Reading a roster and merging each load only what they need.
    from mlt_desk.cli import changes, roster
    from mlt_desk.exchange import returned, roster_update
    from mlt_desk.handouts import files, reviewing

_FILES = "a roster (.csv, .xlsx, .ods, .txt, .md), a player’s file, one of our PDFs, or a party"


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("files", metavar="FILE", type=Path, nargs="+", help=_FILES)
    output.add_new_party_arguments(parser)
    add("--encoding", metavar="NAME", help="of a .csv whose letters come out wrong, such as cp1251")
    add("--into", metavar="PARTY", type=Path, help="bring it into this party, in place of -o")
    add("--dry-run", action="store_true", help="list the changes, and save nothing")
    add("--take-all", action="store_true", help="also take conflicts and what no rule gives")
    add("--existing", choices=get_args(Decision), help="what to do with members already there")
    output.add_arguments(parser, required=False)


def run(given: Namespace) -> None:
    if bool(given.into) == bool(given.out):
        raise BadInput("Give either -o OUT for a new party, or --into PARTY to add to one.")
    given.file = given.files[0]
    if len(given.files) > 1 and (given.out or any(map(is_roster, given.files))):
        raise BadInput("Only players’ files, PDFs and parties go --into a party several at once.")
    if (given.ruleset or given.premise) and (given.into or not is_roster(given.file)):
        _check_game(open_game(given.into or given.file), given)
    if given.into:
        _bring_into(given)
    else:
        _make_party(given)
    if given.dry_run:
        warn("Nothing was saved.")


def _make_party(given: Namespace) -> None:
    output.check(given, source=given.file)
    game = roster.game_from_roster(given) if is_roster(given.file) else open_game(given.file)
    problems = _broken_rules(game)
    if given.dry_run:
        say(f"{game.party.called}: {counted(len(game.members), 'member')}.")
    else:
        output.write(_renamed(game, given), given)
    if problems:
        report(problems)


def _bring_into(given: Namespace) -> None:
    file, before = open_for_change(given.into)
    offered = _review(before, given)
    merged = offered.merged(offered.everything if given.take_all else None)
    if offered.undecided and not (given.existing or given.take_all):
        say("\n".join(changes.change_lines(offered, offered.merged(()))))
        if given.dry_run:
            return
        differing = {each.member_id for each in offered.changes if each.becomes != "joins"}
        raise BadInput(
            f"{counted(len(differing) or 1, 'member is', 'members are')} already there, so nothing "
            "was imported. Add --existing keep, --existing replace or --existing copy."
        )
    game = _renamed(Game(merged.party, before), given)
    lines = [*changes.change_lines(offered, merged), _broken_rules(game)]
    outcome = changes.summary(offered, merged, take_all=given.take_all)
    if given.dry_run or game.party == before.party:
        lines.append(f"It would take {outcome}" if given.dry_run else f"Took {outcome}")
        say("\n".join(filter(None, lines)))
    else:
        file.save(game.party)
        report("\n".join(filter(None, (*lines, f"Saved {given.into}: took {outcome}"))))


def _review(game: Game, given: Namespace) -> "reviewing.Review":
    if is_roster(given.file):
        reading = roster.read_given(Draft(game), given)[1]
        return roster_update.roster_review(game, reading, given.existing or "replace")
    return files.review(
        game, [returned.open_returned(path) for path in given.files], given.existing
    )


def _broken_rules(game: Game) -> str:
    """Found before saving, since a ruleset that fails on a member must change no file."""
    return "\n".join(f"Broken rule: {member.called}: {text}" for member, text in game.problems())


def _check_game(game: Game, given: Namespace) -> None:
    party = game.party
    for flag, its in (("ruleset", party.ruleset), ("premise", party.premise)):
        if getattr(given, flag) not in (None, its):
            raise BadInput(f"The party’s {flag} is “{its}”, and --{flag} cannot change it.")


def _renamed(game: Game, given: Namespace) -> Game:
    return Game(game.party.evolve(name=given.name), game) if given.name else game
