"""Writing laid-out pages as a PDF.

Text and lines go on the canvas as ready-made operators: its own calls take five times as long.
"""

from collections.abc import Iterable, Iterator
from datetime import date
from functools import lru_cache
from io import BytesIO
from itertools import groupby
from operator import itemgetter
from typing import Any

from reportlab import rl_config
from reportlab.lib.colors import HexColor, transparent
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from mlt_desk.printing.box_names import BoxLabel
from mlt_desk.printing.fonts import Font, face
from mlt_desk.printing.job import ATTACHMENT_NAME
from mlt_desk.printing.marks import Bookmark, FillableField, Outline, PageSide, Picture, Rule, Text
from mlt_desk.printing.typeset import Style, needs_shaping

# Streams stay binary: ASCII 85 makes them larger, and is slow in pure Python.
rl_config.useA85 = 0

_GREYS = {"ink": "#1f1e1c", "grey": "#63615b", "faint": "#bdbab2"}
_CORNER = 0.4477
"""How far a quarter circle's control points lie from the corner, as a part of the radius."""


class PdfWriter:
    """The same pages on the same day give the same bytes."""

    def __init__(
        self, title: str, subject: str, accent: str, size: tuple[float, float], day: date
    ) -> None:
        self.missing: set[str] = set()
        self.pages = 0
        self._height = size[1]
        # Typed loosely: reportlab's stubs want whole numbers where it takes any.
        options: dict[str, Any] = {"initialFontName": face("sans").main.fontName}
        canvas: Any = Canvas(BytesIO(), size, lang="en-GB", invariant=True, **options)
        self._canvas = canvas
        canvas.setTitle(_encodable(title))
        canvas.setSubject(subject)
        canvas.setAuthor("")
        canvas.setDateFormatter(lambda *_: f"D:{day:%Y%m%d}")
        canvas.setCreator("MLT Desk")
        canvas.setViewerPreference("DisplayDocTitle", "true")
        # reportlab has no public way to reach the document, which owns the font subsets.
        self._document = canvas._doc
        self._colours = {
            name: " ".join(f"{part:.3f}" for part in HexColor(code).rgb())
            for name, code in (_GREYS | {"accent": accent}).items()
        }
        self._shown: dict[tuple[str, Style], str] = {}
        self._fields = self._bookmarks = 0
        self._deepest_bookmark = 0

    def add_page(self, side: PageSide) -> None:
        colours, operators = self._colours, []
        for left, top, marks in side.placed:
            top = self._height - top
            for mark in marks:
                x, y = left + mark.x, top - mark.y
                if isinstance(mark, Text):
                    if mark.line:
                        shown = self._show(mark.line, mark.style)
                        operators.append(f"BT {x:.2f} {y:.2f} Td {shown} ET")
                elif isinstance(mark, Rule):
                    operators.append(
                        f"{colours[mark.colour]} RG {mark.weight} w {x:.2f} {y:.2f} m "
                        f"{x + mark.width:.2f} {y - mark.height:.2f} l S"
                    )
                elif isinstance(mark, Outline):
                    operators.append(
                        f"q {colours[mark.colour]} RG {mark.weight} w 1 0 0 -1 {x:.2f} {y:.2f} cm "
                        f"{_rounded(mark.width, mark.height, mark.radius)} Q"
                    )
                elif isinstance(mark, Picture):
                    picture = ImageReader(BytesIO(mark.jpeg))
                    self._canvas.drawImage(picture, x, y - mark.height, mark.width, mark.height)
                else:
                    self._add_field(mark, x, y - mark.height)
        content = "\n".join(operators)
        self._canvas.addLiteral(content)
        self._document.updateSignature(content)  # Viewers tell files apart by the ID made from it.
        self._add_bookmarks(side.bookmarks)
        self._canvas.showPage()
        self.pages += 1

    def attach(self, party_file: bytes) -> None:
        name = pdfdoc.PDFString(ATTACHMENT_NAME)
        stream = pdfdoc.PDFStream(
            pdfdoc.PDFDictionary({"Type": "/EmbeddedFile", "Subtype": "/application#2Fjson"}),
            party_file,
            [pdfdoc.PDFZCompress],
        )
        embedded = pdfdoc.PDFDictionary({"F": self._document.Reference(stream)})
        file = pdfdoc.PDFDictionary({"Type": "/Filespec", "F": name, "UF": name, "EF": embedded})
        files = pdfdoc.PDFDictionary(
            {"Names": pdfdoc.PDFArray([name, self._document.Reference(file)])}
        )
        self._canvas.setCatalogEntry("Names", pdfdoc.PDFDictionary({"EmbeddedFiles": files}))

    def finish(self) -> bytes:
        pdf: bytes = self._canvas.getpdfdata()
        return pdf

    def _show(self, line: str, style: Style) -> str:
        """The operators that draw a line, changing font wherever its characters need it."""
        shown = self._shown.get((line, style))
        if shown is None:
            parts = [f"{self._colours[style.colour]} rg", *self._operators(line, style)]
            shown = self._shown[line, style] = " ".join(parts)
        return shown

    def _operators(self, line: str, style: Style) -> Iterable[str]:
        typeface = face(style.face)
        if typeface.is_plain(line) and not needs_shaping(line):
            return [self._run(typeface.main, line, style.size)]
        self.missing |= typeface.missing_from(line)
        if needs_shaping(line):
            return self._shaped(line, style)
        runs = groupby(typeface.with_fonts(line), itemgetter(1))
        return [self._run(font, "".join(char for char, _ in run), style.size) for font, run in runs]

    def _shaped(self, line: str, style: Style) -> Iterator[str]:
        """Each glyph where the shaper put it. `Ts` raises it above the line."""
        from mlt_desk.printing.shaping import shape

        x = y = 0.0
        for glyph in shape(line, style.face).glyphs:
            if glyph.y != y:
                yield f"{glyph.y * style.size:.2f} Ts"
            yield self._run(glyph.font, glyph.char, style.size, back=round((x - glyph.x) * 1000))
            x, y = glyph.x + glyph.font.width(glyph.char), glyph.y
        if y:
            yield "0 Ts"

    def _run(self, font: Font, text: str, size: float, back: int = 0) -> str:
        """`back` first moves the pen to the left, in thousandths of the size."""
        parts = []
        for subset, codes in font.splitString(text, self._document):
            shown = f"[{back} <{codes.hex()}>] TJ" if back else f"<{codes.hex()}> Tj"
            parts += [font.getSubsetInternalName(subset, self._document), f"{size:.2f} Tf", shown]
        return " ".join(parts)

    def _add_field(self, field: FillableField, x: float, y: float) -> None:
        self._fields += 1
        address = field.label.address if isinstance(field.label, BoxLabel) else None
        shared: dict[str, Any] = {
            "name": address.field_name(self._fields) if address else f"box{self._fields}",
            "tooltip": _encodable(field.label),
            "x": x,
            "y": y,
            "borderWidth": 0,
            "borderColor": transparent,
            "fillColor": transparent,
            "fieldFlags": "",
        }
        form = self._canvas.acroForm
        if field.tick:
            form.checkbox(size=field.width, buttonStyle="cross", **shared)
        else:
            size = int(min(14, field.height - 3)) if field.lines == 1 else 9
            # Without `maxlen`, reportlab limits a field to 100 characters.
            shared |= {"maxlen": None, "fieldFlags": "multiline" if field.lines > 1 else ""}
            form.textfield(width=field.width, height=field.height, fontSize=size, **shared)

    def _add_bookmarks(self, bookmarks: Iterable[Bookmark]) -> None:
        for bookmark in bookmarks:
            self._bookmarks += 1
            key, level = f"mark{self._bookmarks}", min(bookmark.level, self._deepest_bookmark)
            self._canvas.bookmarkHorizontalAbsolute(key, self._height - bookmark.y)
            self._canvas.addOutlineEntry(_encodable(bookmark.title), key, level)
            self._deepest_bookmark = level + 1


def _encodable(text: str) -> str:
    """On one line, and without the lone surrogates that no PDF string can hold."""
    return " ".join(text.encode(errors="replace").decode().split())


@lru_cache(maxsize=256)
def _rounded(width: float, height: float, radius: float) -> str:
    w, h, r, c = width, height, radius, radius * _CORNER
    steps = (
        *((r, 0, "m"), (w - r, 0, "l"), (w - c, 0, w, c, w, r, "c")),
        *((w, h - r, "l"), (w, h - c, w - c, h, w - r, h, "c")),
        *((r, h, "l"), (c, h, 0, h - c, 0, h - r, "c")),
        *((0, r, "l"), (0, c, c, 0, r, 0, "c"), ("s",)),
    )
    parts = (part for step in steps for part in step)
    return " ".join(part if isinstance(part, str) else f"{part:.2f}" for part in parts)
