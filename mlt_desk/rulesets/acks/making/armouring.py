"""Choosing the armour and shield that give most for their price and their weight."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import ceil
from random import Random
from typing import NamedTuple

from mlt_desk.rules import Item, Number, Place, simplest, summed
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.tables import at
from mlt_desk.rulesets.acks.gear.shop import Gear
from mlt_desk.rulesets.acks.gear.tables import ARMOUR, SHIELDS, Shield

# What each step of speed is worth, in points of AC, to one who holds the line and to the rest.
_SLOWING_IN_LINE = (0, 1.2, 2.7, 20, 99)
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

    def best(self, funds: int, load: Number, random: Random) -> list[ForSale]:
        """What to buy, for one who already carries this load."""
        slowing, purse = self._slowing(), max(funds, self.gear.coins(_SMALLEST_PURSE_IN_GOLD))
        # Suits and limits are in whole stone, so the rest can be rounded up once.
        shields = [(shield, ceil(load + shield.weight)) for shield in (_NOTHING, *self._shields())]
        limits = self.character.load_limits

        def worth(outfit: tuple[ForSale, tuple[ForSale, int]]) -> float:
            suit, (shield, stone) = outfit
            price = suit.price + shield.price
            if price > funds:
                return _UNAFFORDABLE
            slower = bisect_left(limits, stone + suit.weight)
            cost = _WHOLE_PURSE_IN_AC * price / purse
            taste = random.random() / 2
            return suit.ac + shield.ac - at(slowing, slower) - cost + taste

        suit, (shield, _) = max(product((_NOTHING, *self._suits()), shields), key=worth)
        return [suit, shield]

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
        for row in self.gear.rules[ARMOUR].rows:
            if row.ac <= best and not (quiet and row.metal):
                yield from for_sale(self.gear, row.id, "worn")

    def _shields(self) -> Iterator[ForSale]:
        if self.character.loadout.shield or not self.bears_shield:
            return
        trained = not self.shoots and self.character.rank("fighting_style")
        for row in self.gear.rules[SHIELDS].rows:
            if not self._too_clumsy(row):
                ac = self.gear.shield_worth(row) + (1.3 if trained else 0.3)
                plainest = for_sale(self.gear, row.id, "worn")[0]
                yield plainest._replace(ac=plainest.ac + ac)

    def _too_clumsy(self, shield: Shield) -> bool:
        if self.shoots or self.character.rank("skulking") or self.character.rank("climbing"):
            return shield.athletics < 0
        return shield.athletics < -1 and self.character.goes_light


@lru_cache(maxsize=256)
def for_sale(gear: Gear, ware_id: str, place: Place) -> list[ForSale]:
    """A ware in each grade, the plainest first: the same for everyone whom a party outfits."""
    suit, grades = gear.rules[ARMOUR].get(ware_id), []
    for item in gear.grades(gear.shop.new_item(ware_id).evolve(place=place)):
        ware = gear.shop.ware_of(item)
        ac = (suit.ac if suit else 0) + float(summed(gear.enhancement(item, ware).ac))
        grades.append(ForSale(item, ac, ware.price or 0, simplest(ware.weight)))
    return grades
