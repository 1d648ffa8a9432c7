"""The blocks that run on from page to page: ruled tables and prose."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from math import ceil

from mlt_desk.printing.boxes import tick_boxes, ticks_across, ticks_height, ticks_width
from mlt_desk.printing.flow import NOTHING, RowFlow, Strip
from mlt_desk.printing.fonts import RIGHT_TO_LEFT_MARK
from mlt_desk.printing.look import LABEL, SMALL, WIDEST_CARD, Look
from mlt_desk.printing.marks import Align, FillableField, Mark, Outline, Rule, set_lines
from mlt_desk.printing.typeset import RIGHT_TO_LEFT, Style, natural_width, widest_word, wrap
from mlt_desk.rules.page import Heading, Line, Listing, Prose
from mlt_desk.rules.stats import cell_text

_INDENT = 8.0
_DEEPEST_INDENT = 4
_NARROWEST_LANE = 105
_LINES_KEPT_TOGETHER = 6
_TICK = 6.0
_COLUMN_TICK = 7.5
_MOST_IN_A_ROW = 20
_FINGER = 20.0
"""The size of a box that is ticked on a tablet: 7 mm."""
_WORD = re.compile(r"\S+\s*")


@lru_cache(maxsize=1024)
def title_strip(title: str, caption: str, width: float, look: Look) -> Strip:
    """A heading in the accent colour, its caption at the right, and a rule under both."""
    if not title and not caption:
        return NOTHING
    style = look.title
    lines, captions = wrap(title, style, width), wrap(caption, SMALL, width)
    marks, y = set_lines(lines, style, 0, 0), len(lines) * style.leading
    together = natural_width(title, style) + natural_width(caption, SMALL) + 8
    if len(lines) == 1 and len(captions) <= 1 and together <= width:
        drop = style.ascent - SMALL.ascent
        marks += set_lines(captions, SMALL, 0, drop, width, "right")
    else:
        marks += set_lines(captions, SMALL, 0, y)
        y += len(captions) * SMALL.leading + 1
    marks.append(Rule(0, y, width, 0, 0.6 if look.brief else 0.9, "accent"))
    return Strip(y + 1, marks)


def _continued(title: str) -> str:
    return title and f"{title}, continued"


def _ruled_line(width: float, pitch: float) -> Strip:
    return Strip(pitch, [Rule(0, pitch, width)])


def text_rows(text: str, style: Style, width: float, align: Align = "left") -> list[Strip]:
    """Wrapped text, a strip for each line."""
    return [
        Strip(style.leading, set_lines([line], style, 0, 0, width, align))
        for line in wrap(text, style, width)
    ]


def prose_flow(block: Prose, width: float, look: Look) -> RowFlow:
    style, text = look.body, block.text.strip()
    lead_style = Style("sans-bold", look.body_size, "accent")
    indent = natural_width(block.title, lead_style) + 5 if block.title else 0
    run_in = look.brief and indent < width / 2
    bold = None if RIGHT_TO_LEFT.search(text) else _bold_words(text, block.terms)
    # Wrapped as if it were all bold, which is the wider.
    lines = wrap(text, _bold(style) if bold else style, width, indent if run_in else 0)
    rows = []
    for place, line in enumerate(lines):
        start = indent if run_in and not place else 0
        align: Align = "right" if line.startswith(RIGHT_TO_LEFT_MARK) else "left"
        if bold:
            marks = _mixed_line(line, style, start, bold)
        else:
            marks = set_lines([line], style, start, 0, width - start, align)
        rows.append(Strip(style.leading, marks))
    pitch = look.pitch if look.brief else look.pitch + 2.5
    spare = min(block.spare, look.most_spare)
    again = title_strip(_continued(block.title), "", width, look)
    if run_in and not rows and spare:
        rows, spare = [Strip(pitch, [Rule(indent, pitch, width - indent)])], spare - 1
    if run_in and rows:
        lead = set_lines(wrap(block.title, lead_style, width), lead_style, 0, 0)
        head, rows[0] = NOTHING, Strip(rows[0].height, [*lead, *rows[0].marks])
    else:
        head = title_strip(block.title, "", width, look)
        head, again = (each._replace(height=each.height + 2) for each in (head, again))
    if block.fill and not look.brief:
        spare = max(spare, 1)
    blank = _ruled_line(width, pitch) if block.spare or block.fill else None
    return RowFlow(rows, head, again, blank=blank, spare=spare, fill=block.fill and not look.brief)


def _bold(style: Style) -> Style:
    return style._replace(face="sans-bold")


def _bold_words(text: str, terms: Sequence[str]) -> Iterator[bool] | None:
    """For each word of the text, whether it starts within a term."""
    within: set[int] = set()
    end = 0
    for term in terms:
        if (start := text.find(term, end)) >= 0:
            within.update(range(start, end := start + len(term)))
    return (word.start() in within for word in _WORD.finditer(text)) if within else None


def _mixed_line(line: str, style: Style, x: float, bold: Iterator[bool]) -> list[Mark]:
    marks: list[Mark] = []
    for is_bold, words in groupby(_WORD.findall(line), lambda _: next(bold, False)):
        run, its_style = "".join(words), _bold(style) if is_bold else style
        marks += set_lines([run], its_style, x, 0)
        x += its_style.width(run)
    return marks


def listing_flow(block: Listing, width: float, look: Look) -> RowFlow:
    if block.ticks_elsewhere:
        block = block._replace(lines=tuple(line._replace(boxes=0) for line in block.lines))
    if width < WIDEST_CARD:
        block = block._replace(headings=tuple(each for each in block.headings if not each.ticks))
    # A brief list of names alone takes as many lanes as fit.
    names_only = look.brief and len(block.headings) == 1 and block.spare and block.across > 1
    fitting = int((width + look.gutter) // (look.body_size * 11 if names_only else _NARROWEST_LANE))
    across = max(1, fitting if names_only else min(block.across, fitting))
    lane_width = (width + look.gutter) / across - look.gutter
    lanes = tuple(lane * (lane_width + look.gutter) for lane in range(across))
    headings, texts = block.headings or (Heading(),), [_texts(line) for line in block.lines]
    widths = _Fitting(headings, block.lines, texts, look).widths(lane_width)
    table = _table(headings, widths, lane_width, look, across > 1)
    rows: list[Strip] = []
    for line, cells in zip(block.lines, texts, strict=True):
        if look.fillable:  # Each box has a label of its own.
            label = line.figure or (cells[0] if cells else block.title)
            rows += table.strips(line._replace(figure=label), cells)
        else:
            rows += _shared_strips(table, cells, line.boxes, line.ticked, line.indent, line.note)
    return RowFlow(
        rows,
        _headed(table, block.title, block.caption, width, lanes),
        _headed(table, _continued(block.title), "", width, lanes),
        lanes,
        _ruled_line(lane_width, look.pitch) if block.spare else None,
        min(block.spare, look.most_spare),
    )


def _texts(line: Line) -> tuple[str, ...]:
    return tuple(map(cell_text, line.cells))


@lru_cache(maxsize=4096)
def _shared_strips(
    table: "_Table", texts: tuple[str, ...], boxes: int, ticked: int, indent: int, note: str
) -> tuple[Strip, ...]:
    """Most lines of a company's sheets are on several of them."""
    line = Line((), boxes=boxes, ticked=ticked, indent=indent, note=note)
    return tuple(table.strips(line, texts))


