"""The games to choose from."""

from mlt_desk.rules import Ruleset
from mlt_desk.rules.registry import installed_rulesets


def rulesets() -> list[type[Ruleset]]:
    return installed_rulesets()[0]
