"""Items, and the containers that hold them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field

from mlt_desk.party.limits import DEEPEST_NESTING, MOST_OF_A_KIND, nesting_fault
from mlt_desk.party.model import Chooser, Exact, Model, Money

Place = Literal["worn", "hand", "carried", "stored"]
PLACES: dict[Place, str] = {
    "worn": "Worn",
    "hand": "In hand",
    "carried": "Carried",
    "stored": "Stored",
}


class Item(Chooser):
    id: str = ""
    """Unique within one inventory. Issued when the item is acquired."""
    ware: str = ""
    """The catalogue's id for it; empty for a custom item."""
    name: str
    named: bool = False
    """Whether the name is its own, and is shown in place of the catalogue's."""
    quantity: int = Field(default=1, ge=1, le=MOST_OF_A_KIND)
    used: int = Field(default=0, ge=0, le=MOST_OF_A_KIND)
    """How much of the open bundle is gone: arrows shot, days eaten."""
    place: Place = "carried"
    container: str | None = None
    """The item that it is in. It is then stored or carried as that one is."""
    weight: Annotated[Exact, Field(ge=0)] | None = None
    """Of one, where it differs from the catalogue's."""
    price: Money | None = None
    note: str = ""
    """Printed with the item."""
    gm_note: str = ""
    damage: str = Field(default="", max_length=40)
    """Its own, as the game writes it. With that a custom item is a weapon."""
    armour: int | None = Field(default=None, ge=0, le=100)
    """Its own, as the game counts it. With that a custom item is armour."""
    uses: int | None = Field(default=None, ge=1, le=MOST_OF_A_KIND)
    """How many one holds, where it differs from the catalogue's."""
    effects: tuple[str, ...] = Field(default=(), max_length=40)
    """Such as `initiative +1`."""
    truth: "Item | None" = None
    """What it really is, which only the GM knows. The other fields are what it seems to be."""

    def revealed(self) -> "Item":
        """As it really is, in this one's place. A truth with its own `uses` keeps that count."""
        if self.truth is None:
            return self
        kept = ["id", "quantity", "place", "container", "gm_note"]
        kept += ["used"] if self.truth.uses is None else []
        return self.truth.model_copy(update={key: getattr(self, key) for key in kept})

    def in_truth(self) -> "Item":
        """With its real figures, under the name that the players know."""
        if self.truth is None:
            return self
        return self.revealed().model_copy(update={"name": self.name, "named": True})


class Kit(Model):
    """A set of gear to hand out together."""

    name: str
    items: tuple[Item, ...] = ()


def check_containers(items: Sequence[Item]) -> None:
    containers = {item.id: item.container for item in items}
    if len(containers) < len(items):
        raise ValueError("two items have the same id")
    for item in items:
        if item.container is not None and (fault := nesting_fault(item.id, containers)):
            raise ValueError(
                {
                    "missing": f"{item.name} is in a container that is not there",
                    "circle": f"{item.name} would be inside itself",
                    "deep": f"containers nest more than {DEEPEST_NESTING} deep",
                }[fault]
            )


def nested(items: Iterable[Item], inside: str | None = None) -> Iterator[tuple[Item, int]]:
    """Each item with its depth, a container before its contents."""
    contents: dict[str | None, list[Item]] = {}
    for item in items:
        contents.setdefault(item.container, []).append(item)
    return _walk(contents, inside, 0)


def _walk(
    contents: Mapping[str | None, list[Item]], container: str | None, depth: int
) -> Iterator[tuple[Item, int]]:
    for item in contents.get(container, ()):
        yield item, depth
        if item.id in contents:
            yield from _walk(contents, item.id, depth + 1)


def carried(items: Iterable[Item]) -> Iterator[Item]:
    """All that weighs on its owner: not stored, nor inside something stored."""
    stored = False
    for item, depth in nested(items):
        if depth == 0:
            stored = item.place == "stored"
        if not stored:
            yield item


def tally(items: Iterable[Item]) -> Counter[str]:
    """How many there are of each name."""
    counts: Counter[str] = Counter()
    for item in items:
        counts[item.name] += item.quantity
    return counts
