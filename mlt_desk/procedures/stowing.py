"""Where a member keeps each item, and putting items elsewhere."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from mlt_desk.errors import DeskError
from mlt_desk.rules import Draft, Game, Item, Member, Place, nested

_ARMS = ("weapon", "armour", "shield")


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


def outermost(member: Member, item_ids: Sequence[str]) -> list[Item]:
    """What is in a bag goes with the bag."""
    wanted = set(item_ids) - _inside(member, item_ids)
    return [item for item in member.items if item.id in wanted]


def stow(draft: Draft, member_id: str, item: Item, spot: Spot) -> None:
    """Of five javelins, only one is taken in hand."""
    readied = spot.place in ("worn", "hand") and _is_arms(draft, item)
    quantity = 1 if readied else None
    draft.holdings.move(
        member_id, item.id, place=spot.place, container=spot.container, quantity=quantity
    )
    _restack(draft, member_id, item.id)


def acquire_at(draft: Draft, member_id: str, item: Item, spot: Spot | None, why: str) -> None:
    """Without a spot, it goes where it naturally would."""
    if spot is None:
        draft.holdings.acquire(member_id, item, why)
        return
    if spot.place in ("worn", "hand") and item.quantity > 1 and _is_arms(draft, item):
        acquire_at(draft, member_id, item.evolve(quantity=item.quantity - 1), Spot(), why)
        item = item.evolve(quantity=1)
    draft.holdings.acquire(member_id, item.evolve(**spot._asdict()), why, as_placed=True)


def _is_arms(game: Game, item: Item) -> bool:
    return game.ruleset.ware_of(item).kind in _ARMS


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
