"""Cells of text from an OpenDocument spreadsheet, which keeps what each cell shows."""

from collections.abc import Iterator
from itertools import islice
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from mlt_desk.errors import BadInput
from mlt_desk.exchange.cells import MOST_COLUMNS, MOST_ROWS, Grid, GridLine, check_extent, filled
from mlt_desk.party.limits import MOST_FILE_BYTES
from mlt_desk.storage.disk import too_large

CONTENT = "content.xml"
_TABLE, _TEXT, _OFFICE, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("table", "text", "office", "style")
)
_CELLS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")


def read_open_document(archive: ZipFile) -> list[Grid]:
    """A grid for each sheet that is not hidden."""
    root = ElementTree.fromstring(archive.read(CONTENT))
    if root.find(f"{_OFFICE}body/{_OFFICE}spreadsheet") is None:
        raise BadInput("It is a document, but no spreadsheet. Copy its text, and paste that.")
    hidden = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if any(each.get(f"{_TABLE}display") == "false" for each in style)
    }
    tables = root.iter(f"{_TABLE}table")
    reader = _SheetReader()
    return [reader.grid(t) for t in tables if t.get(f"{_TABLE}style-name", "") not in hidden]


class _SheetReader:
    def __init__(self) -> None:
        self._room = MOST_FILE_BYTES
        """A few bytes can repeat a cell a million times."""

    def grid(self, table: Element) -> Grid:
        merged: list[tuple[int, int, int]] = []
        lines = list(islice(self._lines(table, merged), MOST_ROWS))
        hidden, at = set[int](), 0
        for column in table.iter(f"{_TABLE}table-column"):
            end = at + _repeats(column, "number-columns-repeated")
            hidden.update(range(at, min(end, MOST_COLUMNS)) if _is_hidden(column) else ())
            at = end
        name = table.get(f"{_TABLE}name", "")
        return Grid(lines, name, merged=merged, hidden_columns=frozenset(hidden))

    def _lines(self, table: Element, merged: list[tuple[int, int, int]]) -> Iterator[GridLine]:
        number = 1
        for row in table.iter(f"{_TABLE}table-row"):
            line, repeats = self._line(row, number, merged), _repeats(row, "number-rows-repeated")
            for again in range(number, number + repeats) if line.cells else ():
                check_extent(again)
                self._room -= sum(map(len, line.cells.values()))
                if self._room < 0:
                    raise too_large("Unpacked, the workbook is")
                yield line._replace(number=again)
            number += repeats

    def _line(self, row: Element, number: int, merged: list[tuple[int, int, int]]) -> GridLine:
        texts: list[str] = []
        comments, unworked = {}, set()
        for cell in (each for each in row if each.tag in _CELLS):
            at, text = len(texts), _paragraphs(cell) if cell.tag == _CELLS[0] else ""
            if (note := cell.find(f"{_OFFICE}annotation")) is not None:
                comments[at] = _paragraphs(note)
            formula = cell.get(f"{_TABLE}formula")
            if formula and cell.find(f"{_TEXT}p") is None and _value(cell) is None:
                text = formula[formula.find("=") :]
                unworked.add(at)
            if (rows := _repeats(cell, "number-rows-spanned")) > 1:
                merged.append((at, number, number + rows - 1))
            room = max(1, MOST_COLUMNS + 1 - at)
            texts += [text or _value(cell) or ""] * min(
                room, _repeats(cell, "number-columns-repeated")
            )
        check_extent(number, texts)
        return GridLine(
            number,
            filled(texts),
            hidden=_is_hidden(row),
            comments=comments,
            unworked=frozenset(unworked),
        )


def _value(cell: Element) -> str | None:
    """For a cell whose writer did not save what it shows."""
    return cell.get(f"{_OFFICE}value", cell.get(f"{_OFFICE}string-value"))


def _repeats(element: Element, attribute: str) -> int:
    return max(1, int(element.get(_TABLE + attribute, "1")))


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility", "visible") != "visible"


def _paragraphs(element: Element) -> str:
    return "\n".join("".join(_texts(each)) for each in element.findall(f"{_TEXT}p"))


def _texts(element: Element) -> Iterator[str]:
    if element.tag == f"{_TEXT}s":
        yield " " * min(int(element.get(f"{_TEXT}c", "1")), 100)
    yield {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}.get(element.tag, element.text or "")
    for inner in element:
        yield from _texts(inner)
        yield inner.tail or ""
