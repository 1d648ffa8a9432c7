"""What a member wears, wields and carries, sorted out of the inventory."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, Protocol

from mlt_desk.rules import (
    Effects,
    Item,
    Member,
    Part,
    Problem,
    Row,
    Rulebook,
    RuleRef,
    Shop,
    Table,
    Ware,
    carried,
    counted,
    item_label,
    item_parts,
    listed,
    nested,
    plain,
    summed,
    weight_text,
    worn_effects,
)
from mlt_desk.rulesets.acks.gear.magic import Magic
from mlt_desk.rulesets.acks.gear.magic_tables import MAGIC_ITEMS, MagicItem
from mlt_desk.rulesets.acks.gear.own import own_protection, own_weapon
from mlt_desk.rulesets.acks.gear.tables import (
    ARMOUR,
    BARDING,
    FIGURES,
    ONE_ITEM,
    SHIELDS,
    WEAPONS,
    Armour,
    Shield,
    Weapon,
)
from mlt_desk.rulesets.acks.gear.worn_magic import add_magic_effects


class Enhancement(NamedTuple):
    """What sets one item apart from the plain thing, such as magic."""

    suffix: str = ""
    price_times: int = 1
    lighter: int = 0
    attack: tuple[Part, ...] = ()
    damage: tuple[Part, ...] = ()
    initiative: tuple[Part, ...] = ()
    ac: tuple[Part, ...] = ()


PLAIN = Enhancement()


class ItemRules(Protocol):
    """What sorting out an inventory needs to know."""

    rules: Rulebook
    shop: Shop

    def enhancement(self, item: Item, ware: Ware) -> Enhancement: ...

    def magic_row(self, item: Item) -> MagicItem | None: ...

    def ammunition(self, items: Iterable[Item], weapon: Item) -> Item | None: ...


class WornArmour(NamedTuple):
    item: Item
    row: Armour
    """Its `ac` is the figure before any enhancement, which class limits go by."""
    label: str
    ac: tuple[Part, ...]


class ReadiedShield(NamedTuple):
    item: Item
    row: Shield
    label: str
    ac: tuple[Part, ...]
    athletics: Part
    """Negative for a shield that hinders."""


class Arm(NamedTuple):
    """A weapon carried. Its parts are bonuses: more is better."""

    item: Item
    row: Weapon
    label: str
    in_hand: bool
    attack: tuple[Part, ...]
    damage: tuple[Part, ...]
    initiative: tuple[Part, ...]
    magic: MagicItem | None


class Loadout(NamedTuple):
    armour: WornArmour | None
    """On an animal, its barding."""
    shield: ReadiedShield | None
    weapons: tuple[Arm, ...]
    """Those in hand first."""
    load: tuple[Part, ...]
    """In stone, with the coins in the purse."""
    problems: tuple[Problem, ...]
    effects: Effects
    """Of what is worn or in hand, and of potions."""


def loadout_of(gear: ItemRules, member: Member) -> Loadout:
    things = [_as_it_acts(gear, item) for item in carried(member.items)]
    on = [(item, ware) for item, ware in things if item.place in ("worn", "hand")]
    suits = list(_suits(gear, member, things))
    shields = [_readied_shield(gear, item, ware) for item, ware in on if ware.kind == "shield"]
    weapons = [_arm(gear, member, item, ware) for item, ware in things if ware.kind == "weapon"]
    weapons.sort(key=lambda arm: not arm.in_hand)
    faults = [*_too_many(suits, shields, weapons), *_overfull(gear, member, things)]
    effects = worn_effects(member, [arm.item.id for arm in weapons])
    magic = [(item, row) for item, ware in things if (row := _magic_of(gear, item, ware))]
    faults += add_magic_effects(effects, gear.rules, member, magic)
    faults += [
        f"{item.name} is not in this party’s rules, and counts as a plain item."
        for item in member.items
        if item.ware and item.ware not in gear.shop.wares
    ]
    return Loadout(
        max(suits, key=_protection, default=None),
        max(shields, key=_protection, default=None),
        tuple(weapons),
        (*_load(gear, member, things), *_lightened(gear, member, magic)),
        tuple(Problem("equipment", fault, "gear") for fault in faults),
        effects,
    )


def _as_it_acts(gear: ItemRules, item: Item) -> tuple[Item, Ware]:
    """With its true figures, under the name that the players know it by."""
    ware = seems = gear.shop.ware_of(item)
    if item.truth:
        item = item.revealed().model_copy(update={"name": seems.name, "named": True})
        ware = gear.shop.ware_of(item)._replace(name=seems.name, long_name=seems.long_name)
    if row := _magic_of(gear, item, ware):
        bonus = Magic.model_construct(bonus=row.bonus)
        acting = {"ware": row.counts_as, "name": ware.name, "named": True, "choices": bonus}
        item = item.model_copy(update=acting)
    return item, ware


def _magic_of(gear: ItemRules, item: Item, ware: Ware) -> MagicItem | None:
    """By the ware, since a magic item acts under the id of the plain thing."""
    return gear.magic_row(item.model_copy(update={"ware": ware.id})) if ware.rare else None


def _lightened(
    gear: ItemRules, member: Member, magic: Sequence[tuple[Item, MagicItem]]
) -> Iterator[Part]:
    """What bags of holding take off the load. One inside another is just part of its contents."""
    within: set[str] = set()
    for bag, row in magic:
        if row.heaviest is not None and bag.id not in within:
            contents = [item for item, _ in nested(member.items, bag.id)]
            within.update(item.id for item in contents)
            full = gear.shop.weight_of(item.revealed() for item in (member.item(bag.id), *contents))
            held = min(full, (row.capacity or 0) + ONE_ITEM)
            if held > row.heaviest:
                label = f"{row.name}, at most {plain(row.heaviest)} stone"
                yield Part(label, row.heaviest - held, rule=RuleRef(MAGIC_ITEMS.id, row.id))


def _ac_part(table: Table[Row], row: Armour | Shield, item: Item) -> Part:
    if item.armour is None:
        return table.part(row.id, "ac", row.name, row.ac)
    return Part(row.name, row.ac, "house")


def _protection(piece: WornArmour | ReadiedShield) -> Fraction | int:
    return summed(piece.ac)


def _suits(
    gear: ItemRules, member: Member, things: Sequence[tuple[Item, Ware]]
) -> Iterator[WornArmour]:
    animal = member.role == "animal"
    table = gear.rules[BARDING if animal else ARMOUR]
    for item, ware in things:
        row = table.get(item.ware)
        if row is None and ware.kind == "armour" and item.armour is not None:
            row = Armour(id="own", name=ware.name or "Armour", ac=0)
        if item.place == "worn" and row:
            row = own_protection(row, item)
            ac = (_ac_part(table, row, item), *gear.enhancement(item, ware).ac)
            yield WornArmour(item, row, ware.name, ac)


def _readied_shield(gear: ItemRules, item: Item, ware: Ware) -> ReadiedShield:
    table = gear.rules[SHIELDS]
    row, extra = own_protection(table[item.ware], item), gear.enhancement(item, ware).ac
    return ReadiedShield(
        item,
        row,
        ware.name,
        (_ac_part(table, row, item), *extra),
        table.part(row.id, "athletics", row.name, row.athletics),
    )


def _arm(gear: ItemRules, member: Member, item: Item, ware: Ware) -> Arm:
    table = gear.rules[WEAPONS]
    row, plus = own_weapon(table.get(item.ware), item, table.spec.row)
    extra = gear.enhancement(item, ware)
    attack, damage = extra.attack, extra.damage
    if plus or item.effects:
        attack += item_parts(item, "attack")
        damage += (Part(row.name, plus, "house"), *item_parts(item, "damage"))
    if row.ammunition and (shot := gear.ammunition(member.items, item)) and shot is not item:
        shot, shot_ware = _as_it_acts(gear, shot)
        attack += item_parts(shot, "attack")
        damage += gear.enhancement(shot, shot_ware).damage + item_parts(shot, "damage")
    slow = (table.part(row.id, "initiative", row.name, row.initiative),) if row.initiative else ()
    speed, magic = slow + extra.initiative, _magic_of(gear, item, ware)
    return Arm(item, row, ware.title, item.place == "hand", attack, damage, speed, magic)


def coin_weight(rules: Rulebook) -> Fraction:
    return Fraction(1, max(1, rules[FIGURES]["coins"].value))


def _load(gear: ItemRules, member: Member, things: Sequence[tuple[Item, Ware]]) -> Iterator[Part]:
    small = 0
    for item, ware in things:
        if ware.weight == ONE_ITEM:
            small += item.quantity
        elif ware.weight:
            origin = ware.origin if item.weight is None else "house"
            yield Part(item_label(ware, item), ware.weight_of(item.quantity), origin, ware.rule)
    yield Part(counted(small, "small item", "small items"), small * ONE_ITEM)
    if coins := sum(member.purse.values()):
        weight = coins * coin_weight(gear.rules)
        yield gear.rules[FIGURES].part("coins", "value", counted(coins, "coin", "coins"), weight)


def _too_many(
    suits: Sequence[WornArmour], shields: Sequence[ReadiedShield], weapons: Sequence[Arm]
) -> Iterator[str]:
    if len(suits) > 1:
        yield f"{listed(suit.label for suit in suits)} cannot be worn together; the best counts."
    if len(shields) > 1:
        yield f"{listed(each.label for each in shields)} cannot be used together; the best counts."
    held = [arm for arm in weapons if arm.in_hand]
    if sum(2 if arm.row.two_handed else 1 for arm in held) > 2:
        yield f"{listed(arm.label for arm in held)} need more than two hands."


def _overfull(
    gear: ItemRules, member: Member, things: Sequence[tuple[Item, Ware]]
) -> Iterator[str]:
    filled = {item.container for item in member.items}
    for bag, ware in things:
        if bag.id in filled and ware.holds is not None:
            weight = gear.shop.weight_of(item for item, _ in nested(member.items, bag.id))
            if weight > (room := ware.holds * bag.quantity):
                most, held = weight_text(room), weight_text(weight)
                yield f"{ware.name} holds {most} stone, and has {held} in it."
