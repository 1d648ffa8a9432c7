"""`mlt-desk export`."""

from argparse import Namespace
from pathlib import Path

from mlt_desk.cli import output
from mlt_desk.cli.console import Parser
from mlt_desk.exchange.sources import is_pdf, open_for_change, open_game


def add_arguments(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the party")
    output.add_arguments(parser)


def run(given: Namespace) -> None:
    output.check(given, source=given.file)
    if given.only_changed or (output.hands_out(given) and not is_pdf(given.file)):
        file, game = open_for_change(given.file)
        output.write(game, given, record_in=file)
    else:
        output.write(open_game(given.file), given)
