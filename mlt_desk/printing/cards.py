"""Cards, four to a page, with marks to cut by."""

from collections.abc import Iterable, Iterator
from functools import partial

from mlt_desk.printing.flow import Pager
from mlt_desk.printing.headers import running_head
from mlt_desk.printing.layouts import MemberPage, PageLayout
from mlt_desk.printing.look import BRIEF_LOOKS, CARD_LOOKS, Look
from mlt_desk.printing.marks import Mark, Outline, PageSide, Placed, Rule

_CUT_MARK = 6.0
_PADDING = 7.0
_MOST_RULED_LINES = 40


def card_pages(page: PageLayout, subjects: Iterable[MemberPage]) -> list[PageSide]:
    """A member with more than a card holds gets one twice as tall, to fold."""
    width, height = page.width / 2 - _CUT_MARK, page.height / 2 - _CUT_MARK
    small = page._replace(width=width - 2 * _PADDING, height=height - 2 * _PADDING)
    tall = small._replace(height=small.height + height)
    columns: list[tuple[float, list[PageSide]]] = []
    half_full: list[PageSide] = []
    for subject in subjects:
        faces = small.fewest_sides(CARD_LOOKS, partial(_faces, small, subject))
        if len(faces) > 1:
            faces = tall.fewest_sides(BRIEF_LOOKS, partial(_faces, tall, subject))
            columns += [(2 * height, [face]) for face in faces]
        elif len(half_full) == 1:
            half_full += faces
        else:
            half_full = faces
            columns.append((height, half_full))
    sides: list[PageSide] = []
    for count, (card_height, faces) in enumerate(columns):
        if not count % 2:
            sides.append(PageSide([], [], []))
        for row, face in enumerate(faces):
            x, y = _CUT_MARK + count % 2 * width, _CUT_MARK + row * card_height
            edges = [Outline(0, 0, width, card_height, 0, 0.3)]
            sides[-1].placed.append(Placed(x, y, edges))
            sides[-1].placed.append(Placed(0, 0, list(_cut_marks(page, x, y, width, card_height))))
            sides[-1].placed.extend(
                Placed(x + _PADDING + left, y + _PADDING + top, marks)
                for left, top, marks in face.placed
            )
            sides[-1].bookmarks.extend(bookmark._replace(y=y) for bookmark in face.bookmarks)
            sides[-1].member_ids.extend(face.member_ids)
    return sides


def _faces(card: PageLayout, subject: MemberPage, look: Look) -> list[PageSide]:
    pager = Pager(card.height, running_head(subject.plate.name, "continued", card.width, size=12))
    pager.mark(subject.bookmark())
    for tier in (*card.brief(subject, look), *card.pencil_lines(_MOST_RULED_LINES)):
        pager.add(tier)
    return pager.sides


def _cut_marks(page: PageLayout, x: float, y: float, width: float, height: float) -> Iterator[Mark]:
    """In line with one card's edges, at the border of the page."""
    length = _CUT_MARK - 1.5
    for edge in (x, x + width):
        for top in (0, page.height - length):
            yield Rule(edge, top, 0, length, 0.6, "ink")
    nearest_side = 0 if x == _CUT_MARK else page.width - length
    for edge in (y, y + height):
        yield Rule(nearest_side, edge, length, 0, 0.6, "ink")
