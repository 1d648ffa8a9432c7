"""Several tables as one: PCs above henchmen under another header, or each on a sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from mlt_desk.exchange.cells import Grid, GridLine
from mlt_desk.text import fold

_NEVER_SHARED = ("Name", "Count", "Equipment", "Money", "Purse")
"""A merged cell stands for each row that it spans, unless that would multiply things."""


class RosterTable(NamedTuple):
    grid: Grid
    header: GridLine
    meanings: dict[int, str]
    lines: list[GridLine]

    @property
    def name_column(self) -> int:
        return next(at for at, header in self.meanings.items() if header == "Name")

    def key(self, column: int) -> tuple[str, str]:
        """Equal for columns that are one. `Money (gp)` and `Money (sp)` are not."""
        written = self.header.cells.get(column, "")
        return self.meanings.get(column) or fold(written), fold(written.partition("(")[2])

    @property
    def names(self) -> set[str]:
        column = self.name_column
        return {fold(line.cells[column]) for line in self.lines if column in line.cells}


def joined(tables: Sequence[RosterTable]) -> tuple[GridLine, dict[int, str], list[GridLine]]:
    """The header, its meanings and the rows, in the first table's columns and any more."""
    first = tables[0]
    written, meanings = dict(first.header.cells), dict(first.meanings)
    keys = {at: first.key(at) for at in written}
    several_sheets = any(table.grid is not first.grid for table in tables)
    end, rows = 0, []
    for table in tables:
        lines = _unmerged(table)
        places: dict[int, int] = {}
        for at in sorted({*table.header.cells, *(at for line in lines for at in line.cells)}):
            key = table.key(at)
            alike = (place for place in keys if keys[place] == key and place not in places)
            place = at if table is first else next(alike, end)
            places[place], end = at, max(end, place + 1)
            if place not in keys and at in table.header.cells:
                keys[place], written[place] = key, table.header.cells[at]
                meanings |= {place: table.meanings[at]} if at in table.meanings else {}
        moves = {at: place for place, at in places.items()}
        rows += [
            line._replace(
                cells={moves[at]: text for at, text in line.cells.items()},
                width=table.header.width,
                sheet=table.grid.sheet if several_sheets else "",
                sources=places,
            )
            for line in lines
        ]
    return first.header._replace(cells=written), meanings, rows


def _unmerged(table: RosterTable) -> list[GridLine]:
    spans = {(top, column): bottom for column, top, bottom in table.grid.merged}
    if not spans:
        return table.lines
    shared = [at for at, header in table.meanings.items() if header not in _NEVER_SHARED]
    open_cells: dict[int, tuple[int, str]] = {}
    lines = []
    for line in table.lines:
        for at in shared:
            if at in line.cells:
                open_cells[at] = (spans.get((line.number, at), 0), line.cells[at])
        above = {at: text for at, (bottom, text) in open_cells.items() if line.number <= bottom}
        named = table.name_column in line.cells
        lines.append(line._replace(cells=above | line.cells) if named else line)
    return lines
