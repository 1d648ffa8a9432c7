"""Choosing the armour and shield that give most for their price and their weight."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import ceil
from random import Random
from typing import NamedTuple

from mlt_desk.rules import Item, Number, simplest, summed
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.tables import at
from mlt_desk.rulesets.acks.gear.shop import Gear
from mlt_desk.rulesets.acks.gear.tables import ARMOUR, SHIELDS, Armour, Shield

# What each step of speed is worth, in points of AC, to one who holds the line and to the rest.
_SLOWING_IN_LINE = (0, 1.2, 3.2, 20, 99)
# A PC in heavy armour will buy a horse; a henchman in it would hold up the column.
_SLOWING_ON_FOOT = (0, 1.2, 6, 20, 99)
_SLOWING_ELSEWHERE = (0, 3.2, 7, 20, 99)
_WHOLE_PURSE_IN_AC = 4
_SMALLEST_PURSE_IN_GOLD = 150
_UNAFFORDABLE = -1000


class ForSale(NamedTuple):
    item: Item | None
    ac: float
    """What it is worth to the buyer."""
    price: int
    weight: Number


_NOTHING = ForSale(None, 0, 0, 0)


class ArmourChooser:
    def __init__(self, character: Character, style: str, bears_shield: bool, best_ac: int) -> None:
        self.character, self.gear = character, character.character_rules.gear
        self.best_ac = best_ac
        self.shoots, self.bears_shield = style == "missile", bears_shield

    def best(self, funds: int, load: Number, random: Random) -> list[Item]:
        """What to buy, for one who already carries this load."""
        slowing, purse = self._slowing(), max(funds, self.gear.coins(_SMALLEST_PURSE_IN_GOLD))
        # Suits and limits are in whole stone, so the rest can be rounded up once.
        shields = [(shield, ceil(load + shield.weight)) for shield in (_NOTHING, *self._shields())]

        def worth(outfit: tuple[ForSale, tuple[ForSale, int]]) -> float:
            suit, (shield, stone) = outfit
            price = suit.price + shield.price
            if price > funds:
                return _UNAFFORDABLE
            slower = self.character.steps_slower(stone + suit.weight)
            cost = _WHOLE_PURSE_IN_AC * price / purse
            taste = random.random() / 2
            return suit.ac + shield.ac - at(slowing, slower) - cost + taste

        suit, (shield, _) = max(product((_NOTHING, *self._suits()), shields), key=worth)
        return [piece.item for piece in (suit, shield) if piece.item]

    def _slowing(self) -> tuple[float, ...]:
        if self.shoots or self.character.goes_light:
            return _SLOWING_ELSEWHERE
        return _SLOWING_IN_LINE if self.character.member.role == "pc" else _SLOWING_ON_FOOT

    def _suits(self) -> Iterator[ForSale]:
        if self.character.loadout.armour:
            return
        quiet, best = (
            self.character.rank("skulking"),
            min(self.best_ac, self.character.stealth_armour),
        )
        for row, grades in _suits_for_sale(self.gear):
            if row.ac <= best and not (quiet and row.metal):
                yield from grades

    def _shields(self) -> Iterator[ForSale]:
        if self.character.loadout.shield or not self.bears_shield:
            return
        trained = not self.shoots and self.character.rank("fighting_style")
        for row in self.gear.rules[SHIELDS].rows:
            if not self._too_clumsy(row):
                ac = self.gear.shield_worth(row) + (1.3 if trained else 0.3)
                yield _for_sale(self.gear, self.gear.shop.new_item(row.id), ac)

    def _too_clumsy(self, shield: Shield) -> bool:
        if self.shoots or self.character.rank("skulking") or self.character.rank("climbing"):
            return shield.athletics < 0
        return shield.athletics < -1 and self.character.goes_light


def _for_sale(gear: Gear, item: Item, ac: float) -> ForSale:
    item = item.evolve(place="worn")
    ware = gear.shop.ware_of(item)
    ac += float(summed(gear.enhancement(item, ware).ac))
    return ForSale(item, ac, ware.price or 0, simplest(ware.weight))


@lru_cache(maxsize=1)
def _suits_for_sale(gear: Gear) -> list[tuple[Armour, list[ForSale]]]:
    """Each suit in each grade: the same for everyone whom a party outfits."""
    new_item = gear.shop.new_item
    return [
        (row, [_for_sale(gear, item, row.ac) for item in gear.grades(new_item(row.id))])
        for row in gear.rules[ARMOUR].rows
    ]
