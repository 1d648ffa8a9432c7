"""`mlt-desk report`: what has happened since the last report, for the players."""

from argparse import Namespace
from pathlib import Path

from mlt_desk.cli.console import Parser, report, warn
from mlt_desk.errors import BadInput
from mlt_desk.exchange.reports import REPORT_SUFFIXES, report_file
from mlt_desk.exchange.sources import open_for_change
from mlt_desk.printing import PAPERS
from mlt_desk.procedures.report import with_report_made
from mlt_desk.storage import check_replaceable, writing_together
from mlt_desk.text import listed


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help="the party, which remembers this report")
    add("-o", "--out", metavar="OUT", type=Path, required=True, help=listed(REPORT_SUFFIXES, "or"))
    add("--all", action="store_true", help="from the start of the campaign")
    add("--draft", action="store_true", help="leave FILE as it is: the next report covers this too")
    add("--paper", type=str.lower, choices=PAPERS, help="the locale’s, unless given")
    add("--force", action="store_true", help="replace OUT, whatever it holds")


def run(given: Namespace) -> None:
    out: Path = given.out
    if out.suffix.lower() not in REPORT_SUFFIXES:
        raise BadInput(f"“{out}” must end in {listed(REPORT_SUFFIXES, 'or')}.")
    check_replaceable([out], force=given.force)
    file, game = open_for_change(given.file)
    data, warning = report_file(game.party, out.suffix, whole=given.all, paper=given.paper)
    with writing_together({out: data}):
        if not given.draft and (party := with_report_made(game.party)) != game.party:
            file.save(party)
    report(f"Wrote {out}: a report of {game.party.called}, to {game.date}.")
    if warning:
        warn(warning)
