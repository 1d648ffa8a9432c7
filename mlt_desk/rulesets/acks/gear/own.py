"""The rows of weapons and armour, with what one item has of its own."""

from contextlib import suppress
from typing import NamedTuple, TypeVar

from mlt_desk.rules import Item, item_parts, line_key, parse_dice
from mlt_desk.rulesets.acks.gear.tables import Armour, Shield, Weapon

P = TypeVar("P", Armour, Shield)
RANGE = "range"
"""The effect that adds to a weapon's short range, twice to its medium and thrice to its long."""


class OwnDamage(NamedTuple):
    dice: tuple[str, ...]
    """In one hand and in two, or one for either."""
    plus: int

    @property
    def text(self) -> str:
        return "/".join(self.dice) + (f"{self.plus:+}" if self.plus else "")


def parse_damage(text: str) -> OwnDamage:
    """`1d8`, `1d8+1`, or `1d6/1d8` for one hand and two."""
    specs = [parse_dice(grip) for grip in text.split("/")]
    if len(specs) > 2 or any(not each.number or each.times != 1 for each in specs):
        raise ValueError(f"“{text}” is not dice such as 1d8, or 1d6/1d8 for one hand and two")
    if specs[0].plus not in (0, specs[-1].plus):
        raise ValueError(f"“{text}” must add the same in one hand and in two")
    return OwnDamage(tuple(f"{each.number}d{each.sides}" for each in specs), specs[-1].plus)


def own_weapon(row: Weapon | None, item: Item, model: type[Weapon]) -> tuple[Weapon, int]:
    """The row, and what the item's own damage adds to the dice."""
    changes: dict[str, object] = {"name": item.name} if item.named else {}
    row, plus = row or model(id=line_key(item), name=item.name or "Weapon"), 0
    if item.damage:
        with suppress(ValueError):  # The sheet's problems name it.
            dice, plus = parse_damage(item.damage)
            grips: tuple[str | None, str | None]
            if len(dice) == 1:
                grips = (None, dice[0]) if row.two_handed else (dice[0], None)
            else:
                grips = (dice[0], dice[1])
            changes |= {"damage": grips[0], "damage_two_handed": grips[1]}
    further = sum(int(part.amount) for part in item_parts(item, RANGE))
    if further and (row.ranges or further > 0):
        bands = enumerate(row.ranges or (0, 0, 0), start=1)
        changes["ranges"] = tuple(max(1, reach + further * times) for times, reach in bands)
        changes["thrown"] = row.thrown or not row.ranges
    return row.model_copy(update=changes) if changes else row, plus


def own_protection(row: P, item: Item) -> P:
    """Each of the row's armour classes moves as far as the first does."""
    changes: dict[str, object] = {"name": item.name} if item.named else {}
    if item.armour is not None:
        shift = item.armour - row.ac
        changes |= {key: max(0, ac + shift) for key, ac in row if key.partition("_")[0] == "ac"}
    return row.model_copy(update=changes) if changes else row
