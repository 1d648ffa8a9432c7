"""A stat block's numbers: its kind's, then what the GM typed, then its conditions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mlt_desk.rules import (
    ARMOUR_CLASS,
    HIT_POINTS,
    INITIATIVE,
    Action,
    FoeFigure,
    FoeKind,
    Joined,
    Member,
    Part,
    Stats,
    capital,
    feet,
    foe_of,
    foe_sheet,
    off_target,
    parse_dice,
    plus_dice,
    signed,
    summed,
    target,
    typed_parts,
)
from mlt_desk.rulesets.acks.character.sheet import AttackLine
from mlt_desk.rulesets.acks.character.tables import CLASSES, POWERS, SAVES, SAVING_THROWS, at
from mlt_desk.rulesets.acks.character.throws import throw_action
from mlt_desk.rulesets.acks.effects import Effects
from mlt_desk.rulesets.acks.foes.tables import (
    MONSTER_HIT_DICE,
    MONSTERS,
    HitDiceBand,
    Monster,
    MonsterAbility,
    MonsterAttack,
)
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.followers.sheets import FollowerSheet, derive_follower
from mlt_desk.rulesets.acks.followers.tables import TROOPS, Troop
from mlt_desk.rulesets.acks.gear.tables import SHIELDS, WEAPONS
from mlt_desk.rulesets.acks.health.conditions import (
    condition_effects,
    disabling_condition,
    lowers_shield,
)
from mlt_desk.rulesets.acks.states import Hireling

FOE_FIGURES = (
    HIT_POINTS,
    ARMOUR_CLASS,
    FoeFigure("hit_dice", "Hit Dice", ("HD", "hit dice"), 1, 100),
    FoeFigure("attack_melee", "Attack throw", ("attack", "attack throw", "throw"), -10, 30, target),
    FoeFigure("morale", "Morale", ("morale", "ML"), -6, 4, signed),
    INITIATIVE,
    FoeFigure("xp_value", "Experience", ("XP",), 0, 999_999),
)
_UNKNOWN = Monster.model_construct(
    id="",
    name="Taken as 1 Hit Die",
    saves_as_level=1,
    morale=0,
    routines=((MonsterAttack.model_construct(name="Attack", damage="1d6"),),),
)
_XP_A_DIE_PAST_THE_TABLE = 250


class Blow(NamedTuple):
    line: AttackLine
    number: int = 1
    rider: MonsterAbility | None = None
    always_hits: bool = False
    harmless: bool = False
    """Whether a hit brings only its rider."""


class Routine(NamedTuple):
    """All that one creature does with its attack. A character's is a single blow."""

    key: str
    name: str
    blows: tuple[Blow, ...]

    @property
    def missile(self) -> bool:
        return self.blows[0].line.missile


@dataclass(kw_only=True)
class FoeSheet(FollowerSheet):
    monster: Monster | None = None
    routines: tuple[Routine, ...] = ()


def foe_row(followers: Followers, member: Member) -> Monster | Troop | None:
    """Foes already met keep the book's row when a house rule removes it."""
    kind, books = foe_of(member).kind, (followers.rules, followers.rules.book)
    monsters = (rules[MONSTERS].get(kind) for rules in books)
    troops = (rules[TROOPS].get(kind) for rules in books)
    return (
        (next(filter(None, troops), None) or next(filter(None, monsters), None)) if kind else None
    )


def kind_of(row: Monster | Troop) -> FoeKind:
    if isinstance(row, Monster):
        return FoeKind(row.id, row.name, row.plural or row.name, row.aliases)
    return FoeKind(row.id, row.name, row.name, (*row.aliases, row.period_name or row.name))


