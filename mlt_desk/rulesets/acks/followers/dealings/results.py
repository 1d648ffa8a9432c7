"""Rolling 2d6 on a table of results."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypeVar

from mlt_desk.rules import Table, plus_dice
from mlt_desk.rulesets.acks.followers.tables import Result
from mlt_desk.rulesets.common.play import TWO_DICE

R = TypeVar("R", bound=Result)


roll_text = plus_dice("2d6")
"""`2d6+1`, from the modifier."""


def result_for(table: Table[R], total: int) -> R:
    fitting = (row for row in table.rows if row.up_to is None or total <= row.up_to)
    return next(fitting, table.rows[-1])


def chance_of(table: Table[R], modifier: int, wanted: Iterable[R]) -> Fraction:
    """That 2d6 and a modifier come to one of these results."""
    ids = {row.id for row in wanted}
    ways = sum(result_for(table, total + modifier).id in ids for total in TWO_DICE)
    return Fraction(ways, len(TWO_DICE))
