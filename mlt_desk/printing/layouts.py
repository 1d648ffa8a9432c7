"""Arranging members' pages as sheets, retinue pages and a reference."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from mlt_desk.printing.bands import tiers_for
from mlt_desk.printing.flow import LayoutTier, Pager, RowFlow, height_of, tier_of
from mlt_desk.printing.headers import Nameplate, brief_header, running_head, sheet_header
from mlt_desk.printing.look import BRIEF_LOOKS, FULL_LOOKS, ROOMY, ROOMY_BRIEF, Look
from mlt_desk.printing.marks import Bookmark, PageSide
from mlt_desk.rules.page import Band, Heading, Line, Listing, Page, Prose, band

_NOTES = (band(Prose("Notes", "", fill=True)),)
_ROOM_WORTH_RULING = 70
_PENCIL = ROOMY_BRIEF._replace(gap=0)
_MOST_PENCIL_LINES = 4


class MemberPage(NamedTuple):
    """A member, ready to lay out."""

    member_id: str
    plate: Nameplate
    brief_plate: Nameplate
    page: Page

    def bookmark(self, level: int = 0) -> Bookmark:
        return Bookmark(self.plate.name, level=level, member_id=self.member_id)


_Brief = tuple[MemberPage, list[LayoutTier]]


class PrintSection(NamedTuple):
    """Pages that are numbered together, with what their footers say."""

    title: str
    sides: list[PageSide]


class PageLayout(NamedTuple):
    """Lays out pages whose area inside the margins is `width` by `height`."""

    width: float
    height: float
    game_name: str
    fillable: bool = False

    def fewest_sides(
        self, looks: Iterable[Look], lay_out: Callable[[Look], list[PageSide]]
    ) -> list[PageSide]:
        """The roomiest look that needs no more sides than the closest would."""
        best: list[PageSide] = []
        for look in looks:
            sides = lay_out(look._replace(fillable=self.fillable))
            if not best or len(sides) < len(best):
                best = sides
            if len(best) == 1:
                break
        return best

    def sheet(self, plate: Nameplate, bands: Sequence[Band], bookmark: Bookmark) -> list[PageSide]:
        def lay_out(look: Look) -> list[PageSide]:
            pager = Pager(self.height, running_head(plate.name, self.game_name, self.width))
            pager.mark(bookmark)
            header = sheet_header(plate, self.game_name, self.width, look)
            pager.add_all(header + tiers_for(bands, self.width, look))
            return pager.sides

        return self.fewest_sides(FULL_LOOKS, lay_out)

    def brief(self, subject: MemberPage, look: Look) -> list[LayoutTier]:
        bands = subject.page.brief or subject.page.bands
        header = brief_header(subject.brief_plate, self.width, look)
        return header + tiers_for(bands, self.width, look)

    def pencil_lines(self, most: int) -> list[LayoutTier]:
        """As many as there turns out to be room for."""
        return tiers_for([band(Prose("", "", spare=most))], self.width, _PENCIL)

    def retinue(self, title: str, followers: Iterable[MemberPage]) -> list[PageSide]:
        """Each follower whole on one page, unless no page could hold so much."""
        head = running_head(title, self.game_name, self.width)
        pager = Pager(self.height, head)
        pager.add(tier_of(RowFlow([head])))
        briefs = self._briefs(iter(followers), pager.room)
        for number, (group, left) in enumerate(_pagefuls(briefs, pager.room)):
            if number:
                pager.turn()
            # What the page has spare is shared out as lines for a pencil.
            lines = min(int(left / len(group) / _PENCIL.pitch), _MOST_PENCIL_LINES)
            ruled = self.pencil_lines(max(lines, 0))
            for follower, tiers in group:
                pager.mark(follower.bookmark(level=1))
                pager.running_head = running_head(follower.plate.name, self.game_name, self.width)
                for tier in (*tiers, *ruled):
                    pager.add(tier)
            pager.running_head = head
            self._rule_the_rest(pager)
        return pager.sides

    def _briefs(self, followers: Iterator[MemberPage], room: float) -> Iterator[_Brief]:
        """Three at a time, in the roomiest look that lets them share a page."""
        looks = None
        while three := list(islice(followers, 3)):
            looks = (ROOMY_BRIEF, *BRIEF_LOOKS) if not looks and len(three) < 3 else BRIEF_LOOKS
            for look in looks:
                briefs = [self.brief(f, look._replace(fillable=self.fillable)) for f in three]
                if sum(map(height_of, briefs)) <= room:
                    break
            yield from zip(three, briefs, strict=True)

    def _rule_the_rest(self, pager: Pager) -> None:
        if pager.room >= _ROOM_WORTH_RULING:
            notes = tiers_for(_NOTES, self.width, ROOMY)
            pager.add_all([tier._replace(gap=2 * tier.gap) for tier in notes])

    def reference(self, name: str, pages: Iterable[Page]) -> list[PageSide]:
        """The fuller text of just what these members have; no page if there is none."""
        entries = sorted({entry for page in pages for entry in page.reference})
        if not entries:
            return []
        headings = (Heading(width=1, bold=True), Heading(width=4))
        listing = Listing("Reference", headings, tuple(Line(entry) for entry in entries))
        return self._under_name(name, [band(listing), *_NOTES], [Bookmark("Reference", level=1)])

    def notes_page(self, name: str) -> list[PageSide]:
        """For the back of a leaf that would be empty."""
        return self._under_name(name, _NOTES, [])

    def _under_name(
        self, name: str, bands: Sequence[Band], marks: list[Bookmark]
    ) -> list[PageSide]:
        def lay_out(look: Look) -> list[PageSide]:
            head = running_head(name, self.game_name, self.width)
            pager = Pager(self.height, head)
            pager.sides[0].bookmarks.extend(marks)
            pager.add_all([tier_of(RowFlow([head])), *tiers_for(bands, self.width, look)])
            return pager.sides

        return self.fewest_sides(FULL_LOOKS, lay_out)


def _pagefuls(briefs: Iterable[_Brief], room: float) -> Iterator[tuple[list[_Brief], float]]:
    """As many as fit on each page, with the room that they leave."""
    group: list[_Brief] = []
    left = room
    for brief in briefs:
        height = height_of(brief[1])
        if group and height > left:
            yield group, left
            group, left = [], room
        group.append(brief)
        left -= height
    yield group, left
