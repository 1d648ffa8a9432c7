"""Cells of text, from and to CSV. Workbooks are in `workbook`."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from mlt_desk.errors import BadInput
from mlt_desk.party.limits import MOST_FILE_BYTES, MOST_MEMBERS

MOST_ROWS = MOST_MEMBERS + 200
"""Reading stops here, which leaves room for a title and is enough to see there are too many."""
MOST_COLUMNS = 500
LAST_ROW = 1_048_576

ENCODINGS = ("utf_8", "utf_16", "cp1252", "cp1251", "cp1253")
"""Those that can be told apart in a short file. Any other has to be named."""
_SEPARATORS = ("\t", ",", ";", "|")
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@\t\r](?!\d+\Z)")
_NOT_XLSX = "Save it from the spreadsheet as .xlsx or .csv."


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

    @property
    def called(self) -> str:
        return f"Sheet “{self.sheet}”, row {self.number}" if self.sheet else f"Row {self.number}"


class Grid(NamedTuple):
    """One way to read a file: a workbook's sheet, or text split at one separator."""

    lines: list[GridLine]
    sheet: str = ""
    fault: str = ""
    """Why the lines stop short, if they do."""
    remark: str = ""
    merged: Sequence[tuple[int, int, int]] = ()
    """The column, first row and last row of each merged cell."""

    @property
    def cut_short(self) -> bool:
        return len(self.lines) >= MOST_ROWS


def read_grids(data: bytes, encoding: str | None = None) -> list[Grid]:
    if data.startswith(b"PK\x03\x04"):
        from mlt_desk.exchange.workbook import read_workbook  # openpyxl takes 50 ms.

        return read_workbook(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(f"It is an old-style or password-protected workbook. {_NOT_XLSX}")
    if encoding:
        try:
            return text_grids(data.decode(encoding))
        except (LookupError, ValueError):
            raise BadInput(f"It cannot be read in the encoding “{encoding}”.") from None
    from charset_normalizer import from_bytes

    # Names and emoji look like noise to the detector, so no reading is dropped for that.
    readings = from_bytes(data, cp_isolation=list(ENCODINGS), threshold=math.inf)
    best = min(readings, key=lambda each: "utf_8" not in each.could_be_from_charset, default=None)
    if best is None:
        raise BadInput("It is not text that can be read. Save it as “CSV UTF-8”, or as .xlsx.")
    remark = ""
    if not best.encoding.startswith("utf") and not data.isascii():
        read_as = best.encoding.replace("cp", "Windows-")
        remark = f"It was read as {read_as}. If letters look wrong, save it as “CSV UTF-8”."
    return [grid._replace(remark=remark) for grid in text_grids(str(best))]


def text_grids(text: str) -> list[Grid]:
    """The text as each separator would split it. The header shows which is right."""
    csv.field_size_limit(MOST_FILE_BYTES)
    text = text.removeprefix("\ufeff").rstrip("\x1a")
    check_extent(max(text.count("\n"), text.count("\r")))
    grids = []
    for separator in _SEPARATORS:
        lines: list[GridLine] = []
        fault = ""
        try:
            for line in islice(_lines(text, separator), MOST_ROWS):
                lines.append(line)
        except BadInput as error:
            fault = str(error)
        grids.append(Grid(lines, fault=fault))
    return grids


def _lines(text: str, separator: str) -> Iterator[GridLine]:
    raw: list[str] = []

    def source() -> Iterator[str]:
        for line in re.finditer(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n", text):
            if _too_wide_to_split(text, *line.span()):
                raise BadInput(f"A row has more than {MOST_COLUMNS} columns.")
            raw.append(line[0].rstrip("\r\n") + "\n")
            yield raw[-1]

    records = csv.reader(source(), delimiter=separator, skipinitialspace=True)
    for number, record in enumerate(records, 1):
        check_extent(number, record)
        if any("\n" in cell for cell in record):
            # A stray quotation mark swallows the rows below it, unless it is read strictly.
            try:
                list(csv.reader(raw, delimiter=separator, skipinitialspace=True, strict=True))
            except csv.Error:
                raise BadInput(f"Row {number} has a quotation mark that is not closed.") from None
        raw.clear()
        if any(record) and (cells := filled(map(_as_meant, record))):
            yield GridLine(number, cells, len(record))


def _too_wide_to_split(text: str, start: int, end: int) -> bool:
    counts = (text.count(separator, start, end) for separator in _SEPARATORS)
    return end - start > LAST_ROW and sum(counts) > LAST_ROW


def check_extent(number: int, cells: Sequence[object] = ()) -> None:
    if number > LAST_ROW:
        raise BadInput(f"It has more than {LAST_ROW:,} rows.")
    if any(cells[MOST_COLUMNS:]):
        raise BadInput(f"Row {number} has more than {MOST_COLUMNS} columns.")


def filled(cells: Iterable[str]) -> dict[int, str]:
    stripped = (cell.strip().strip("\u200b\ufeff") for cell in islice(cells, MOST_COLUMNS))
    return {column: cell for column, cell in enumerate(stripped) if cell}


def csv_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    """With a byte-order mark, without which Excel does not take the file for UTF-8."""
    text = io.StringIO(newline="")
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from running a cell as a formula."""
    return "'" + cell if _LIKE_A_FORMULA.match(cell) else cell


def _as_meant(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _LIKE_A_FORMULA.match(cell) else cell


def column_letters(column: int) -> str:
    """`A` for 0, `AA` for 26."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
