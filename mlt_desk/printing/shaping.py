"""Text that cannot be set a character at a time: Hebrew, Arabic, and letters with loose accents.

HarfBuzz joins the letters, places the marks and mirrors the brackets. It takes a tenth as long to
load as a whole export does, so this module is imported only when such text turns up.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import uharfbuzz  # type: ignore[import-untyped]
from bidi import get_display  # type: ignore[import-untyped]

from mlt_desk.printing.fonts import RIGHT_TO_LEFT_MARK, FaceName, Font, face

_LEVEL = re.compile(r"Level\(\s*(\d+)")
_AS_OTHER_TEXT = dict.fromkeys(("kern", "liga", "clig"), False)
"""Left-to-right letters keep the spacing that they have in lines that are not shaped."""


class Glyph(NamedTuple):
    """Its lengths are at a size of 1 point, and `y` runs upwards."""

    font: Font
    char: str
    """What draws it in that font."""
    x: float
    y: float


class ShapedLine(NamedTuple):
    glyphs: tuple[Glyph, ...]
    """From left to right."""
    width: float


class _Run(NamedTuple):
    """Text of one direction in one font."""

    text: str
    font: Font
    level: int
    """Odd for right to left."""


@lru_cache(maxsize=4096)
def shape(line: str, face_name: FaceName) -> ShapedLine:
    """A line that `wrap` made. A character that no font has becomes a box."""
    glyphs, x = [], 0.0
    for run in _in_visual_order(list(_runs(line, face_name))):
        shaper, buffer = _shaper(run.font), uharfbuzz.Buffer()
        buffer.add_codepoints([ord(char) for char in run.text])
        buffer.direction = "rtl" if run.level % 2 else "ltr"
        buffer.cluster_level = uharfbuzz.BufferClusterLevel.CHARACTERS
        buffer.flags = uharfbuzz.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.language = "en"  # Or else the computer's, and pages would differ between machines.
        buffer.guess_segment_properties()
        uharfbuzz.shape(shaper, buffer, {} if run.level % 2 else _AS_OTHER_TEXT)
        scale = 1 / shaper.face.upem
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            char = run.font.char_for(info.codepoint, run.text[info.cluster])
            glyphs.append(Glyph(run.font, char, x + at.x_offset * scale, at.y_offset * scale))
            x += at.x_advance * scale
    return ShapedLine(tuple(glyphs), x)


@cache
def _shaper(font: Font) -> Any:
    return uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(font.path)))


def _runs(line: str, face_name: FaceName) -> Iterator[_Run]:
    direction = "R" if line.startswith(RIGHT_TO_LEFT_MARK) else "L"
    drawn = list(face(face_name).with_fonts(line.removeprefix(RIGHT_TO_LEFT_MARK)))
    levels = _levels("".join(char for char, _ in drawn), direction)
    settings = zip(drawn, levels, strict=True)
    for (font, level), run in groupby(settings, lambda each: (each[0][1], each[1])):
        yield _Run("".join(char for (char, _), _ in run), font, level)


def _levels(text: str, direction: str) -> Iterator[int]:
    """Each character's level by Unicode's bidirectional algorithm.

    The library gives levels only in its report, where there is one for each byte of UTF-8.
    """
    report = get_display(text, base_dir=direction, debug=True) if text else ""
    by_byte, start = _LEVEL.findall(report.rpartition("levels: [")[2]), 0
    for char in text:
        yield int(by_byte[start])
        start += len(char.encode())


def _in_visual_order(runs: list[_Run]) -> list[_Run]:
    """From the deepest level out, each stretch at that level or deeper is reversed."""
    for level in range(max((run.level for run in runs), default=0), 0, -1):
        runs = list(_reversed_from(level, runs))
    return runs


def _reversed_from(level: int, runs: list[_Run]) -> Iterator[_Run]:
    for deep, stretch in groupby(runs, lambda run: run.level >= level):
        some = list(stretch)
        yield from reversed(some) if deep else some
