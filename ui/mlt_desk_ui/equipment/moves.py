"""Moving items about, handing them over and throwing them away. Each is one undo step."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from mlt_desk.errors import DeskError
from mlt_desk.rules import Draft, Game, Item, Member, Place, counted, item_label, nested
from mlt_desk_ui.desk import Desk

_ARMS = ("weapon", "armour", "shield")
_VERBS = {"worn": "Wear {}", "hand": "Take {} in hand", "carried": "Carry {}", "stored": "Store {}"}


class Spot(NamedTuple):
    """Somewhere to put an item: a place, or a container."""

    place: Place = "carried"
    container: str | None = None


def spot_of(item: Item) -> Spot:
    return Spot(container=item.container) if item.container else Spot(item.place)


def with_contents(member: Member, item_ids: Sequence[str]) -> set[str]:
    return {*item_ids, *_inside(member, item_ids)}


def _inside(member: Member, item_ids: Sequence[str]) -> set[str]:
    return {inner.id for key in item_ids for inner, _ in nested(member.items, key)}


def _outermost(member: Member, item_ids: Sequence[str]) -> list[Item]:
    """What is in a bag goes with the bag."""
    wanted = set(item_ids) - _inside(member, item_ids)
    return [item for item in member.items if item.id in wanted]


def described(game: Game, items: Sequence[Item]) -> str:
    if len(items) == 1:
        return item_label(game.ruleset.ware_of(items[0]), items[0])
    return counted(len(items), "item")


def put(desk: Desk, member_id: str, item_ids: Sequence[str], spot: Spot) -> None:
    game = desk.document.gm_game
    member = game.member(member_id)
    items = [item for item in _outermost(member, item_ids) if spot_of(item) != spot]

    def move(draft: Draft) -> None:
        for item in items:
            # Of five javelins, one is taken in hand.
            armed = game.ruleset.ware_of(item).kind in _ARMS
            one = 1 if armed and spot.place in ("worn", "hand") else None
            draft.holdings.move(
                member_id, item.id, place=spot.place, container=spot.container, quantity=one
            )
            _restack(draft, member_id, item.id)

    if items:
        what = items[0].name if len(items) == 1 else described(game, items)
        bag = spot.container and member.item(spot.container).name
        desk.document.edit(f"Put {what} in {bag}" if bag else _VERBS[spot.place].format(what), move)


def _restack(draft: Draft, member_id: str, item_id: str) -> None:
    """Have an item that was put away take in the like ones beside it."""
    member = draft.member(member_id)
    item, bags = member.item(item_id), {each.container for each in member.items}
    if item.place in ("worn", "hand") or draft.ruleset.ware_of(item).kind == "container":
        return
    for other in member.items:
        like = other.evolve(id=item.id, quantity=item.quantity, used=item.used) == item
        if like and other.id != item_id and not (other.used and item.used) and other.id not in bags:
            draft.holdings.discard(member_id, other.id)
            quantity, used = item.quantity + other.quantity, item.used + other.used
            item = draft.holdings.change(member_id, item.id, quantity=quantity, used=used)


def hand_over(desk: Desk, member_id: str, item_ids: Sequence[str], to_id: str) -> None:
    game = desk.document.gm_game
    if member_id == to_id or member_id not in game:
        return
    giver, taker = game.member(member_id), game.member(to_id)
    items = _outermost(giver, item_ids)
    why, what = f"From {giver.called} to {taker.called}", described(game, items)

    def give(draft: Draft) -> None:
        for item in items:
            draft.holdings.move(member_id, item.id, to_id, why=why)
        draft.log(f"{why}: {what}.")

    if items and desk.document.edit(f"Give {what} to {taker.called}", give):
        desk.notify(f"{why}: {what}.")


def discard(desk: Desk, member_id: str, item_ids: Sequence[str]) -> None:
    """What a bag held stays, unless it is discarded too."""
    game = desk.document.gm_game
    items = [game.member(member_id).item(key) for key in item_ids]

    def throw_away(draft: Draft) -> None:
        for item in items:
            draft.holdings.discard(member_id, item.id, why="Discarded")

    if items:
        desk.document.edit(f"Discard {described(game, items)}", throw_away)


def rules_broken_by(game: Game, member_id: str, item: Item) -> list[str]:
    """What would be wrong with a member who used this, and is not wrong now."""
    draft = Draft(game)
    kind = game.ruleset.ware_of(item).kind
    with suppress(DeskError):
        for held in game.member(member_id).items:
            in_use = held.place in ("worn", "hand")
            if in_use and kind in _ARMS and game.ruleset.ware_of(held).kind == kind:
                draft.holdings.move(member_id, held.id, place="carried")
        draft.holdings.acquire(member_id, item, "")
    now = game.sheet(member_id).problems
    return [each.text for each in draft.sheet(member_id).problems if each not in now]


def add_free(desk: Desk, member_ids: Sequence[str], item: Item) -> None:
    def add(draft: Draft) -> None:
        for member_id in member_ids:
            draft.holdings.acquire(member_id, item, "Found or given")

    desk.document.edit(f"Add {described(desk.document.gm_game, [item])}", add)
