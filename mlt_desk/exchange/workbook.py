"""Cells of text, from and to an XLSX workbook."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import datetime, time
from itertools import islice
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import column_index_from_string

from mlt_desk.errors import BadInput
from mlt_desk.exchange.grid import MOST_ROWS, Grid, GridLine, check_extent, column_letters, filled
from mlt_desk.storage.disk import check_size

_LONGEST_CELL = 32_767
_WIDEST_COLUMN = 60
_NUMBER = re.compile(r"0|-?[1-9]\d{0,14}")
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def read_workbook(data: bytes) -> list[Grid]:
    """A grid for each sheet that is not hidden."""
    try:
        _check_unpacked_size(data)
        with warnings.catch_warnings(action="ignore"):  # About styles that it does not support.
            grids = list(_sheets(data, results=False))
            if any(
                cell.startswith("=") for g in grids for r in g.lines for cell in r.cells.values()
            ):
                _work_out(grids, list(_sheets(data, results=True)))
    except BadInput:
        raise
    except Exception:  # A damaged workbook can make the reader fail in any way.
        raise BadInput(
            "It is damaged, or is not an .xlsx workbook. Save it from the spreadsheet as .xlsx "
            "or .csv."
        ) from None
    return grids


def _check_unpacked_size(data: bytes) -> None:
    with ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook is")


def _sheets(data: bytes, *, results: bool) -> Iterator[Grid]:
    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=results)) as book:
        sheets: list[Any] = book.worksheets
        for sheet in sheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # The size that a sheet states is often wrong.
                lines = list(islice(_lines(sheet), MOST_ROWS))
                yield Grid(lines, sheet.title, merged=() if results else _merged(sheet))


def _merged(sheet: Any) -> list[tuple[int, int, int]]:
    """From the sheet's XML, since the reader that spares memory does not give them."""
    with sheet._get_source() as source:
        spans = _MERGED.findall(source.read())
    return [(column_index_from_string(at.decode()) - 1, int(a), int(b)) for at, a, b in spans]


def _lines(sheet: Any) -> Iterator[GridLine]:
    for number, row in enumerate(sheet.iter_rows(), 1):
        texts = [_text(cell) for cell in row]
        check_extent(number, texts)
        if cells := filled(texts):
            yield GridLine(number, cells)


def _work_out(grids: list[Grid], results: list[Grid]) -> None:
    """Put in each formula's saved result. Where the workbook saved none, the formula stays."""
    for grid, worked in zip(grids, results, strict=True):
        by_number = {line.number: line.cells for line in worked.lines}
        formulas = [
            (line, column)
            for line in grid.lines
            for column, cell in line.cells.items()
            if cell.startswith("=")
        ]
        # If any has a result, they were all worked out, and the rest came to nothing.
        known = [by_number.get(line.number, {}).get(column) for line, column in formulas]
        calculated = any(result and not result.startswith("=") for result in known)
        for (line, column), result in zip(formulas, known, strict=True):
            if result:
                line.cells[column] = result
            elif calculated:
                del line.cells[column]


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, float):
        return f"{value * 100:.15g}%" if cell.number_format.endswith("%") else f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(getattr(value, "text", value))


def workbook_bytes(rows: Sequence[Sequence[str]]) -> bytes:
    """The first row is the header. Whole numbers become numbers, and all else stays text."""
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Roster")
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = f"A1:{column_letters(len(rows[0]) - 1)}{len(rows)}"
    for column, cells in enumerate(zip(*rows, strict=True)):
        width = min(_WIDEST_COLUMN, max(len(cells[0]) + 2, *map(len, cells)) + 2)
        sheet.column_dimensions[column_letters(column)].width = width
    bold, wrapped = (
        Font(name="Calibri", size=11, bold=True),
        Alignment(vertical="top", wrap_text=True),
    )
    for number, row in enumerate(rows, 1):
        written = [
            _cell(sheet, text, f"Row {number}, {rows[0][at]}") for at, text in enumerate(row)
        ]
        for cell in written:
            if number == 1:
                cell.font = bold
            elif cell.value is not None:
                cell.alignment = wrapped
        sheet.append(written)
    file = io.BytesIO()
    book.save(file)
    _check_unpacked_size(file.getvalue())
    return file.getvalue()


def _cell(sheet: Any, text: str, where: str) -> Any:
    if len(text) > _LONGEST_CELL:
        sheet.close()
        raise BadInput(f"{where} is longer than a workbook’s cell can hold. Export a .csv instead.")
    if not text or _NUMBER.fullmatch(text):
        return WriteOnlyCell(sheet, int(text) if text else None)
    cell = WriteOnlyCell(sheet, _NOT_XML.sub(" ", text))
    if cell.data_type != "s":
        cell.data_type = "s"
        cell.quotePrefix = True
    return cell
