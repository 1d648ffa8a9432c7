"""Tartary: companions without levels, on an exploding d10."""

from mlt_desk.rulesets.tartary.ruleset import Tartary

__all__ = ["Tartary"]
