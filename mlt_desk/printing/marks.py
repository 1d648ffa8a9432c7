"""What a laid-out page is made of. Lengths are in points, and y runs down the page."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from mlt_desk.printing.typeset import Colour, Style

Align = Literal["left", "centre", "right"]


class Text(NamedTuple):
    x: float
    y: float
    """The baseline."""
    line: str
    style: Style


class Rule(NamedTuple):
    x: float
    y: float
    width: float
    height: float = 0
    weight: float = 0.5
    colour: Colour = "faint"


class Outline(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    radius: float = 4
    weight: float = 0.6
    colour: Colour = "faint"


class Picture(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    jpeg: bytes


class FillableField(NamedTuple):
    """A form field, to type in or to tick on a tablet."""

    x: float
    y: float
    width: float
    height: float
    label: str
    tick: bool = False
    lines: int = 1


Mark = Text | Rule | Outline | Picture | FillableField


class Placed(NamedTuple):
    x: float
    y: float
    marks: Sequence[Mark]


class Bookmark(NamedTuple):
    title: str
    y: float = 0
    level: int = 0
    member_id: str = ""


class PageSide(NamedTuple):
    """One side of a leaf, or of a card."""

    placed: list[Placed]
    bookmarks: list[Bookmark]
    member_ids: list[str]
    """Those who start or continue on it."""


def set_lines(
    lines: Iterable[str],
    style: Style,
    x: float,
    top: float,
    width: float = 0,
    align: Align = "left",
) -> list[Mark]:
    """Wrapped lines, one under another from `top`."""
    marks: list[Mark] = []
    baseline = top + style.ascent
    for line in lines:
        spare = 0 if align == "left" else width - style.width(line)
        marks.append(Text(x + (spare / 2 if align == "centre" else spare), baseline, line, style))
        baseline += style.leading
    return marks
