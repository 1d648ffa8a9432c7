"""The fonts, and which of them draws each character. A font loads when a text first needs it."""

import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, Literal

from mlt_desk.deferred import deferred_imports
from mlt_desk_resources import FOLDER

with deferred_imports("PIL.Image"):  # reportlab imports it, and only a portrait needs it: 15 ms.
    from PIL import Image  # noqa: F401

# reportlab would load HarfBuzz for a shaper of its own, adding a tenth to the time of every export.
_harfbuzz = sys.modules.setdefault("uharfbuzz", None)  # type: ignore[arg-type]
try:
    from reportlab.pdfbase import pdfmetrics
    from reportlab.pdfbase.ttfonts import TTFont
finally:
    if _harfbuzz is None:
        del sys.modules["uharfbuzz"]

FaceName = Literal["sans", "sans-bold", "serif-bold", "serif-italic"]

BOX = "□"
RIGHT_TO_LEFT_MARK = "\u200f"
JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
"""Unseen themselves, they say whether Arabic and Persian letters join."""

_FILES: dict[FaceName, str] = {
    "sans": "Lato-Regular.ttf",
    "sans-bold": "Lato-Bold.ttf",
    "serif-bold": "GentiumBookPlus-Bold.ttf",
    "serif-italic": "GentiumBookPlus-Italic.ttf",
}
_FALLBACKS = ("Lato-Regular.ttf", "DejaVuSans.ttf", "wqy-microhei.ttc")
_FOR_MARKS = {
    "Lato-Regular.ttf": "GentiumBookPlus-Regular.ttf",
    "Lato-Bold.ttf": "GentiumBookPlus-Bold.ttf",
}
"""Lato does not say where a loose accent goes, so that one would land on the next letter."""
_LONG_CODE = re.compile(r"(?<=> <)[0-9A-F]{5,6}(?=>)")
_FIRST_STAND_IN = 0x100000
"""Unicode's last plane is for private use, and none of the fonts has a character in it."""


class Font(TTFont):
    def __init__(self, file_name: str) -> None:
        self.path = FOLDER / "fonts" / file_name
        super().__init__(file_name, str(self.path), asciiReadable=False)
        self._stand_ins: dict[tuple[int, str], str] = {}

    def has(self, char: str) -> bool:
        return ord(char) < _FIRST_STAND_IN and bool(self.face.charToGlyph.get(ord(char)))

    def width(self, char: str) -> float:
        """At 1 point."""
        return float(self.face.charWidths[ord(char)] / 1000)

    def char_for(self, glyph: int, typed: str) -> str:
        """The character that draws a glyph which shaping chose for `typed`.

        reportlab embeds only characters, so a glyph that has none is given a stand-in.
        """
        face: Any = self.face
        if face.charToGlyph.get(ord(typed)) == glyph:
            return typed
        if codes := face.glyphToChar.get(glyph):
            return chr(codes[0])
        if (glyph, typed) not in self._stand_ins:
            code = _FIRST_STAND_IN + len(self._stand_ins)
            face.charToGlyph[code] = glyph
            face.charWidths[code] = face.hmetrics[glyph][0] * 1000 / face.unitsPerEm
            self._stand_ins[glyph, typed] = chr(code)
        return self._stand_ins[glyph, typed]

    def addObjects(self, doc: Any) -> None:
        """For searching, stand-ins read as typed, and codes past U+FFFF are well formed."""
        super().addObjects(doc)
        typed = {stand_in: char for (_, char), stand_in in self._stand_ins.items()}

        def searchable(code: re.Match[str]) -> str:
            char = chr(int(code[0], 16))
            return typed.get(char, char).encode("utf-16-be").hex()

        for key, stream in doc.idToObject.items():
            if key.startswith("toUnicodeCMap:"):
                stream.content = _LONG_CODE.sub(searchable, stream.content)


@cache
def load(file_name: str) -> Font:
    font = Font(file_name)
    pdfmetrics.registerFont(font)
    return font


class Face(dict[str, float]):
    """A typeface with its fallbacks. As a mapping, each character's width at 1 point."""

    def __init__(self, file_name: str) -> None:
        super().__init__({RIGHT_TO_LEFT_MARK: 0.0})
        self.main = load(file_name)
        self._is_in_main = cache(lambda char: self.font_for(char) is self.main)
        self._files = (file_name, *_FALLBACKS)
        self._files_for_marks = (_FOR_MARKS.get(file_name, file_name), *_FALLBACKS[1:])

    def __missing__(self, char: str) -> float:
        font = self.font_for(char)
        width = self[char] = font.width(char) if font else self[BOX]
        return width

    def font_for(self, char: str) -> Font | None:
        if char < " " or "\x7f" <= char <= "\x9f":
            return None  # Fonts map some control characters to nothing visible.
        return _font_with(char, self._files)

    def is_plain(self, line: str) -> bool:
        """Whether the main font draws all of it."""
        if line.isascii():
            return line.isprintable()
        return all(map(self._is_in_main, line))

    def missing_from(self, line: str) -> set[str]:
        visible = set(line) - {RIGHT_TO_LEFT_MARK, *JOINERS}
        return {char for char in visible if self.font_for(char) is None}

    def with_fonts(self, line: str) -> Iterator[tuple[str, Font]]:
        """Each character or its box. A letter and its marks share a font, if one has them all."""
        line = line.translate(dict.fromkeys(map(ord, self.missing_from(line)), BOX))
        for cluster in _clusters(line):
            seen = cluster.strip(JOINERS)
            shared = _font_with(seen, self._files_for_marks if len(seen) > 1 else self._files)
            yield from ((char, shared or self.font_for(char) or self.main) for char in cluster)


def _font_with(chars: str, file_names: Iterable[str]) -> Font | None:
    return next((font for font in map(load, file_names) if all(map(font.has, chars))), None)


def _clusters(line: str) -> list[str]:
    clusters: list[str] = []
    for char in line:
        if clusters and (char in JOINERS or unicodedata.category(char).startswith("M")):
            clusters[-1] += char
        else:
            clusters.append(char)
    return clusters


@cache
def face(name: FaceName) -> Face:
    return Face(_FILES[name])
