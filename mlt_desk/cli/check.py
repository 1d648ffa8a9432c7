"""`mlt-desk check`."""

from argparse import Namespace
from pathlib import Path

from mlt_desk.cli.console import Parser, say
from mlt_desk.exchange.sources import open_game
from mlt_desk.rules.references import house_rule_faults


def add_arguments(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the party")
    parser.epilog = "The exit status is 1 if any rule is broken."


def run(given: Namespace) -> int:
    game = open_game(given.file)
    problems = [f"{member.called}: {text}" for member, text in game.problems()]
    problems += house_rule_faults(game.ruleset.rules)
    say("\n".join(problems) or "No rule is broken.")
    return 1 if problems else 0
