"""Blank sheets for pencil play: a game's own pages, with all that is personal rubbed out."""

import re
from collections.abc import Iterator, Sequence

from mlt_desk.party import Member
from mlt_desk.printing.headers import NO_PLAYER, Nameplate
from mlt_desk.printing.layouts import Compositor, Section, Subject
from mlt_desk.rules.dice import Dice
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.game import Game
from mlt_desk.rules.page import (
    Band,
    Block,
    Gauge,
    Group,
    Line,
    Listing,
    Page,
    PencilBox,
    Prose,
    Tile,
    Tiles,
    Track,
)
from mlt_desk.rules.stats import Cell, Stat, cell_text

_FIGURE = re.compile(r"(?<![\w/])[+−-]?\d[\d,/]*(?![\w/])")
_GAP = "____"
_EXAMPLES = 6
_BLANK_FOLLOWERS = 3


def blank_sections(game: Game, compositor: Compositor) -> Iterator[Section]:
    """A finished character gives the page its shape; what several share is the form's own."""
    draft = Draft(Game(game.party.model_copy(update={"members": ()})), Dice(0))
    bare = [draft.ruleset.new_member(draft, "pc")]
    draft.ruleset.generate(draft, _EXAMPLES)
    pages = [draft.page(m.id) for m in draft.members if m.role == "pc" and m.id != bare[0].id]
    bands = _erased([page.bands for page in (*pages, draft.page(bare[0].id))], spare=3)
    subtitle = "Class " + _GAP * 9
    plate = Nameplate("", subtitle, ("Party " + _GAP * 4, NO_PLAYER))
    subject = Subject("", plate, plate, Page(subtitle, bands))
    yield Section("Character sheet", compositor.sheet(plate, bands, subject.bookmark()))
    if "henchman" in draft.ruleset.roles:
        yield _retinue_section(draft, bare[0], compositor)


def _retinue_section(draft: Draft, leader: Member, compositor: Compositor) -> Section:
    bare = draft.ruleset.new_member(draft, "henchman", leader.id)
    finished = draft.ruleset.new_member(draft, "henchman", leader.id)
    draft.ruleset.complete(draft, finished.id)
    others = [member for member in draft.members if member.role == "henchman"]
    pages = [draft.page(member.id) for member in (finished, *others, bare)]
    bands = _erased([page.brief or page.bands for page in pages], spare=2)
    plate = Nameplate("", "Class " + _GAP * 6, ("Leader " + _GAP * 5,))
    followers = [Subject("", plate, plate, Page("", bands))] * _BLANK_FOLLOWERS
    title = draft.ruleset.roles["henchman"][1].capitalize()
    return Section(f"{title} sheet", compositor.retinue(title, followers)[:1])


def _erased(examples: Sequence[Sequence[Band]], spare: int) -> tuple[Band, ...]:
    shared = set.intersection(*(_line_names(bands) for bands in examples))
    return tuple(
        band._replace(
            columns=tuple(
                tuple(_erased_block(block, shared, spare) for block in column)
                for column in band.columns
            )
        )
        for band in examples[0]
    )


def _line_name(listing: Listing, line: Line) -> tuple[str, str]:
    return listing.title, cell_text(line.cells[0]) if line.cells else ""


def _line_names(bands: Sequence[Band]) -> set[tuple[str, str]]:
    blocks = (block for band in bands for column in band.columns for block in column)
    return {_line_name(b, line) for b in blocks if isinstance(b, Listing) for line in b.lines}


def _gapped(text: str) -> str:
    return _FIGURE.sub(_GAP, text)


def _erased_cell(cell: Cell) -> str:
    return "" if not isinstance(cell, str) or any(char.isdigit() for char in cell) else cell


def _erased_block(block: Block, shared: set[tuple[str, str]], spare: int) -> Block:
    match block:
        case Tiles() | Group():
            return block._replace(tiles=tuple(Tile(tile.label, "") for tile in block.tiles))
        case Track():
            return Track(block.title, "", 0, caption=_gapped(block.caption))
        case PencilBox():
            return PencilBox(block.title)
        case Gauge():
            return Gauge(block.title, Stat("", "", (), lambda _: _GAP), (), block.unit)
        case Prose():
            return block._replace(text="", spare=max(block.spare, spare - 1))
        case Listing():
            kept = tuple(
                Line((line.cells[0], *map(_erased_cell, line.cells[1:])))
                for line in block.lines
                if line.cells and _line_name(block, line) in shared
            )
            room = len(block.lines) - len(kept) + block.spare
            lines = max(room, spare * block.across) if room else 0
            return block._replace(lines=kept, caption=_gapped(block.caption), spare=lines)
