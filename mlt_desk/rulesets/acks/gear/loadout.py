"""What a member wears, wields and carries, sorted out of the inventory."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from mlt_desk.rules import (
    Item,
    Member,
    Part,
    Problem,
    Ware,
    carried,
    counted,
    item_label,
    listed,
    nested,
    plain,
    summed,
)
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

if TYPE_CHECKING:
    from mlt_desk.rulesets.acks.gear.shop import Gear


class Worn(NamedTuple):
    item: Item
    row: Armour
    """Its `ac` is the figure before quality or magic, which class limits go by."""
    label: str
    ac: tuple[Part, ...]


class Readied(NamedTuple):
    item: Item
    row: Shield
    label: str
    ac: tuple[Part, ...]
    ac_missile: tuple[Part, ...]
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


class Loadout(NamedTuple):
    armour: Worn | None
    """On an animal, its barding."""
    shield: Readied | None
    weapons: tuple[Arm, ...]
    """Those in hand first."""
    load: tuple[Part, ...]
    """In stone, with the coins in the purse."""
    problems: tuple[Problem, ...]


def loadout_of(gear: "Gear", member: Member) -> Loadout:
    things = [(item, gear.ruleset.ware_of(item)) for item in carried(member.items)]
    on = [(item, ware) for item, ware in things if item.place in ("worn", "hand")]
    suits = list(_suits(gear, member, things))
    shields = [_readied(gear, item, ware) for item, ware in on if ware.kind == "shield"]
    weapons = [_arm(gear, member, item, ware) for item, ware in things if ware.kind == "weapon"]
    weapons.sort(key=lambda arm: not arm.in_hand)
    faults = [*_too_many(suits, shields, weapons), *_overfull(gear, member, things)]
    faults += [
        f"{item.name} is not in this party’s rules, and counts as a plain item."
        for item in member.items
        if item.ware and item.ware not in gear.ruleset.wares
    ]
    return Loadout(
        max(suits, key=_protection, default=None),
        max(shields, key=_protection, default=None),
        tuple(weapons),
        tuple(_load(gear, member, things)),
        tuple(Problem("equipment", fault, "gear") for fault in faults),
    )


def _protection(piece: Worn | Readied) -> Fraction | int:
    return summed(piece.ac)


def _suits(gear: "Gear", member: Member, things: Sequence[tuple[Item, Ware]]) -> Iterator[Worn]:
    animal = member.role == "animal"
    table = gear.rules[BARDING if animal else ARMOUR]
    for item, ware in things:
        if item.place == "worn" and (row := table.get(item.ware)):
            ac = (table.part(row.id, "ac", row.name, row.ac), *gear.finish(item, ware).ac)
            yield Worn(item, row, ware.name, ac)


def _readied(gear: "Gear", item: Item, ware: Ware) -> Readied:
    table = gear.rules[SHIELDS]
    row, extra = table[item.ware], gear.finish(item, ware).ac
    return Readied(
        item,
        row,
        ware.name,
        (table.part(row.id, "ac", row.name, row.ac), *extra),
        (table.part(row.id, "ac_missile", row.name, row.ac_missile), *extra),
        table.part(row.id, "athletics", row.name, row.athletics),
    )


def _arm(gear: "Gear", member: Member, item: Item, ware: Ware) -> Arm:
    table = gear.rules[WEAPONS]
    row, finish = table[item.ware], gear.finish(item, ware)
    damage = finish.damage
    if row.ammunition and (shot := gear.ammunition(member.items, item)) and shot is not item:
        damage += gear.finish(shot, gear.ruleset.ware_of(shot)).damage
    slow = (table.part(row.id, "initiative", row.name, row.initiative),) if row.initiative else ()
    return Arm(
        item, row, ware.title, item.place == "hand", finish.attack, damage, slow + finish.initiative
    )


def _load(gear: "Gear", member: Member, things: Sequence[tuple[Item, Ware]]) -> Iterator[Part]:
    small = 0
    for item, ware in things:
        if ware.weight == ONE_ITEM:
            small += item.quantity
        elif ware.weight:
            origin = ware.origin if item.weight is None else "house"
            yield Part(item_label(ware, item), ware.weight * item.quantity, origin, ware.rule)
    yield Part(counted(small, "small item", "small items"), small * ONE_ITEM)
    if coins := sum(member.purse.values()):
        figures = gear.rules[FIGURES]
        weight = Fraction(coins, max(1, figures["coins"].value))
        yield figures.part("coins", "value", counted(coins, "coin", "coins"), weight)


def _too_many(
    suits: Sequence[Worn], shields: Sequence[Readied], weapons: Sequence[Arm]
) -> Iterator[str]:
    if len(suits) > 1:
        yield f"{listed(suit.label for suit in suits)} cannot be worn together; the best counts."
    if len(shields) > 1:
        yield f"{listed(each.label for each in shields)} cannot be used together; the best counts."
    held = [arm for arm in weapons if arm.in_hand]
    if sum(2 if arm.row.two_handed else 1 for arm in held) > 2:
        yield f"{listed(arm.label for arm in held)} need more than two hands."


def _overfull(gear: "Gear", member: Member, things: Sequence[tuple[Item, Ware]]) -> Iterator[str]:
    filled = {item.container for item in member.items}
    for bag, ware in things:
        if bag.id in filled and ware.holds is not None:
            weight = gear.ruleset.weight_of(item for item, _ in nested(member.items, bag.id))
            if weight > (room := ware.holds * bag.quantity):
                yield f"{ware.name} holds {plain(room)} stone, and has {plain(weight)} in it."
