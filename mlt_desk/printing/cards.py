"""Cards, four to a page, with marks to cut by."""

from collections.abc import Iterable, Iterator
from functools import partial

from mlt_desk.printing.flow import Pager
from mlt_desk.printing.headers import running_head
from mlt_desk.printing.layouts import Compositor, Subject
from mlt_desk.printing.look import BRIEF_LOOKS, Look
from mlt_desk.printing.marks import Mark, Outline, Placed, Rule, Side

_ACROSS, _DOWN = 2, 2
_CUT_MARK = 6.0
_PADDING = 8.0
_MOST_RULED_LINES = 20


def card_pages(page: Compositor, subjects: Iterable[Subject]) -> list[Side]:
    """A member with more than a card holds gets a second card."""
    width = (page.width - 2 * _CUT_MARK) / _ACROSS
    height = (page.height - 2 * _CUT_MARK) / _DOWN
    card = page._replace(width=width - 2 * _PADDING, height=height - 2 * _PADDING)
    faces = (
        face
        for subject in subjects
        for face in card.fewest_sides(BRIEF_LOOKS, partial(_faces, card, subject))
    )
    sides: list[Side] = []
    for count, face in enumerate(faces):
        row, column = divmod(count % (_ACROSS * _DOWN), _ACROSS)
        if not row and not column:
            sides.append(Side([Placed(0, 0, list(_cut_marks(width, height)))], []))
        x, y = _CUT_MARK + column * width, _CUT_MARK + row * height
        sides[-1].placed.append(Placed(x, y, [Outline(0, 0, width, height, 0, 0.3)]))
        sides[-1].placed.extend(
            Placed(x + _PADDING + each.x, y + _PADDING + each.y, each.marks) for each in face.placed
        )
        sides[-1].bookmarks.extend(bookmark._replace(y=y) for bookmark in face.bookmarks)
    return sides


def _faces(card: Compositor, subject: Subject, look: Look) -> list[Side]:
    title = f"{subject.plate.name}, continued"
    pager = Pager(card.height, running_head(title, "", card.width, size=12))
    pager.mark(subject.bookmark())
    for tier in (*card.brief(subject, look), *card.pencil_lines(_MOST_RULED_LINES)):
        pager.add(tier)
    return pager.sides


def _cut_marks(width: float, height: float) -> Iterator[Mark]:
    length = _CUT_MARK - 1.5
    for column in range(_ACROSS + 1):
        for y in (0, _CUT_MARK + _DOWN * height + 1.5):
            yield Rule(_CUT_MARK + column * width, y, 0, length, 0.6, "ink")
    for row in range(_DOWN + 1):
        for x in (0, _CUT_MARK + _ACROSS * width + 1.5):
            yield Rule(x, _CUT_MARK + row * height, length, 0, 0.6, "ink")
