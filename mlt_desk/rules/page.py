"""A member's printed page, described as blocks. Paper, Markdown and the Table tab draw it.

A blank sheet keeps the blocks' titles, the tiles' labels and the columns' headings. All other text
is personal, and is left off it, unless the page marks it as `preprinted`.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from mlt_desk.rules.stats import Action, Cell, Number, Stat

GAP = "____"
"""Room to write a figure in, on a blank sheet."""


class Preprinted(str):
    """Text that a blank sheet has too. Make it with `preprinted`."""

    blank: str


def preprinted(text: str, blank: str | None = None) -> str:
    """Mark a caption, a cell or the text of prose as one that a blank sheet keeps.

    `preprinted("d20")` is the same for everyone, and `preprinted("Dead at −12", f"Dead at {GAP}")`
    says what stands in its place. A line of a listing is kept if its first cell is. Mark the
    finished text: joining it to other text makes it personal again.
    """
    marked = Preprinted(text)
    marked.blank = text if blank is None else blank
    return marked


class Tile(NamedTuple):
    label: str
    value: Cell
    aside: Cell = ""
    """Beside the value, in the accent colour: an ability's modifier."""
    minor: bool = False
    action: Action | None = None
    """On a form, what a click on it offers."""


class Tiles(NamedTuple):
    """A row of large figures, each in a light box: the abilities."""

    tiles: tuple[Tile, ...]


class Group(NamedTuple):
    """Large figures together in one heavy box: the saving throws."""

    title: str
    tiles: tuple[Tile, ...]


class Track(NamedTuple):
    """A large figure in a heavy box, with boxes to tick off: hit points."""

    title: str
    value: Cell
    boxes: int
    ticked: int = 0
    caption: str = ""
    figure: str = ""
    """The key of its `PencilFigure`, unless that has its title or the stat of its value."""
    scale: tuple[tuple[str, str], ...] = ()
    """In place of plain boxes on paper: a few characters to go in each box, and under it."""


class Heading(NamedTuple):
    """One column of a listing."""

    text: str = ""
    width: int = 1
    """Its share of the width."""
    align: Literal["left", "centre", "right"] = "left"
    bold: bool = False
    ticks: bool = False
    """Whether the lines' boxes stand in this column. Its cells are empty."""


class Line(NamedTuple):
    cells: tuple[Cell, ...]
    roll: Action | None = None
    boxes: int = 0
    """Small boxes to tick off, under or after the text: arrows, spells."""
    ticked: int = 0
    indent: int = 0
    figure: str = ""
    """The key of the `PencilFigure` that each ticked box takes one from."""
    note: str = ""
    """Small text under the line, on paper."""


class Listing(NamedTuple):
    """A ruled table under a heading. Its cells wrap, and it continues on another page."""

    title: str
    headings: tuple[Heading, ...]
    lines: tuple[Line, ...]
    caption: str = ""
    """Small text at the right of the title."""
    spare: int = 0
    """Empty lines for a pencil."""
    across: int = 1
    """How many columns its lines flow through."""
    member_ids: tuple[str, ...] = ()
    """In a list of followers, whose each line is."""
    ticks_elsewhere: bool = False
    """Whether paper leaves its boxes out, because another block has them."""


class Gauge(NamedTuple):
    """A figure on a marked bar: the load."""

    title: str
    value: Stat
    marks: tuple[Number, ...]
    """Rising; the last is the end of the bar."""
    unit: str = ""
    caption: Cell = ""


class PencilBox(NamedTuple):
    """A light box for a figure that changes in play: the purse."""

    title: str
    value: Cell = ""
    figure: str = ""
    """As a `Track` has it."""
    lines: int = 1
    """How many there is room to write."""


class Prose(NamedTuple):
    title: str
    text: str
    spare: int = 0
    fill: bool = False
    """Whether ruled lines take up the rest of the page."""
    terms: tuple[str, ...] = ()
    """Phrases of the text to set in bold, in their order: the names in a run of powers."""


Block = Tiles | Group | Track | Listing | Gauge | PencilBox | Prose


class Band(NamedTuple):
    """Columns of blocks side by side, across the page."""

    columns: tuple[tuple[Block, ...], ...]
    widths: tuple[int, ...]


def band(*columns: Block | list[Block], widths: tuple[int, ...] = ()) -> Band:
    """Each argument is a column: one block, or a list of them to stack."""
    stacks = tuple(tuple(column) if isinstance(column, list) else (column,) for column in columns)
    return Band(stacks, widths or (1,) * len(stacks))


class Page(NamedTuple):
    subtitle: str
    """Under the name: `Warlord 3 · age 29 · Ionic Greek, Thracian`. It may be `preprinted`."""
    bands: tuple[Band, ...]
    """The full sheet."""
    brief: tuple[Band, ...] = ()
    """The member in a third of a page, still playable from it alone. Empty: the full sheet."""
    reference: tuple[tuple[str, str], ...] = ()
    """The name and the fuller text of each power, skill or spell that the member has."""
    row: Listing | None = None
    """All that a packet needs of a unit or an animal: its line in a table shared with others."""

    def blocks(self) -> Iterator[Block]:
        return (block for row in self.bands for column in row.columns for block in column)
