"""Arranging members' pages as sheets, retinue pages and a reference."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from mlt_desk.printing.bands import tiers_for
from mlt_desk.printing.flow import LayoutTier, Pager, RowFlow, height_of, tier_of
from mlt_desk.printing.headers import Nameplate, brief_header, running_head, sheet_header
from mlt_desk.printing.look import (
    BRIEF,
    FULL_LOOKS,
    ROOMY,
    ROOMY_BRIEF,
    TIGHT_BRIEF,
    TIGHTEST_BRIEF,
    Look,
)
from mlt_desk.printing.marks import Bookmark, PageSide
from mlt_desk.printing.troops import before_notes, troop_tables, without_lines_for
from mlt_desk.rules.page import Band, Heading, Line, Listing, Page, Prose, band

_NOTES = (band(Prose("Notes", "", fill=True)),)
_ROOM_WORTH_RULING = 70
_PENCIL = ROOMY_BRIEF._replace(gap=0)
_MOST_PENCIL_LINES = 4
_FEW_FOLLOWERS = 4
_CLOSER_LOOKS, _ROOMY_AT_LEAST = ((TIGHT_BRIEF, 0.78), (TIGHTEST_BRIEF, 0.68)), 1.2
"""With a retinue's least height in each, against the usual. What cannot fit is not tried."""


class MemberPage(NamedTuple):
    """A member, ready to lay out."""

    member_id: str
    plate: Nameplate
    brief_plate: Nameplate
    page: Page

    def bookmark(self, level: int = 0) -> Bookmark:
        return Bookmark(self.plate.name, level=level, member_id=self.member_id)


_Brief = tuple[MemberPage | None, list[LayoutTier]]
"""A follower's part of a page or, with no member, the tables of troops."""
_Pageful = tuple[list[_Brief], float]
"""With the room that is left."""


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

    def packet(
        self, leader: MemberPage, title: str, followers: Sequence[MemberPage]
    ) -> list[PageSide]:
        """Troops and animals go on the leader's sheet, where they would else add a page."""
        plate, bands = leader.plate, leader.page.bands
        troops = [each for each in followers if each.page.row]
        others = [each for each in followers if not each.page.row]
        apart = []
        if others or not troops:
            apart = self.sheet(plate, bands, leader.bookmark()) + self.retinue(title, followers)
        if not troops or (others and others[-1].member_id in apart[-1].member_ids):
            return apart
        shorter = without_lines_for({each.member_id for each in troops}, bands)
        sides = self.sheet(plate, before_notes(shorter, _tables(troops)), leader.bookmark())
        _mark_rows(troops, sides)
        sides += self.retinue(title, others)
        return apart if apart and len(apart) <= len(sides) else sides

    def retinue(self, title: str, followers: Iterable[MemberPage]) -> list[PageSide]:
        """Each follower whole on one page, unless no page could hold so much. Troops come last."""
        everyone = list(followers)
        if not everyone:
            return []
        troops = [each for each in everyone if each.page.row]
        head = running_head(title, self.game_name, self.width)
        pager = Pager(self.height, head)
        pager.add(tier_of(RowFlow([head])))
        pagefuls = self._pagefuls([m for m in everyone if not m.page.row], troops, pager.room)
        for number, (group, left) in enumerate(pagefuls):
            if number:
                pager.turn()
            # What the page has spare is shared out as lines for a pencil.
            lines = min(int(left / len(group) / _PENCIL.pitch), _MOST_PENCIL_LINES)
            ruled = self.pencil_lines(max(lines, 0))
            for follower, tiers in group:
                start = len(pager.sides) - 1
                if follower:
                    pager.mark(follower.bookmark(level=1))
                name = follower.plate.name if follower else title
                pager.running_head = running_head(name, self.game_name, self.width)
                for tier in (*tiers, *ruled) if follower else tiers:
                    pager.add(tier)
                if not follower:
                    _mark_rows(troops, pager.sides[start:])
            pager.running_head = head
            self._rule_the_rest(pager)
        return pager.sides

    def _pagefuls(
        self, followers: Sequence[MemberPage], troops: Sequence[MemberPage], room: float
    ) -> list[_Pageful]:
        """In the roomiest look that needs no more pages than the usual one, or that saves some."""
        usual = self._pagefuls_in(BRIEF, followers, troops, room)
        filled = sum(room - left for _, left in usual) / room
        for look, least in _CLOSER_LOOKS:
            if filled * least <= len(usual) - 1:
                closer = self._pagefuls_in(look, followers, troops, room)
                if len(closer) < len(usual):
                    return closer
        if len(followers) <= _FEW_FOLLOWERS and filled * _ROOMY_AT_LEAST <= len(usual):
            roomy = self._pagefuls_in(ROOMY_BRIEF, followers, troops, room)
            if len(roomy) <= len(usual):
                return roomy
        return usual

    def _pagefuls_in(
        self, look: Look, followers: Sequence[MemberPage], troops: Sequence[MemberPage], room: float
    ) -> list[_Pageful]:
        look = look._replace(fillable=self.fillable)
        briefs: list[_Brief] = [(member, self.brief(member, look)) for member in followers]
        if troops:
            tiers = tiers_for(_tables(troops), self.width, look._replace(title_size=12))
            briefs.append((None, [tier._replace(gap=3 * look.gap) for tier in tiers]))
        pages = list(_packed(briefs, room))
        if troops and len(pages) > 1 and len(pages[-1][0]) == 1 < len(pages[-2][0]):
            # A table alone would leave its page nearly empty, so it takes a neighbour.
            moved = list(_packed([pages[-2][0][-1], *pages[-1][0]], room))
            if len(moved) == 1:
                pages[-2:] = [*_packed(pages[-2][0][:-1], room), *moved]
        return pages

    def _rule_the_rest(self, pager: Pager) -> None:
        if pager.room >= _ROOM_WORTH_RULING:
            notes = tiers_for(_NOTES, self.width, ROOMY)
            pager.add_all([tier._replace(gap=2 * tier.gap) for tier in notes])

    def reference(self, name: str, texts: Iterable[tuple[str, str]]) -> list[PageSide]:
        """The fuller text of just what these members have; no page if there is none."""
        names: dict[str, list[str]] = {}
        for called, text in sorted(set(texts)):
            names.setdefault(text, []).append(called)
        entries = [("\n".join(called), text) for text, called in names.items()]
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


def _tables(troops: Iterable[MemberPage]) -> list[Band]:
    return troop_tables((each.brief_plate, each.page.row) for each in troops if each.page.row)


def _mark_rows(troops: Sequence[MemberPage], sides: Sequence[PageSide]) -> None:
    sides[0].bookmarks.extend(each.bookmark(level=1) for each in troops)
    for side in sides:
        side.member_ids.extend(each.member_id for each in troops)


def _packed(briefs: Iterable[_Brief], room: float) -> Iterator[_Pageful]:
    """As many as fit on each page."""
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
