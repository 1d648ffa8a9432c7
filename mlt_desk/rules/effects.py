"""The language of effects: `initiative +1`. A positive amount is always good for its owner."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from mlt_desk.party import Item, Member
from mlt_desk.rules.stats import Origin, Part, RuleRef, summed

WEAPON_EFFECTS = ("attack", "damage")
"""On a weapon, these change its own blows and no others."""

_EFFECT = re.compile(r"\s*(\w+) +([+−-]?\d{1,4})\s*")


@lru_cache(maxsize=4096)
def split_effect(text: str) -> tuple[str, int]:
    """What it changes, and by how much."""
    found = _EFFECT.fullmatch(text)
    if not found:
        raise ValueError(f"“{text}” is not an effect such as “initiative +1”")
    return found[1], int(found[2].replace("−", "-"))


class Effects:
    """All that acts on one member, by what it acts on."""

    def __init__(self) -> None:
        self.by_key: dict[str, list[Part]] = {}

    def add(
        self,
        label: str,
        origin: Origin,
        effects: Iterable[str],
        times: int = 1,
        rule: RuleRef | None = None,
    ) -> None:
        for key, amount in map(split_effect, effects):
            self.by_key.setdefault(key, []).append(Part(label, amount * times, origin, rule))

    def add_item(self, item: Item, but: Collection[str] = ()) -> None:
        """An item's own effects, less those on some keys."""
        self.add(item.name, "house", (text for key, text in _readable(item) if key not in but))

    def parts(self, *keys: str) -> list[Part]:
        found: list[Part] = []
        for key in keys:
            found += self.by_key.get(key, ())
        return found

    def total(self, key: str) -> int:
        return int(summed(self.by_key[key])) if key in self.by_key else 0


def _readable(item: Item) -> Iterator[tuple[str, str]]:
    """A file may hold anything. The sheet's problems name what is passed over here."""
    return ((found[1], text) for text in item.effects if (found := _EFFECT.fullmatch(text)))


def item_parts(item: Item, key: str) -> tuple[Part, ...]:
    """What one item's own effects add to one number."""
    amounts = (split_effect(text)[1] for on, text in _readable(item) if on == key)
    return tuple(Part(item.name, amount, "house") for amount in amounts)


def in_use(item: Item) -> bool:
    return item.place in ("worn", "hand") and item.container is None


def worn_effects(member: Member, weapons: Collection[str] = ()) -> Effects:
    """Of the items that are worn or in hand. `weapons` are the ids of those that are weapons."""
    effects = Effects()
    for item in member.items:
        if (item.effects or item.truth) and in_use(item):
            effects.add_item(item.revealed(), WEAPON_EFFECTS if item.id in weapons else ())
    return effects


def without_item_effects(member: Member) -> Member:
    """For the numbers that are the member's own, whatever they wear."""
    items = tuple(item.evolve(effects=()) if item.effects else item for item in member.items)
    return member if items == member.items else member.evolve(items=items)


def off_target(parts: Iterable[Part]) -> list[Part]:
    """Bonuses as lines of a target number, which they lower."""
    return [part.times(-1) for part in parts]
