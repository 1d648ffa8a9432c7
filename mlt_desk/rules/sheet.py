"""What the rules make of one member's choices."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mlt_desk.rules.stats import Cell, Number, Stats


class Problem(NamedTuple):
    """A broken rule. It is shown in place, and never blocks an edit."""

    step: str
    """The id of the form's step where it is mended; `equipment` or `retinue` for those tabs."""
    text: str
    badge: str = ""
    """One word for the company's list: `armour`."""


class Todo(NamedTuple):
    """A choice still to be made."""

    step: str
    text: str
    brings_money: bool = False
    """Whether the shop should point to it."""


class SpeedBand(NamedTuple):
    limit: Number
    """The greatest load at this speed."""
    speed: int


class Carrying(NamedTuple):
    load: Number
    bands: tuple[SpeedBand, ...]
    """Lightest first. Past the last limit the member cannot move."""

    def speed_with(self, load: Number) -> int:
        return next((band.speed for band in self.bands if load <= band.limit), 0)


class SummaryColumn(NamedTuple):
    """A column of the tables that list many members."""

    key: str
    """In a sheet's `summary`, or else in its `stats`."""
    heading: str
    on_paper: bool = True
    """Whether a leader's printed list of followers has it. The GM's views have them all."""
    protection: bool = False
    """Whether it is what armour gives, which the Equipment and Table tabs show."""


@dataclass(kw_only=True)
class Sheet:
    """A ruleset may subclass it to keep what its pages and procedures need.

    The rest of the app looks for these stats, each optional but the first two: `hp`, `hp_now`,
    `level`, `wage` (a month's, owed by the leader), `morale`, `load` and `speed`.
    """

    stats: Stats
    kind: str = ""
    """The class, troop type or species."""
    title: str = ""
    """The line under the name: `Warlord 3`, `12 of 20 stone`."""
    problems: tuple[Problem, ...] = ()
    allowed: tuple[Problem, ...] = ()
    """Those that the GM allows. The app moves them here from `problems`."""
    todo: tuple[Todo, ...] = ()
    summary: dict[str, Cell] = field(default_factory=dict)
    status: str = ""
    """How the member is, in a word or two; empty when all is well."""
    alive: bool = True
    unable: str = ""
    """Why one who lives cannot act, to follow `is`: `unconscious`. Empty if they can."""
    peril: str = ""
    """What may kill one who lives unless help comes, to follow `is`: `bleeding`."""
    words: dict[str, str] = field(default_factory=dict)
    """Values for `show` that are not numbers."""
    carrying: Carrying | None = None

    def number(self, key: str, otherwise: int = 0) -> int:
        stat = self.stats.get(key)
        return otherwise if stat is None else int(stat)

    @property
    def toughness(self) -> int:
        """The damage that fells a foe: the stat of that name where there is one, or else `hp`."""
        return self.number("toughness", self.number("hp"))

    def cell(self, key: str) -> Cell:
        return self.summary.get(key) or self.stats.get(key) or ""
