"""What there is to roll for a member: all that their page names, and what their state calls for."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from mlt_desk.procedures.departures import dismiss
from mlt_desk.procedures.harm import remove_condition
from mlt_desk.rules import (
    Action,
    Block,
    Cell,
    Game,
    Group,
    Joined,
    Line,
    Listing,
    Member,
    Procedure,
    Refusal,
    Sheet,
    Stat,
    Tiles,
    Track,
    cell_text,
    dotted,
    prepare,
    time_left,
)
from mlt_desk.rules.stats import cell_stats
from mlt_desk.text import capital
from mlt_desk_ui.desk import Desk


class RollEntry(NamedTuple):
    """A roll. Without one it is a heading, or a line of boxes such as the spells of a day."""

    label: str
    roll: Action | None = None
    figure: Cell = ""
    about: str = ""
    is_heading: bool = False
    look: Literal["", "condition", "pressing"] = ""


def rolls_to_offer(desk: Desk, member: Member, without: Collection[str] = ()) -> list[RollEntry]:
    """Troubles first, then every roll that may be seen, but for those of some procedures."""
    game = desk.document.game
    if not member.active:
        return []
    rolls = entries(game, member.id, without) if game.is_alive(member) else []
    shown = (entry for entry in rolls if not desk.document.hides(entry.figure))
    return [*troubles(game, member, desk.procedures()), *shown]


def _has_means(game: Game, remedy: Procedure, member: Member) -> bool:
    """Whether it would begin, as a treatment would not with no healer or nothing to cure."""
    try:
        prepare(game, remedy, [member.id], {})
    except Refusal:
        return False
    return True


def troubles(game: Game, member: Member, procedures: Mapping[str, Procedure]) -> list[RollEntry]:
    """What ails a member, and what the game offers for it. A click on a condition ends it."""
    sheet = game.sheet(member.id)
    ailing = bool(sheet.status) or any(not each.welcome for each in member.conditions)
    pressing = [
        RollEntry(
            f"{each.title}…",
            each.action(),
            about=each.summary,
            look="pressing",
        )
        for each in procedures.values()
        if ailing and each.remedy and each.applies(game, member) and _has_means(game, each, member)
    ]
    if not game.is_alive(member) and not member.band:
        parting = Action("Lay to rest", dismiss.id, {"as": "dead"})
        about = "Move to the company’s rolls, and hand on followers, money and gear."
        pressing.append(RollEntry("Lay to rest…", parting, about=about, look="pressing"))
    conditions = [
        RollEntry(
            each.name,
            remove_condition.action(f"End {each.name}", conditions=(each.name,)),
            time_left(game, each),
            each.note,
            look="condition",
        )
        for each in member.conditions
    ]
    title = RollEntry(capital(sheet.status) or "Conditions", is_heading=True)
    return [title, *pressing, *conditions] if pressing or conditions else []


def entries(game: Game, member_id: str, without: Collection[str] = ()) -> list[RollEntry]:
    """The first table with rolls leads: it has the attacks, which are rolled most.

    Then comes whatever is used up, such as spells.
    """
    sheet = game.sheet(member_id)
    found = [(block, list(_within(sheet, block))) for block in game.page(member_id).blocks()]
    found = [(block, within) for block, within in found if any(each.roll for each in within)]
    arms = next((block for block, _ in found if isinstance(block, Listing)), None)
    found = [
        (block, kept)
        for block, within in found
        if (kept := [each for each in within if not (each.roll and each.roll.procedure in without)])
    ]
    found.sort(key=lambda pair: (pair[0] is not arms, all(each.roll for each in pair[1])))
    listed: list[RollEntry] = []
    for block, within in found:
        listed += [RollEntry(getattr(block, "title", "Scores"), is_heading=True), *within]
    return listed


def _within(sheet: Sheet, block: Block) -> Iterator[RollEntry]:
    if isinstance(block, Tiles | Group):
        for tile in block.tiles:
            yield from _rolls_of(tile.label, cell_stats(Joined((tile.value, tile.aside))))
    elif isinstance(block, Track):
        yield from _rolls_of(block.title, cell_stats(block.value))
    elif isinstance(block, Listing):
        for line in block.lines:
            yield from _of_line(sheet, line)


def _rolls_of(label: str, stats: Sequence[Stat]) -> list[RollEntry]:
    rolled = [stat for stat in stats if stat.roll]
    return [RollEntry(label if len(rolled) == 1 else s.label, s.roll, s) for s in rolled]


def _of_line(sheet: Sheet, line: Line) -> Iterator[RollEntry]:
    name, rest = cell_text(line.cells[0]), line.cells[1:]
    figures = tuple(cell for cell in rest if cell_stats(cell))[:2]
    about = dotted(*(cell_text(cell) for cell in rest if cell not in figures))
    boxes = f"{line.boxes - line.ticked} of {line.boxes} left" if line.boxes else ""
    # A list of followers has their numbers, which are not this member's to roll.
    own = [stat for stat in cell_stats(Joined(rest)) if stat is sheet.stats.get(stat.key)]
    if line.roll:
        shown = Joined((*figures, boxes) if boxes else figures, " · ")
        yield RollEntry(name, line.roll, shown, about)
    elif rolls := _rolls_of(name, own):
        yield from (entry._replace(about=about) for entry in rolls)
    elif boxes:
        yield RollEntry(name, figure=boxes)
