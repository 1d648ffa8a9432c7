"""`mlt-desk rulesets`."""

from argparse import Namespace
from pathlib import Path

from mlt_desk.cli.console import Parser, say, warn
from mlt_desk.plugins import install_plugin, remove_plugin
from mlt_desk.rules.registry import installed_rulesets
from mlt_desk.text import listed


def add_arguments(parser: Parser) -> None:
    parser.epilog = (
        "Each game's premises are indented under it.\n"
        "A plugin is a program: install one only if you trust its author."
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add("--install", metavar="PLUGIN", type=Path, help="add a game from a wheel, a folder or a zip")
    add("--remove", metavar="NAME", help="remove a plugin, by its name or its game's id")


def run(given: Namespace) -> None:
    if given.install:
        plugin, games, _ = install_plugin(given.install)
        say(f"Installed {plugin.title}, with {listed(games)}, in {plugin.folder}.")
    elif given.remove is not None:
        say(f"Removed {remove_plugin(given.remove).title}.")
    else:
        _list()


def _list() -> None:
    rulesets, faults = installed_rulesets()
    for ruleset in rulesets:
        say(f"{ruleset.id:<16} {ruleset.name}")
        for premise in ruleset.premises:
            default = " (default)" if premise == ruleset.premise_named(None) else ""
            say(f"  {premise.id:<14} {premise.name}{default}")
    for fault in faults:
        warn(fault)
