"""Putting what was read on a member: worn, in hand, or inside a container."""

from collections.abc import Sequence

from mlt_desk.party import Item, Role
from mlt_desk.party.limits import LONGEST_NAME
from mlt_desk.reading.gear import GearReader, GearReading
from mlt_desk.reading.references import NameIndex
from mlt_desk.reading.words import key_of
from mlt_desk.rules.holdings import natural_place


def placed_items(
    reader: GearReader, readings: Sequence[GearReading], role: Role
) -> tuple[tuple[Item, ...], list[str]]:
    """The items, numbered from 1, and a sentence on each container that is missing."""
    read = [(each, each.item) for each in readings if each.item]
    items = [item.evolve(id=str(at)) for at, (_, item) in enumerate(read, 1)]
    holders = NameIndex((item.id, item.name) for item in items)
    pairs = [(reading, item) for (reading, _), item in zip(read, items, strict=True)]
    ready = [item.evolve(place=r.place) for r, item in pairs if r.place in ("worn", "hand")]
    remarks = []
    for at, (reading, item) in enumerate(pairs):
        if reading.inside and (holder := _holder(reader, reading.inside, holders, item)):
            items[at] = item.evolve(container=holder)
            continue
        if reading.inside:
            remarks.append(f"There is no “{reading.inside}” to hold {item.name}; it is a note.")
            item = item.evolve(note=", ".join(filter(None, (f"in {reading.inside}", item.note))))
        place = reading.place or natural_place(reader.ruleset.shop, role, ready, item)
        items[at] = item if place == item.place else item.evolve(place=place)
        if place != "carried" and not reading.place:
            ready.append(items[at])
    return tuple(items), remarks


def _holder(reader: GearReader, name: str, holders: NameIndex, item: Item) -> str | None:
    """Of several containers with one name, the nearest before the item."""
    thing = reader.things.named(name[:LONGEST_NAME])
    found = holders.find(name) or (holders.find(thing.name) if thing else [])
    others = [other for other in found if other != item.id]
    before = [other for other in others if int(other) < int(item.id)]
    return before[-1] if before else next(iter(others), None)


def without_livestock(
    reader: GearReader, readings: Sequence[GearReading]
) -> tuple[list[GearReading], list[tuple[Item, list[GearReading]]]]:
    """What the owner carries, and each animal or cart with what is said to be on it."""
    livestock = reader.ruleset.shop.livestock
    beasts: list[tuple[Item, list[GearReading]]] = [
        (each.item, []) for each in readings if each.item and each.item.ware in livestock
    ]
    loads = {key: load for item, load in beasts for key in (item.ware, key_of(item.name))}
    held: list[GearReading] = []
    for each in readings:
        if not (each.item and each.item.ware in livestock):
            name = each.inside[:LONGEST_NAME]
            kind = reader.things.named(name) if beasts else None
            load = loads.get(key_of(name), loads.get(kind.id) if kind else None) if name else None
            if load is None:
                held.append(each)
            else:
                load.append(each._replace(inside=""))
    return held, beasts
