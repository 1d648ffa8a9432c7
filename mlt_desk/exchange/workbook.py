"""Cells of text, from and to an XLSX workbook."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import date
from itertools import islice
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.comments.comment_sheet import CommentSheet
from openpyxl.packaging.relationship import get_dependents
from openpyxl.styles import Alignment, Font
from openpyxl.utils import column_index_from_string, coordinate_to_tuple
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import COMMENTS_NS
from openpyxl.xml.functions import fromstring

from mlt_desk.errors import BadInput
from mlt_desk.exchange.cells import (
    MOST_COLUMNS,
    MOST_ROWS,
    Grid,
    GridLine,
    check_extent,
    column_letters,
    filled,
)
from mlt_desk.exchange.number_formats import shown_date, shown_number
from mlt_desk.storage.disk import check_size

_LONGEST_CELL = 32_767
_WIDEST_COLUMN = 60
_NUMBER = re.compile(r"0|-?[1-9]\d{0,14}")
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_HIDDEN = re.compile(rb"""<(?:\w+:)?(row|col)(\s[^<>]{0,500}\bhidden=["'](?:1|true)["'][^<>]*)>""")
_ATTRIBUTE = re.compile(rb"""\s(r|min|max)=["'](\d{1,7})""")
_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def read_workbook(data: bytes) -> list[Grid]:
    """A grid for each sheet that is not hidden."""
    with warnings.catch_warnings(action="ignore"):  # About styles that it does not support.
        grids = list(_sheets(data, results=False))
        if any(line.unworked for grid in grids for line in grid.lines):
            return list(map(_worked_out, grids, _sheets(data, results=True)))
    return grids


def _sheets(data: bytes, *, results: bool) -> Iterator[Grid]:
    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=results)) as book:
        sheets: list[Any] = book.worksheets
        for sheet in sheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # The size that a sheet states is often wrong.
                grid = Grid(list(islice(_lines(sheet, results), MOST_ROWS)), sheet.title)
                yield grid if results else _with_layout(grid, sheet)


def _with_layout(grid: Grid, sheet: Any) -> Grid:
    """What is merged, hidden or commented, which the reader that spares memory does not give."""
    with sheet._get_source() as source:
        xml = source.read()
    spans = _MERGED.findall(xml)
    merged = [(column_index_from_string(at.decode()) - 1, int(a), int(b)) for at, a, b in spans]
    rows, columns = set(), set[int]()
    for tag, attributes in _HIDDEN.findall(xml):
        given = {key: int(value) for key, value in _ATTRIBUTE.findall(attributes)}
        if tag == b"row":
            rows.add(given.get(b"r"))
        else:
            columns.update(range(given[b"min"] - 1, min(given[b"max"], MOST_COLUMNS)))
    comments = _comments(sheet)
    lines = [
        line._replace(hidden=line.number in rows, comments=comments.get(line.number, {}))
        for line in grid.lines
    ]
    return grid._replace(lines=lines, merged=merged, hidden_columns=frozenset(columns))


def _comments(sheet: Any) -> dict[int, dict[int, str]]:
    """By row and column."""
    folder, _, name = sheet._worksheet_path.rpartition("/")
    archive, links = sheet.parent._archive, f"{folder}/_rels/{name}.rels"
    comments: dict[int, dict[int, str]] = {}
    parts: Any = get_dependents(archive, links) if links in archive.namelist() else None
    for part in parts.find(COMMENTS_NS) if parts else ():
        read: Any = CommentSheet.from_tree(fromstring(archive.read(part.target)))
        for place, comment in read.comments:
            row, column = coordinate_to_tuple(place.partition(":")[0])
            comments.setdefault(row, {})[column - 1] = _unescaped(comment.text).strip()
    return comments


def _lines(sheet: Any, results: bool) -> Iterator[GridLine]:
    """A line's `unworked` are its formulas or, among `results`, the cells that have none."""
    for number, row in enumerate(sheet.iter_rows(), 1):
        texts = [_text(cell) for cell in row]
        check_extent(number, texts)
        # A formula that came to an empty text is saved with the type `str`.
        unworked = frozenset(
            at
            for at, cell in enumerate(row[:MOST_COLUMNS])
            if cell.data_type in ("f", "e")
            or (results and cell.value is None and cell.data_type == "n")
        )
        if (cells := filled(texts)) or (results and any(c.data_type == "str" for c in row)):
            yield GridLine(number, cells, unworked=unworked)


def _worked_out(grid: Grid, results: Grid) -> Grid:
    """With each formula's saved result. Where the workbook saved none, the formula stays."""
    by_number = {line.number: line for line in results.lines}
    lines = []
    for line in grid.lines:
        if result := by_number.get(line.number):
            lacking = line.unworked & result.unworked
            cells = {
                at: result.cells.get(at, text if at in lacking else "")
                if at in line.unworked
                else text
                for at, text in line.cells.items()
            }
            line = line._replace(cells={at: t for at, t in cells.items() if t}, unworked=lacking)
        lines += [line] if line.cells else []
    return grid._replace(lines=lines)


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, int | float) and not isinstance(value, bool):
        return shown_number(value, cell.number_format)
    if isinstance(value, date):
        return shown_date(value, cell.number_format)
    return "" if value is None else _unescaped(str(getattr(value, "text", value)))


def _unescaped(text: str) -> str:
    """Excel writes a carriage return as `_x000D_`."""
    text = unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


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
    with ZipFile(file) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook is")
    return file.getvalue()


def _cell(sheet: Any, text: str, where: str) -> Any:
    if len(text) > _LONGEST_CELL:
        sheet.close()
        raise BadInput(f"{where} is longer than a workbook’s cell can hold. Export a .csv instead.")
    if not text or _NUMBER.fullmatch(text):
        return WriteOnlyCell(sheet, int(text) if text else None)
    cell = WriteOnlyCell(sheet, _ESCAPE.sub("_x005F_", _NOT_XML.sub(" ", text)))
    if cell.data_type != "s":
        cell.data_type = "s"
        cell.quotePrefix = True
    return cell