@lru_cache(maxsize=512)
def _headed(
    table: "_Table", title: str, caption: str, width: float, lanes: tuple[float, ...]
) -> Strip:
    above = title_strip(title, caption, width, table.look)
    labels = [table.labels(x, above.height) for x in lanes]
    marks = [mark for strip in (above, *labels) for mark in strip.marks]
    return Strip(above.height + labels[0].height, marks)


def _styles(headings: Sequence[Heading], look: Look) -> list[Style]:
    return [look.bold if heading.bold else look.body for heading in headings]


def _column_gap(look: Look) -> float:
    return max(look.gap, 4.5)


class _Fitting:
    """Fits a listing's columns to what they hold."""

    def __init__(
        self,
        headings: Sequence[Heading],
        lines: Sequence[Line],
        texts: Sequence[Sequence[str]],
        look: Look,
    ) -> None:
        self._headings, self._lines, self._texts = headings, lines, texts
        self._styles, self._gap = _styles(headings, look), _column_gap(look)

    def widths(self, whole: float) -> tuple[float, ...]:
        """The page's own shares, but a column gives up room that it has no use for."""
        if len(self._headings) == 1:
            return (whole,)
        room = whole - self._gap * (len(self._headings) - 1)
        total = sum(heading.width for heading in self._headings)
        shares = [room * heading.width / total for heading in self._headings]
        wants = [max(self._wanted(column), share * 0.4) for column, share in enumerate(shares)]
        widths = [min(pair) for pair in zip(shares, wants, strict=True)]
        short = sorted((want - widths[c], c) for c, want in enumerate(wants) if want > widths[c])
        if not short:
            return tuple(shares)
        free = room - sum(widths)
        for served, (lack, column) in enumerate(short):
            given = min(lack, free / (len(short) - served))
            widths[column] += given
            free -= given
        self._keep_words_whole(widths, wants)
        return tuple(w + free * share / room for w, share in zip(widths, shares, strict=True))

    def _keep_words_whole(self, widths: list[float], wants: Sequence[float]) -> None:
        """Let the widest column wrap more, where that saves breaking a word in another."""
        widest = widths.index(max(widths))
        for column, style in enumerate(self._styles):
            if column != widest and wants[column] > widths[column]:
                words = [widest_word(row[column], style) for row in self._texts if row[column:]]
                label = widest_word(self._headings[column].text.upper(), LABEL)
                lack = max([label, *words]) - widths[column]
                if 0 < lack < widths[widest] * 0.4:
                    widths[column] += lack
                    widths[widest] -= lack

    def _wanted(self, column: int) -> float:
        style = self._styles[column]
        cells: Iterator[float] = (
            natural_width(row[column], style) + (0 if column else _indent(line))
            for row, line in zip(self._texts, self._lines, strict=True)
            if column < len(row) and len(row) > 1
        )
        if self._headings[column].ticks:
            most = min(max((line.boxes for line in self._lines), default=0), _MOST_IN_A_ROW)
            cells = iter([ticks_width(most, _COLUMN_TICK) + 1])
        return max([natural_width(self._headings[column].text.upper(), LABEL), *cells])


