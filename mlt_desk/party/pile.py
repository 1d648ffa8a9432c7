"""Loot that belongs to the whole company until it is split."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from mlt_desk.errors import BadInput
from mlt_desk.party.inventory import Item, check_containers
from mlt_desk.party.model import Model, Money
from mlt_desk.party.money import worth


class Taken(Model):
    """A stack that has gone from the pile to a member since the last split."""

    member: str
    item: Item
    """With its id in that member's inventory or, for an animal, the id of the new member."""


class Pile(Model):
    coins: dict[Annotated[int, Field(ge=1)], Money] = Field(default_factory=dict)
    """How many, by the coin's worth."""
    items: tuple[Item, ...] = ()
    taken: tuple[Taken, ...] = ()
    untallied: Money = 0
    """How much of the money earns no experience, as it came from selling what had been used."""

    @model_validator(mode="after")
    def _ids_are_sound(self) -> Self:
        check_containers(self.items)
        return self

    @property
    def money(self) -> int:
        return worth(self.coins)

    def item(self, item_id: str) -> Item:
        for item in self.items:
            if item.id == item_id:
                return item
        raise BadInput("That is no longer in the pile.")


NO_LOOT = Pile.model_construct()
