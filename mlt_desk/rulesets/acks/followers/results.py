"""Rolling 2d6 on a table of results: offers, loyalty, reactions and morale."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from mlt_desk.rules import TWO_DICE, Ranged, Table, plus_dice, row_for


class RollResult(Ranged):
    summary: str = ""


R = TypeVar("R", bound=RollResult)

roll_text = plus_dice("2d6")
"""`2d6+1`, from the modifier."""


def chances(table: Table[R], modifier: int) -> dict[str, Fraction]:
    """Of each row that 2d6 and a modifier can come to, lowest first."""
    ways = Counter(row_for(table, total + modifier).id for total in TWO_DICE)
    return {row_id: Fraction(number, len(TWO_DICE)) for row_id, number in ways.items()}


def chance_of(table: Table[R], modifier: int, wanted: Callable[[R], bool]) -> Fraction:
    each = chances(table, modifier).items()
    return sum((chance for row_id, chance in each if wanted(table[row_id])), Fraction(0))
