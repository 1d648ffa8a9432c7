"""The fight in hand. It holds ids and counts; every figure is a member's."""

from typing import Self

from pydantic import Field, JsonValue

from mlt_desk.party.inventory import Item
from mlt_desk.party.model import Model


class Combatant(Model):
    member: str = ""
    initiative: int | None = None
    started: int = Field(default=1, ge=0)
    """How many of a group came into the fight."""
    target: str = ""
    """Whom it last attacked, or was told to."""
    further_attacks: int = Field(default=0, ge=0)
    """How many it has made this round beyond its own, where a game limits them.

    In a game with no order, all that it has made.
    """
    thrown: tuple[Item, ...] = ()
    """Weapons that can be picked up when the fight ends."""


class FightOffer(Model):
    """A roll that has fallen due, for the GM to make or skip."""

    key: str
    """The occasion. Each is offered once in a fight."""
    title: str
    """What happened: `Half of the peltasts are down.`"""
    text: str = ""
    """What is due: `Morale is due`."""
    verb: str = "Roll"
    """For its button."""
    procedure: str
    who: tuple[str, ...] = ()
    inputs: dict[str, JsonValue] = Field(default_factory=dict)
    lapses: bool = False
    """Whether it goes when the turn moves on."""
    secret: bool = False


class Fight(Model):
    round: int = Field(default=1, ge=1)
    turn: int = Field(default=0, ge=0)
    """Whose turn it is, as a place in the order."""
    order: tuple[Combatant, ...] = ()
    gone: tuple[Combatant, ...] = ()
    """Those who have left it, and still count when it ends."""
    offers: tuple[FightOffer, ...] = ()
    offered: dict[str, int] = Field(default_factory=dict)
    """The round in which each offer was made, by its key."""

    def without(self, member_id: str) -> Self:
        """With the turn left where it is, or passed to the next."""
        order = tuple(row for row in self.order if row.member != member_id)
        earlier = sum(row.member == member_id for row in self.order[: self.turn])
        gone = tuple(row for row in self.gone if row.member != member_id)
        return self.evolve(order=order, gone=gone, turn=(self.turn - earlier) % max(1, len(order)))


class Surprise(Model):
    """A surprise roll, kept for a fight that starts before the clock moves."""

    time: int = 0
    members: tuple[str, ...] = ()
    foes: bool = False


class ExperienceLine(Model):
    """Experience that has been earned, and not yet shared."""

    label: str
    amount: int = Field(ge=0, le=10**15)
