"""Carrying out a print job, from a party to the PDF's bytes."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import chain, groupby

from mlt_desk.deferred import deferred_imports
from mlt_desk.errors import Refusal
from mlt_desk.handouts.making import handout, players
from mlt_desk.party import Member, Party
from mlt_desk.party.limits import MOST_FILE_BYTES
from mlt_desk.printing.changes import digest
from mlt_desk.printing.headers import NO_PLAYER, Nameplate
from mlt_desk.printing.job import (
    GM_LAYOUTS,
    PAPERS,
    PLAYER_LAYOUTS,
    Printed,
    PrintJob,
    Progress,
    locale_paper,
)
from mlt_desk.printing.layouts import MemberPage, PageLayout, PrintSection
from mlt_desk.printing.look import FOOTER_HEIGHT, MARGIN, NOTICE, SMALL
from mlt_desk.printing.marks import Bookmark, PageSide, Placed, set_lines
from mlt_desk.printing.pdf import PdfWriter
from mlt_desk.printing.portraits import stored_portrait
from mlt_desk.printing.selection import by_file_name, by_packet, chosen
from mlt_desk.printing.typeset import left_to_right, shortened, wrap
from mlt_desk.rules.game import Game
from mlt_desk.rules.page import Band, Block, Page
from mlt_desk.rules.players import players_copy
from mlt_desk.storage import party_to_bytes
from mlt_desk.text import dotted

with deferred_imports():  # Packets need none of these.
    from mlt_desk.printing import blank, cards, fillable, overview, stat_blocks

_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)


class Renderer:
    """One job, on one state of a party."""

    def __init__(self, party: Party, job: PrintJob, progress: Progress | None) -> None:
        # The whole party, so that a follower printed alone keeps what the leader gives.
        self.game = game = Game(party if job.layout in GM_LAYOUTS else players_copy(party))
        foes = (m for m in party.members if m.band and m.id in (job.who or ()))
        if job.layout != "bands" and (foe := next(foes, None)):
            raise Refusal(f"{foe.called} is not of the company, and prints in the layout “bands”.")
        self._job, self._progress = job, progress
        self._pages: dict[str, Page] = {}
        self._gm_game = Game(party, game.ruleset)
        self._done = 0
        self._day = job.dated or date.today()
        self._game_date = "" if job.layout == "blank" else game.date
        paper = PAPERS[job.paper or locale_paper()]
        self._size = (paper.height, paper.width) if job.sideways else (paper.width, paper.height)
        self._notice = wrap(game.ruleset.notice, NOTICE, self._size[0] - 2 * MARGIN)
        self._page_layout = PageLayout(
            self._size[0] - 2 * MARGIN,
            self._size[1] - 2 * MARGIN - FOOTER_HEIGHT - len(self._notice) * NOTICE.leading,
            game.ruleset.name,
            job.fillable,
        )
        described = game.ruleset.describe_party()
        self._party_line = game.party.called + (f", {described}" if described else "")
        self.members = [] if job.layout == "blank" else chosen(game, job)
        if not self.members and job.layout != "blank":
            raise Refusal("There is no one to print.")
        if job.only_changed and job.layout in PLAYER_LAYOUTS:
            self.members = [m for m in self.members if party.printed.get(m.id) != self._digest(m)]
            if not self.members:
                raise Refusal("Nothing has changed since the last print.")

    def by_player(self) -> dict[str, list[Member]]:
        """Each player's members, under a file name that no other player has."""
        if self._job.layout not in PLAYER_LAYOUTS:
            raise Refusal("Only packets, sheets and cards can be saved as a PDF for each player.")
        held = by_file_name(players(self.game, self.members))
        return {f"{k}.pdf": list(map(self.game.member, p.member_ids)) for k, p in held.items()}

    def printed(self, members: Sequence[Member]) -> Printed:
        ruleset, party = self.game.ruleset, self.game.party
        packets = by_packet(self.game, members)
        owner = self.game.member(next(iter(packets))).called if len(packets) == 1 else ""
        title = dotted(party.called, owner)
        writer = PdfWriter(title, ruleset.name, ruleset.accent, self._size, self._day)
        pages_of: dict[str, list[int]] = {}
        for section in self._sections(members):
            for number, side in enumerate(section.sides, 1):
                for member_id in dict.fromkeys(side.member_ids):
                    pages_of.setdefault(member_id, []).append(writer.pages)
                writer.add_page(self._framed(side, section, number))
        if self._job.attach and members and self._job.layout != "bands":
            writer.attach(party_to_bytes(self._handed_over(members)))
        recorded = map(self.game.member, pages_of if self._job.to_record else ())
        digests = {member.id: self._digest(member) for member in recorded if not member.band}
        missing = "".join(sorted(writer.missing))
        pdf = writer.finish()
        if self._job.attach and len(pdf) > MOST_FILE_BYTES:
            raise Refusal("The PDF would be too large to open again. Print fewer members at once.")
        return Printed(pdf, writer.pages, missing, pages_of, digests)

    def printed_blocks(self, title: str, subtitle: str, blocks: Sequence[Block]) -> Printed:
        ruleset, name = self.game.ruleset, self.game.party.called
        writer = PdfWriter(dotted(name, title), ruleset.name, ruleset.accent, self._size, self._day)
        plate, bands = (
            Nameplate(name, subtitle, (title,)),
            [Band(((block,),), (1,)) for block in blocks],
        )
        section = PrintSection(title, self._page_layout.sheet(plate, bands, Bookmark(title)))
        for number, side in enumerate(section.sides, 1):
            writer.add_page(self._framed(side, section, number))
        return Printed(writer.finish(), writer.pages, "".join(sorted(writer.missing)), {}, {})

    def _handed_over(self, members: Sequence[Member]) -> Party:
        """A player's file of just these members."""
        # Copying the party a second time would add a tenth to the time.
        copy = None if self._job.layout == "gm" else self.game.party
        return handout(self._gm_game, [member.id for member in members], "pdf", copy)

    def _sections(self, members: Sequence[Member]) -> Iterator[PrintSection]:
        layout, page_layout = self._job.layout, self._page_layout
        if layout == "packets":
            for owner_id, packet in by_packet(self.game, members).items():
                yield self._packet(self.game.member(owner_id), packet)
        elif layout == "sheets":
            yield from (self._packet(member, [member]) for member in members)
        elif layout == "cards":
            yield PrintSection("Cards", cards.card_pages(page_layout, self._subjects(members)))
        elif layout == "gm":
            title = "GM’s overview"
            subtitle = overview.overview_subtitle(self.game, members)
            plate = Nameplate(self.game.party.called, subtitle, ("For the GM’s eyes only",))
            bands = overview.overview_bands(self.game, members, self._job.gm_notes)
            yield PrintSection(title, page_layout.sheet(plate, bands, Bookmark(title)))
        elif layout == "bands":
            for name, band in groupby(members, key=lambda member: member.band):
                blocks = (
                    each._replace(
                        page=stat_blocks.stat_block(
                            self.game, self.game.member(each.member_id), each.page
                        )
                    )
                    for each in self._subjects(band)
                )
                yield PrintSection(
                    f"{name}, for the GM", page_layout.retinue(left_to_right(name), blocks)
                )
        else:
            yield from blank.blank_sections(self.game, page_layout)

    def _packet(self, owner: Member, members: Sequence[Member]) -> PrintSection:
        page_layout, name = self._page_layout, owner.called
        leaders = list(self._subjects(member for member in members if member is owner))
        others = sorted((m for m in members if m is not owner), key=lambda m: not m.is_character)
        title, followers = left_to_right(f"{name}’s retinue"), list(self._subjects(others, owner))
        if leaders:
            sides = page_layout.packet(leaders[0], title, followers)
        else:
            sides = page_layout.retinue(title, followers)
            sides[0].bookmarks.insert(0, Bookmark(title))
        if self._job.reference:
            texts = (self.game.ruleset.reference(self.game, member) for member in members)
            sides += page_layout.reference(name, chain.from_iterable(texts))
        if self._job.double_sided and len(sides) % 2:
            sides += page_layout.notes_page(name)
        return PrintSection(name, sides)

    def _subjects(
        self, members: Iterable[Member], owner: Member | None = None
    ) -> Iterator[MemberPage]:
        """`owner` is the leader who is named at the head of their page already."""
        for member in members:
            if self._progress:
                self._progress(self._done, len(self.members))
            self._done += 1
            page = self._brief_page(member) if owner else self._page(member)
            leader = self.game.leader(member)
            if self._job.fillable:
                page = fillable.with_boxes(self.game, member, page)
            player = f"Player: {member.player}" if member.player else ""
            ties = [f"Leader: {leader.called}"] if leader and leader is not owner else []
            ties += self._pay(member)
            if player or (member.role == "pc" and not member.band):
                ties.append(player or NO_PLAYER)
            portrait = stored_portrait(member.portrait) if self._job.portraits else None
            brief = Nameplate(
                member.called,
                page.subtitle,
                tuple(ties),
                portrait,
                member.background,
            )
            yield MemberPage(
                member.id, brief._replace(asides=(self._party_line, *ties)), brief, page
            )

    def _pay(self, member: Member) -> list[str]:
        money, wage = self.game.ruleset.currency.format, self.game.sheet(member.id).number("wage")
        pay = dotted(
            f"{money(wage)} a month" if wage and member.is_character else "",
            f"owed {money(member.arrears)}" if member.arrears else "",
        )
        return [pay] if pay else []

    def _page(self, member: Member) -> Page:
        if member.id not in self._pages:
            self._pages[member.id] = self.game.page(member.id)
        return self._pages[member.id]

    def _brief_page(self, member: Member) -> Page:
        job = self._job
        if job.to_record or job.fillable or member.id in self._pages:  # These need all of it.
            return self._page(member)
        return self.game.ruleset.brief_page(self.game, member)

    def _digest(self, member: Member) -> str:
        return digest(member, self._page(member), self.game.leader(member))

    def _framed(self, side: PageSide, section: PrintSection, number: int) -> PageSide:
        """The side inside the margins, over its footer."""
        width, day = self._page_layout.width, self._day
        when = f"{day.day} {_MONTHS[day.month - 1]} {day.year}"
        today = shortened(self._game_date, SMALL, width / 4)
        printed = f"{today} · printed {when}" if today else when
        right = f"{printed} · page {number} of {len(section.sides)}"
        half = (width - SMALL.width(right)) / 2 - 12
        names = (shortened(name, SMALL, half) for name in (self.game.party.called, section.title))
        top = self._page_layout.height + FOOTER_HEIGHT - SMALL.leading
        footer, x = set_lines([right], SMALL, 0, top, width, "right"), 0.0
        for part in (next(names), " · ", next(names)):
            footer += set_lines([part], SMALL, x, top)
            x += SMALL.width(part)
        footer += set_lines(self._notice, NOTICE, 0, top + SMALL.leading)
        placed = [*side.placed, Placed(0, 0, footer)]
        return PageSide(
            [Placed(x + MARGIN, y + MARGIN, marks) for x, y, marks in placed],
            [bookmark._replace(y=bookmark.y + MARGIN - 8) for bookmark in side.bookmarks],
            side.member_ids,
        )
