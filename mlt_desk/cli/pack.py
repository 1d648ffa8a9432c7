"""`mlt-desk pack`: a party's house rules."""

from argparse import Namespace
from pathlib import Path

from mlt_desk.cli.console import Parser, report, say, warn
from mlt_desk.errors import BadInput
from mlt_desk.exchange.sources import open_for_change
from mlt_desk.house_rules import PACK_SUFFIX, impacts, pack_bytes, reset, summary, take_pack
from mlt_desk.rules import Game
from mlt_desk.storage import check_replaceable, write_file


def add_arguments(parser: Parser) -> None:
    parser.epilog = "With no option, it lists the party’s house rules."
    parser.add_argument("file", metavar="FILE", type=Path, help="the party")
    add = parser.add_mutually_exclusive_group().add_argument
    add("-o", "--out", metavar="PACK", type=Path, help=f"write them to a {PACK_SUFFIX} pack")
    add("--take", metavar="PACK", type=Path, help="lay a pack over the party’s own, and save")
    add("--reset", action="store_true", help="go back to the book, and save")
    parser.add_argument("--force", action="store_true", help="replace PACK, whatever it holds")
    parser.add_argument("--dry-run", action="store_true", help="say what would change, only")


def run(given: Namespace) -> None:
    file, game = open_for_change(given.file)
    if given.out:
        _export(game, given)
    elif given.take or given.reset:
        after = Game(take_pack(game, given.take) if given.take else reset(game.party))
        lines = summary(game, after) or ["No rule changes."]
        for member, changes, problems in impacts(game, after):
            lines += [f"{member.called}: {text}" for text in (*changes, *problems)]
        if given.dry_run:
            warn("Nothing was saved.")
        if given.dry_run or after.party == game.party:
            say("\n".join(lines))
        else:
            file.save(after.party)
            report("\n".join(lines))
    else:
        say("\n".join(summary(Game(reset(game.party)), game)) or "The party has no house rules.")


def _export(game: Game, given: Namespace) -> None:
    if given.out.suffix.lower() != PACK_SUFFIX:
        raise BadInput(f"“{given.out}” must end in {PACK_SUFFIX}.")
    if given.out.exists() and given.out.samefile(given.file):
        raise BadInput(f"“{given.out}” is a link to the party itself. Choose another name.")
    data = pack_bytes(game)
    if given.dry_run:
        say(data.decode())
    else:
        check_replaceable([given.out], force=given.force)
        write_file(given.out, data)
        report(f"Wrote {given.out}.")
