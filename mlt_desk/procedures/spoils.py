"""Reading the pile of loot: where each thing is, what it is worth, and who can carry it."""

from fractions import Fraction
from math import floor
from typing import Literal, NamedTuple

from mlt_desk.rules import CARRIERS, Game, Item, Member, Number, in_column, weight_text
from mlt_desk.rules.column import column

Whereabouts = Literal["pile", "carried", "kept"]


class Spoil(NamedTuple):
    item: Item
    holder: Member | None = None
    """None while it is on the pile. For an animal, whoever leads it."""

    @property
    def whereabouts(self) -> Whereabouts:
        """What a mule or a cart has in its packs is still the company's."""
        if self.holder is None:
            return "pile"
        return "carried" if self.holder.role in CARRIERS and self.item.place != "worn" else "kept"


def spoils(game: Game) -> list[Spoil]:
    """All the loot since the last split: on the pile, and then wherever it has got to."""
    found = [Spoil(item) for item in game.pile.items]
    for taken in game.pile.taken:
        if spoil := _traced(game, taken.member, taken.item):
            found.append(spoil)
    return found


def _traced(game: Game, member_id: str, item: Item) -> Spoil | None:
    """None if it has since been lost, used up or sold."""
    if game.ruleset.ware_of(item).kind == "livestock":
        beast = game.member(item.id) if item.id in game else None
        leader = game.leader(beast) if beast and beast.active and beast.in_company else None
        return Spoil(item, leader) if leader else None
    first = [game.member(member_id)] if member_id in game else []
    for members in (first, game.members):
        for member in members:
            for held in member.items if member.active and member.in_company else ():
                if held.id == item.id:
                    return Spoil(held.evolve(quantity=min(held.quantity, item.quantity)), member)
    return None


def worth_of(game: Game, item: Item) -> int:
    return game.ruleset.shop.worth_of([item])


class Burden(NamedTuple):
    things: Number
    coins: Number
    room: Number
    """What the column can take on without slowing."""
    most: Number
    """What it can take on and still move."""

    @property
    def weight(self) -> Number:
        return self.things + self.coins


def burden(game: Game) -> Burden:
    """What is still on the pile, against the room in the column."""
    ruleset, pile = game.ruleset, game.pile
    room: Number = 0
    most: Number = 0
    pace = _pace(game)
    for member in game.members:
        carrying = game.sheet(member.id).carrying
        if carrying and carrying.bands and _can_take_on(game, member):
            keeping_up = [band.limit for band in carrying.bands if band.speed >= pace]
            moving = [band.limit for band in carrying.bands if band.speed > 0]
            room += max(0, max(keeping_up, default=0) - carrying.load)
            most += max(0, max(moving, default=0) - carrying.load)
    coins: Fraction = sum(pile.coins.values()) * ruleset.coin_weight()
    return Burden(ruleset.shop.weight_of(pile.items), coins, room, most)


def _can_take_on(game: Game, member: Member) -> bool:
    """What a rider carries weighs on the mount, whose room is counted."""
    return in_column(game, member) and game.can_act(member) and member.aboard is None


def _pace(game: Game) -> int:
    march = column(game)
    return max(1, march.speed) if march else 1


def burden_text(game: Game, load: Burden) -> str:
    """Whether the column can carry the pile."""
    spare = floor(load.room) if load.room > 1 else Fraction(floor(load.room * 6), 6)
    unit, room = game.ruleset.weight_unit, weight_text(spare)
    if load.weight <= load.room:
        return f"The column can carry it without slowing: it has room for {room} {unit}."
    if load.weight <= load.most:
        return f"The column can carry it, but slower: only {room} {unit} at its pace."
    return (
        f"The column cannot carry it: it is {weight_text(load.weight - load.most)} {unit} too much."
    )
