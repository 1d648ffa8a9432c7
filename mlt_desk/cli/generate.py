"""`mlt-desk generate`."""

from argparse import Namespace

from mlt_desk.cli import output
from mlt_desk.cli.console import Parser, whole_number
from mlt_desk.errors import BadInput
from mlt_desk.party.limits import MOST_MEMBERS
from mlt_desk.procedures.generating import USUAL_PCS, made_to_order
from mlt_desk.rules import Dice, Game, PartyRequest, new_party
from mlt_desk.rules.registry import DEFAULT_RULESET


def add_arguments(parser: Parser) -> None:
    output.add_new_party_arguments(parser)
    add, pcs = parser.add_argument, whole_number(1, MOST_MEMBERS)
    add("--pcs", metavar="N", type=pcs, help=f"how many PCs ({USUAL_PCS}, or one for each --class)")
    add("--class", metavar="NAME", dest="classes", action="append", help="of one PC; repeat it")
    add("--level", metavar="N", type=whole_number(0, 99), help="of the PCs (the premise's)")
    add("--people", metavar="NAME", help="of the PCs, or their social class")
    add("--no-retinues", action="store_true", help="make only the PCs")
    add("--option", metavar="KEY=VALUE", action="append", help="as for `do options`; repeat it")
    add("--seed", metavar="N", type=int, help="the same seed, the same party")
    output.add_arguments(parser)


def run(given: Namespace) -> None:
    output.check(given)
    options, classes = dict(map(_option, given.option or ())), tuple(given.classes or ())
    people = options.pop("people", given.people or "")
    request = PartyRequest(classes, given.level, people, not given.no_retinues)
    empty = new_party(given.ruleset or DEFAULT_RULESET, given.premise, given.name or "")
    pcs = given.pcs or max(USUAL_PCS, len(classes))
    output.write(Game(made_to_order(empty, pcs, request, options, Dice(given.seed))), given)


def _option(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise BadInput(f"--option takes KEY=VALUE, and “{text}” has no value.")
    return key.strip(), value.strip()
