"""`mlt-desk rulesets`."""

from argparse import Namespace

from mlt_desk.cli.console import Parser, say, warn
from mlt_desk.rules.registry import installed_rulesets


def add_arguments(parser: Parser) -> None:
    parser.epilog = "Each game's premises are indented under it."


def run(given: Namespace) -> None:
    rulesets, faults = installed_rulesets()
    for ruleset in rulesets:
        say(f"{ruleset.id:<16} {ruleset.name}")
        for premise in ruleset.premises:
            default = " (default)" if premise == ruleset.premise_named(None) else ""
            say(f"  {premise.id:<14} {premise.name}{default}")
    for fault in faults:
        warn(fault)
