"""Writing a party in the format that OUT's suffix picks."""

from argparse import Namespace
from pathlib import Path

from mlt_desk.cli.console import Parser, say, warn
from mlt_desk.errors import BadInput
from mlt_desk.exchange.sources import ROSTER_SUFFIXES
from mlt_desk.rules import Game
from mlt_desk.storage import SUFFIX, PartyFile, write_file
from mlt_desk.storage.disk import path_key
from mlt_desk.text import counted, listed

SUFFIXES = (SUFFIX, ".pdf", ".csv", ".xlsx", ".md")


def add_new_party_arguments(parser: Parser) -> None:
    parser.add_argument("--ruleset", metavar="ID", help="the game (mlt)")
    parser.add_argument("--premise", metavar="ID", help="its premise (the preselected one)")
    parser.add_argument("--name", metavar="TEXT", help="the party's name")


def add_arguments(parser: Parser, *, required: bool = True) -> None:
    add = parser.add_argument
    add("-o", "--out", metavar="OUT", type=Path, required=required, help=listed(SUFFIXES, "or"))
    add("--force", action="store_true", help="replace an existing party file")
    add("--who", metavar="NAME", action="append", default=[], help="only this member; repeatable")


def check(given: Namespace, source: Path | None = None) -> None:
    """Refuse a useless OUT before any work is done."""
    out: Path = given.out
    suffix = out.suffix.lower()
    if suffix not in SUFFIXES:
        raise BadInput(f"“{out}” must end in {listed(SUFFIXES, 'or')}, which picks the format.")
    if given.who and suffix == SUFFIX:
        raise BadInput("A party file holds everyone, so --who cannot be used with it.")
    precious = suffix == SUFFIX or (source and path_key(source) == path_key(out))
    if precious and not given.force and out.exists():
        raise BadInput(f"“{out}” already exists. Add --force to replace it.")


def write(game: Game, given: Namespace) -> None:
    out: Path = given.out
    suffix = out.suffix.lower()
    who = [game.named(name).id for name in given.who]
    if suffix == SUFFIX:
        PartyFile(out).save(game.party, overwrite=given.force)
    elif suffix in ROSTER_SUFFIXES:
        from mlt_desk.exchange.roster_out import roster_file

        data, left_out = roster_file(game, suffix, who)
        write_file(out, data)
        if left_out:
            warn(left_out)
    else:
        raise BadInput("Printing is not installed.")
    size = "" if who else f", {counted(len(game.members), 'member')}"
    say(f"Wrote {out}: {game.party.called}{size}.")
