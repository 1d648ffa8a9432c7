"""Blank sheets for pencil play: a game's own pages, with all that is personal rubbed out."""

import re
from collections.abc import Iterator, Sequence

from mlt_desk.party import Member
from mlt_desk.printing.flow import height_of
from mlt_desk.printing.headers import NO_PLAYER, Nameplate, running_head
from mlt_desk.printing.layouts import MemberPage, PageLayout, PrintSection
from mlt_desk.printing.look import BRIEF
from mlt_desk.printing.marks import Bookmark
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
from mlt_desk.rules.stats import Stat, cell_text
from mlt_desk.text import dotted

_FIGURE = re.compile(r"(?<![\w/])[+−-]?\d[\d,/]*(?![\w/])")
_ASIDE = re.compile(r" \([^)]*\)")
_HAS_DIGIT = re.compile(r"\d")
_GAP = "____"
_EXAMPLES = 6
_BLANK_FOLLOWERS = 3
_MOST_SPARE = 9

_Fact = tuple[str, ...]
"""Something that a listing says, after its title."""


def blank_sections(game: Game, page_layout: PageLayout) -> Iterator[PrintSection]:
    """A finished character gives the page its shape; what several share is the form's own."""
    draft = Draft(Game(game.party.model_copy(update={"members": ()})), Dice(0))
    draft.ruleset.generate(draft, _EXAMPLES)
    pcs = [member for member in draft.members if member.role == "pc"]
    pcs.sort(key=lambda pc: not draft.followers(pc.id))
    bare = draft.page(draft.ruleset.new_member(draft, "pc").id)
    bands = _Eraser([draft.page(pc.id).bands for pc in pcs], bare.bands).erased(spare=3)
    plate = Nameplate("", "Class " + _GAP * 9, ("Party " + _GAP * 4, NO_PLAYER))
    yield PrintSection(
        "Character sheet", page_layout.sheet(plate, bands, Bookmark("Character sheet"))
    )
    if "henchman" in draft.ruleset.roles:
        yield _retinue_section(draft, pcs[0], page_layout)


def _retinue_section(draft: Draft, leader: Member, page_layout: PageLayout) -> PrintSection:
    followers = [member for member in draft.members if member.role == "henchman"]
    while len(followers) < _EXAMPLES:
        followers.append(draft.ruleset.new_member(draft, "henchman", leader.id))
        draft.ruleset.complete(draft, followers[-1].id)
    pages = [draft.page(member.id) for member in followers]
    bare = draft.page(draft.ruleset.new_member(draft, "henchman", leader.id).id)
    eraser = _Eraser([page.brief or page.bands for page in pages], bare.brief or bare.bands)
    plate = Nameplate("", "Class " + _GAP * 6, ("Leader " + _GAP * 5,))
    title = draft.ruleset.roles["henchman"][1].capitalize()
    room = page_layout.height - running_head(title, "", page_layout.width).height
    for spare in range(_MOST_SPARE, 0, -1):
        follower = MemberPage("", plate, plate, Page("", eraser.erased(spare)))
        if _BLANK_FOLLOWERS * height_of(page_layout.brief(follower, BRIEF)) <= room:
            break
    first = page_layout.retinue(title, [follower] * _BLANK_FOLLOWERS)[0]
    return PrintSection(f"{title} sheet", [first._replace(bookmarks=[Bookmark(title)])])


class _Eraser:
    def __init__(self, examples: Sequence[Sequence[Band]], bare: Sequence[Band]) -> None:
        self._bands = examples[0]
        facts = [set(_facts(bands)) for bands in (*examples, bare)]
        self._shared = set.intersection(*facts)
        varying = set.union(*facts) - self._shared
        self._open_ended = {fact[0] for fact in varying if len(fact) == 2}
        self._texts: dict[tuple[type, str], list[str]] = {}
        for block in (block for bands in examples for block in _blocks(bands)):
            if isinstance(block, Prose | Track | Listing):
                text = block.text if isinstance(block, Prose) else block.caption
                self._texts.setdefault((type(block), block.title), []).append(text)

    def _wording(self, block: Prose | Track | Listing) -> tuple[str, bool]:
        """The phrases that all the examples share, with a gap for each figure that differs.

        Also whether that is all of them.
        """
        texts = self._texts[type(block), block.title]
        examples = [_phrases(text) for text in texts] if len(texts) > 1 else [{}]
        # In a run of a character's own figures, some will be alike by chance.
        own_figures = len(examples[0]) > 1 and len(set(texts)) > 1
        kept = [
            form if own_figures else _gapped([example[form] for example in examples])
            for form in examples[0]
            if all(form in example for example in examples)
        ]
        return dotted(*kept), bool(kept) and all(len(each) == len(kept) for each in examples)

    def erased(self, spare: int) -> tuple[Band, ...]:
        """With at least `spare` lines wherever characters differ."""
        return tuple(
            band._replace(
                columns=tuple(
                    tuple(self._block(block, spare) for block in column) for column in band.columns
                )
            )
            for band in self._bands
        )

    def _block(self, block: Block, spare: int) -> Block:
        match block:
            case Tiles() | Group():
                return block._replace(tiles=tuple(Tile(tile.label, "") for tile in block.tiles))
            case Track():
                return Track(block.title, "", 0, caption=self._wording(block)[0])
            case PencilBox():
                return PencilBox(block.title)
            case Gauge():
                return Gauge(block.title, Stat("", "", (), lambda _: _GAP), (), block.unit)
            case Prose():
                text, whole = self._wording(block)
                return block._replace(
                    text=text, spare=0 if whole else max(block.spare, spare // 2, 1)
                )
            case Listing():
                return self._listing(block, spare)

    def _listing(self, block: Listing, spare: int) -> Listing:
        kept = []
        for line in block.lines:
            name, *others = _line_facts(block, line)
            if name in self._shared:
                # A figure that the examples share is still each character's own.
                same = (
                    f[-1] * (f in self._shared and not _HAS_DIGIT.search(f[-1])) for f in others
                )
                kept.append(Line((name[-1], *same)))
        lines = block.spare
        if block.title in self._open_ended or len(kept) == 1:
            lines = max(len(block.lines) - len(kept) + lines, spare * block.across)
        caption = self._wording(block)[0]
        return block._replace(lines=tuple(kept), caption=caption, spare=lines)


def _phrases(text: str) -> dict[str, str]:
    """Each phrase, under its wording without figures."""
    phrases = _ASIDE.sub("", text).split(" · ") if " · " in text else filter(None, [text])
    return {_FIGURE.sub(_GAP, phrase): phrase for phrase in phrases}


def _gapped(alike: Sequence[str]) -> str:
    figures = zip(*map(_FIGURE.findall, alike), strict=True)
    return _FIGURE.sub(lambda one: one[0] if len({*next(figures)}) == 1 else _GAP, alike[0])


def _blocks(bands: Sequence[Band]) -> Iterator[Block]:
    return Page("", tuple(bands)).blocks()


def _facts(bands: Sequence[Band]) -> Iterator[_Fact]:
    for block in _blocks(bands):
        if isinstance(block, Listing):
            yield from (fact for line in block.lines for fact in _line_facts(block, line))


def _line_facts(block: Listing, line: Line) -> list[_Fact]:
    """That the line is there, and then what each of its other cells says."""
    name, *others = [cell_text(cell) for cell in line.cells] or [""]
    return [(block.title, name), *((block.title, name, text) for text in others)]
