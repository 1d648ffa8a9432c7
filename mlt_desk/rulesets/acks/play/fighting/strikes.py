"""One member's attack, ready to be thrown: what it needs, and what a hit deals."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from mlt_desk.rules import (
    Combat,
    Draft,
    Game,
    Member,
    carried,
    change_combatant,
    combatant_of,
    counted,
    lowered,
)
from mlt_desk.rulesets.acks.character.sheet import (
    AttackLine,
    CharacterSheet,
    character_of,
    line_in_hand,
)
from mlt_desk.rulesets.acks.effects import highest
from mlt_desk.rulesets.acks.foes.sheets import Blow, FoeSheet, Routine
from mlt_desk.rulesets.acks.followers.sheets import FollowerSheet
from mlt_desk.rulesets.acks.gear.shop import Gear
from mlt_desk.rulesets.acks.gear.tables import WEAPONS
from mlt_desk.rulesets.acks.health.conditions import held_conditions
from mlt_desk.rulesets.acks.health.vitality import Vitality
from mlt_desk.rulesets.acks.play.rules import Play
from mlt_desk.rulesets.acks.play.situations import (
    D20,
    Modifier,
    OfferedSituation,
    situations_offered,
)

RANGES = ("short", "medium", "long")
MOST_ATTACKERS = 200
TOGETHER = {"usual": "Usual weapons", "melee": "Hand to hand", "missile": "Missiles"}
"""What several who attack as one can do. Each uses the first such attack that it has."""
_FEW_SHOTS = 3
_OF_THE_TARGET = "foe"
"""The group of the situations that describe the one attacked."""


def routines_of(game: Game, member: Member) -> list[Routine]:
    """The usual one first."""
    sheet = game.sheet(member.id)
    if isinstance(sheet, FoeSheet):
        return list(sheet.routines)
    lines = sheet.attacks if isinstance(sheet, CharacterSheet | FollowerSheet) else ()
    lines = tuple(line for line in lines if line.throw.roll)
    held = line_in_hand(member, lines)
    ordered = sorted(lines, key=lambda line: line is not held)
    haste = isinstance(sheet, CharacterSheet) and highest(sheet.character.effects, "attacks_times")
    number = max(1, int(haste.amount)) if haste else 1
    return [Routine(line.key, line.name, (Blow(line, number),)) for line in ordered]


def single_blows(game: Game, member: Member) -> list[Routine]:
    """For a cleave, which is one throw with the weapon that dropped the foe."""
    blows = (blow for routine in routines_of(game, member) for blow in routine.blows)
    return [Routine(b.line.key, b.line.name, (b._replace(number=1),)) for b in blows]


def routine_for(game: Game, member: Member, key: str) -> Routine | None:
    """By its key, or by one of `TOGETHER`."""
    fits = {"usual": (True, False), "melee": (False,), "missile": (True,)}.get(key, ())
    found = (r for r in routines_of(game, member) if r.key == key or r.missile in fits)
    return next(found, None)


def at_range(game: Game, member: Member, band: str) -> list[Modifier]:
    if band == "short":
        return []
    eyes = [(wound.name.lower(), wound.distant_shots) for wound in Vitality.of(game).wounds(member)]
    character = character_of(game, member)
    aids = character.effects.parts(f"{band}_range") if character else ()
    eyes += [(part.label.lower(), int(part.amount)) for part in aids]
    return [(f"{band} range", Play.of(game).figure(f"{band}_range")), *eyes]


def armour_class(game: Game, target: Member, line: AttackLine) -> int:
    """Where there are two, a weapon that can be held or thrown goes against the one for melee."""
    sheet = game.sheet(target.id)
    from_afar = line.missile and not line.thrown
    return sheet.number("ac_missile", sheet.number("ac")) if from_afar else sheet.number("ac")


def is_helpless(game: Game, target: Member) -> bool:
    sheet, rules = game.own_sheet(target), game.ruleset.rules
    if isinstance(sheet, FoeSheet) and sheet.monster and sheet.monster.always_hit:
        return True
    down = Combat.of(game).is_down(game, target)
    return down or any(row.helpless for row in held_conditions(rules, target))


class Circumstances(NamedTuple):
    """What the GM has said of an attack."""

    target: Member | None = None
    ac: int = 0
    """Without a target."""
    range: str = "short"
    situations: Collection[str] = ()
    modifier: int = 0
    foes: str = ""
    """The kind that the target is said to be, of those that a magic weapon is better against."""


class Strike(NamedTuple):
    blow: Blow
    throw: D20
    certain: bool
    situations: Sequence[OfferedSituation]
    bane: int = 0
    """What a magic weapon adds to the damage against such a foe."""

    @property
    def chance(self) -> Fraction:
        return Fraction(1) if self.certain else self.throw.odds().chance or Fraction(0)

    @property
    def needs(self) -> str:
        """The least face of the die."""
        face = next(face for face in range(1, 21) if self.throw.succeeds(face))
        return "no throw" if self.certain else f"{face}+" if face < 20 else "20"

    @property
    def nonlethal(self) -> bool:
        incapacitates = any(each.row.nonlethal for each in self.situations)
        return incapacitates or "nonlethal" in self.blow.line.notes

    @property
    def damage_text(self) -> str:
        line, times = self.blow.line, prod(each.damage_times for each in self.situations)
        if not times or self.blow.harmless:
            return line.damage if times else "no damage"
        bonus = line.damage_bonus.style(self._bonus)
        return bonus.replace(line.die, f"{line.die} × {times}", 1) if times > 1 else bonus

    @property
    def _bonus(self) -> int:
        situated = sum(each.row.damage for each in self.situations)
        return int(self.blow.line.damage_bonus) + situated + self.bane

    def roll_damage(self, draft: Draft, face: int) -> int:
        """0 for a manoeuvre or a touch that deals none. Only the die is ever multiplied."""
        line, times = self.blow.line, prod(each.damage_times for each in self.situations)
        if not times or self.blow.harmless:
            return 0
        times *= 2 if face == 20 and line.double_on_20 else 1
        return max(1, draft.dice.roll(line.die, f"Damage: {line.name}").total * times + self._bonus)


def plan_strikes(
    game: Game, member: Member, routine: Routine, given: Circumstances
) -> list[Strike]:
    """One for each different blow of the routine."""
    rules, target = game.ruleset.rules, given.target
    own = {key for row in held_conditions(rules, member) for key in row.situations}
    theirs = (
        {key for row in held_conditions(rules, target) for key in row.situations} if target else ()
    )
    strikes = []
    for blow in routine.blows:
        line = blow.line
        kind = "missile" if line.missile else "melee"
        offered = situations_offered(game, member, kind) if given.situations else ()
        applied = [
            each
            for each in offered
            if each.row.id in given.situations
            if each.row.id not in (theirs if each.row.group == _OF_THE_TARGET else own)
        ]
        modifiers = at_range(game, member, given.range) if line.ranges else []
        modifiers += [(each.row.name.lower(), each.bonus) for each in applied]
        bane = _bane(game, line, given)
        modifiers += [("against such a foe", bane), ("modifier", given.modifier)]
        needed = int(line.throw) + (armour_class(game, target, line) if target else given.ac)
        throw = D20(needed, modifiers, one_fails=True, twenty_succeeds=True)
        certain = blow.always_hits or bool(target and is_helpless(game, target))
        strikes.append(Strike(blow, throw, certain, applied, bane))
    return strikes


def _bane(game: Game, line: AttackLine, given: Circumstances) -> int:
    sheet = game.own_sheet(given.target) if given.target and line.against else None
    monster = sheet.monster if isinstance(sheet, FoeSheet) else None
    fitting = (
        each.bonus
        for each in line.against
        if each.foes == given.foes
        or (monster and (monster.id in each.monsters or {*monster.types} & {*each.types}))
    )
    return max(fitting, default=0)


def mean_chance(strikes: Sequence[Strike]) -> Fraction:
    return sum((strike.chance for strike in strikes), Fraction(0)) / len(strikes)


# Shots


def shots_left(game: Game, member: Member, line: AttackLine) -> tuple[int, str] | None:
    """How many, and that in words. None for an attack that spends nothing."""
    if not line.missile or not line.item_id:
        return None
    gear, weapon = Gear.of(game), member.item(line.item_id)
    if shot := gear.ammunition(member.items, weapon):
        alike = (item for item in carried(member.items) if item.ware == shot.ware)
        left = sum(gear.shop.ware_of(item).left_in(item) for item in alike)
        return left, gear.shop.ware_of(shot).uses_text(left)
    if line.ammunition:
        return 0, "no ammunition"
    row = game.ruleset.rules[WEAPONS].get(gear.plain_id(weapon))
    name = lowered(row.name if row else weapon.name)
    return weapon.quantity, counted(weapon.quantity, name, row.several if row else name)


def spend_missile(draft: Draft, member: Member, line: AttackLine, *, only_if_low: bool) -> str:
    """Spend a shot, and say how many are left. The GM may know of more, so none is refused."""
    member, gear = draft.member(member.id), Gear.of(draft)
    if not line.missile or all(item.id != line.item_id for item in member.items):
        return ""
    weapon = member.item(line.item_id)
    if shot := gear.ammunition(member.items, weapon):
        with draft.quietly("Shot"):
            left = gear.shoot(draft, member.id, shot)
        return "" if only_if_low and left > _FEW_SHOTS else f" {counted(left, 'shot')} left."
    if line.ammunition:
        return " There is no ammunition for it on the sheet."
    row = combatant_of(draft, member.id)
    if row is None:
        return ""  # Outside a fight it is picked up at once.
    draft.holdings.discard(member.id, weapon.id, 1, "Thrown")
    thrown = weapon.evolve(quantity=1, container=None)
    change_combatant(draft, member.id, thrown=(*row.thrown, thrown))
    return "" if weapon.quantity > 1 else " That was the last."
