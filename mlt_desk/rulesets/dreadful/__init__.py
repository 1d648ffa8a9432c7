"""Victorian Dreadful: first-edition adventure by gaslight, where Constitution is life."""

from mlt_desk.rulesets.dreadful.ruleset import Dreadful

__all__ = ["Dreadful"]
