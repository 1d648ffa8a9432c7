"""Measuring and wrapping text, in any of the scripts that the fonts have."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from mlt_desk.printing.fonts import JOINERS, RIGHT_TO_LEFT_MARK, FaceName, face

Colour = Literal["ink", "grey", "faint", "accent"]

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc]")
_ACCENTS = "\u0300-\u036f\u0483-\u0489\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f"
_SHAPED = re.compile(f"{RIGHT_TO_LEFT.pattern}|[{_ACCENTS}{JOINERS}]")
_INVISIBLE = re.compile(
    "[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff]"
)
_BREAK = re.compile(r"(?:(?<![\d×]) | (?!\d+/\d)(?<!× ))(?!× )")
"""A space, but not those in `2 5/6` or `Rope × 4`."""
_SLACK = 0.01
_JOINING_REACH = 6
"""How many characters back a letter can change the shape of others, marks between included."""


class Style(NamedTuple):
    face: FaceName
    size: float
    colour: Colour = "ink"

    @property
    def leading(self) -> float:
        return self.size * 1.22

    @property
    def ascent(self) -> float:
        """From the top of a line down to its baseline."""
        return self.size * 0.95

    def width(self, line: str) -> float:
        """Of one line that `wrap` made."""
        return _width_at_one_point(line, self.face) * self.size


@lru_cache(maxsize=8192)
def _width_at_one_point(line: str, face_name: FaceName) -> float:
    if needs_shaping(line):
        from mlt_desk.printing.shaping import shape

        return shape(line, face_name).width
    return sum(map(face(face_name).__getitem__, line))


@lru_cache(maxsize=8192)
def wrap(text: str, style: Style, width: float, indent: float = 0) -> tuple[str, ...]:
    """The text in lines no wider than `width`, the first of them shorter by `indent`.

    Each line of a right-to-left paragraph starts with the mark that says so.
    """
    lines: list[str] = []
    for paragraph in text.splitlines():
        mark = RIGHT_TO_LEFT_MARK if _is_right_to_left(paragraph) else ""
        paragraph = _prepared(paragraph)
        lines += [mark + line for line in _broken(paragraph, style, width, 0 if lines else indent)]
    return tuple(lines)


@lru_cache(maxsize=8192)
def natural_width(text: str, style: Style) -> float:
    """The width at which the text would not wrap."""
    return max((style.width(_prepared(line)) for line in text.splitlines()), default=0)


@lru_cache(maxsize=2048)
def widest_word(text: str, style: Style) -> float:
    return max((natural_width(word, style) for word in text.split()), default=0)


def one_line(text: str) -> str:
    return " ".join(text.splitlines())


def shortened(text: str, style: Style, width: float) -> str:
    """One line, for a footer or a running head that repeats what is printed whole elsewhere."""
    lines = wrap(one_line(text), style, width - style.width("…"))
    return "".join(lines[:1]) + ("…" if len(lines) > 1 else "")


def left_to_right(phrase: str) -> str:
    """An English phrase that keeps its order when it starts with a Hebrew or Arabic name."""
    return "\N{LEFT-TO-RIGHT MARK}" + phrase if _is_right_to_left(phrase) else phrase


def needs_shaping(line: str) -> bool:
    return not line.isascii() and _SHAPED.search(line) is not None


def _prepared(paragraph: str) -> str:
    paragraph = paragraph.replace("\t", "    ")
    if paragraph.isascii():
        return paragraph
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", paragraph))


def _is_right_to_left(paragraph: str) -> bool:
    if not RIGHT_TO_LEFT.search(paragraph):
        return False
    directions = (unicodedata.bidirectional(char) for char in paragraph)
    return next((each for each in directions if each in ("L", "R", "AL")), "L") != "L"


def _broken(paragraph: str, style: Style, width: float, used: float) -> Iterator[str]:
    width += _SLACK
    if used + style.width(paragraph) <= width:
        yield paragraph
        return
    space, line = style.width(" "), ""
    for word in _BREAK.split(paragraph):
        needed = style.width(word)
        if needed <= width:
            if used + needed > width:
                yield line.rstrip(" ")
                line, used = "", 0
            line, used = line + word, used + needed
        else:
            # Wider than any line, as Chinese and Japanese sentences are: break it anywhere.
            for char in word:
                before = line[-_JOINING_REACH:]
                needed = style.width(before + char) - style.width(before)
                if used and needed > _SLACK and used + needed > width:
                    yield line.rstrip(" ")
                    line, used, needed = "", 0, style.width(char)
                line, used = line + char, used + needed
        line, used = line + " ", used + space
    yield line.rstrip(" ")
