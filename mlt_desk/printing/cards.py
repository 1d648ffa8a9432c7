"""Cards, four to a page, with marks to cut by."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from mlt_desk.printing.flow import Pager, height_of
from mlt_desk.printing.headers import running_head
from mlt_desk.printing.layouts import MemberPage, PageLayout
from mlt_desk.printing.look import CARD_LOOKS, Look
from mlt_desk.printing.marks import Mark, Outline, PageSide, Placed, Rule

_CUT_MARK = 6.0
_PADDING = 7.0
_MOST_RULED_LINES = 40
_DASH = 2


class _CardColumn(NamedTuple):
    """Half a page: two cards, or the two faces of one."""

    faces: list[PageSide]
    folded: bool


def card_pages(page: PageLayout, subjects: Iterable[MemberPage]) -> list[PageSide]:
    """A member with more than a card holds gets a front and a back, joined by a fold."""
    width, height = page.width / 2 - _CUT_MARK, page.height / 2 - _CUT_MARK
    card = page._replace(width=width - 2 * _PADDING, height=height - 2 * _PADDING)
    columns: list[_CardColumn] = []
    half_full: list[PageSide] = []
    for subject in subjects:
        faces = card.fewest_sides(CARD_LOOKS, partial(_faces, card, subject))
        for first in range(0, len(faces), 2):
            if len(pair := faces[first : first + 2]) == 2:
                columns.append(_CardColumn(pair, folded=True))
            elif len(half_full) == 1:
                half_full += pair
            else:
                half_full = pair
                columns.append(_CardColumn(half_full, folded=False))
    sides: list[PageSide] = []
    for count, (faces, folded) in enumerate(columns):
        if not count % 2:
            sides.append(PageSide([], [], []))
        x, side = _CUT_MARK + count % 2 * width, sides[-1]
        for row, face in enumerate(faces):
            y = _CUT_MARK + row * height
            if folded and row:
                side.placed.append(Placed(x, y, _fold(width)))
            else:
                tall = 2 * height if folded else height
                side.placed.append(Placed(x, y, [Outline(0, 0, width, tall, 0, 0.3)]))
                side.placed.append(Placed(0, 0, list(_cut_marks(page, x, y, width, tall))))
            side.placed.extend(
                Placed(x + _PADDING + left, y + _PADDING + top, marks)
                for left, top, marks in face.placed
            )
            side.bookmarks.extend(bookmark._replace(y=y) for bookmark in face.bookmarks)
            side.member_ids.extend(face.member_ids)
    return sides


def _faces(card: PageLayout, subject: MemberPage, look: Look) -> list[PageSide]:
    """A block goes whole on the next face, if that will hold it and all that follows."""
    head = running_head(subject.plate.name, "continued", card.width, size=12)
    pager = Pager(card.height, head)
    pager.mark(subject.bookmark())
    tiers = card.brief(subject, look)
    for place, tier in enumerate(tiers):
        too_tall = height_of([tier]) > pager.room
        if too_tall and height_of(tiers[place:]) <= card.height - head.height:
            _rule_the_rest(card, pager)
            pager.turn(continuing=True)
        pager.add(tier)
    _rule_the_rest(card, pager)
    return pager.sides


def _rule_the_rest(card: PageLayout, pager: Pager) -> None:
    if pager.room >= height_of(card.pencil_lines(1)):
        pager.add_all(card.pencil_lines(_MOST_RULED_LINES))


def _fold(width: float) -> list[Mark]:
    """A broken line, where the others are for cutting."""
    return [Rule(x, 0, _DASH, 0, 0.3) for x in range(_DASH, int(width) - _DASH, 3 * _DASH)]


def _cut_marks(page: PageLayout, x: float, y: float, width: float, height: float) -> Iterator[Mark]:
    """In line with one card's edges, at the border of the page."""
    length = _CUT_MARK - 1.5
    for edge in (x, x + width):
        for top in (0, page.height - length):
            yield Rule(edge, top, 0, length, 0.6, "ink")
    nearest_side = 0 if x == _CUT_MARK else page.width - length
    for edge in (y, y + height):
        yield Rule(nearest_side, edge, length, 0, 0.6, "ink")
