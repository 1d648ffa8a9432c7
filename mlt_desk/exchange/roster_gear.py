"""Each difference between a member's gear and a roster's. Items that match keep ids and secrets."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from mlt_desk.handouts import Change
from mlt_desk.handouts.stock import appearance
from mlt_desk.party import PLACES, Item, Member
from mlt_desk.party.secrets import open_fields
from mlt_desk.reading.gear import GearReader
from mlt_desk.reading.outfit import placed_items
from mlt_desk.rules import Draft, Game
from mlt_desk.text import dotted

_LIKENESSES: tuple[Callable[[Item], object], ...] = (
    lambda item: (appearance(item), item.gm_note, item.place, item.quantity, item.used),
    lambda item: (appearance(item), item.gm_note),
    appearance,
    lambda item: (item.ware, item.name),
    lambda item: item.ware or item.id,
)


def _paired(ours: Sequence[Item], theirs: Sequence[Item]) -> dict[str, Item]:
    """By the id of one of ours, the one of theirs that is most like it."""
    found: dict[str, Item] = {}
    free = list(theirs)
    for likeness in _LIKENESSES:
        keys = [likeness(item) for item in free]
        for item in (each for each in ours if each.id not in found):
            if (key := likeness(item)) in keys:
                found[item.id] = free.pop(at := keys.index(key))
                del keys[at]
    return found


def gear_changes(
    game: Game, member: Member, items: Sequence[Item], exported: str, why: str
) -> Iterator[tuple[Change, Callable[[Draft], object]]]:
    """`exported` is the member's own cell. What it cannot hold is no difference."""
    reader = GearReader(game.ruleset, game.party.readings)
    unchanged = _paired(member.items, placed_items(reader, reader.read(exported), member.role)[0])
    pairs = _paired(member.items, items)
    ids = {item.id: key for key, item in pairs.items()}
    for new in (item for item in items if item.id not in ids):
        change = _change(game, member, f"new {new.id}", None, new)
        yield change, partial(_gain, member.id, new, ids, why)
    for item in member.items:
        if (twin := pairs.get(item.id)) is None:
            change = _change(game, member, item.id, item, None)
            yield change, partial(_lose, member.id, item.id, why)
            continue
        was, shown = unchanged.get(item.id, item), open_fields(item)
        values = {
            key: value
            for key, value in twin.__dict__.items()
            if key not in ("id", "container") and value != getattr(was, key)
            if value or key in shown
        }
        if (twin.container and ids.get(twin.container, "new")) != item.container:
            values["container"] = twin.container
        if values:
            change = _change(game, member, item.id, item, item.evolve(**values))
            yield change, partial(_alter, member.id, item.id, values, ids, why)


def _change(game: Game, member: Member, key: str, old: Item | None, new: Item | None) -> Change:
    item = old or new
    assert item
    here, theirs = (_text(game, each) if each else "none" for each in (old, new))
    theirs += ", changed" if here == theirs else ""
    return Change(f"{member.id}/{key}", member.id, item.name, "", here, theirs, theirs)


def _text(game: Game, item: Item) -> str:
    ware = game.ruleset.ware_of(item)
    amount = ware.uses_text(ware.left_in(item)) if ware.bundle > 1 else f"{item.quantity:,}"
    place = "packed" if item.container else PLACES[item.place].lower()
    return dotted(amount, "" if place == "carried" else place, item.note)


def _bag(draft: Draft, member_id: str, container: str | None, ids: dict[str, str]) -> str | None:
    key = ids.get(container or "")
    return key if any(item.id == key for item in draft.member(member_id).items) else None


def _gain(member_id: str, item: Item, ids: dict[str, str], why: str, draft: Draft) -> None:
    new_id, bag = draft.holdings.new_item_id(), _bag(draft, member_id, item.container, ids)
    items = (*draft.member(member_id).items, item.evolve(id=new_id, container=bag))
    draft.change(member_id, why, items=items)
    ids[item.id] = new_id


def _lose(member_id: str, item_id: str, why: str, draft: Draft) -> None:
    draft.holdings.discard(member_id, item_id, why=why)


def _alter(
    member_id: str,
    item_id: str,
    values: dict[str, Any],
    ids: dict[str, str],
    why: str,
    draft: Draft,
) -> None:
    if "container" in values:
        values = values | {"container": _bag(draft, member_id, values["container"], ids)}
    draft.holdings.change(member_id, item_id, why, **values)
