"""MLT's coins, its prices, and the quality of its arms."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from pydantic import Field as Bounds

from mlt_desk.rules import (
    Choices,
    Coin,
    Currency,
    Field,
    Item,
    Option,
    Part,
    PickOne,
    Row,
    TableSpec,
    Ware,
    dotted,
    signed,
)
from mlt_desk.rulesets.acks.gear.loadout import PLAIN, Enhancement
from mlt_desk.rulesets.acks.gear.money import COPPER_TO_GOLD
from mlt_desk.rulesets.acks.gear.shop import Gear
from mlt_desk.rulesets.acks.gear.tables import Armour, Equipment, Priced, Shield, Small, Sum, Weapon

DRACHMA = 48
DRACHMAE_TO_GOLD = 5
CURRENCY = Currency(
    (
        Coin("talent", 6000 * DRACHMA, written=False),
        Coin("mina", 100 * DRACHMA, ("minae", "mna"), written=False),
        Coin("daric", 40 * DRACHMA, written=False),
        Coin("stater", 20 * DRACHMA, ("gold stater",), written=False),
        Coin("dr", DRACHMA, ("drachma", "drachmae", "drachmai", "drachm")),
        Coin("ob", 8, ("obol", "oboloi")),
        Coin("ch", 1, ("chalkos", "chalkoi", "chalkous")),
    ),
    "dr",
)


_GRADED = ("weapon", "armour")


class Quality(Row):
    price_times: int = Bounds(default=1, ge=1, le=1000, description="Multiplies the price")
    edge: Small = Bounds(default=0, description="To a weapon's damage or its initiative")
    to_hit: Small = 0
    lighter: Small = Bounds(default=0, description="Stone taken off armour")
    ac: Small = 0


class PricedInDrachmae(Priced):
    price_dr: Sum | None = Bounds(default=None, title="Price in dr")
    price_cp: Sum = Bounds(
        default=0,
        title="ACKS price in cp",
        description="20 make a drachma. Unused once “Price in dr” is filled in",
    )


class MltWeapon(PricedInDrachmae, Weapon):
    mechanical: bool = Bounds(default=False, description="Whether it shoots without muscle")


class MltArmour(PricedInDrachmae, Armour):
    pass


class MltShield(PricedInDrachmae, Shield):
    ac: Small = Bounds(description="In melee")
    ac_missile: Small = Bounds(default=0, description="Against missiles")


class MltEquipment(PricedInDrachmae, Equipment):
    pass


QUALITIES = TableSpec("qualities", Quality, fixed=True)
WEAPONS = TableSpec("weapons", MltWeapon)
SHIELDS = TableSpec("shields", MltShield)
TABLES: tuple[TableSpec[Row], ...] = (
    WEAPONS,
    TableSpec("armour", MltArmour),
    SHIELDS,
    TableSpec("barding", MltArmour),
    TableSpec("equipment", MltEquipment),
    QUALITIES,
)


class Workmanship(Choices):
    quality: Literal["ordinary", "good", "exceptional"] = "ordinary"
    edge: Literal["damage", "initiative"] = "damage"


class MltGear(Gear):
    has_magic = False
    shield_beside_bow = True
    wages_before_hiring = 2

    def from_copper(self, copper: int) -> int:
        return round(Fraction(copper * DRACHMAE_TO_GOLD * DRACHMA, COPPER_TO_GOLD))

    def price(self, row: Priced) -> int:
        own = row.price_dr if isinstance(row, PricedInDrachmae) else None
        return super().price(row) if own is None else own * DRACHMA

    def shield_figures(self, shield: Shield) -> str:
        against_missiles = self.rules[SHIELDS][shield.id].ac_missile
        return dotted(
            f"AC {signed(shield.ac)} in melee, {signed(against_missiles)} against missiles",
            f"climbing {signed(shield.athletics)}" if shield.athletics else "",
        )

    def shield_worth(self, shield: Shield) -> float:
        return (3 * shield.ac + self.rules[SHIELDS][shield.id].ac_missile) / 4

    def enhancement(self, item: Item, ware: Ware) -> Enhancement:
        if ware.kind not in _GRADED:
            return PLAIN
        made = Workmanship.of(item)
        if made.quality == "ordinary":
            return PLAIN
        table = self.rules[QUALITIES]
        quality = table[made.quality]

        def bonus(field: str) -> tuple[Part, ...]:
            amount = getattr(quality, field)
            label = f"{quality.name} quality"
            return (table.part(quality.id, field, label, amount),) if amount else ()

        word = quality.name.lower()
        if ware.kind == "armour":
            return Enhancement(f" ({word})", quality.price_times, quality.lighter, ac=bonus("ac"))
        quick = made.edge == "initiative"
        return Enhancement(
            f" ({word}, initiative)" if quick else f" ({word})",
            quality.price_times,
            attack=bonus("to_hit"),
            damage=() if quick else bonus("edge"),
            initiative=bonus("edge") if quick else (),
        )

    def item_options(self, item: Item) -> Sequence[Field]:
        kind, made = self.shop.ware_of(item).kind, Workmanship.of(item)
        if kind not in _GRADED:
            return []
        grades = [
            Option(row.id, row.name, _benefits(row, kind), badge=_dearer(row))
            for row in self.rules[QUALITIES].rows
        ]
        quality = PickOne(key="quality", label="Quality", options=grades, value=made.quality)
        if kind == "armour" or made.quality == "ordinary":
            return [quality]
        edge = PickOne(
            key="edge",
            label="Bonus to",
            help="Where the bonus of a good or exceptional weapon goes.",
            options=[Option("damage", "Damage"), Option("initiative", "Initiative")],
            value=made.edge,
        )
        return [quality, edge]

    def grades(self, item: Item) -> Sequence[Item]:
        if self.shop.ware_of(item).kind not in _GRADED:
            return [item]
        return [item.evolve(choices=Workmanship().evolve(quality=q)) for q in self.rules[QUALITIES]]


def _dearer(quality: Quality) -> str:
    return f"price × {quality.price_times}" if quality.price_times > 1 else ""


def _benefits(quality: Quality, kind: str) -> str:
    if kind == "armour":
        gains = [(quality.lighter, "{} stone lighter"), (quality.ac, "+{} AC")]
    else:
        gains = [(quality.edge, "+{} damage or initiative"), (quality.to_hit, "+{} to hit")]
    return ", ".join(text.format(amount) for amount, text in gains if amount)
