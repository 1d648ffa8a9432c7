"""Measuring a page's bands of blocks at a given width."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from mlt_desk.printing.boxes import (
    gauge_strip,
    group_box,
    pencil_box,
    tile_width,
    tiles_box,
    track_box,
)
from mlt_desk.printing.flow import LayoutTier, Piece, PieceStack, RowFlow
from mlt_desk.printing.listings import listing_flow, prose_flow, title_strip
from mlt_desk.printing.look import LABEL, WIDEST_CARD, Look
from mlt_desk.printing.typeset import widest_word
from mlt_desk.rules.page import Band, Block, Gauge, Group, Listing, PencilBox, Prose, Tiles, Track


class _Column(NamedTuple):
    """Blocks to stack."""

    blocks: Sequence[Block]
    share: int
    """Of the width."""
    least_width: float


def tiers_for(bands: Iterable[Band], width: float, look: Look) -> list[LayoutTier]:
    """A band whose columns would be too narrow, as on a card, becomes several tiers."""
    tiers = []
    for band in bands:
        stacks = ([block for block in column if _has_content(block)] for column in band.columns)
        columns = [
            _Column(blocks, share, max(_least_width(block, look) for block in blocks))
            for blocks, share in zip(stacks, band.widths, strict=True)
            if blocks
        ]
        tiers += [_tier(row, width, look) for row in _rows(columns, width, look)]
    return tiers


def _has_content(block: Block) -> bool:
    match block:
        case Tiles() | Group():
            return bool(block.tiles)
        case Listing():
            return bool(block.lines or block.spare)
        case Prose():
            return bool(block.text.strip() or block.spare or block.fill)
    return True


def _least_width(block: Block, look: Look) -> float:
    match block:
        case Tiles():
            return 4 * 30 if len(block.tiles) > 4 else len(block.tiles) * 30
        case Group():
            tiles = (tile_width(t, widest_word(t.label, look.caption)) for t in block.tiles)
            return max(sum(tiles) + 6.1, widest_word(block.title, LABEL) + 16)
        case Listing():
            return max(40 + 30 * len(block.headings), 80 * min(block.across, 2))
        case Track():
            return 78
        case PencilBox():
            return 42
    return 80


def _rows(columns: Sequence[_Column], width: float, look: Look) -> Iterator[list[_Column]]:
    row: list[_Column] = []
    for column in columns:
        needed = sum(each.least_width + look.gap for each in (*row, column)) - look.gap
        in_lanes = any(isinstance(block, Listing) and block.across > 1 for block in column.blocks)
        if row and (needed > width or (in_lanes and width < WIDEST_CARD)):
            yield row
            row = []
        row.append(column)
    if row:
        yield row


def _tier(columns: Sequence[_Column], width: float, look: Look) -> LayoutTier:
    boxed = all(isinstance(b, Tiles | Group | Track | PencilBox) for c in columns for b in c.blocks)
    gutter = look.gap - 1 if boxed else look.gutter
    room = width - gutter * (len(columns) - 1)
    total = sum(column.share for column in columns)
    # What each has over its least width pays for what the others lack.
    extras = [room * column.share / total - column.least_width for column in columns]
    plenty = sum(extra for extra in extras if extra > 0)
    kept = max(0, sum(extras)) / plenty if plenty else 0
    widths = [
        c.least_width + max(extra, 0) * kept for c, extra in zip(columns, extras, strict=True)
    ]
    scale, x, stacks = room / sum(widths), 0.0, []
    for (blocks, _, _), each in zip(columns, widths, strict=True):
        stacks.append(PieceStack(x, [_piece(block, each * scale, look) for block in blocks]))
        x += each * scale + gutter
    return LayoutTier(stacks, look.gap)


def _piece(block: Block, width: float, look: Look) -> Piece:
    match block:
        case Tiles():
            return tiles_box(block, width, look)
        case Group():
            return group_box(block, width, look)
        case Track():
            return track_box(block, width, look)
        case PencilBox():
            return pencil_box(block, width, look)
        case Gauge():
            return RowFlow(
                [gauge_strip(block, width, look)], title_strip(block.title, "", width, look)
            )
        case Listing():
            return listing_flow(block, width, look)
        case Prose():
            return prose_flow(block, width, look)
