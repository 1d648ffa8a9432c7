"""Mercenary, Liberator, Tyrant: ACKS, with tables laid over it and a few rules changed."""

from mlt_desk.rulesets.mlt.ruleset import Mlt

__all__ = ["Mlt"]
