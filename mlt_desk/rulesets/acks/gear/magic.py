"""Magic items and valuables as wares: what they are worth, and what they seem to be."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from pydantic import Field as Bounds

from mlt_desk.rules import (
    Choices,
    Field,
    FlagField,
    Item,
    Rulebook,
    Shop,
    TextField,
    Ware,
    WareKind,
    listed,
    parse_dice,
    signed,
    ware_from_row,
)
from mlt_desk.rulesets.acks.gear.magic_tables import (
    MAGIC_ITEMS,
    VALUABLES,
    MagicItem,
    MagicKind,
    Valuable,
)
from mlt_desk.rulesets.acks.gear.money import COPPER_IN, COPPER_TO_GOLD
from mlt_desk.rulesets.acks.gear.tables import ONE_ITEM
from mlt_desk.rulesets.acks.spell_list import SPELLS

MOST_MAGIC = 5
MARKUP = 2
"""Magic is bought for this many times the base cost that it sells for."""
_GOLD_A_SPELL_LEVEL = 500
_SHELVES: dict[MagicKind, str] = {
    "potion": "Potions",
    "ring": "Magic rings",
    **dict.fromkeys(("scroll", "map"), "Scrolls and maps"),
    **dict.fromkeys(("rod", "staff", "wand"), "Rods, staffs and wands"),
    **dict.fromkeys(("sword", "weapon", "ammunition"), "Magic weapons"),
    **dict.fromkeys(("armour", "shield"), "Magic armour"),
    "misc": "Other magic",
}
_VALUABLE_SHELVES = {"gem": "Gems", "jewellery": "Jewellery", "goods": "Costly goods"}
_PRICED_BY_BONUS: dict[WareKind, str] = {
    "weapon": "sword",
    "armour": "plate_armour",
    "shield": "shield",
    "ammunition": "arrow",
}
"""How the ids begin of the rows that say what a bonus is worth on any such thing."""


class Magic(Choices):
    bonus: Annotated[int, Bounds(ge=-MOST_MAGIC, le=MOST_MAGIC)] = 0
    charges_unknown: bool = False
    """Whether the count is in the item's truth alone."""
    spells: str = ""
    """The names of those on a scroll or in a ring, with commas between."""
    divine: bool = False
    """Whether those are divine spells, and not arcane."""

    @property
    def spell_names(self) -> list[str]:
        return [name.strip() for name in re.split("[,;]", self.spells) if name.strip()]

    def without_spell(self, name: str) -> "Magic":
        names = self.spell_names
        names.remove(name)
        return self.evolve(spells=", ".join(names))


