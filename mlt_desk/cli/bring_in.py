"""`mlt-desk import`."""

from argparse import Namespace
from pathlib import Path
from typing import get_args

from mlt_desk.cli import output
from mlt_desk.cli.console import Parser, report, say, warn
from mlt_desk.errors import BadInput
from mlt_desk.exchange.arrivals import Decision, arrivals, merge, warnings
from mlt_desk.exchange.columns import Layout, better_ruleset_hint
from mlt_desk.exchange.grid import read_grids
from mlt_desk.exchange.roster_in import import_roster
from mlt_desk.exchange.sources import is_roster, open_for_change, open_game
from mlt_desk.party.limits import LONGEST_NAME
from mlt_desk.rules import Draft, Game, new_party
from mlt_desk.rules.registry import DEFAULT_RULESET
from mlt_desk.storage import naming, read_file
from mlt_desk.text import counted


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("file", metavar="ROSTER", type=Path, help="a .csv or .xlsx, one of our PDFs, or a party")
    output.add_new_party_arguments(parser)
    add("--encoding", metavar="NAME", help="of a .csv whose letters come out wrong, such as cp1251")
    add("--into", metavar="PARTY", type=Path, help="add to this party, in place of -o")
    add("--existing", choices=get_args(Decision), help="what to do with members already there")
    output.add_arguments(parser, required=False)


def run(given: Namespace) -> None:
    if bool(given.into) == bool(given.out):
        raise BadInput("Give either -o OUT for a new party, or --into PARTY to add to one.")
    if (given.ruleset or given.premise) and (given.into or not is_roster(given.file)):
        _check_game(open_game(given.into or given.file), given)
    if given.into:
        file, before = open_for_change(given.into)
        game = _with_roster(before, given) if is_roster(given.file) else _merged(before, given)
        game, problems = _renamed(game, given), _broken_rules(game)
        file.save(game.party)
        added = len(game.everyone) - len(before.everyone)
        report(f"Saved {given.into}, with {counted(added, 'new member')}.")
    else:
        output.check(given, source=given.file)
        if is_roster(given.file):
            empty = new_party(given.ruleset or DEFAULT_RULESET, given.premise)
            game = _with_roster(Game(empty), given)
        else:
            game = open_game(given.file)
        problems = _broken_rules(game)
        output.write(_renamed(game, given), given)
    if problems:
        report(problems)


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


def _with_roster(game: Game, given: Namespace) -> Game:
    data = read_file(given.file)
    with naming(given.file):
        layout = Layout.find(read_grids(data, given.encoding), type(game.ruleset))
        if layout.unknown and (hint := better_ruleset_hint(layout)):
            warn(hint)
        draft = Draft(game)
        remarks = import_roster(draft, layout)
    if not given.into:
        draft.change_party(name=layout.title or given.file.stem[:LONGEST_NAME])
    for remark in remarks:
        warn(remark)
    return Game(draft.finish(), game)


def _merged(game: Game, given: Namespace) -> Game:
    source = open_game(given.file)
    coming = arrivals(game, source)
    differing = [arrival for arrival in coming if arrival.differences]
    for arrival in differing:
        tense = "is already" if arrival.existing else "was"
        say(f"{arrival.member.called} {tense} in the party, and differs:")
        for difference in arrival.differences:
            say(f"  {difference.what}: {difference.here} here, {difference.there} in the file")
    if differing and not given.existing:
        raise BadInput(
            f"{counted(len(differing), 'member is', 'members are')} already there, so nothing was "
            "imported. Add --existing keep, --existing replace or --existing copy."
        )
    for warning in warnings(game, source):
        warn(warning)
    decisions: dict[str, Decision] = {
        each.member.id: "copy" if each.is_new else given.existing or "keep" for each in coming
    }
    draft = Draft(game)
    merge(draft, source, coming, decisions)
    return Game(draft.finish(), game)
