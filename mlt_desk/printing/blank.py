"""Blank sheets for pencil play: a game's own pages, with only what they mark as preprinted."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from mlt_desk.printing.bands import tiers_for
from mlt_desk.printing.flow import height_of
from mlt_desk.printing.headers import NO_PLAYER, Nameplate, running_head, sheet_header
from mlt_desk.printing.layouts import MemberPage, PageLayout, PrintSection
from mlt_desk.printing.look import BRIEF, ROOMY
from mlt_desk.printing.marks import Bookmark
from mlt_desk.rules.dice import Dice
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.game import Game
from mlt_desk.rules.page import (
    GAP,
    Band,
    Block,
    Gauge,
    Group,
    Line,
    Listing,
    Page,
    PencilBox,
    Preprinted,
    Prose,
    Tile,
    Tiles,
    Track,
)
from mlt_desk.rules.stats import Cell, Stat

_FOLLOWERS_A_PAGE = 3
"""One fewer, where that many would leave too few lines to write on."""
_MOST_LINES = 9
_FEWEST_LINES = 3
"""In a listing of the full sheet, even if that leaves no room for notes."""


def blank_sections(game: Game, page_layout: PageLayout) -> Iterator[PrintSection]:
    """A character sheet, and a page of henchmen if the game has them."""
    draft = Draft(Game(game.party.model_copy(update={"members": ()})), Dice(0))
    ruleset = draft.ruleset
    pc = ruleset.new_member(draft, "pc")
    yield _character_sheet(ruleset.blank_page(draft, pc), page_layout)
    if "henchman" in ruleset.roles:
        page = ruleset.blank_page(draft, ruleset.new_member(draft, "henchman", pc.id))
        yield _retinue_sheet(page, ruleset.roles["henchman"][1].capitalize(), page_layout)


def _character_sheet(page: Page, page_layout: PageLayout) -> PrintSection:
    title, width = "Character sheet", page_layout.width
    plate = Nameplate(
        "", _kept(page.subtitle) or "Class " + GAP * 9, ("Party " + GAP * 4, NO_PLAYER)
    )
    room = page_layout.height - height_of(sheet_header(plate, page_layout.game_name, width, ROOMY))

    def fits(bands: tuple[Band, ...]) -> bool:
        return height_of(tiers_for(bands, width, ROOMY)) <= room

    bands = _roomiest(page.bands, fits, _FEWEST_LINES)
    return PrintSection(title, page_layout.sheet(plate, bands, Bookmark(title)))


def _retinue_sheet(page: Page, title: str, page_layout: PageLayout) -> PrintSection:
    plate = Nameplate("", _kept(page.subtitle) or "Class " + GAP * 6, ("Leader " + GAP * 5,))
    room = page_layout.height - running_head(title, "", page_layout.width).height

    def follower(bands: tuple[Band, ...]) -> MemberPage:
        return MemberPage("", plate, plate, Page("", bands))

    def fits(count: int, bands: tuple[Band, ...]) -> bool:
        return count * height_of(page_layout.brief(follower(bands), BRIEF)) <= room

    bands = page.brief or page.bands
    three = fits(_FOLLOWERS_A_PAGE, blank_bands(bands, _FEWEST_LINES))
    count = _FOLLOWERS_A_PAGE if three else _FOLLOWERS_A_PAGE - 1
    followers = [follower(_roomiest(bands, partial(fits, count), 1))] * count
    first = page_layout.retinue(title, followers)[0]
    return PrintSection(f"{title} sheet", [first._replace(bookmarks=[Bookmark(title)])])


def _roomiest(
    bands: Sequence[Band], fits: Callable[[tuple[Band, ...]], bool], fewest: int
) -> tuple[Band, ...]:
    """The bands made blank, with as many ruled lines as fit."""
    choices = (blank_bands(bands, lines) for lines in range(_MOST_LINES, fewest, -1))
    return next(filter(fits, choices), None) or blank_bands(bands, fewest)


def blank_bands(bands: Sequence[Band], lines: int) -> tuple[Band, ...]:
    """Without what is personal, and with about this many `lines` in each listing."""
    return tuple(
        band._replace(
            columns=tuple(
                tuple(_blank_block(block, lines) for block in column) for column in band.columns
            )
        )
        for band in bands
    )


def _blank_block(block: Block, lines: int) -> Block:
    match block:
        case Tiles() | Group():
            return block._replace(tiles=tuple(Tile(tile.label, "") for tile in block.tiles))
        case Track():
            return Track(block.title, "", 0, caption=_kept(block.caption))
        case PencilBox():
            return PencilBox(block.title, _kept(block.value))
        case Gauge():
            figure = Stat("", "", (), lambda _: GAP)
            return Gauge(block.title, figure, (), block.unit, _kept(block.caption))
        case Prose(text=Preprinted()):
            return block._replace(text=_kept(block.text))
        case Prose(fill=True):
            return block._replace(text="", terms=(), spare=max(block.spare, 1))
        case Prose():
            return block._replace(text="", terms=(), spare=max(block.spare, lines // 2, 1))
        case Listing():
            kept = tuple(
                Line(tuple(map(_kept, line.cells)), indent=line.indent)
                for line in block.lines
                if line.cells and isinstance(line.cells[0], Preprinted)
            )
            spare = max(block.spare, lines * block.across - len(kept), 1)
            return block._replace(lines=kept, caption=_kept(block.caption), spare=spare)


def _kept(cell: Cell) -> str:
    return cell.blank if isinstance(cell, Preprinted) else ""
