"""Kinds of table that many games have: single figures, named dice, and ranges of a number."""

from collections.abc import Iterable
from typing import TypeVar

from pydantic import Field

from mlt_desk.rules.dice import DiceText
from mlt_desk.rules.roster import RosterRow
from mlt_desk.rules.stats import Part
from mlt_desk.rules.tables import Row, Rulebook, Table, TableSpec


class FigureRow(Row):
    value: int = Field(ge=-1000, le=1000)


class DiceRow(Row):
    dice: DiceText = Field(description="Such as 2d6+1")


class Ranged(Row):
    lowest: int = Field(description="The row holds from here up to the next row")


FIGURES = TableSpec("figures", FigureRow, fixed=True)
DICE = TableSpec("dice", DiceRow, fixed=True)

TWO_DICE = tuple(first + second for first in range(1, 7) for second in range(1, 7))
"""The total of each way that 2d6 can fall."""

R = TypeVar("R", bound=Row)
RangedT = TypeVar("RangedT", bound=Ranged)


def figure(rules: Rulebook, row_id: str, spec: TableSpec[FigureRow] = FIGURES) -> int:
    return rules[spec][row_id].value


def figure_part(
    rules: Rulebook, row_id: str, label: str, times: int = 1, spec: TableSpec[FigureRow] = FIGURES
) -> Part:
    return rules[spec].part(row_id, "value", label, figure(rules, row_id, spec) * times)


def row_for(table: Table[RangedT], number: int) -> RangedT:
    """The row that a number falls in. One below them all counts as the first."""
    reached = [row for row in table.rows if row.lowest <= number]
    if reached:
        return max(reached, key=lambda row: row.lowest)
    return min(table.rows, key=lambda row: row.lowest)


def row_in_cell(
    cells: RosterRow, header: str, table: Table[R], spellings: Iterable[str] = ()
) -> R | None:
    """The row that a roster's cell names, as written or in `spellings`. A stranger is reported."""
    text = cells.text(header)
    found = next(filter(None, map(table.find, (text, *spellings))), None)
    if text and not found:
        cells.unrecognised(header, text, (row.name for row in table.rows))
    return found
