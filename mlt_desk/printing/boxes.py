"""The boxed blocks: abilities, defences, hit points, the purse and the load."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from mlt_desk.printing.flow import Box, Strip
from mlt_desk.printing.look import LABEL, SMALL, Look
from mlt_desk.printing.marks import FillableField, Mark, Outline, Rule, Text, set_lines
from mlt_desk.printing.typeset import Style, natural_width, widest_word, wrap
from mlt_desk.rules.page import Gauge, Group, PencilBox, Tile, Tiles, Track
from mlt_desk.rules.stats import cell_text, plain

_SMALLEST_FIGURE = 9
_WIDEST_FIGURE = 50
_ASIDE_GAP = 0.65
_TICK_SIZES = (14, 12, 10.5, 9, 8, 7)
_SCALE_BOX, _SCALE_STEP, _WRITE_IN_WIDTH = 14, 16, 56
_TICK_GAP = 0.25
"""Between tick boxes, as a part of their size."""


class _Figure(NamedTuple):
    """A large value and its aside, sized to fit."""

    lines: Sequence[str]
    style: Style
    aside: str
    aside_style: Style

    @property
    def height(self) -> float:
        return max(len(self.lines), 1) * self.style.leading

    def marks(self, x: float, top: float, width: float) -> list[Mark]:
        if not self.aside:
            return set_lines(self.lines, self.style, x, top, width, "centre")
        value = "".join(self.lines)
        lead = self.style.width(value) + self.style.size * _ASIDE_GAP
        x += (width - lead - self.aside_style.width(self.aside)) / 2
        baseline = top + self.style.ascent
        return [
            Text(x, baseline, value, self.style),
            Text(x + lead, baseline, self.aside, self.aside_style),
        ]


def _figure(tile: Tile, width: float, look: Look) -> _Figure:
    size = max(look.figure_size * (0.75 if tile.minor else 1), _SMALLEST_FIGURE)
    return _fitted_figure(cell_text(tile.value), cell_text(tile.aside), size, width)


@lru_cache(maxsize=2048)
def _fitted_figure(value: str, aside: str, size: float, width: float) -> _Figure:
    while True:
        style = Style("serif-bold", size)
        aside_style = Style("sans-bold", max(size * 0.64, 8), "accent")
        beside = size * _ASIDE_GAP + natural_width(aside, aside_style) if aside else 0
        if natural_width(value, style) + beside <= width:
            aside = "".join(wrap(aside, aside_style, width))
            return _Figure(wrap(value, style, width), style, aside, aside_style)
        if size <= _SMALLEST_FIGURE:
            return _Figure(wrap(f"{value} {aside}".strip(), style, width), style, "", aside_style)
        size = max(size - 1, _SMALLEST_FIGURE)


def _label(text: str, width: float) -> Sequence[str]:
    """In capitals, unless a word would then be too wide."""
    capitals = text.upper()
    return wrap(capitals if widest_word(capitals, LABEL) <= width else text, LABEL, width)


def _heavy(width: float, height: float) -> Outline:
    return Outline(0.5, 0.5, width - 1, height - 1, 4.5, 1.1, "ink")


def tiles_box(block: Tiles, width: float, look: Look) -> Box:
    gap = look.gap - 1
    needed = max(widest_word(tile.label, LABEL) for tile in block.tiles) + 2
    rows = ceil(len(block.tiles) / max(1, (width + gap) // (max(needed, 24) + gap)))
    across = ceil(len(block.tiles) / rows)
    each = (width + gap) / across - gap
    capitals = all(widest_word(tile.label.upper(), LABEL) <= each - 4 for tile in block.tiles)
    labels = [wrap(t.label.upper() if capitals else t.label, LABEL, each - 2) for t in block.tiles]
    figures = [_figure(tile, each - 6, look) for tile in block.tiles]
    label_height = max(map(len, labels)) * LABEL.leading
    figure_height = max(look.figure.leading, *(figure.height for figure in figures))

    def draw(height: float) -> list[Mark]:
        marks: list[Mark] = []
        tall = (height + gap) / rows - gap
        for place, (label, figure) in enumerate(zip(labels, figures, strict=True)):
            x, y = place % across * (each + gap), place // across * (tall + gap)
            marks.append(Outline(x, y, each, tall))
            marks += set_lines(label, LABEL, x, y + look.padding, each, "centre")
            marks += figure.marks(x, y + (tall + label_height - figure.height) / 2, each)
        return marks

    return Box(rows * (label_height + figure_height + 2 * look.padding + gap) - gap, draw)


def tile_width(tile: Tile, label_width: float) -> float:
    """The least that a tile of a group needs, for its figure not to be broken."""
    figure = widest_word(cell_text(tile.value), Style("serif-bold", _SMALLEST_FIGURE))
    return max(label_width + 3, min(figure, _WIDEST_FIGURE) + 7.1, 19)


def _evened(least: Sequence[float], room: float) -> list[float]:
    """Widths that fill the room. The narrowest gain first, as they set the size of the figures."""
    if sum(least) >= room:
        return [each * room / sum(least) for each in least]
    widest_first = sorted(least, reverse=True)
    floor = min((room - sum(widest_first[:n])) / (len(least) - n) for n in range(len(least)))
    return [max(each, floor) for each in least]


def group_box(block: Group, width: float, look: Look) -> Box:
    inset = look.padding + 2
    title = _label(block.title, width - 2 * inset)
    caption_style = look.caption
    least = [tile_width(tile, natural_width(tile.label, caption_style)) for tile in block.tiles]
    if sum(least) > width - 6:
        least = [tile_width(tile, widest_word(tile.label, caption_style)) for tile in block.tiles]
    widths = _evened(least, width - 6)
    sized = list(zip(block.tiles, widths, strict=True))
    figures = [_figure(tile, each - 7, look) for tile, each in sized]
    majors = [f.style.size for f, t in zip(figures, block.tiles, strict=True) if not t.minor]
    if majors and min(majors) < max(majors):
        alike = look._replace(figure_size=min(majors))
        figures = [_figure(tile, each - 7, alike) for tile, each in sized]
    captions = [wrap(tile.label, caption_style, each - 2) for tile, each in sized]
    title_height = len(title) * LABEL.leading
    figure_height = max(figure.height for figure in figures)
    content = figure_height + max(map(len, captions)) * caption_style.leading

    def draw(height: float) -> list[Mark]:
        marks = [_heavy(width, height), *set_lines(title, LABEL, inset, look.padding)]
        x, top = 3.0, (height + title_height - content) / 2
        for figure, caption, each in zip(figures, captions, widths, strict=True):
            marks += figure.marks(x, top + (figure_height - figure.height) * 0.78, each)
            marks += set_lines(caption, caption_style, x, top + figure_height, each, "centre")
            x += each
        return marks

    return Box(title_height + content + look.padding * (2 if look.brief else 3), draw, 60)


def tick_boxes(count: int, ticked: int, x: float, y: float, size: float, across: int) -> list[Mark]:
    """Boxes in rows, a little apart after every fifth. Those used up are struck through."""
    marks: list[Mark] = []
    step = size * (1 + _TICK_GAP)
    for place in range(count):
        row, column = divmod(place, across)
        left, top = x + column * step + column // 5 * size * _TICK_GAP, y + row * step
        marks.append(Outline(left, top, size, size, size / 6, 0.5, "grey"))
        if place < ticked:
            marks.append(Rule(left + 1, top + size - 1, size - 2, 2 - size, 0.9, "ink"))
    return marks


def ticks_width(count: int, size: float) -> float:
    return size * (count + (count - 1 + (count - 1) // 5) * _TICK_GAP)


def ticks_height(count: int, size: float, across: int) -> float:
    return size * (ceil(count / across) * (1 + _TICK_GAP) - _TICK_GAP)


@lru_cache(maxsize=256)
def ticks_across(size: float, width: float) -> int:
    """How many fit in a row: whole fives, where five fit."""
    count = max(1, int(width / size))
    while count > 1 and (ticks_width(count, size) > width or (count > 5 and count % 5)):
        count -= 1
    return count


def track_box(block: Track, width: float, look: Look) -> Box:
    inset = look.padding + 2
    inner = width - 2 * inset
    big = look._replace(figure_size=look.figure_size * 1.15)
    figure = _figure(Tile("", block.value), inner * 0.45, big)
    title = _label(
        block.title, max(inner * 0.6, min(inner, widest_word(block.title.upper(), LABEL)))
    )
    caption = wrap(block.caption, SMALL, inner)
    left = max(24, *map(LABEL.width, title), *map(figure.style.width, figure.lines))
    title_height, caption_height = len(title) * LABEL.leading, len(caption) * SMALL.leading
    own_height = title_height + figure.height + caption_height + 2 * look.padding
    if block.scale:
        return _scale_box(block, title, figure, left, width, look)
    # The boxes stand beside a short caption, and above a long one.
    if (caption_width := max(map(SMALL.width, caption), default=0)) <= inner * 0.42:
        left, taken = max(left, caption_width), 2 * look.padding + 2
    else:
        taken = caption_height + 2 * look.padding + 3
    room = inner - left - 6
    sizes = _TICK_SIZES[2:] if look.brief else _TICK_SIZES

    def needed(size: float) -> float:
        return ticks_height(block.boxes, size, ticks_across(size, room)) + taken

    has_boxes = block.boxes > 0 and not look.fillable and needed(sizes[-1]) <= own_height + 40

    def draw(height: float) -> list[Mark]:
        marks = [_heavy(width, height), *set_lines(title, LABEL, inset, look.padding)]
        middle = (height + title_height - caption_height - figure.height) / 2
        marks += figure.marks(inset, middle, left)
        marks += set_lines(caption, SMALL, inset, height - look.padding - caption_height)
        x, y = width - inset - room, look.padding + 1
        if not has_boxes:
            return marks + _write_in(block, Outline(x, y, room, height - taken, 3), look)
        size = next((size for size in sizes if needed(size) <= height), sizes[-1])
        across = ticks_across(size, room)
        x += (room - ticks_width(min(across, block.boxes), size)) / 2
        y += (height - needed(size)) / 2
        return marks + tick_boxes(block.boxes, block.ticked, x, y, size, across)

    return Box(max(own_height, needed(sizes[-1]) if has_boxes else 0), draw, 60)


def _scale_box(
    block: Track, title: Sequence[str], figure: _Figure, left: float, width: float, look: Look
) -> Box:
    """Boxes that each have a figure inside and another below, to the right of the heading."""
    inset, caption = look.padding + 2, wrap(block.caption, SMALL, max(left, width / 4))
    below = look.padding + len(title) * LABEL.leading + figure.height
    head = [
        *set_lines(title, LABEL, inset, look.padding),
        *figure.marks(inset, below - figure.height, left),
        *set_lines(caption, SMALL, inset, below),
    ]
    x = inset + max((left, *map(SMALL.width, caption))) + 6
    least = below + len(caption) * SMALL.leading + look.padding
    write_in = _WRITE_IN_WIDTH if look.fillable else 0
    room = width - x - write_in - look.padding - 2
    rows = ceil(len(block.scale) / max(1, int(room / _SCALE_STEP)))
    across, row_height = ceil(len(block.scale) / rows), _SCALE_BOX + SMALL.leading + 2
    step = min(room / across, _SCALE_STEP * 1.5)

    def draw(height: float) -> list[Mark]:
        marks = [_heavy(width, height), *head]
        if write_in:
            area = Outline(x, look.padding, write_in - 6, height - 2 * look.padding, 3)
            marks += _write_in(block, area, look)
        for place, (inside, under) in enumerate(block.scale):
            row, column = divmod(place, across)
            left = x + write_in + column * step
            top = (height - rows * row_height) / 2 + row * row_height + 1
            ticked = int(place < block.ticked)
            marks += tick_boxes(1, ticked, left + (step - _SCALE_BOX) / 2, top, _SCALE_BOX, 1)
            middle = top + (_SCALE_BOX - SMALL.leading) / 2
            marks += set_lines([inside], SMALL, left, middle, step, "centre")
            marks += set_lines([under], SMALL, left, top + _SCALE_BOX + 1, step, "centre")
        return marks

    return Box(max(least, rows * row_height + 2 * look.padding), draw, 60)


def _write_in(block: Track, box: Outline, look: Look) -> list[Mark]:
    """Room to write the present figure, in place of boxes to tick."""
    now = f"Now {plain(block.boxes - block.ticked)}" if block.ticked and block.boxes else "Now"
    lines = wrap(now, SMALL, box.width - 4)
    if len(lines) * SMALL.leading > box.height:
        return [box]
    marks = [box, *set_lines(lines, SMALL, box.x + 3, box.y + 1)]
    if look.fillable:
        taken = min(box.width / 2, max(map(SMALL.width, lines)) + 4)
        label = block.figure or block.title
        marks.append(FillableField(box.x + taken, box.y, box.width - taken, box.height, label))
    return marks


def pencil_box(block: PencilBox, width: float, look: Look) -> Box:
    inset, text = look.padding + 1, cell_text(block.value)
    inner = width - 2 * inset
    title, value = _label(block.title, inner), wrap(text, look.bold, inner)
    title_height = len(title) * LABEL.leading
    beside = natural_width(block.title.upper(), LABEL) + natural_width(text, look.bold) + 6 < inner
    top = look.padding - 1
    value_top = top - 1 if beside else top + title_height
    written = max(top + title_height, value_top + len(value) * look.bold.leading)

    def draw(height: float) -> list[Mark]:
        marks = [Outline(0, 0, width, height), *set_lines(title, LABEL, inset, top)]
        marks += set_lines(value, look.bold, inset, value_top, inner, "right" if beside else "left")
        if look.fillable:
            area = (2, written, width - 4, height - written - 1)
            marks.append(FillableField(*area, block.figure or block.title, lines=block.lines))
        return marks

    return Box(written + block.lines * look.pitch + look.padding - 1, draw)


def gauge_strip(block: Gauge, width: float, look: Look) -> Strip:
    """The figure and its bar. The heading is drawn as a listing's is."""
    style = look.figure._replace(size=look.title_size + 1.5)
    caption_style = Style("sans-bold", look.body_size + 0.5, "accent")
    shown, caption = f"{block.value.text} {block.unit}".strip(), cell_text(block.caption)
    value, captions = wrap(shown, style, width), wrap(caption, caption_style, width)
    marks = set_lines(value, style, 0, 3, width, "left" if block.value.text else "centre")
    y = 3 + max(len(value), 1) * style.leading
    if natural_width(shown, style) + natural_width(caption, caption_style) + 6 <= width:
        drop = style.ascent - caption_style.ascent
        marks += set_lines(captions, caption_style, 0, 3 + drop, width, "right")
    else:
        marks += set_lines(captions, caption_style, 0, y)
        y += len(captions) * caption_style.leading
    if block.marks and block.marks[-1] > 0:
        marks += _bar(block, width, y + 2)
        y += 12 + SMALL.leading
    return Strip(y, marks)


def _bar(block: Gauge, width: float, y: float) -> list[Mark]:
    scale = width / float(block.marks[-1])
    marks: list[Mark] = [Outline(0, y, width, 8, 0, 0.5, "grey")]
    if block.value.value > 0:
        marks.append(Rule(0, y + 4, min(width, scale * float(block.value.value)), 0, 3.4, "accent"))
    free_up_to = width + 3
    for limit in reversed(block.marks):
        x, label = max(0, scale * float(limit)), plain(limit)
        marks.append(Rule(x, y, 0, 8, 0.5, "grey"))
        label_width = SMALL.width(label)
        start = min(x - label_width / 2, free_up_to - 3 - label_width)
        if start >= 0:
            marks += set_lines([label], SMALL, start, y + 9.5)
            free_up_to = start
    return marks
