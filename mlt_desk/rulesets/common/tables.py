"""Kinds of table that more than one game has."""

from typing import TypeVar

from pydantic import Field

from mlt_desk.rules import DiceText, Part, Row, Rulebook, Table, TableSpec


class Figure(Row):
    value: int = Field(ge=-1000, le=1000)


class DiceRow(Row):
    dice: DiceText = Field(description="Such as 2d6+1")


class Ranged(Row):
    lowest: int = Field(description="The row holds from here up to the next row")


FIGURES = TableSpec("figures", Figure, fixed=True)
DICE = TableSpec("dice", DiceRow, fixed=True)

R = TypeVar("R", bound=Ranged)


def figure(rules: Rulebook, row_id: str, spec: TableSpec[Figure] = FIGURES) -> int:
    return rules[spec][row_id].value


def figure_part(
    rules: Rulebook, row_id: str, label: str, times: int = 1, spec: TableSpec[Figure] = FIGURES
) -> Part:
    return rules[spec].part(row_id, "value", label, figure(rules, row_id, spec) * times)


def row_for(table: Table[R], number: int) -> R:
    """The row that a number falls in. One below them all counts as the first."""
    reached = [row for row in table.rows if row.lowest <= number]
    if reached:
        return max(reached, key=lambda row: row.lowest)
    return min(table.rows, key=lambda row: row.lowest)