class StatBlock:
    def __init__(self, followers: Followers, member: Member) -> None:
        self.followers, self.rules, self.member = followers, followers.rules, member
        self.foe, self.stats = foe_of(member), Stats(member)
        self.effects = condition_effects(self.rules, member)
        self.row = foe_row(followers, member)
        self.monster = self.row if isinstance(self.row, Monster) else _UNKNOWN
        self.soldier = self._soldier(self.row) if isinstance(self.row, Troop) else None
        self.typed_dice = self.foe.figures.get("hit_dice")

    def _soldier(self, troop: Troop) -> FollowerSheet:
        """One of the troop type, as if hired."""
        choices = self.followers.setting.member_choices(hireling=Hireling(kind=troop.id))
        return derive_follower(self.followers, Member(id="one", role="hireling", choices=choices))

    def sheet(self) -> FoeSheet:
        self._add_size()
        armour = self._add_armour_classes()
        routines = tuple(self._routines())
        saves = self._add_saves()
        self._add_bearing()
        plain = foe_sheet(self.stats, kind_of(self.row) if self.row else None)
        plain.unable = plain.unable or disabling_condition(self.rules, self.member)
        plain.summary = {"ac": armour, "saves": saves}
        if routines:
            first = routines[0].blows[0].line
            figures = Joined((first.throw, first.damage_bonus), ", ")
            plain.summary["attack"] = Joined((routines[0].name, figures), " ")
        return FoeSheet(
            **vars(plain),
            row=self.row if isinstance(self.row, Troop) else None,
            monster=self.row if isinstance(self.row, Monster) else None,
            routines=routines,
            attacks=tuple(blow.line for routine in routines for blow in routine.blows),
        )

    def _own(self, field: str, amount: int, label: str = "") -> list[Part]:
        """A figure of the monster's row."""
        row = self.monster
        if row is _UNKNOWN:
            return [Part(row.name, amount, "default")]
        rules = self.rules if row.id in self.rules[MONSTERS] else self.rules.book
        return [rules[MONSTERS].part(row.id, field, label or row.name, amount)]

    def _given(self, key: str, field: str, amount: int, label: str = "") -> list[Part]:
        """As typed, or else the troop type's, or else the monster's."""
        soldiers = self.soldier.stats.get(key) if self.soldier else None
        usual = soldiers.parts if soldiers else self._own(field, amount, label)
        return typed_parts(self.member, key, usual)

    def _band(self) -> HitDiceBand:
        rank = (0, False) if self.soldier else self.monster.hit_dice_rank
        rank = (self.typed_dice, False) if self.typed_dice else rank
        rows = self.rules[MONSTER_HIT_DICE].rows
        return next((row for row in reversed(rows) if (row.hit_dice, row.plus) <= rank), rows[0])

    def _by_hit_dice(self, field: str, amount: int) -> list[Part]:
        band = self._band()
        return [self.rules[MONSTER_HIT_DICE].part(band.id, field, f"Hit Dice: {band.name}", amount)]

    def _add_size(self) -> None:
        stats, row, dice = self.stats, self.monster, self.typed_dice
        if dice:
            average = Part(f"{dice} Hit Dice, on average", dice * 9 // 2, "default")
            stats.add("hp", "Hit points", typed_parts(self.member, "hp", [average]))
        elif self.row or "hp" in self.foe.figures:
            label = row.name if row.hp else f"{hit_dice_text(row)} Hit Dice, on average"
            parts = self._given("hp", "hp" if row.hp else "hit_dice", row.average_hp, label)
            stats.add("hp", "Hit points", parts)
        whole = 0 if self.soldier else row.hit_dice_rank[0]
        own = [Part("Under 1", 0)] if self.soldier else self._own("hit_dice", whole)
        size = stats.add("hit_dice", "Hit Dice", typed_parts(self.member, "hit_dice", own))
        size.listed = bool(size.value and (dice or self.row))
        stats.add("cleaves", "Cleaves", [Part("One for each Hit Die", size.value)], listed=False)
        band = self._band()
        worth = self._by_hit_dice("xp", band.xp + band.xp_an_ability * row.stars)
        if past := max(0, (dice or 0) - self.rules[MONSTER_HIT_DICE].rows[-1].hit_dice):
            worth.append(
                Part("Further Hit Dice", past * _XP_A_DIE_PAST_THE_TABLE * (1 + row.stars))
            )
        if row is not _UNKNOWN and not dice:
            worth = self._own("xp", row.xp)
        elif "hp" not in stats:
            worth = [Part("No figures are given", 0, "default")]
        stats.add("xp_value", "Experience", typed_parts(self.member, "xp_value", worth))

    def _add_armour_classes(self) -> Joined:
        row, added = self.monster, []
        for key, label, _ in self.followers.characters.character_rules.armour_classes:
            field = key if getattr(row, key) is not None else "ac"
            parts = self._given(key, field, getattr(row, field))
            if "ac" in self.foe.figures:
                parts = typed_parts(self.member, key, typed_parts(self.member, "ac"))
            if lowers_shield(self.rules, self.member):
                parts.append(Part("No use of the shield", -self._shield(key)))
            added.append(self.stats.add(key, label, [*parts, *self.effects.parts("ac")]))
        return Joined(tuple(added))

    def _shield(self, key: str) -> int:
        kit = self.row.kit if isinstance(self.row, Troop) else self.monster.gear
        table = self.rules[SHIELDS]
        return max((getattr(table[ware], key) for ware in kit if ware in table), default=0)

    def _throw(self, kind: str) -> list[Part]:
        row = self.monster
        if self.typed_dice or (row is not _UNKNOWN and row.attack_throw is None):
            usual = self._by_hit_dice("attack_throw", self._band().attack_throw)
        elif self.soldier:
            usual = list(self.soldier.stats[f"attack_{kind}"].parts)
        else:
            usual = self._own("attack_throw", row.attack_throw or self._band().attack_throw)
        bonuses = self.effects.parts("attack", f"attack_{kind}")
        return [*typed_parts(self.member, "attack_melee", usual), *off_target(bonuses)]

    def _routines(self) -> Iterator[Routine]:
        for kind in ("melee", "missile"):
            label, listed = f"{kind.title()} attack throw", kind == "melee"
            self.stats.add(f"attack_{kind}", label, self._throw(kind), target, listed=listed)
        if self.soldier:
            for line in self.soldier.attacks:
                if not line.other_grip_of:
                    yield Routine(line.key, line.name, (self._soldiers_blow(line),))
            return
        routines = self.monster.routines or (_UNKNOWN.routines if self.foe.damage else ())
        for place, attacks in enumerate(routines, 1):
            key = f"routine_{place}"
            blows = (self._blow(key, f"{key}_{n}", each) for n, each in enumerate(attacks, 1))
            yield Routine(key, routine_name(attacks), tuple(blows))

    def _soldiers_blow(self, line: AttackLine) -> Blow:
        assert self.soldier
        usual = self.soldier.stats["attack_missile" if line.missile else "attack_melee"]
        bonus = [Part(line.name, usual.value - line.throw.value)]
        new = self._line(line.key, line, bonus, line.die, line.damage_bonus.parts)
        return Blow(new)

    def _blow(self, routine_key: str, key: str, attack: MonsterAttack) -> Blow:
        weapon = self.rules[WEAPONS].get(attack.weapon)
        blank = self.stats["attack_melee"]
        line = AttackLine(key, attack.name, blank, "", blank, missile=attack.missile)
        line = line._replace(ranges=attack.ranges)
        if weapon and attack.missile:
            line = line._replace(most_cleaves=weapon.cleaves, thrown=weapon.thrown)
        bonus = self._own("routines", attack.bonus + attack.bonus_against_man_size, attack.name)
        spec = parse_dice(attack.damage or "0")
        # The bonus is kept apart from the dice, since only they are ever doubled.
        plain = spec.number and spec.times == 1
        die = f"{spec.number}d{spec.sides}" if plain else attack.damage or "0"
        harm = self._own("routines", spec.plus if plain else 0, attack.name)
        rider = next((each for each in self.monster.abilities if each.name == attack.rider), None)
        line = self._line(routine_key, line, bonus, die, harm)
        harmless = attack.damage is None and not self.foe.damage
        if harmless:
            line.damage_bonus.style = lambda _: attack.rider.lower() or "none"
        return Blow(line, attack.number, rider, attack.always_hits, harmless)

    def _line(
        self, routine: str, line: AttackLine, bonus: Sequence[Part], die: str, harm: Sequence[Part]
    ) -> AttackLine:
        if self.foe.damage:
            die, harm = self.foe.damage, [Part("As the GM gave it", 0, "house")]
        base = self.stats["attack_missile" if line.missile else "attack_melee"].parts
        roll, add = Action(line.name, "attack", {"line": routine}), self.stats.add
        parts = [*base, *off_target(bonus)]
        label = f"{line.name}: throw"
        throw = add(f"attack_with_{line.key}", label, parts, target, roll=roll, listed=False)
        parts, label = [*harm, *self.effects.parts("damage")], f"{line.name}: damage"
        damage = add(f"damage_with_{line.key}", label, parts, plus_dice(die), listed=False)
        return line._replace(throw=throw, die=die, damage_bonus=damage, item_id="")

    def _add_saves(self) -> Joined:
        row, level = self.monster, self.typed_dice or self.monster.saves_as_level
        classes, columns = self.rules[CLASSES], self.rules[SAVING_THROWS]
        as_class = classes.get(row.saves_as)
        column = as_class.saves_as if as_class else row.saves_as
        throws = columns.get(column) or columns["fighter"]
        gifts = Effects()
        for power_id in self._inborn_powers(row.saves_as):
            gifts.add(
                self.rules[POWERS][power_id].name, "book", self.rules[POWERS][power_id].effects
            )
        saves = []
        for save in self.rules[SAVES].rows:
            key = f"save_{save.id}"
            label = f"As a {(as_class.name if as_class else 'fighter').lower()} of level {level}"
            parts = self._own("saves_as_level", at(getattr(throws, save.column), level), label)
            if self.soldier and not self.typed_dice:
                parts = list(self.soldier.stats[key].parts)
            parts += off_target([*gifts.parts(key), *self.effects.parts("saves", key)])
            roll = throw_action(f"{save.short} save", key)
            saves.append(self.stats.add(key, save.name, parts, target, roll=roll))
        return Joined(tuple(saves), " ")

    def _inborn_powers(self, class_id: str) -> list[str]:
        """Those of a dwarf or an elf, whose saves are better than their column's."""
        row = self.rules[CLASSES].get(class_id)
        powers = row.powers_by_level if row and row.race != "human" else ()
        return [power for power, _ in powers if power in self.rules[POWERS]]

    def _add_bearing(self) -> None:
        stats, row = self.stats, self.monster
        morale = self._own("morale", row.morale) if row.morale is not None else []
        if isinstance(self.row, Troop):
            morale = [
                self.followers.part(TROOPS, self.row, "morale", self.row.name, self.row.morale)
            ]
        if parts := typed_parts(self.member, "morale", morale):
            stats.add("morale", "Morale", parts, signed, secret=True)
        quickness = self._given("initiative", "initiative", row.initiative)
        stats.add(
            "initiative", "Initiative", [*quickness, *self.effects.parts("initiative")], signed
        )
        if self.row:
            speed = self._given("speed", "speed", row.speed)
            stats.add("speed", "Speed a turn", speed, feet, listed=bool(summed(speed)))
        stats.add("load", "Load in stone", (), listed=False)


def hit_dice_text(row: Monster) -> str:
    """`2+2`, or `1d4` for half a die."""
    dice = str(row.hit_dice) if row.hit_die == 8 else f"{row.hit_dice}d{row.hit_die}"
    return dice + (signed(row.hit_dice_plus) if row.hit_dice_plus else "")


def routine_name(attacks: Sequence[MonsterAttack]) -> str:
    """`Claw × 2, bite`."""
    names = (
        each.name.lower() + (f" × {each.number}" if each.number > 1 else "") for each in attacks
    )
    return capital(", ".join(names))
