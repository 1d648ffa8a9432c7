"""The own numbers of units, specialists, animals and vehicles."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from mlt_desk.rules import (
    Action,
    Carrying,
    Item,
    Joined,
    Member,
    Number,
    Part,
    Problem,
    Sheet,
    SpeedBand,
    Stats,
    Todo,
    carried,
    feet,
    off_target,
    plain,
    plus_dice,
    signed,
    target,
    weight_text,
)
from mlt_desk.rulesets.acks.character.sheet import AttackLine, CharacterSheet
from mlt_desk.rulesets.acks.character.tables import (
    CLASSES,
    NORMAL_MAN,
    SAVES,
    SAVING_THROWS,
    SPEEDS,
    at,
)
from mlt_desk.rulesets.acks.character.throws import throw_action
from mlt_desk.rulesets.acks.choices import ABILITIES, MemberChoices
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.followers.tables import (
    ANIMALS,
    SHIPS,
    Animal,
    Ship,
    Specialist,
    Trade,
    Troop,
)
from mlt_desk.rulesets.acks.followers.terms import hireling
from mlt_desk.rulesets.acks.gear.tables import Described
from mlt_desk.rulesets.acks.health.conditions import condition_effects
from mlt_desk.rulesets.acks.health.wounds import on_bed_rest

STEP = "kind"
_KIT = "kit:"
_SOLDIER = "fighter"
_PERSONAL = frozenset(
    {*ABILITIES, "xp", "xp_bonus", "henchmen_max", "morale_bonus", "reaction", "reaction_speaking"}
)


class Pace(NamedTuple):
    limit: Number
    speed: Part


@dataclass(kw_only=True)
class FollowerSheet(Sheet):
    row: Described | None
    attacks: tuple[AttackLine, ...] = ()
    secret_throws: frozenset[str] = frozenset()
    burden: tuple[Part, ...] = ()
    """The load before any rider."""
    paces: tuple[Pace, ...] = ()
    """Lightest first."""


def derive_follower(followers: Followers, member: Member) -> FollowerSheet:
    vitality, row, kind = followers.vitality, followers.row_of(member), hireling(member).kind
    loadout = followers.gear.loadout(member)
    unknown = Problem(STEP, f"“{kind}” is not in this party’s rules.", "rules")
    sheet = FollowerSheet(
        stats=Stats(member),
        row=row,
        kind=row.name if row else kind,
        title=_title(member, row, kind),
        problems=(*([unknown] if followers.is_removed(member) else []), *loadout.problems),
        todo=tuple(_todo(member, kind)),
        alive=vitality.alive(member),
        burden=loadout.load,
    )
    if member.role == "hireling":
        _as_soldiers(followers, sheet, row if isinstance(row, Trade) else None)
    elif isinstance(row, Animal):
        barding = loadout.armour.ac if loadout.armour else ()
        _as_animal(followers, sheet, row, [*barding, *loadout.effects.parts("ac")])
    elif isinstance(row, Ship):
        _as_ship(followers, sheet, row)
    else:
        label = "A cart’s timbers" if row else "Until its kind is known"
        sheet.stats.add("hp", "Hit points", [followers.figure_part("cart_hp", label)])
    sheet.stats.add_hp_now()
    sheet.stats.add_holdings(followers.currency)
    sheet.status, sheet.unable = vitality.status(sheet.stats), vitality.unable(sheet.stats)
    if on_bed_rest(member):
        sheet.paces = resting(sheet.paces)
    return loaded(sheet, sheet.burden, sheet.paces)


def loaded(sheet: FollowerSheet, burden: Sequence[Part], paces: Sequence[Pace]) -> FollowerSheet:
    """A copy of the sheet with its load, and the speed that the load allows."""
    stats = Stats(sheet.stats.member, sheet.stats)
    load = stats.add("load", "Load in stone", burden, weight_text).value
    if paces:
        stuck = Part(f"More than {plain(paces[-1].limit)} stone", 0)
        speed = next((pace.speed for pace in paces if load <= pace.limit), stuck)
        stats.add("speed", "Speed a turn", [speed], feet)
    bands = tuple(SpeedBand(pace.limit, int(pace.speed.amount)) for pace in paces)
    return replace(sheet, stats=stats, carrying=Carrying(load, bands) if bands else None)


def two_paces(load: Number, speed: Part) -> tuple[Pace, Pace]:
    """Full speed up to a load, and half speed up to twice that."""
    full = speed._replace(label=f"{speed.label}, up to {plain(load)} stone")
    half = speed._replace(
        label=f"{speed.label}, at half speed up to {plain(2 * load)} stone",
        amount=speed.amount // 2,
    )
    return Pace(load, full), Pace(2 * load, half)


def resting(paces: Sequence[Pace]) -> tuple[Pace, ...]:
    """Half speed, for one on bed rest."""
    return tuple(
        Pace(
            limit,
            speed._replace(label=f"{speed.label}, halved by bed rest", amount=speed.amount // 2),
        )
        for limit, speed in paces
    )


def _title(member: Member, row: Described | None, kind: str) -> str:
    name = row.name if row else kind or member.role.capitalize()
    return name if member.count == 1 else f"{member.count:,} {row.several if row else name}"


def _todo(member: Member, kind: str) -> Iterator[Todo]:
    if not kind:
        yield Todo(STEP, f"Choose what kind of {member.role} this is.")
    if not member.name:
        yield Todo(STEP, "Choose a name.")


# Units and specialists


def _as_soldiers(followers: Followers, sheet: FollowerSheet, row: Trade | None) -> None:
    """Each has the figures of an average character who bears the kit."""
    member, shop = sheet.stats.member, followers.gear.shop
    issued = _issued(followers, member)
    replaced = {shop.ware_of(item).kind for item in issued if item.place == "worn"}
    kit = _kit(followers, row, replaced, armed=any(item.place == "hand" for item in issued))
    soldier = _soldier(followers, member, row, [*issued, *kit])
    stats = sheet.stats
    stats.update({key: stat for key, stat in soldier.stats.items() if key not in _PERSONAL})
    dice = max(1, soldier.character.level)
    stats.add("hp", "Hit points", [followers.figure_part("soldier_hp", "Each of them", dice)])
    own = {item.id for item in issued} if member.count == 1 else set()
    sheet.attacks = tuple(
        line if line.item_id in own else line._replace(item_id="") for line in soldier.attacks
    )
    sheet.summary, sheet.secret_throws = soldier.summary, soldier.secret_throws
    men, mount = max(1, member.count), followers.mount_of(row)
    weight = shop.weight_of(kit)
    burden = [Part("Kit" if men == 1 else f"Kit for {men:,}", weight * men), *sheet.burden]
    if mount and isinstance(row, Troop):
        burden.append(followers.figure_part("rider", "Riders", men))
        if barding := shop.wares.get(row.barding):
            burden.append(Part(barding.name, barding.weight * men, barding.origin, barding.rule))
        sheet.paces = _animal_paces(followers, mount, men)
    else:
        speeds = followers.rules[SPEEDS]
        sheet.paces = tuple(
            Pace(band.stone * men, speeds.part(band.id, "speed", band.name, band.speed))
            for band in speeds.rows
        )
    sheet.burden = tuple(burden)


def _issued(followers: Followers, member: Member) -> list[Item]:
    """One man's share of the arms that the unit has enough of to go round."""
    men, ware_of = max(1, member.count), followers.gear.shop.ware_of
    return [
        item.evolve(quantity=item.quantity // men, container=None)
        for item in carried(member.items)
        if item.quantity >= men and ware_of(item).kind in ("weapon", "armour", "shield")
    ]


def _kit(
    followers: Followers, row: Trade | None, replaced: Collection[str], armed: bool
) -> list[Item]:
    gear, kit = followers.gear, []
    for item in gear.items(row.kit if row else ()):
        kind = gear.shop.ware_of(item).kind
        place = "worn" if kind in ("armour", "shield") else "carried"
        if kind == "weapon" and not armed:
            place, armed = "hand", True
        if kind not in replaced:
            kit.append(item.evolve(id=_KIT + item.ware, place=place))
    return kit


def _soldier(
    followers: Followers, member: Member, row: Trade | None, items: list[Item]
) -> CharacterSheet:
    class_id, level = NORMAL_MAN, 0
    if isinstance(row, Specialist) and row.class_id in followers.rules[CLASSES]:
        class_id, level = row.class_id, row.level
    elif (
        (own := hireling(member).allegiance) and own.level and _SOLDIER in followers.rules[CLASSES]
    ):
        class_id, level = _SOLDIER, own.level
    choices = MemberChoices.of(member).evolve(class_id=class_id, level=level)
    one = member.evolve(items=tuple(items), purse={}, choices=choices)
    return followers.characters.derive(one)


# Animals and ships


def _animal_paces(followers: Followers, row: Animal, number: int) -> tuple[Pace, ...]:
    speed = followers.part(ANIMALS, row, "speed", row.name, row.speed)
    return two_paces(row.load * number, speed) if row.load else (Pace(number, speed),)


def _as_animal(
    followers: Followers, sheet: FollowerSheet, row: Animal, barding: Sequence[Part]
) -> None:
    stats, rules = sheet.stats, followers.rules
    effects = condition_effects(rules, stats.member)

    def own(field: str, label: str = row.name) -> Part:
        return followers.part(ANIMALS, row, field, label, getattr(row, field))

    stats.add("hp", "Hit points", [own("hp", f"{row.hit_dice} Hit Dice, on average")])
    _add_armour_classes(followers, sheet, [own("ac"), *barding, *effects.parts("ac")])
    stats.add("morale", "Morale", [own("morale")], signed, secret=True)
    stats.add("initiative", "Initiative", [Part("No bonus", 0)], signed)
    saves = []
    for save in rules[SAVES].rows:
        needed = at(getattr(rules[SAVING_THROWS]["fighter"], save.column), row.saves_as_level)
        part = own("saves_as_level", f"As a fighter of level {row.saves_as_level}")
        key = f"save_{save.id}"
        roll = throw_action(f"{save.short} save", key)
        saves.append(stats.add(key, save.name, [part._replace(amount=needed)], target, roll=roll))
    sheet.summary["saves"] = Joined(tuple(saves), " ")
    if row.damage:
        name = row.attack or "Attack"
        roll = Action(name, "attack", {"line": "natural"})
        throw = stats.add(
            "attack_melee",
            "Attack throw",
            [own("attack_throw"), *off_target(effects.parts("attack"))],
            target,
            roll=roll,
        )
        dice = plus_dice(row.damage)
        harm = stats.add(
            "damage_with_natural",
            "Damage",
            effects.parts("damage") or [Part("No bonus", 0)],
            dice,
            listed=False,
        )
        sheet.attacks = (AttackLine("natural", name, throw, row.damage, harm),)
        figures = Joined((throw, harm), ", ")
        sheet.summary["attack"] = Joined((name.partition(",")[0], figures), " ")
    sheet.paces = _animal_paces(followers, row, max(1, stats.member.count))


def _as_ship(followers: Followers, sheet: FollowerSheet, row: Ship) -> None:
    sheet.stats.add("hp", "Hit points", [followers.part(SHIPS, row, "hp", row.name, row.hp)])
    _add_armour_classes(followers, sheet, [followers.part(SHIPS, row, "ac", row.name, row.ac)])


def _add_armour_classes(followers: Followers, sheet: FollowerSheet, parts: list[Part]) -> None:
    kinds = followers.characters.character_rules.armour_classes
    sheet.summary["ac"] = Joined(tuple(sheet.stats.add(ac.key, ac.label, parts) for ac in kinds))
