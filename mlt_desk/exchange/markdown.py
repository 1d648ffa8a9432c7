"""Stat blocks in Markdown, for a forum or a wiki. They are made from the players' copy."""

import re
from collections.abc import Collection, Iterable, Iterator

from mlt_desk.party import Member, Party
from mlt_desk.printing import PrintJob
from mlt_desk.printing.selection import chosen
from mlt_desk.rules import players_copy
from mlt_desk.rules.game import Game
from mlt_desk.rules.page import Block, Gauge, Group, Line, Listing, PencilBox, Prose, Tiles, Track
from mlt_desk.rules.stats import Cell, cell_text, plain
from mlt_desk.text import dotted

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#$]|&(?=#?\w+;)")
_GAPS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_STARTS_A_BLOCK = re.compile(r"^(\d+(?=[.)])|(?=[-+=]))")
_ALIGNMENTS = {"left": "---", "centre": ":-:", "right": "--:"}


def party_markdown(party: Party, who: Collection[str] | None = None) -> str:
    """The members with these ids or, under the party's name, everyone now in it."""
    game = Game(players_copy(party))
    parts = []
    if who is None:
        about = dotted(game.ruleset.name, game.ruleset.describe_party())
        parts += [f"# {_inline(party.called)}", f"*{_inline(about)}*"]
    job = PrintJob(None if who is None else tuple(who), retinues=False)
    for member in chosen(game, job):
        parts += _stat_block(game, member)
    if game.ruleset.notice:
        parts.append(f"*{_inline(game.ruleset.notice)}*")
    return "\n\n".join(parts) + "\n"


def blocks_markdown(title: str, about: str, blocks: Iterable[Block]) -> str:
    parts = (f"# {_inline(title)}", f"*{_inline(about)}*", *map(_block, blocks))
    return "\n\n".join(filter(None, parts)) + "\n"


def _stat_block(game: Game, member: Member) -> Iterator[str]:
    page, leader = game.page(member.id), game.leader(member)
    yield f"{'###' if leader else '##'} {_inline(member.called)}"
    ties = (
        f"Leader: {leader.called}" if leader else "",
        member.player and f"Player: {member.player}",
    )
    if about := _inline(dotted(page.subtitle, *ties)):
        yield f"*{about}*"
    if background := _inline(member.background):
        yield _labelled("Background", background)
    yield from filter(None, map(_block, page.blocks()))


def _block(block: Block) -> str:
    match block:
        case Tiles() if block.tiles:
            values = (
                _inline(tile.value) + (f" ({aside})" if (aside := _inline(tile.aside)) else "")
                for tile in block.tiles
            )
            labels = [_inline(tile.label) for tile in block.tiles]
            return "\n".join(map(_row, (labels, [":-:"] * len(labels), values)))
        case Group():
            figures = (
                f"{_inline(t.label)} {_inline(t.value)} {_inline(t.aside)}" for t in block.tiles
            )
            return _labelled(block.title, ", ".join(figure.strip() for figure in figures))
        case Track():
            left = f"{plain(block.boxes - block.ticked)} left" if block.ticked else ""
            return _labelled(
                block.title, dotted(_inline(block.value), left, _inline(block.caption))
            )
        case Gauge():
            load = _inline(f"{block.value.text} {block.unit}")
            return _labelled(block.title, dotted(load, _inline(block.caption)))
        case PencilBox():
            return _labelled(block.title, _inline(block.value))
        case Prose():
            lines = (
                _STARTS_A_BLOCK.sub(r"\1\\", _inline(each)) for each in block.text.splitlines()
            )
            return _labelled(block.title, "  \n".join(filter(None, lines)))
        case Listing() if block.lines:
            return _listing(block)
    return ""


def _listing(block: Listing) -> str:
    """A table if its columns have headings, and otherwise a list."""
    title = f"**{_inline(block.title)}**" if block.title else ""
    title += f" ({_inline(block.caption)})" if block.caption else ""
    if any(heading.text for heading in block.headings):
        count = len(block.headings)
        rows = [
            [_inline(heading.text) for heading in block.headings],
            [_ALIGNMENTS[heading.align] for heading in block.headings],
            *((_cells(line) + [""] * count)[:count] for line in block.lines),
        ]
        body = map(_row, rows)
    else:
        body = map(_item, block.lines)
    return f"{title}\n\n".lstrip() + "\n".join(body)


def _cells(line: Line) -> list[str]:
    cells = [_inline(cell) for cell in line.cells] or [""]
    if line.boxes:
        cells[0] += f" ({line.boxes - line.ticked} left)"
    return cells


def _item(line: Line) -> str:
    name, *others = _cells(line)
    text = ": ".join(filter(None, (name, dotted(*others))))
    return "  " * line.indent + "- " + _STARTS_A_BLOCK.sub(r"\1\\", text)


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _labelled(title: str, text: str) -> str:
    return f"**{_inline(title)}:** {text}" if title and text else text


def _inline(cell: Cell) -> str:
    """On one line, with nothing that Markdown or HTML would act on."""
    return _MARKUP.sub(r"\\\g<0>", _GAPS.sub(" ", cell_text(cell)).strip())
