"""Blocks that most games' pages share."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from mlt_desk.party import Item, Member, nested
from mlt_desk.rules.game import Game
from mlt_desk.rules.page import GAP, Heading, Line, Listing, Prose, preprinted
from mlt_desk.rules.stats import Cell, weight_text
from mlt_desk.rules.time_remaining import timed_name
from mlt_desk.rules.wares import Ware, stack_label, stock_key
from mlt_desk.text import dotted

_PLACE_WORDS = {"worn": ", worn", "hand": ", in hand", "stored": ", stored"}
_MOST_BOXES = 60
_MOST_MEALS = 14


def item_label(ware: Ware, item: Item, *, in_full: bool = False) -> str:
    """`Dagger × 2`, or in full `Dagger (encheiridion) × 2`."""
    return stack_label(ware.title if in_full else ware.name, item.quantity)


def _about(game: Game, item: Item) -> str:
    return "; ".join(filter(None, (game.ruleset.own_items.figures_text(item), item.note)))


def _item_lines(
    game: Game, member: Member, thrown: Collection[str], *, brief: bool
) -> Iterator[Line]:
    for item, depth in nested(member.items):
        ware = game.ruleset.ware_of(item)
        label = item_label(ware, item, in_full=not brief) + _PLACE_WORDS.get(item.place, "")
        charged = item.uses or (ware.rare and ware.bundle > 1)
        shot, eaten = ware.kind == "ammunition", ware.kind == "food"
        left = ware.left_in(item) if shot or eaten or charged else 0
        most = 0 if brief and shot else _MOST_MEALS if eaten else _MOST_BOXES
        boxes = left if left <= most else 0
        if (item.used or charged) and not boxes:
            label += f", {ware.uses_text(ware.left_in(item))} left"
        if about := _about(game, item):
            label += f": {about}"
        figure = stock_key(item, ware) if boxes else ""
        if item.id in thrown and not boxes:
            boxes = thrown_boxes(item)
        weight = ware.weight_of(item.quantity) if item.place != "stored" else 0
        weighed = game.ruleset.weight_unit and not brief
        cells = (label, weight_text(weight) if weight else "") if weighed else (label,)
        yield Line(cells, boxes=boxes, indent=depth, figure=figure)


def thrown_boxes(item: Item) -> int:
    """A box for each of a sheaf of weapons to throw. A single one needs none."""
    return item.quantity if 1 < item.quantity <= _MOST_BOXES else 0


def equipment_listing(
    game: Game, member: Member, *, spare: int = 2, across: int = 2, thrown: Collection[str] = ()
) -> Listing:
    """All that the member owns, with boxes for ammunition, rations and the `thrown` items."""
    unit, lines = game.ruleset.weight_unit, tuple(_item_lines(game, member, thrown, brief=False))
    headings = (Heading(width=6), Heading(align="right")) if unit else (Heading(),)
    return Listing("Equipment", headings, lines, preprinted(unit), spare, across)


def brief_equipment(game: Game, member: Member, *more: str, caption: str = "") -> Listing:
    """A shorter list, and then `more` lines. It leaves shots to be ticked off by the attacks."""
    lines = (*_item_lines(game, member, (), brief=True), *(Line((each,)) for each in more if each))
    return Listing("Equipment", (Heading(),), lines, caption, spare=1, across=2)


def gaps(*labels: str, wide: Collection[str] = ("Class", "People", "Languages")) -> str:
    """`Class ________ · Age ____`: what a blank sheet has under the name."""
    return " · ".join(
        f"{label}\N{NO-BREAK SPACE}{GAP * (4 if label in wide else 1)}" for label in labels
    )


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
    headings, ids = (Heading("Name", 6), Heading("", 4), *figures), tuple(m.id for m in followers)
    return Listing(title, headings, tuple(lines), caption, member_ids=ids)


def troop_row(
    game: Game, member: Member, title: str, kind: str, figures: Mapping[str, Cell], note: str
) -> Listing:
    """For `Page.row`. Rows with one `title` share a table, and so have the same `figures`."""
    hp = game.sheet(member.id).number("hp")
    several = member.count > 1 and member.role != "vehicle"
    boxes = member.count if several else hp
    boxes = boxes if boxes <= _MOST_BOXES else 0
    hurt = f"{member.damage:,} damage" if member.damage and (several or not boxes) else ""
    line = Line(
        (member.called, kind, *figures.values(), ""),
        boxes=boxes,
        ticked=0 if several else min(boxes, member.damage),
        note=dotted(hurt, note, notes_prose(member).text),
    )
    headings = (
        *(Heading("Name", 4, bold=True), Heading("", 5)),
        *(Heading(heading, 1 + len(heading) // 2) for heading in figures),
        Heading(
            "Men, or hit points" if "hireling" in game.ruleset.roles else "Hit points",
            7,
            ticks=True,
        ),
    )
    return Listing(title, headings, (line,))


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