class MagicWares:
    """Its tables are read only when one of their wares is asked for."""

    def __init__(self, rules: Rulebook, shop: Shop) -> None:
        self.rules, self.shop = rules, shop

    def row_of(self, item: Item) -> MagicItem | None:
        """What the item is known to be. Pass `item.revealed()` for what it really is."""
        if not item.ware or item.ware in self.shop.book_wares:
            return None
        return self.rules[MAGIC_ITEMS].get(item.ware)

    # The shop

    def wares(self) -> Iterator[Ware]:
        yield from map(self._magic_ware, self.rules[MAGIC_ITEMS].rows)
        yield from map(self._valuable_ware, self.rules[VALUABLES].rows)

    def _magic_ware(self, row: MagicItem) -> Ware:
        plain = self.shop.book_wares.get(row.counts_as) or Ware("", "", weight=ONE_ITEM)
        kind = "clothing" if row.worn else plain.kind
        bundle, words = _uses(row) or (plain.bundle, plain.use_words)
        cost = _base_cost(row, bundle)
        ware = ware_from_row(self.rules[MAGIC_ITEMS], row, _SHELVES[row.kind], kind)
        bonus = signed(row.bonus) if row.bonus else ""
        armour = plain.armour and (signed if kind == "shield" else str)(
            int(plain.armour) + row.bonus
        )
        return ware._replace(
            price=cost,
            markup=MARKUP,
            weight=plain.weight if row.weight is None else row.weight,
            summary=row.summary,
            aliases=(*row.aliases, *([f"{plain.name} {bonus}"] if _is_plainly_cursed(row) else [])),
            bundle=1 if row.kind == "ammunition" else bundle,
            use_words=words,
            holds=row.capacity or plain.holds,
            damage=plain.damage and plain.damage + ("" if plain.bundle > 1 else bonus),
            armour=armour,
            rare=True,
        )

    def _valuable_ware(self, row: Valuable) -> Ware:
        ware = ware_from_row(self.rules[VALUABLES], row, _VALUABLE_SHELVES[row.kind], "valuable")
        first, second = parse_dice(row.worth), parse_dice(row.worth_times)
        times = "" if row.worth_times == "1" else f" × {row.worth_times}"
        rolled = f"Worth {row.worth.replace('x', ' × ')}{times} {row.coin}: this is the average."
        return ware._replace(
            price=int(first.mean * second.mean) * COPPER_IN[row.coin],
            weight=row.weight,
            summary=rolled if first.number or second.number else "",
            rare=True,
        )

    # Owned items

    def as_owned(self, item: Item, ware: Ware, row: MagicItem) -> Ware:
        """With the worth of this one, which for a wand goes by the charges left."""
        held = Magic.of(item)
        if held.charges_unknown:
            ware = ware._replace(bundle=1, use_words=None)
        if spells := held.spell_names:
            kind = "Divine" if held.divine else "Arcane"
            ware = ware._replace(summary=f"{kind}: {listed(spells)}. Each is cast once.")
        if item.price is not None:
            return ware
        cost = _base_cost(row, None if held.charges_unknown else max(0, ware.bundle - item.used))
        if row.kind == "scroll" and spells:
            levels = [self._spell_level(name, divine=held.divine) for name in spells]
            cost = sum(levels) * _GOLD_A_SPELL_LEVEL * COPPER_TO_GOLD if all(levels) else None
        elif cost and row.doses > 1:
            cost = cost * max(0, ware.bundle - item.used) // row.doses
        return ware._replace(price=cost)

    def _spell_level(self, name: str, *, divine: bool) -> int:
        """That of a ritual is in its name. 0 if it is not known."""
        if spell := self.rules[SPELLS].find(name):
            levels = (spell.arcane_level, spell.divine_level)
            return levels[divine] or levels[not divine] or 0
        said = re.search(r"level (\d)", name)
        return int(said[1]) if said else 0

    def options(self, item: Item, row: MagicItem) -> Iterator[Field]:
        held = Magic.of(item)
        if row.spells:
            hint = "Their names, with commas between."
            yield TextField(key="spells", label="Spells", value=held.spells, help=hint)
            yield FlagField(key="divine", label="They are divine spells", value=held.divine)
        if row.charges and (item.truth or held.charges_unknown):
            label = "Players do not know its charges"
            yield FlagField(
                key="charges_unknown", label=label, value=held.charges_unknown, secret=True
            )

    def with_price_of_bonus(self, ware: Ware, bonus: int) -> Ware:
        """A plain thing with a bonus costs what the catalogue's like does, if it has one."""
        row = self.rules[MAGIC_ITEMS].get(f"{_PRICED_BY_BONUS.get(ware.kind)}_{bonus}")
        cost = _base_cost(row, None) if row else None
        pieces = ware.bundle if ware.kind == "ammunition" else 1
        return ware._replace(price=cost and cost * pieces, markup=MARKUP)

    def plain_look(self, row: MagicItem, quantity: int = 1) -> Item:
        """The thing without its magic. Nothing in it differs between rows that look alike."""
        plain = self.shop.book_wares.get(row.counts_as)
        if plain is None:
            item = self.shop.custom_item(row.seems or row.kind.capitalize(), quantity)
            return item.evolve(weight=row.weight)
        item = self.shop.new_item(plain.id, quantity)
        if row.kind == "ammunition":
            weight, price = Fraction(plain.weight, plain.bundle), (plain.price or 0) // plain.bundle
            item = item.evolve(uses=1, weight=weight, price=price)
        return item.evolve(name=row.seems, named=True) if row.seems else item

    def unidentified(self, item: Item) -> Item:
        """In the same place, as the plain thing that it seems, with itself as the truth."""
        real = item.revealed()
        if row := self.row_of(real):
            look = self.plain_look(row)
        else:
            look = real.evolve(choices=Magic.blank(), effects=(), note="")
            look = look.evolve(price=None) if look.ware else look
        return self.with_truth(look, real)

    def with_charges_hidden(self, item: Item) -> Item:
        """Known for what it is, but not for how long it will last."""
        real = item.revealed()
        row = self.row_of(real)
        if row is None or not row.charges:
            return real
        held = Magic.of(real).evolve(charges_unknown=True)
        return self.with_truth(real.evolve(uses=None, used=0, price=None, choices=held), real)

    def passing_for(self, item: Item, row: MagicItem) -> Item:
        """Taken for another magic item."""
        believed = self.with_charges_hidden(self.shop.new_item(row.id))
        return self.with_truth(believed, item.revealed())

    def with_truth(self, look: Item, real: Item) -> Item:
        row = self.row_of(real)
        counted = row and _uses(row)
        if counted and real.uses is None:  # So that the count of those spent is secret too.
            real = real.evolve(uses=counted[0])
        kept = {key: getattr(real, key) for key in ("id", "quantity", "place", "container")}
        truth = real.evolve(id="", quantity=1, place="carried", container=None, gm_note="")
        used = 0 if real.uses else real.used
        return look.evolve(truth=truth, gm_note=real.gm_note, used=used, **kept)


def _is_plainly_cursed(row: MagicItem) -> bool:
    return row.cursed and row.name.endswith(signed(row.bonus))


def _uses(row: MagicItem) -> tuple[int, tuple[str, str]] | None:
    """How many a new one has, and what they are called."""
    if row.charges:
        dice = parse_dice(row.charges)
        return max(1, (dice.number * dice.sides + dice.plus) * dice.times), ("charge", "charges")
    if row.uses:
        return row.uses, ("use", "uses")
    return (row.doses, ("dose", "doses")) if row.doses > 1 else None


def _base_cost(row: MagicItem, charges: int | None) -> int | None:
    if row.base_cost_a_charge_gp is not None and charges is not None:
        return row.base_cost_a_charge_gp * charges * COPPER_TO_GOLD
    return None if row.base_cost_gp is None else row.base_cost_gp * COPPER_TO_GOLD
