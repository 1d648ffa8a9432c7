"""The games and the premises to choose from."""

from mlt_desk.rules import Option, Ruleset
from mlt_desk.rules.registry import installed_rulesets


def rulesets() -> list[type[Ruleset]]:
    return installed_rulesets()[0]


def premise_options(ruleset: type[Ruleset]) -> list[Option]:
    return [Option(each.id, each.name, each.summary, badge=each.badge) for each in ruleset.premises]
