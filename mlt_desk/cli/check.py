"""`mlt-desk check`."""

from argparse import Namespace
from pathlib import Path

from mlt_desk.cli.console import Parser, say
from mlt_desk.exchange.sources import open_game


def add_arguments(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the party")
    parser.epilog = "The exit status is 1 if any rule is broken."


def run(given: Namespace) -> int:
    problems = [f"{member.called}: {text}" for member, text in open_game(given.file).problems()]
    say("\n".join(problems) or "No rule is broken.")
    return 1 if problems else 0
