"""One line of a roster as text by header, with its limits checked."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from mlt_desk.errors import BadInput
from mlt_desk.exchange.cells import GridLine, column_letters
from mlt_desk.exchange.columns import JOINED, NOTES, Layout
from mlt_desk.party.limits import LONGEST_NAME, LONGEST_TEXT, check_length
from mlt_desk.reading.limits import check_cell_length
from mlt_desk.reading.references import NOTHING
from mlt_desk.rules import CellError, RosterRow

_FREE_TEXT = ("Name", "Player", *NOTES)
_LONGEST = dict.fromkeys(("Name", "Player"), LONGEST_NAME) | dict.fromkeys(NOTES, LONGEST_TEXT)
_HIT_POINTS = re.compile(
    r"(?:([+−–-]?\d{1,6}) ?(?:/|of) ?)?(\d{1,6})(?: ?hp)?(?: ?\([^()]*d[^()]*\))?"
)
_TOWARDS = re.compile(r"([\d,]{1,15})(?: ?/ ?[\d,]{1,15})?(?: ?\([^()]*\))?")
HP_NOW = "HP now"


def row_of(layout: Layout, line: GridLine, readings: Mapping[str, str]) -> RosterRow:
    """What has no column of ours, and any comment on a cell, goes to the GM's notes."""
    if extra := [at for at in line.cells if line.sources.get(at, at) >= line.width]:
        raise BadInput(
            f"it has more cells than the header, from “{line.cells[extra[0]]}” on; a cell "
            "with a separator in it needs quotation marks around it"
        )
    cells: dict[str, str] = {}
    others = []
    for column, text in line.cells.items():
        header = layout.meanings.get(column)
        if longest := _LONGEST.get(header or "GM Notes"):
            with naming_column(header or layout.written(column)):
                check_length("it", text, longest)
        elif header and header not in JOINED:
            with naming_column(header):
                check_cell_length(text, "it")
        if header and line.sources.get(column, column) in line.unworked:
            raise CellError(
                header,
                f"“{text}” is a formula with no result. Open the workbook in a spreadsheet, "
                "see that the cell shows a value, and save it again",
            )
        if header is None:
            others.append(f"{layout.written(column)}: {text}")
        elif header not in _FREE_TEXT and NOTHING.fullmatch(text):
            continue
        elif header in cells and header in JOINED:
            cells[header] += JOINED[header] + text
        elif cells.setdefault(header, text) != text:
            letters = column_letters(line.sources.get(column, column))
            raise CellError(header, f"column {letters} gives it too, differently")
    places = {at: place for place, at in line.sources.items()}
    for at, comment in line.comments.items():
        on = layout.written(places[at]) if at in places else f"column {column_letters(at)}"
        others.append(f"Comment on {on}: {comment}")
    if others:
        cells["GM Notes"] = "\n".join(filter(None, (cells.get("GM Notes"), *others)))
    # An export gives everyone a role, even those who have no name yet.
    if "Name" not in cells and "Role" not in cells:
        raise CellError("Name", "it is empty, and every member needs a name")
    if found := _HIT_POINTS.fullmatch(cells.get("HP", "")):
        cells |= {"HP": found[2], HP_NOW: found[1] or ""}
    if found := _TOWARDS.fullmatch(cells.get("XP", "")):  # 1,200/2,000 (+5%)
        cells["XP"] = found[1]
    return RosterRow(cells, readings)


@contextmanager
def naming_column(header: str) -> Iterator[None]:
    try:
        yield
    except BadInput as fault:
        raise CellError(header, str(fault).removeprefix(f"{header}: ")) from None
