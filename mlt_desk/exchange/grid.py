"""Cells of text from a file of any form, and to CSV."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from zipfile import ZipFile

from mlt_desk.errors import BadInput
from mlt_desk.exchange.cells import (
    LAST_ROW,
    MOST_COLUMNS,
    MOST_ROWS,
    Grid,
    GridLine,
    check_extent,
    filled,
)
from mlt_desk.exchange.open_document import CONTENT, read_open_document
from mlt_desk.party.limits import MOST_FILE_BYTES
from mlt_desk.reading.markup import is_divider, plain_text, table_cells
from mlt_desk.storage.disk import check_size

ENCODINGS = ("utf_16", "cp1252", "cp1251", "cp1253")
"""Those that the detector chooses among. Any other has to be named."""
_SEPARATORS = ("\t", ",", ";", "|")
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@\t\r](?!\d+\Z)")
_NOT_XLSX = "Save it from the spreadsheet as .xlsx, .ods or .csv."


def read_grids(data: bytes, encoding: str | None = None) -> list[Grid]:
    if data.startswith(b"PK\x03\x04"):
        return _sheets(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(f"It is an old-style or password-protected workbook. {_NOT_XLSX}")
    try:
        text = data.decode(encoding or "utf-8")
    except (LookupError, ValueError):
        if encoding:
            raise BadInput(f"It cannot be read in the encoding “{encoding}”.") from None
        return _in_a_guessed_encoding(data)
    return text_grids(text)


def _in_a_guessed_encoding(data: bytes) -> list[Grid]:
    from charset_normalizer import from_bytes

    # Names look like noise to the detector, so no reading is dropped for that.
    best = from_bytes(data, cp_isolation=list(ENCODINGS), threshold=math.inf).best()
    if best is None:
        raise BadInput("It is not text that can be read. Save it as “CSV UTF-8”, or as .xlsx.")
    guessed = "" if best.bom else best.encoding.replace("cp", "Windows-")
    return [grid._replace(guessed=guessed) for grid in text_grids(str(best))]


def _sheets(data: bytes) -> list[Grid]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            check_size(sum(p.file_size for p in archive.infolist()), "Unpacked, the workbook is")
            if CONTENT in archive.namelist():
                return read_open_document(archive)
        from mlt_desk.exchange.workbook import read_workbook  # openpyxl takes 50 ms.

        return read_workbook(data)
    except BadInput:
        raise
    except Exception:  # A damaged workbook can make its reader fail in any way.
        raise BadInput(f"It is damaged, locked, or not a workbook. {_NOT_XLSX}") from None


def text_grids(text: str) -> list[Grid]:
    """The text as each separator would split it. The header shows which is right."""
    csv.field_size_limit(MOST_FILE_BYTES)
    text = text.removeprefix("\ufeff").rstrip("\x1a")
    check_extent(max(text.count("\n"), text.count("\r")))
    if "|" in text and any(map(is_divider, re.findall(r"(?<![^\r\n])[ |:-]+(?![^\r\n])", text))):
        return [Grid(list(islice(_markdown_lines(text), MOST_ROWS)), text=text)]
    grids = []
    for separator in _SEPARATORS:
        lines: list[GridLine] = []
        fault = ""
        try:
            for line in islice(_lines(text, separator), MOST_ROWS):
                lines.append(line)
        except BadInput as error:
            fault = str(error)
        grids.append(Grid(lines, fault=fault, text=text))
    return grids


def _markdown_lines(text: str) -> Iterator[GridLine]:
    """The rows of its tables. Any other line is marked as a heading, which is never a member."""
    lines = re.split(r"\r\n?|\n", text)
    for number, (line, below) in enumerate(pairwise([*lines, ""]), 1):
        if _too_wide_to_split(line, 0, len(line)):
            raise BadInput(f"A row has more than {MOST_COLUMNS} columns.")
        if "|" not in line and (words := plain_text(line).strip("#> \t")):
            yield GridLine(number, {0: f"# {words}"}, 1)
        elif "|" in line and not is_divider(line):
            check_extent(number, cells := table_cells(line))
            if any(cells):
                yield GridLine(number, filled(cells), len(cells), heads_a_table=is_divider(below))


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
