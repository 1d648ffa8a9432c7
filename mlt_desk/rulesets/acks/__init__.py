"""Adventurer Conqueror King System, first edition."""

from mlt_desk.rulesets.acks.ruleset import Acks

__all__ = ["Acks"]
