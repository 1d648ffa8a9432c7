"""Pouring measured content into pages or cards, so that nothing is cut or overprinted."""

from collections.abc import Callable, Iterable, Sequence
from math import inf
from operator import attrgetter
from typing import NamedTuple

from mlt_desk.printing.marks import Bookmark, Mark, PageSide, Placed

_SLACK = 0.01
_TOO_SHORT_TO_SPLIT = 50
_height = attrgetter("height")


class Strip(NamedTuple):
    """Marks that stay together."""

    height: float
    marks: Sequence[Mark] = ()


NOTHING = Strip(0)


class Box(NamedTuple):
    """A box. It is never split, and grows to match its neighbours."""

    height: float
    draw: Callable[[float], Sequence[Mark]]
    most_growth: float = 24


class RowFlow(NamedTuple):
    """Rows under a heading, which may continue on another page."""

    rows: Sequence[Strip]
    head: Strip = NOTHING
    head_again: Strip = NOTHING
    lanes: Sequence[float] = (0,)
    """Where each of the columns that the rows run through starts."""
    blank: Strip | None = None
    """A ruled line for a pencil. Such lines take up any room that neighbours leave."""
    spare: int = 0
    fill: bool = False


Piece = Box | RowFlow


class PieceStack(NamedTuple):
    x: float
    pieces: Sequence[Piece]


class LayoutTier(NamedTuple):
    """Stacks side by side."""

    stacks: Sequence[PieceStack]
    gap: float = 0
    """Above it, and between the pieces of a stack."""


def tier_of(piece: Piece, gap: float = 0) -> LayoutTier:
    return LayoutTier([PieceStack(0, [piece])], gap)


class _Cut(NamedTuple):
    """As much of a piece as goes on one page."""

    piece: Piece
    height: float
    lanes: Sequence[Sequence[Strip]] = ()


class Pager:
    """Fills sides of one height, from the top down."""

    def __init__(self, height: float, running_head: Strip = NOTHING) -> None:
        self.height = height
        self.running_head = running_head
        """Heads every side after the first."""
        self.sides = [PageSide([], [], [])]
        self._y = self._top = 0.0

    @property
    def room(self) -> float:
        return self.height - self._y

    def turn(self, *, continuing: bool = False) -> None:
        member_ids = self.sides[-1].member_ids[-1:] if continuing else []
        self.sides.append(PageSide([Placed(0, 0, self.running_head.marks)], [], member_ids))
        self._y = self._top = self.running_head.height

    def mark(self, bookmark: Bookmark) -> None:
        self.sides[-1].bookmarks.append(bookmark._replace(y=self._y))
        if bookmark.member_id:
            self.sides[-1].member_ids.append(bookmark.member_id)

    def add_all(self, tiers: Sequence[LayoutTier]) -> None:
        """Only the last may fill what is left of the side."""
        for place, tier in enumerate(tiers, 1):
            self.add(tier, may_fill=place == len(tiers))

    def add(self, tier: LayoutTier, *, may_fill: bool = False) -> None:
        while any(stack.pieces for stack in tier.stacks):
            fresh = self._y == self._top
            top = self._y + (tier.gap if self._y else 0)
            room = self.height - top
            parts = [_cut_stack(stack.pieces, room, tier.gap, fresh) for stack in tier.stacks]
            unfinished = any(rest for _, rest in parts)
            unstarted = any(rest and not cuts for cuts, rest in parts)
            # A box is not left to head a page by itself.
            stranded = all(isinstance(piece, Box) for _, rest in parts for piece in rest)
            if unfinished and not fresh and (unstarted or stranded or room < _TOO_SHORT_TO_SPLIT):
                self.turn(continuing=True)
                continue
            height = max(_stack_height(cuts, tier.gap) for cuts, _ in parts)
            ends = [cuts[-1].piece for cuts, _ in parts if cuts]
            if may_fill and any(isinstance(end, RowFlow) and end.fill for end in ends):
                height = max(height, room)
            for stack, (cuts, _) in zip(tier.stacks, parts, strict=True):
                self.sides[-1].placed.extend(_drawn(cuts, stack.x, top, height, tier.gap))
            self._y = top + height if ends else self._y
            if not unfinished:
                return
            rests = zip(tier.stacks, parts, strict=True)
            tier = LayoutTier([PieceStack(stack.x, rest) for stack, (_, rest) in rests], tier.gap)
            self.turn(continuing=True)


