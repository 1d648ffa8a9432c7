"""ACKS's coins and wares."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar

from mlt_desk.rules import (
    Draft,
    Field,
    Item,
    Kit,
    Member,
    NumberField,
    Part,
    Shop,
    Table,
    Ware,
    WareKind,
    carried,
    dotted,
    signed,
    ware_from_row,
)
from mlt_desk.rulesets.acks.gear.loadout import PLAIN, Enhancement, Loadout, loadout_of
from mlt_desk.rulesets.acks.gear.magic import MOST_MAGIC, Magic, MagicWares
from mlt_desk.rulesets.acks.gear.magic_tables import MagicItem
from mlt_desk.rulesets.acks.gear.money import COPPER_TO_GOLD
from mlt_desk.rulesets.acks.gear.tables import (
    ARMOUR,
    BARDING,
    EQUIPMENT,
    KITS,
    SHIELDS,
    WEAPONS,
    Equipment,
    Priced,
    Shield,
    Weapon,
    plural,
)
from mlt_desk.rulesets.acks.setting import RulesetPart, Setting

_ORDER: tuple[WareKind, ...] = (
    *("armour", "shield", "weapon", "ammunition", "clothing"),
    *("container", "food", "water", "fodder", "gear"),
)

_WEIGHTLESS = Fraction(0)


class Gear(RulesetPart):
    attribute = "gear"
    has_magic: ClassVar[bool] = True
    shield_beside_bow: ClassVar[bool] = False
    """Whether an archer has any use for a shield."""
    wages_before_hiring: ClassVar[int] = 4
    """A new PC who has this many months of the lowest wage sets one aside for a follower."""

    def __init__(self, setting: Setting, shop: Shop) -> None:
        super().__init__(setting)
        self.shop, self.magic = shop, MagicWares(self.rules, shop)
        self._loadouts: dict[str, tuple[dict[str, object], Loadout]] = {}

    # Money

    def from_copper(self, copper: int) -> int:
        """An ACKS price in this game's smallest coin."""
        return copper

    def coins(self, gold: int) -> int:
        return self.from_copper(gold * COPPER_TO_GOLD)

    def price(self, row: Priced) -> int:
        return self.from_copper(row.price_cp)

    # The shop

    def catalogue(self) -> Sequence[Ware]:
        return list(self._wares())

    def rarities(self) -> Iterable[Ware]:
        return self.magic.wares() if self.has_magic else ()

    def _wares(self) -> Iterator[Ware]:
        weapons, armour, shields = self.rules[WEAPONS], self.rules[ARMOUR], self.rules[SHIELDS]
        for weapon in weapons.rows:
            shelf = "Siege engines" if weapon.group == "engines" else "Weapons"
            ware = self._ware(weapons, weapon, shelf, "weapon", weapon.weight, _figures(weapon))
            grips = filter(None, (weapon.damage, weapon.damage_two_handed))
            yield _with_uses(ware, weapon)._replace(damage="/".join(grips))
        for suit in armour.rows:
            figures = dotted(f"AC {suit.ac}", "metal" if suit.metal else "")
            ware = self._ware(armour, suit, "Armour", "armour", Fraction(suit.ac), figures)
            yield ware._replace(armour=str(suit.ac))
        for shield in shields.rows:
            figures = self.shield_figures(shield)
            ware = self._ware(shields, shield, "Shields", "shield", shield.weight, figures)
            yield ware._replace(armour=signed(shield.ac))
        equipment, barding = self.rules[EQUIPMENT], self.rules[BARDING]
        for thing in equipment.rows:
            ware = self._ware(equipment, thing, thing.category, self._kind(thing), thing.weight)
            yield _with_uses(ware, thing)._replace(holds=thing.capacity, tack=thing.tack)
        for coat in barding.rows:
            ware = self._ware(barding, coat, "Barding", "gear", Fraction(coat.ac), f"AC +{coat.ac}")
            yield ware._replace(tack=True, armour=signed(coat.ac))

    def _ware(
        self,
        table: Table[Any],
        row: Priced,
        shelf: str,
        kind: WareKind,
        weight: Fraction,
        figures: str = "",
    ) -> Ware:
        return ware_from_row(table, row, shelf, kind)._replace(
            price=self.price(row),
            weight=weight,
            summary=f"{row.summary} {figures}".strip(),
            aliases=(*row.aliases, *row.period_names),
            long_name=row.period_name and f"{row.name} ({row.period_name})",
        )

    def _kind(self, thing: Equipment) -> WareKind:
        if thing.supply:
            return thing.supply
        if thing.capacity is not None:
            return "container"
        if thing.category == "Ammunition" or thing.id in self._shot:
            return "ammunition"
        return "clothing" if thing.wearable else "gear"

    @cached_property
    def _shot(self) -> set[str]:
        return {weapon.ammunition for weapon in self.rules[WEAPONS].rows}

    def shield_figures(self, shield: Shield) -> str:
        return f"AC {signed(shield.ac)}"

    def shield_worth(self, shield: Shield) -> float:
        """To one who is choosing a shield, in points of AC."""
        return shield.ac

    # Owned items

    def magic_row(self, item: Item) -> MagicItem | None:
        return self.magic.row_of(item) if self.has_magic else None

    def plain_id(self, item: Item) -> str:
        """The id of the common ware that the item is, or is a magic kind of."""
        row = self.magic_row(item)
        return row.counts_as if row else item.ware

    def as_owned(self, item: Item, ware: Ware) -> Ware:
        """The ware with the item's enhancement applied. A weight or price of its own stands."""
        if ware.kind == "clothing" and item.place == "worn" and item.weight is None:
            ware = ware._replace(weight=_WEIGHTLESS)
        elif ware.kind == "armour" and not item.ware and item.weight is None:
            ware = ware._replace(weight=Fraction(item.armour or 0))
        if ware.rare and (row := self.magic_row(item)):
            return self.magic.as_owned(item, ware, row)
        extra = self.enhancement(item, ware)
        if extra is PLAIN:
            return ware
        if item.weight is None:
            ware = ware._replace(weight=max(Fraction(0), ware.weight - extra.lighter))
        if item.price is None and self.has_magic and Magic.of(item).bonus > 0:
            ware = self.magic.with_price_of_bonus(ware, Magic.of(item).bonus)
        elif item.price is None and ware.price:
            ware = ware._replace(price=ware.price * extra.price_times)
        if item.named and extra.suffix.strip(" ()") in item.name.lower():
            return ware
        long_name = ware.long_name and f"{ware.long_name}, {extra.suffix.strip(' ()')}"
        return ware._replace(name=ware.name + extra.suffix, long_name=long_name)

    def enhancement(self, item: Item, ware: Ware) -> Enhancement:
        bonus = Magic.of(item).bonus
        if not bonus:
            return PLAIN
        suffix = f" {signed(bonus)}"
        magic = (Part("Magic" if bonus > 0 else "Curse", bonus),)
        if ware.kind in ("armour", "shield") or item.ware in self.rules[BARDING]:
            return Enhancement(suffix, lighter=max(0, bonus), ac=magic)
        # A bow's magic helps only the throw, and an arrow's only the damage.
        weapon = self.rules[WEAPONS].get(item.ware)
        return Enhancement(
            suffix, attack=magic, damage=() if weapon and weapon.ammunition else magic
        )

    def item_options(self, item: Item) -> Sequence[Field]:
        if self.shop.plain_ware_of(item).rare:
            row = self.magic_row(item)
            return list(self.magic.options(item, row)) if row else []
        bonus = NumberField(
            key="bonus",
            label="Magic bonus",
            help="It counts on a weapon, ammunition, armour or a shield. Note any other power.",
            value=Magic.of(item).bonus,
            low=-MOST_MAGIC,
            high=MOST_MAGIC,
        )
        return [bonus]

    def grades(self, item: Item) -> Sequence[Item]:
        """The item in each grade that a shop sells, the plainest first."""
        return [item]

    def loadout(self, member: Member) -> Loadout:
        """A quarter of a sheet's work, which is kept while only choices and damage change."""
        grounds = member.__dict__ | {"choices": None, "damage": None}
        known = self._loadouts.get(member.id)
        if known is None or known[0] != grounds:
            known = self._loadouts[member.id] = (grounds, loadout_of(self, member))
        return known[1]

    def ammunition(self, items: Iterable[Item], weapon: Item) -> Item | None:
        """What a weapon shoots next: the shots that came with it, then a carried bundle.

        Shots in hand come first, and those known to be magic last.
        """
        row = self.rules[WEAPONS].get(self.plain_id(weapon))
        if row is None:
            return None
        if row.uses > 1 and weapon.used < row.uses * weapon.quantity:
            return weapon
        if not row.ammunition:
            return None
        bundles = (item for item in carried(items) if self.plain_id(item) == row.ammunition)
        return min(
            bundles,
            key=lambda item: (item.place != "hand", item.ware != row.ammunition),
            default=None,
        )

    def shoot(self, draft: Draft, member_id: str, shot: Item) -> int:
        """Spend one shot from what `ammunition` gave, and return how many it has left."""
        row = self.rules[WEAPONS].get(self.plain_id(shot))
        if row and row.ammunition:
            # A sling outlasts the bullets that came with it.
            draft.holdings.change(member_id, shot.id, used=shot.used + 1)
        else:
            draft.holdings.use_up(member_id, shot.id, 1)
        return self.shop.ware_of(shot).left_in(shot) - 1

    # Kits

    def items(self, ware_ids: Iterable[str]) -> list[Item]:
        """New items for a table's list of ids, less any that a house rule has taken away."""
        counts = Counter(ware_id for ware_id in ware_ids if ware_id in self.shop.wares)
        return [
            self.shop.new_item(ware_id, number).evolve(id=ware_id)
            for ware_id, number in counts.items()
        ]

    def kits(self, class_id: str) -> Sequence[Kit]:
        """The class's own kits, then those for anyone, then the rest."""
        rows = sorted(
            self.rules[KITS].rows, key=lambda kit: (class_id not in kit.classes, bool(kit.classes))
        )
        return [Kit(name=row.name, items=tuple(self.items(row.items))) for row in rows]

    def packed(self, draft: Draft, items: Iterable[Item]) -> list[Item]:
        """New items in stacks with ids of their own: arms first, and small things in the bag."""
        stacks: dict[tuple[str, str], list[Item]] = {}
        for item in items:
            stacks.setdefault((item.ware, item.place), []).append(item)
        ordered = sorted(
            ((self.shop.ware_of(like[0]), draft.dice.new_id(), like) for like in stacks.values()),
            key=lambda stack: _ORDER.index(stack[0].kind),
        )
        bag, room = next(((key, ware.holds) for ware, key, _ in ordered if ware.holds), (None, 0))
        packed = []
        for ware, key, like in ordered:
            quantity, container = sum(item.quantity for item in like), None
            small = bag and ware.kind in ("food", "gear") and ware.weight < 1 and key != bag
            if small and (weight := ware.weight_of(quantity)) <= room:
                container, room = bag, room - weight
            packed.append(like[0].evolve(id=key, quantity=quantity, container=container))
        return packed


def _with_uses(ware: Ware, row: Weapon | Equipment) -> Ware:
    words = (row.use_name, plural(row.use_name)) if row.use_name else None
    return ware._replace(bundle=row.uses, use_words=words)


def _figures(weapon: Weapon) -> str:
    one, two = weapon.damage, weapon.damage_two_handed
    return dotted(
        f"{one}, or {two} in two hands" if one and two else one or two or "",
        "two hands" if weapon.two_handed and weapon.melee else "",
        "/".join(map(str, weapon.ranges)) + "′" if weapon.ranges else "",
        f"initiative {signed(weapon.initiative)}" if weapon.initiative else "",
    )
