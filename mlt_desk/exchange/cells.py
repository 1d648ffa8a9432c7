"""Rows of cells, whichever form of file they came from."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from mlt_desk.errors import BadInput
from mlt_desk.party.limits import MOST_MEMBERS

MOST_ROWS = MOST_MEMBERS + 200
"""Reading stops here, which leaves room for a title and is enough to see there are too many."""
MOST_COLUMNS = 500
LAST_ROW = 1_048_576


class GridLine(NamedTuple):
    number: int
    """As the spreadsheet numbers its rows."""
    cells: dict[int, str]
    """Those that are not empty, by column from 0."""
    width: int = MOST_COLUMNS
    """How many cells were written, the empty ones too; in a table, how many its header has."""
    sheet: str = ""
    """Where a roster is on several."""
    sources: Mapping[int, int] = {}
    """In a table, where each of its columns is in the file."""
    hidden: bool = False
    comments: Mapping[int, str] = {}
    """By the file's column."""
    unworked: frozenset[int] = frozenset()
    """The file's columns that hold a formula with no result."""
    heads_a_table: bool = False
    """Whether the file marks it as a header, as Markdown does."""
    is_block: bool = False
    """Whether it was a stat block, and `number` is that of its first line."""

    @property
    def called(self) -> str:
        if self.is_block:
            return f"Line {self.number} ({self.cells.get(0, '')[:40]})"
        return f"Sheet “{self.sheet}”, row {self.number}" if self.sheet else f"Row {self.number}"


class Grid(NamedTuple):
    """One way to read a file: a workbook's sheet, or text split at one separator."""

    lines: list[GridLine]
    sheet: str = ""
    fault: str = ""
    """Why the lines stop short, if they do."""
    guessed: str = ""
    """The encoding that a file which is not Unicode was taken to be in."""
    merged: Sequence[tuple[int, int, int]] = ()
    """The column, first row and last row of each merged cell."""
    hidden_columns: frozenset[int] = frozenset()
    text: str = ""
    """The whole of a text, which may hold stat blocks in place of a table."""

    @property
    def cut_short(self) -> bool:
        return len(self.lines) >= MOST_ROWS


def check_extent(number: int, cells: Sequence[object] = ()) -> None:
    if number > LAST_ROW:
        raise BadInput(f"It has more than {LAST_ROW:,} rows.")
    if any(cells[MOST_COLUMNS:]):
        raise BadInput(f"Row {number} has more than {MOST_COLUMNS} columns.")


def filled(cells: Iterable[str]) -> dict[int, str]:
    stripped = (cell.strip().strip("\u200b\ufeff") for cell in islice(cells, MOST_COLUMNS))
    return {column: cell for column, cell in enumerate(stripped) if cell}


def column_letters(column: int) -> str:
    """`A` for 0, `AA` for 26."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
