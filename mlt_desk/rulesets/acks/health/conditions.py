"""The table of conditions, and what those that a member has do to its numbers."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from mlt_desk.rules import (
    DAY,
    HOUR,
    MINUTE,
    Draft,
    Effects,
    Member,
    Row,
    RowOf,
    Rulebook,
    RuleRef,
    TableSpec,
    parse_dice,
)
from mlt_desk.rulesets.acks.effects import Effect

POISONED = "poisoned"
_SPAN = re.compile(r"(?i)(?P<dice>.{1,20}?) *(?P<unit>round|minute|turn|hour|day)s?")
_SECONDS = {"minute": MINUTE, "turn": 10 * MINUTE, "hour": HOUR, "day": DAY}


def is_span(text: str) -> bool:
    """`2d4 turns`, `6 rounds`."""
    found = _SPAN.fullmatch(text)
    try:
        return bool(found and parse_dice(found["dice"]))
    except ValueError:
        return False


def roll_span(draft: Draft, text: str) -> int:
    """In seconds."""
    found = _SPAN.fullmatch(text)
    assert found
    unit = _SECONDS.get(found["unit"].lower(), draft.ruleset.timekeeping.round_seconds)
    return max(1, draft.dice.roll(found["dice"], f"How many {found['unit']}s").total) * unit


def _checked_span(text: str) -> str:
    if text and not is_span(text):
        raise ValueError(f"“{text}” is not a time such as 2d4 turns")
    return text


SpanText = Annotated[str, AfterValidator(_checked_span)]


class ConditionRow(Row):
    summary: str = ""
    effects: tuple[Effect, ...] = Field(default=(), description="Such as: attack +1")
    rounds: int | None = Field(default=None, ge=1, le=10**7, description="How long it lasts")
    ends_with_fight: bool = False
    no_shield: bool = Field(default=False, description="Whether a shield is of no use")
    unable: bool = Field(default=False, description="Whether it stops one from acting")
    helpless: bool = Field(default=False, description="Whether every attack on one hits")
    fatal: bool = Field(default=False, description="Whether one dies when its time runs out")
    fearless: bool = Field(default=False, description="Whether no morale roll falls due")
    beaten: Literal["", "routed", "taken"] = Field(
        default="", description="What a foe who has it counts as when the fight ends"
    )
    situations: tuple[Annotated[str, RowOf("situations")], ...] = Field(
        default=(), description="Those that it stands for, which then do not count twice"
    )
    after_morale: Annotated[str, RowOf("morale_results")] = Field(
        default="", description="The result of a morale roll that brings it on"
    )


CONDITIONS = TableSpec("conditions", ConditionRow)


def held_conditions(rules: Rulebook, member: Member) -> list[ConditionRow]:
    if not member.conditions:
        return []
    table = rules[CONDITIONS]
    return [
        table[kind] for kind in dict.fromkeys(c.kind for c in member.conditions) if kind in table
    ]


def condition_effects(rules: Rulebook, member: Member, effects: Effects | None = None) -> Effects:
    """Added to `effects`, if those are given."""
    effects = effects or Effects()
    for row in held_conditions(rules, member):
        origin = rules[CONDITIONS].origin(row.id, "effects")
        effects.add(row.name, origin, row.effects, rule=RuleRef(CONDITIONS.id, row.id))
    return effects


def lowers_shield(rules: Rulebook, member: Member) -> bool:
    return any(row.no_shield for row in held_conditions(rules, member))


def disabling_condition(rules: Rulebook, member: Member) -> str:
    """`asleep`, or nothing."""
    return next((row.name.lower() for row in held_conditions(rules, member) if row.unable), "")