def height_of(tiers: Iterable[LayoutTier]) -> float:
    """What the tiers need, spare lines included, if nothing is split."""
    return sum(
        tier.gap
        + max(
            _stack_height(_cut_stack(stack.pieces, inf, tier.gap, False)[0], tier.gap)
            for stack in tier.stacks
        )
        for tier in tiers
    )


def _stack_height(cuts: Sequence[_Cut], gap: float) -> float:
    return sum(map(_height, cuts)) + gap * max(len(cuts) - 1, 0)


def _cut_stack(
    pieces: Sequence[Piece], room: float, gap: float, forced: bool
) -> tuple[list[_Cut], list[Piece]]:
    """What fits in `room` and what is left. If `forced`, something is taken in any case."""
    cuts: list[_Cut] = []
    for place, piece in enumerate(pieces):
        cut, rest = _cut(piece, room, forced and not cuts)
        if cut:
            cuts.append(cut)
            room -= cut.height + gap
        if rest:
            return cuts, [rest, *pieces[place + 1 :]]
    return cuts, []


def _cut(piece: Piece, room: float, forced: bool) -> tuple[_Cut | None, Piece | None]:
    if isinstance(piece, Box):
        fits = forced or piece.height <= room + _SLACK
        return (_Cut(piece, piece.height), None) if fits else (None, piece)
    room -= piece.head.height
    spare = [piece.blank] * piece.spare if piece.blank else []
    rows = [*piece.rows, *spare]
    if len(piece.lanes) == 1 and 0 < (whole := sum(map(_height, rows))) <= room:
        return _Cut(piece, piece.head.height + whole, (rows,)), None
    lanes = _poured(rows, len(piece.lanes), room)
    taken = sum(map(len, lanes))
    if taken >= len(piece.rows):
        if not taken:
            return None, None  # Ruled lines alone never start a new page.
        lanes = _balanced(rows[:taken], len(piece.lanes), room)
    elif taken < 2 and not forced:
        return None, piece
    elif not taken:
        lanes, taken = [rows[:1]], 1
    height = piece.head.height + max(sum(map(_height, lane)) for lane in lanes)
    rest = piece._replace(rows=piece.rows[taken:], head=piece.head_again)
    return _Cut(piece, height, lanes), rest if rest.rows else None


def _poured(rows: Iterable[Strip], count: int, room: float) -> list[list[Strip]]:
    """As many rows as fit, down one lane and then the next."""
    lanes: list[list[Strip]] = [[] for _ in range(count)]
    lane, used = 0, 0.0
    for row in rows:
        if used + row.height > room + _SLACK:
            lane, used = lane + 1, 0
            if lane == count or row.height > room + _SLACK:
                break
        lanes[lane].append(row)
        used += row.height
    return lanes


def _balanced(rows: Sequence[Strip], count: int, room: float) -> list[list[Strip]]:
    """The rows, which fit in `room`, in lanes as near equal as they can be."""
    limit = sum(map(_height, rows)) / count
    while sum(map(len, lanes := _poured(rows, count, min(limit, room)))) < len(rows):
        limit += 4
    return lanes


def _drawn(cuts: Sequence[_Cut], x: float, y: float, height: float, gap: float) -> list[Placed]:
    """A stack, whose last ruled piece, or else its last, takes up what is left of `height`."""
    placed = []
    left = height - _stack_height(cuts, gap)
    ruled = (cut for cut in reversed(cuts) if isinstance(cut.piece, RowFlow) and cut.piece.blank)
    growing = next(ruled, cuts[-1] if cuts else None)
    for cut in cuts:
        piece, growth = cut.piece, left if cut is growing else 0
        if isinstance(piece, Box):
            placed.append(Placed(x, y, piece.draw(cut.height + min(growth, piece.most_growth))))
        else:
            placed.append(Placed(x, y, piece.head.marks))
            foot = y + cut.height + growth + _SLACK
            for offset, lane in zip(piece.lanes, cut.lanes, strict=False):
                top = y + piece.head.height
                for row in lane:
                    placed.append(Placed(x + offset, top, row.marks))
                    top += row.height
                while piece.blank and top + piece.blank.height <= foot:
                    placed.append(Placed(x + offset, top, piece.blank.marks))
                    top += piece.blank.height
        y += cut.height + growth + gap
    return placed
