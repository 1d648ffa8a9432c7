"""Derived numbers. Each is the sum of its reasons, so it can always explain itself."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import Literal, NamedTuple

from mlt_desk.party import Currency, Member

Number = int | Fraction
Style = Callable[[Number], str]
Origin = Literal["book", "notes", "default", "house"]
ORIGINS: dict[Origin, str] = {
    "book": "rulebook",
    "notes": "author’s notes",
    "default": "our default",
    "house": "house rule",
}
_FINEST_FRACTION = 12


def plain(number: Number) -> str:
    """`3`, `−2`, `6 2/3`, or `2.68` for a fraction too fine to read."""
    if number < 0:
        return "−" + plain(-number)
    if number.denominator == 1:
        return f"{number.numerator:,}"
    if number.denominator > _FINEST_FRACTION:
        # Rounded up, so that a load just over a limit never reads as the limit.
        return f"{ceil(number * 100) / 100:,.2f}"
    whole, rest = divmod(number, 1)
    return f"{whole:,} {rest}" if whole else str(rest)


def weight_text(weight: Number) -> str:
    """In sixths, rounded up, so that a load just over a limit never reads as the limit."""
    return _sixths_text(-(-6 * weight.numerator // weight.denominator))


@lru_cache(maxsize=512)
def _sixths_text(sixths: int) -> str:
    return plain(Fraction(sixths, 6))


def simplest(number: Number) -> Number:
    """A whole number as an int, with which sums are many times quicker."""
    return number.numerator if number.denominator == 1 else number


def signed(number: Number) -> str:
    return "+" + plain(number) if number > 0 else plain(number)


def target(number: Number) -> str:
    return plain(number) + "+"


def feet(number: Number) -> str:
    return plain(number) + "′"


def percent(number: Number) -> str:
    return plain(number) + "%"


@lru_cache(maxsize=256)
def plus_dice(dice: str) -> Style:
    """Shows a bonus as `1d6+4`."""
    return lambda bonus: dice + signed(bonus) if bonus else dice


class RuleRef(NamedTuple):
    """The row of a table that a figure comes from."""

    table: str
    row: str


class Part(NamedTuple):
    label: str
    amount: Number
    origin: Origin = "book"
    rule: RuleRef | None = None

    def times(self, factor: int) -> "Part":
        return Part(self.label, self.amount * factor, self.origin, self.rule)


def summed(parts: Iterable[Part]) -> Number:
    total: Number = 0
    for part in parts:  # A sheet has fifty of these, and `sum` takes twice as long over so few.
        total += part.amount
    return total


class Action(NamedTuple):
    """A procedure with some of its inputs filled in: a button on a form, or a stat's roll."""

    label: str
    procedure: str
    inputs: Mapping[str, object] = {}
    ask: bool = True
    """Whether its dialog opens first, or it runs at once with the app's dice."""


@dataclass(slots=True)
class Stat:
    key: str
    label: str
    parts: tuple[Part, ...]
    style: Style = plain
    roll: Action | None = None
    note: str = ""
    """A sentence under the explanation."""
    overridable: bool = True
    is_money: bool = False
    listed: bool = True
    """Whether `show` lists it among the member's values."""
    tally: bool = False
    """Whether it only adds up what is held or owed, so that its lines cite no rule."""
    secret: bool = False
    """Whether only the GM may see it. An override of it never leaves the GM's file."""
    value: Number = field(init=False)

    def __post_init__(self) -> None:
        self.value = simplest(summed(self.parts))

    @property
    def text(self) -> str:
        return self.style(self.value)

    def __int__(self) -> int:
        return int(self.value)


class Stats(dict[str, Stat]):
    """One member's numbers by key, with the GM's overrides applied as each is added."""

    def __init__(
        self,
        member: Member,
        known: Mapping[str, Stat] | None = None,
        bonuses: Mapping[str, list[Part]] | None = None,
    ) -> None:
        """`bonuses` are further parts for the stats with those keys, such as an item's effects."""
        super().__init__(known or {})
        self.member = member
        self._bonuses = bonuses

    def add(
        self,
        key: str,
        label: str,
        parts: Iterable[Part],
        style: Style = plain,
        *,
        at_least: Part | None = None,
        at_most: Part | None = None,
        roll: Action | None = None,
        note: str = "",
        overridable: bool = True,
        listed: bool = True,
        secret: bool = False,
    ) -> Stat:
        """Sum the parts, dropping those of 0 after the first.

        `at_least` and `at_most` give a limit as their amount; one that bites becomes a line.
        """
        lines: list[Part] = []
        for part in parts:
            if part.amount or not lines:
                lines.append(part)
        if self._bonuses:
            lines += self._bonuses.get(key, ())
        if at_most and (excess := summed(lines) - at_most.amount) > 0:
            lines.append(at_most._replace(amount=-excess))
        if at_least and (lack := at_least.amount - summed(lines)) > 0:
            lines.append(at_least._replace(amount=lack))
        if overridable and (override := self.member.overrides.get(key)):
            reason = f": {override.reason}" if override.reason else ""
            lines.append(Part(f"GM’s override{reason}", override.amount, "house"))
        stat = Stat(key, label, tuple(lines), style, roll, note, overridable)
        stat.listed, stat.secret = listed, secret
        self[key] = stat
        return stat

    def add_money(
        self,
        key: str,
        label: str,
        parts: Iterable[Part],
        currency: Currency,
        *,
        overridable: bool = True,
    ) -> Stat:
        stat = self.add(key, label, parts, currency.format, overridable=overridable)
        stat.is_money = True
        return stat

    def add_hp_now(self) -> Stat:
        """`hp_now`, from `hp` and the member's damage."""
        parts = [Part("Hit points", self["hp"].value), Part("Damage", -self.member.damage)]
        stat = self.add("hp_now", "Hit points now", parts, overridable=False)
        stat.tally = True
        return stat

    def add_holdings(self, currency: Currency) -> Stat:
        """`money`: all that the member owns."""
        parts = [Part("In safe keeping", self.member.safe), Part("Purse", self.member.in_purse)]
        stat = self.add_money("money", "Money", parts, currency, overridable=False)
        stat.tally = True
        return stat


class Joined(NamedTuple):
    """Several values shown as one: `6 / 7`, `Spear 8+, 1d6+2`."""

    cells: tuple["Cell", ...]
    separator: str = " / "


Cell = str | Stat | Joined


def cell_text(cell: Cell) -> str:
    if isinstance(cell, Joined):
        return cell.separator.join(cell_text(inner) for inner in cell.cells)
    return cell if isinstance(cell, str) else cell.text


def cell_stats(cell: Cell) -> list[Stat]:
    """The numbers behind a cell."""
    if isinstance(cell, Joined):
        return [stat for inner in cell.cells for stat in cell_stats(inner)]
    return [] if isinstance(cell, str) else [cell]
