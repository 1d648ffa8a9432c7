"""Gear as most games treat it: wares from a table, weapons at hand, and ammunition."""

from collections.abc import Collection, Iterator

from mlt_desk.party import Item, Member, carried
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.game import Game
from mlt_desk.rules.sheet import Problem
from mlt_desk.rules.stats import RuleRef
from mlt_desk.rules.tables import Row, Table
from mlt_desk.rules.wares import Ware, WareKind
from mlt_desk.text import counted

_MOST_BOXES = 30


def ware_from_row(table: Table[Row], row: Row, shelf: str, kind: WareKind) -> Ware:
    """With the row's names and origin. Add a price and the like with `_replace`."""
    origin, rule = table.origin(row.id), RuleRef(table.spec.id, row.id)
    return Ware(row.id, row.name, shelf, kind, aliases=row.aliases, origin=origin, rule=rule)


def removed_gear(member: Member, *tables: Table[Row]) -> Iterator[Problem]:
    """A problem for each item whose row is in none of these tables."""
    for item in member.items:
        if item.ware and not any(item.ware in table for table in tables):
            yield Problem("equipment", f"{item.name} is no longer in the rules.", "gear")


def at_hand(member: Member, wares: Collection[str]) -> list[Item]:
    """The items of these wares that are not in store."""
    return [item for item in carried(member.items) if item.ware in wares]


def count_shots(game: Game, member: Member, wares: Collection[str]) -> int:
    return sum(game.ruleset.ware_of(item).left_in(item) for item in at_hand(member, wares))


def shot_boxes(game: Game, member: Member, wares: Collection[str]) -> int:
    """A box to tick for each shot, as far as one line has room."""
    return min(_MOST_BOXES, count_shots(game, member, wares))


def spend_shot(draft: Draft, member_id: str, wares: Collection[str]) -> None:
    """Use up one of these wares, if the weapon takes any.

    A shot is never refused: the GM may know of ammunition that is not written down.
    """
    member = draft.member(member_id)
    if items := at_hand(member, wares):
        left = draft.ruleset.ware_of(items[0]).left_in(items[0]) - 1
        draft.holdings.use_up(member_id, items[0].id, 1, "Shot")
        draft.log(f"{items[0].name}: {counted(max(0, left), 'shot')} left.")
    elif wares:
        draft.log(f"{member.called} has no ammunition for this on the sheet.")


def fire_shot(draft: Draft, member_id: str, wares: Collection[str]) -> str:
    """The same, with words for the attack's own line: ` 9 shots left.` A stat block has no end."""
    member = draft.member(member_id)
    if member.foe or not wares:
        return ""
    shots = count_shots(draft, member, wares)
    with draft.quietly():
        spend_shot(draft, member_id, wares)
    if not shots:
        return f" {member.called} has no ammunition for this on the sheet."
    return f" {counted(shots - 1, 'shot')} left."
