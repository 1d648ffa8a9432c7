"""Blocks that most games' pages share."""

from collections.abc import Sequence

from mlt_desk.party import Item, Member, nested
from mlt_desk.rules.game import Game
from mlt_desk.rules.page import Heading, Line, Listing, Prose, preprinted
from mlt_desk.rules.pencil import stock_key
from mlt_desk.rules.stats import plain
from mlt_desk.rules.time_left import timed_name
from mlt_desk.rules.wares import Ware, stack_label

_PLACE_WORDS = {"worn": ", worn", "hand": ", in hand", "stored": ", stored"}
_MOST_BOXES = 60


def item_label(ware: Ware, item: Item, *, in_full: bool = False) -> str:
    """`Dagger × 2`, or in full `Dagger (encheiridion) × 2`."""
    return stack_label(ware.title if in_full else ware.name, item.quantity)


def _about(game: Game, item: Item) -> str:
    return "; ".join(filter(None, (game.ruleset.own_items.figures_text(item), item.note)))


def equipment_listing(game: Game, member: Member, *, spare: int = 2, across: int = 2) -> Listing:
    """All that the member owns, with boxes to tick for ammunition."""
    unit = game.ruleset.weight_unit
    lines = []
    for item, depth in nested(member.items):
        ware = game.ruleset.ware_of(item)
        label = item_label(ware, item, in_full=True) + _PLACE_WORDS.get(item.place, "")
        charged = item.uses or (ware.rare and ware.bundle > 1)
        shots = ware.left_in(item) if ware.kind == "ammunition" or charged else 0
        if (item.used or charged) and not 0 < shots <= _MOST_BOXES:
            label += f", {ware.uses_text(ware.left_in(item))} left"
        if about := _about(game, item):
            label += f": {about}"
        weight = ware.weight * item.quantity if item.place != "stored" else 0
        cells = (label, plain(weight) if weight else "") if unit else (label,)
        boxes = shots if shots <= _MOST_BOXES else 0
        figure = stock_key(item, ware) if boxes else ""
        lines.append(Line(cells, boxes=boxes, indent=depth, figure=figure))
    headings = (Heading(width=6), Heading(align="right")) if unit else (Heading(),)
    return Listing("Equipment", headings, tuple(lines), preprinted(unit), spare, across)


def equipment_text(game: Game, member: Member) -> str:
    """The same in one paragraph, for a brief page."""
    return "; ".join(
        item_label(game.ruleset.ware_of(item), item)
        + _PLACE_WORDS.get(item.place, "")
        + (f" ({about})" if (about := _about(game, item)) else "")
        for item, _ in nested(member.items)
    )


def retinue_listing(
    game: Game, followers: Sequence[Member], title: str = "Retinue", caption: str = ""
) -> Listing:
    """A line for each follower, in the ruleset's summary columns."""
    columns = [column for column in game.ruleset.summary_columns if column.on_paper]
    lines = []
    for follower in followers:
        sheet = game.sheet(follower.id)
        kind = sheet.title if follower.is_character else sheet.kind
        lines.append(Line((follower.called, kind, *(sheet.cell(each.key) for each in columns))))
    figures = (Heading(column.heading, 3, "centre") for column in columns)
    return Listing(title, (Heading("Name", 6), Heading("", 4), *figures), tuple(lines), caption)


def notes_prose(member: Member, game: Game | None = None) -> Prose:
    """The member's notes and conditions, then ruled lines to the foot of the page.

    With the game, a condition says how long it has to run.
    """
    conditions = [
        (timed_name(game, condition) if game else condition.name)
        + (f": {condition.note}" if condition.note else "")
        for condition in member.conditions
    ]
    return Prose("Notes", "\n".join(filter(None, (*conditions, member.notes))), fill=True)
