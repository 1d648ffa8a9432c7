"""Parts for a game's `Combat`: rows of conditions and of foes, and attacks made together."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, TypeVar

from pydantic import Field

from mlt_desk.party import Member
from mlt_desk.rules.combat import ConditionKind
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.effects import Effects
from mlt_desk.rules.foes import FoeKind
from mlt_desk.rules.stats import RuleRef
from mlt_desk.rules.tables import Row, Table
from mlt_desk.text import counted


class FoeRow(Row):
    plural: str = Field(default="", description="If it is not the name with an s")
    summary: str = ""
    hp: int = Field(ge=1, le=999_999, description="Hit points")

    @property
    def kind(self) -> FoeKind:
        return FoeKind(self.id, self.name, self.plural or f"{self.name}s", self.aliases)


class ListedCondition(Row):
    """A game narrows `effects` to what it can change."""

    summary: str = ""
    effects: tuple[str, ...] = ()
    unable: str = Field(default="", description="If it stops all action, a word: helpless")
    ends_with_fight: bool = True
    beaten: Literal["", "routed", "taken"] = Field(
        default="", description="What a foe who has it counts as when the fight ends"
    )

    @property
    def kind(self) -> ConditionKind:
        ends = self.ends_with_fight
        return ConditionKind(
            self.id, self.name, self.summary, self.aliases, None, ends, self.beaten
        )


A = TypeVar("A")
C = TypeVar("C", bound=ListedCondition)


def apply_conditions(effects: Effects, table: Table[C], member: Member) -> list[C]:
    """Add the effects of those that a member has, and return their rows."""
    rows = [
        table[kind] for kind in dict.fromkeys(c.kind for c in member.conditions) if kind in table
    ]
    for row in rows:
        origin, rule = table.origin(row.id, "effects"), RuleRef(table.spec.id, row.id)
        effects.add(row.name, origin, row.effects, rule=rule)
    return rows


def condition_text(table: Table[C], row: C) -> str:
    """What it does, how long it lasts, and whether that is the game's own rule."""
    lasts = "It ends with the fight" if row.ends_with_fight else "It lasts until it is removed"
    ours = "This is our default" if table.origin(row.id, "summary") == "default" else ""
    return " ".join(f"{each.rstrip('.')}." for each in (row.summary, lasts, ours) if each)


def first_hindrance(rows: Iterable[ListedCondition]) -> str:
    """Why one with these cannot act, if they cannot."""
    return next((row.unable for row in rows if row.unable), "")


def joint_attacks(
    attackers: Sequence[Member], keys: Iterable[str], pick: Callable[[Member, str], A | None]
) -> dict[str, list[tuple[Member, A]]]:
    """For each way of attacking together, who can and with what. Like ways are listed once."""
    ways: dict[str, list[tuple[Member, A]]] = {}
    for key in keys:
        able = [(member, attack) for member in attackers if (attack := pick(member, key))]
        if able and able not in ways.values():
            ways[key] = able
    return ways


def note_free_attackers(draft: Draft, number: int) -> None:
    """Of a selection, those whose target fell before their throw."""
    if number:
        draft.log(
            f"That leaves {counted(number, 'attacker')} free for another target.", secret=False
        )
