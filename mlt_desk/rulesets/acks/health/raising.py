"""The tables of raising the dead, and the side effects that it leaves."""

from typing import Annotated

from pydantic import Field

from mlt_desk.rules import DiceText, FigureRow, Member, Ranged, Row, RowOf, Rulebook, TableSpec
from mlt_desk.rulesets.acks.choices import AbilityKey, MemberChoices
from mlt_desk.rulesets.acks.effects import Effect
from mlt_desk.rulesets.acks.health.tables import WoundId
from mlt_desk.rulesets.acks.states import HeldSideEffect


class Tampering(Ranged):
    restored: bool
    bed_rest: DiceText | None = Field(default=None, description="In days")
    side_effects: tuple[Annotated[str, RowOf("side_effects")], ...] = Field(
        min_length=6, max_length=6, description="For a d6 of 1 to 6"
    )


class TamperingModifier(FigureRow):
    wounds: tuple[WoundId, ...] = Field(default=(), description="Each counts as often as listed")


class SideEffect(Row):
    summary: str = ""
    lasts: bool = Field(default=True, description="Whether it stays on the sheet")
    good: bool = Field(default=False, description="Whether it outlasts the clearing of ill ones")
    clears: bool = Field(default=False, description="Whether it ends all ill side effects")
    until_next_level: bool = False
    effects: tuple[Effect, ...] = ()
    scores_lost: tuple[AbilityKey, ...] = ()
    lost: DiceText | None = Field(default=None, description="Rolled once for each of those scores")
    prime_requisite: int = Field(default=0, ge=-20, le=20)
    experience_percent: int = Field(default=0, ge=-100, le=100)
    rest_saved: DiceText | None = Field(default=None, description="Days off the bed rest")
    next_try: int = Field(default=0, ge=-20, le=20, description="To further tries at raising")
    final: bool = Field(default=False, description="Whether there can be no further try")


TAMPERING = TableSpec("tampering", Tampering, fixed=True)
TAMPERING_MODIFIERS = TableSpec("tampering_modifiers", TamperingModifier, fixed=True)
SIDE_EFFECTS = TableSpec("side_effects", SideEffect)


def side_effects(rules: Rulebook, member: Member) -> list[tuple[SideEffect, HeldSideEffect]]:
    """Those that still hold."""
    choices = MemberChoices.of(member)
    if not choices.play.side_effects or SIDE_EFFECTS not in rules:
        return []
    pairs = ((rules[SIDE_EFFECTS].get(held.id), held) for held in choices.play.side_effects)
    return [
        (row, held)
        for row, held in pairs
        if row and not (row.until_next_level and choices.level > held.level)
    ]