class _Table:
    """Draws lines in columns of set widths."""

    def __init__(
        self,
        headings: Sequence[Heading],
        widths: Sequence[float],
        width: float,
        look: Look,
        aligned: bool,
    ) -> None:
        self.look, self._width, self._aligned = look, width, aligned
        self._headings, self._widths, self._styles = headings, widths, _styles(headings, look)
        self._starts = [sum(widths[:n]) + n * _column_gap(look) for n in range(len(widths))]

    def labels(self, x: float, top: float) -> Strip:
        """The columns' headings."""
        marks: list[Mark] = []
        wrapped = [
            wrap(heading.text.upper(), LABEL, width)
            for heading, width in zip(self._headings, self._widths, strict=True)
        ]
        most, above = max(map(len, wrapped)), self.look.padding / 2
        for column, lines in enumerate(wrapped):
            y = top + above + (most - len(lines)) * LABEL.leading
            where = (x + self._starts[column], y, self._widths[column])
            marks += set_lines(lines, LABEL, *where, self._headings[column].align)
        return Strip(above + most * LABEL.leading if most else 0, marks)

    def strips(self, line: Line, texts: Sequence[str]) -> Iterator[Strip]:
        """One line of the listing: a single strip, unless it is long enough to need splitting."""
        look = self.look
        leading, indent = look.body.leading, _indent(line)
        cells = []
        for column, text in enumerate(texts[: len(self._widths)]):
            x, width = self._starts[column], self._widths[column]
            if column == len(texts) - 1 and self._headings[column].align == "left":
                width = self._width - x  # A line with fewer cells runs on to the edge.
            if not column:
                x, width = min(indent, width / 3), width - min(indent, width / 3)
            cells.append((wrap(text, self._styles[column], width), column, x, width))
        count = max([1, *(len(cell[0]) for cell in cells)])
        padding = look.pitch - leading
        for first in range(0, count, _LINES_KEPT_TOGETHER):
            last = min(count, first + _LINES_KEPT_TOGETHER)
            top = 0 if first else padding * 0.6
            marks: list[Mark] = []
            for lines, column, x, width in cells:
                style, align = self._styles[column], self._headings[column].align
                marks += set_lines(lines[first:last], style, x, top, width, align)
            height = top + (last - first) * leading
            if last == count:
                if line.boxes > 0:
                    height = self._add_ticks(line, cells if count == 1 else [], marks, height)
                *noted, (height, rest) = self._with_note(Strip(height, marks), line.note)
                yield from noted
                height += padding * 0.4
                if self._aligned:
                    height = ceil(height / look.pitch - 0.01) * look.pitch
                marks = [*rest, Rule(0, height, self._width)]
            yield Strip(height, marks)

    def _with_note(self, strip: Strip, note: str) -> Iterator[Strip]:
        """The note's first lines stay with what they are about."""
        lines, width = wrap(note, SMALL, self._width - _INDENT), self._width - _INDENT
        for first in range(0, max(len(lines), 1), _LINES_KEPT_TOGETHER):
            some = lines[first : first + _LINES_KEPT_TOGETHER]
            marks = set_lines(some, SMALL, _INDENT, strip.height, width)
            yield Strip(strip.height + len(some) * SMALL.leading, [*strip.marks, *marks])
            strip = NOTHING

    def _add_ticks(
        self,
        line: Line,
        cells: Sequence[tuple[Sequence[str], int, float, float]],
        marks: list[Mark],
        height: float,
    ) -> float:
        """Put the boxes after a cell's text if they fit there, or else under the line."""
        spots = [
            (x + self._styles[column].width("".join(lines)) + (5 if lines else 0), x + width)
            for lines, column, x, width in cells
            if self._headings[column].align == "left" or not lines
        ]
        fillable = self.look.fillable
        size = _FINGER if fillable else _TICK
        needed = ticks_width(line.boxes, size)
        own = next((c for c, heading in enumerate(self._headings) if heading.ticks), None)
        if own is not None and not fillable:
            size, x, y = _COLUMN_TICK, self._starts[own], (self.look.pitch - _COLUMN_TICK) / 2
            across = ticks_across(size, self._widths[own])
            height = max(height, y + ticks_height(line.boxes, size, across) + 0.5)
        elif not fillable and (starts := [start for start, end in spots if start + needed <= end]):
            x, y, across = starts[-1], height - size - 1.8, line.boxes
        else:
            x, y = _indent(line), height + 1
            across = ticks_across(size, self._width - x)
            height += ticks_height(line.boxes, size, across) + 2.5
        ticks = tick_boxes(line.boxes, line.ticked, x, y, size, across)
        marks += ticks
        if fillable:
            boxes = [mark for mark in ticks if isinstance(mark, Outline)][line.ticked :]
            marks += [
                FillableField(box.x, box.y, size, size, line.figure, tick=True) for box in boxes
            ]
        return height


_table = lru_cache(maxsize=512)(_Table)


def _indent(line: Line) -> float:
    return min(line.indent, _DEEPEST_INDENT) * _INDENT
