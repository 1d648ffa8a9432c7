"""`mlt-desk generate`."""

from argparse import Namespace

from mlt_desk.cli import output
from mlt_desk.cli.console import Parser, whole_number
from mlt_desk.party.limits import MOST_MEMBERS
from mlt_desk.rules import Game, generate_party
from mlt_desk.rules.registry import DEFAULT_RULESET


def add_arguments(parser: Parser) -> None:
    output.add_new_party_arguments(parser)
    pcs = whole_number(1, MOST_MEMBERS)
    parser.add_argument("--pcs", metavar="N", type=pcs, default=4, help="how many PCs (4)")
    parser.add_argument("--seed", metavar="N", type=int, help="the same seed, the same party")
    output.add_arguments(parser)


def run(given: Namespace) -> None:
    output.check(given)
    ruleset = given.ruleset or DEFAULT_RULESET
    party = generate_party(ruleset, given.premise, given.pcs, given.name or "", given.seed)
    output.write(Game(party), given)
