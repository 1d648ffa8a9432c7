"""Measuring and wrapping text, in any of the scripts that the fonts have."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from mlt_desk.printing.fonts import RIGHT_TO_LEFT_MARK, FaceName, face

Colour = Literal["ink", "grey", "faint", "accent"]

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc]")
_ARABIC = re.compile("[\u0600-\u06ff]")
_INVISIBLE = re.compile("[\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff]")
_BREAK = re.compile(r"(?:(?<![\d×]) | (?!\d+/\d)(?<!× ))(?!× )")
"""A space, but not those in `2 5/6` or `Rope × 4`."""
_SLACK = 0.01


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
        return sum(map(face(self.face).__getitem__, line)) * self.size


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


def in_visual_order(line: str) -> str:
    from bidi.algorithm import get_display  # type: ignore[import-untyped]

    direction = "R" if line.startswith(RIGHT_TO_LEFT_MARK) else "L"
    return str(get_display(line.removeprefix(RIGHT_TO_LEFT_MARK), base_dir=direction))


def _prepared(paragraph: str) -> str:
    paragraph = paragraph.replace("\t", "    ")
    if paragraph.isascii():
        return paragraph
    paragraph = unicodedata.normalize("NFC", paragraph)
    if _ARABIC.search(paragraph):
        paragraph = _arabic_joiner()(paragraph)
    return _INVISIBLE.sub("", paragraph)


@cache
def _arabic_joiner() -> Callable[[str], str]:
    from arabic_reshaper import ArabicReshaper  # type: ignore[import-untyped]

    # Vowel marks are kept, and DejaVu Sans lacks the ligature that stands for a whole word.
    options = {"delete_harakat": False, "ARABIC LIGATURE ALLAH": False}
    joiner: Callable[[str], str] = ArabicReshaper(options).reshape
    return joiner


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
                needed = style.width(char)
                if used and needed and used + needed > width:
                    yield line.rstrip(" ")
                    line, used = "", 0
                line, used = line + char, used + needed
        line, used = line + " ", used + space
    yield line.rstrip(" ")
