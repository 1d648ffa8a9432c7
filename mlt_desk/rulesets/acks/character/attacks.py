"""A line for each way of using each weapon that a character carries."""

from collections.abc import Iterator, Sequence

from mlt_desk.rules import Action, Part, Stats, lowered, plus_dice, signed, summed, target
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.numbers import attack_parts, style_parts, usable
from mlt_desk.rulesets.acks.character.sheet import AttackLine
from mlt_desk.rulesets.acks.effects import highest, off_target
from mlt_desk.rulesets.acks.gear.loadout import Arm
from mlt_desk.rulesets.acks.gear.magic_tables import Against
from mlt_desk.rulesets.acks.gear.tables import Weapon

_UNARMED_DIE = "1d3"


class Attacks:
    def __init__(self, character: Character, stats: Stats) -> None:
        self.character, self.stats = character, stats
        self.character_rules = character.character_rules
        self.shield = character.loadout.shield

    def lines(self) -> tuple[AttackLine, ...]:
        lines: list[AttackLine] = []
        arms: dict[str, Arm] = {}
        namesakes: dict[str, list[Arm]] = {}
        for arm in self.character.loadout.weapons:
            others = namesakes.setdefault(arm.label, [])
            if not any(_alike(arm, other) for other in others):
                others.append(arm)
                key = arm.row.id
                arms[f"{key}_{len(arms) + 1}" if key in arms else key] = arm
        for key, arm in arms.items():
            if arm.row.melee:
                lines += self._melee(key, arm)
            die = arm.row.damage or arm.row.damage_two_handed
            if arm.row.ranges and die:
                lines.append(self._missile(key, arm, die))
        lines += self._two_weapons()
        if all(line.missile for line in lines):
            lines.append(self._unarmed())
        return tuple(lines)

    def _style(self, style_id: str, field: str) -> list[Part]:
        return style_parts(self.character, style_id, field)

    def _melee(self, key: str, arm: Arm) -> Iterator[AttackLine]:
        one, two = arm.row.damage, arm.row.damage_two_handed
        heavy = self._style("two_handed_weapon", "damage")
        if one:
            single = [] if self.shield else self._style("single_weapon", "attack")
            attack = [*single, *self._finesse()]
            yield self._line(key, arm.label, arm, one, attack, styled=bool(single))
        if two:
            both, name = (
                (f"{key}_two_handed", f"{arm.label}, in two hands") if one else (key, arm.label)
            )
            line = self._line(
                both, name, arm, two, damage=heavy, both_hands=True, styled=bool(heavy)
            )
            yield line._replace(other_grip_of=key) if one and not heavy else line

    def _missile(self, key: str, arm: Arm, die: str) -> AttackLine:
        row, name = arm.row, arm.label
        if row.melee:
            key, name = f"{key}_thrown", f"{name}, thrown"
        line = self._line(key, name, arm, die, missile=True, both_hands=row.two_handed)
        if row.cleaves is not None and row.cleaves < self.stats["cleaves"].value:
            line = line._replace(notes=(*line.notes, f"{row.cleaves} cleaves at most"))
        return line._replace(
            ranges=row.ranges,
            ammunition=row.ammunition,
            thrown=row.thrown,
            most_cleaves=row.cleaves,
        )

    def _two_weapons(self) -> Iterator[AttackLine]:
        """With two in hand or, for one trained to it, with the first two carried."""
        style = self._style("two_weapons", "attack")
        ready = [
            arm
            for arm in self.character.loadout.weapons
            if arm.row.melee and arm.row.damage and (arm.in_hand or style)
            for _ in range(min(2, arm.item.quantity) if style else 1)
        ]
        if len(ready) > 1 and self.character.class_row.two_weapons:
            main, off = ready[:2]
            bonus = self.character_rules.figure_part("two_weapons", "Two weapons")
            attack = [bonus, *usable(off.attack, self.character.hindered), *style, *self._finesse()]
            name = f"{main.label} and {lowered(off.label)}"
            die = main.row.damage or _UNARMED_DIE
            yield self._line("two_weapons", name, main, die, attack, both_hands=True, styled=True)

    def _finesse(self) -> list[Part]:
        gain = self.character.modifiers["dex"] - self.character.modifiers["str"]
        if gain > 0 and self.character.rank("weapon_finesse") and not self.character.hindered:
            return [Part("Weapon Finesse: Dexterity in place of Strength", gain)]
        return []

    def _line(
        self,
        key: str,
        name: str,
        arm: Arm,
        die: str,
        attack: Sequence[Part] = (),
        damage: Sequence[Part] = (),
        *,
        missile: bool = False,
        both_hands: bool = False,
        styled: bool = False,
    ) -> AttackLine:
        """`styled` says that a fighting style is in use, so that no other counts."""
        character, row = self.character, arm.row
        barred = not character.may_wield(row)
        hindered = barred or character.hindered
        if arm.magic and arm.magic.dwarf_bonus and character.race.id == "dwarf":
            more = Part("In a dwarf’s hands", arm.magic.dwarf_bonus - arm.magic.bonus)
            attack, damage = [*attack, more], [*damage, more]
        if barred:
            base = attack_parts(character, missile, hindered=True)
        else:
            base = list(self.stats["attack_missile" if missile else "attack_melee"].parts)
        throw = base + off_target([*usable(arm.attack, hindered), *(() if barred else attack)])
        harm = (
            [character.ability_parts["str"]]
            if self.character_rules.adds_strength(row, missile)
            else []
        )
        if row.group != "engines":
            harm += (character.hindered_effects if hindered else character.effects).parts("damage")
        line = self._added(key, name, die, throw, [*harm, *arm.damage, *damage])

        speed = [*arm.initiative]
        notes = ["barred to the class"] if barred else []
        if row.group == "spears" and not missile and not styled and not row.mounted:
            pole = self._style("pole_weapon", "initiative")
            if pole and self.shield and not both_hands and self._style("weapon_and_shield", "ac"):
                notes.append(f"{signed(pole[0].amount)} initiative in place of the style’s AC")
            else:
                speed += pole
        if initiative := int(summed(speed)):
            notes.append(f"{signed(initiative)} initiative")
        if both_hands and self.shield:
            notes.append(f"AC {self.stats['ac_no_shield'].text} without the shield")
        if row.mounted:
            notes.append("mounted only")
        if character.scores["str"] < row.least_strength:
            notes.append(f"needs STR {row.least_strength}")
        if focus := not _families(row, missile).isdisjoint(character.specialities("weapon_focus")):
            notes.append("double on a 20")
        against = () if hindered else _against(arm)
        notes += [f"{signed(each.bonus)} more against {each.foes}" for each in against]
        return line._replace(
            item_id=arm.item.id,
            missile=missile,
            initiative=initiative,
            notes=(*line.notes, *notes),
            against=against,
            double_on_20=focus,
        )

    def _unarmed(self) -> AttackLine:
        throw, harm = self.stats["attack_melee"].parts, [self.character.ability_parts["str"]]
        harm += self.character.effects.parts("damage")
        line = self._added("unarmed", "Unarmed", _UNARMED_DIE, throw, harm)
        return line._replace(notes=(*line.notes, "nonlethal"))

    def _added(
        self, key: str, name: str, die: str, throw: Sequence[Part], damage: Sequence[Part]
    ) -> AttackLine:
        if times := highest(self.character.effects, "damage_times"):
            die = f"{die}×{times.amount}"  # Bonuses are never multiplied.
        blows = highest(self.character.effects, "attacks_times")
        roll, add = Action(name, "attack", {"line": key}), self.stats.add
        to_hit = add(f"attack_with_{key}", f"{name}: throw", throw, target, roll=roll, listed=False)
        parts = damage or [Part("No bonus", 0)]
        label = f"{name}: damage"
        harm = add(f"damage_with_{key}", label, parts, plus_dice(die), roll=roll, listed=False)
        notes = (f"{blows.amount} attacks a round",) if blows else ()
        return AttackLine(key, name, to_hit, die, harm, notes=notes)


def _against(arm: Arm) -> tuple[Against, ...]:
    own = arm.magic.bonus if arm.magic else 0
    foes = arm.magic.against if arm.magic else ()
    return tuple(each.model_copy(update={"bonus": each.bonus - own}) for each in foes)


def _alike(one: Arm, other: Arm) -> bool:
    bonuses = ((arm.attack, arm.damage, arm.initiative, _against(arm)) for arm in (one, other))
    return one.row == other.row and len(set(bonuses)) == 1


def _families(weapon: Weapon, missile: bool) -> set[str]:
    """The kinds of Weapon Focus that cover it. Thrown weapons go with slings."""
    slung = missile and (weapon.thrown or weapon.group == "other")
    return {weapon.group, "slings"} if slung else {weapon.group}
