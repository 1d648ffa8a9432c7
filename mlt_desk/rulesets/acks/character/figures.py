"""A character's numbers. A game built on this one overrides a few of these methods."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from mlt_desk.rules import (
    Carrying,
    Part,
    SpeedBand,
    Stats,
    Todo,
    feet,
    percent,
    plain,
    signed,
    summed,
    target,
)
from mlt_desk.rulesets.acks.character.effects import easing, resting_on
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.tables import (
    ABILITY_MODIFIERS,
    ATTACK_THROWS,
    CLASSES,
    FIGHTING_STYLES,
    FIGURES,
    SAVES,
    SAVING_THROWS,
    SPEEDS,
    AbilityModifier,
    CharacterClass,
    at,
)
from mlt_desk.rulesets.acks.character.throws import throw_action
from mlt_desk.rulesets.acks.choices import ABILITIES, AbilityKey, MemberChoices
from mlt_desk.rulesets.acks.gear.loadout import Readied
from mlt_desk.rulesets.acks.gear.tables import Weapon
from mlt_desk.rulesets.acks.parts import RulesetPart

if TYPE_CHECKING:
    pass

_SEASONED_AT = 4
"""The level by which a former Normal Man has become like any other adventurer."""
_TOP_SCORE = 30
_UNROLLED = "not yet rolled, taken as its average"


class Figures(RulesetPart):
    figure_table = FIGURES

    # Look-ups

    @cached_property
    def _bands(self) -> list[AbilityModifier]:
        rows = sorted(self.rules[ABILITY_MODIFIERS].rows, key=lambda row: -row.lowest)
        return [next((r for r in rows if r.lowest <= n), rows[-1]) for n in range(_TOP_SCORE)]

    def modifier(self, score: int) -> int:
        return at(self._bands, score).modifier

    def modifier_part(self, key: AbilityKey, score: int) -> Part:
        band, label = at(self._bands, score), f"{ABILITIES[key]} {score}"
        return self.rules[ABILITY_MODIFIERS].part(band.id, "modifier", label, band.modifier)

    def class_part(self, character: Character, field: str, label: str, amount: int) -> Part:
        classes, key = self.rules[CLASSES], character.class_row.id
        return classes.part(key, field, label, amount) if key in classes else Part(label, amount)

    def by_class(self, character: Character, field: str, part: Part) -> Part:
        """A figure from the column that a field of the class points to."""
        classes, key = self.rules[CLASSES], character.class_row.id
        return resting_on(part, classes.origin(key, field)) if key in classes else part

    def style_parts(self, character: Character, style_id: str, field: str) -> list[Part]:
        """A fighting style's bonus, if the character has that style."""
        if style_id not in character.styles:
            return []
        table = self.rules[FIGHTING_STYLES]
        row = table[style_id]
        label = f"Fighting Style ({row.name.lower()})"
        return [table.part(style_id, field, label, getattr(row, field))]

    def next_level_at(self, row: CharacterClass, level: int) -> int | None:
        if not level:
            return self.figure("first_level_experience")
        return row.experience_for(level + 1) if level < row.max_level else None

    # Where games differ

    @property
    def assigns_freely(self) -> bool:
        return self.ruleset.options.any_order

    @property
    def points_to_move(self) -> int:
        return 0

    @property
    def usual_prime(self) -> int | None:
        """The Prime assumed where none is recorded, in a game that has one."""
        return None

    def age_todo(self, choices: MemberChoices) -> Iterator[Todo]:
        """An age is optional."""
        return iter(())

    def is_adventurer(self, choices: MemberChoices) -> bool:
        return choices.level >= (_SEASONED_AT if choices.former_slots else 1)

    def slots_kept(self, character: Character, usual: int) -> int:
        """General slots beyond the usual, left from life at level 0. They fade by the level."""
        surplus = character.choices.former_slots - 1 - character.intelligence_bonus
        return max(0, surplus - min(character.level, _SEASONED_AT) + 1) if character.level else 0

    def load_shift(self, character: Character, greatest: bool) -> int:
        return character.modifiers["str"] if greatest else 0

    def adds_strength(self, weapon: Weapon, missile: bool) -> bool:
        return not missile

    def dice_to_roll(self, level: int) -> int:
        return self.hit_dice(level)

    def die_parts(self, character: Character, faces: Sequence[int]) -> list[tuple[str, int]]:
        """What each hit die shows, with a label."""
        die = character.class_row.hit_die
        return [
            (f"d{die} rolled", min(die, faces[place]))
            if place < len(faces)
            else (f"d{die} {_UNROLLED}", (die + 1) // 2)
            for place in range(self.hit_dice(character.level))
        ]

    def shields(self, shield: Readied | None) -> Iterator[tuple[str, str, Sequence[Part]]]:
        """The key, the label and the shield's part of each armour class."""
        yield "ac", "Armour class", shield.ac if shield else ()

    # The numbers

    def hit_dice(self, level: int) -> int:
        return max(1, min(level, self.figure("last_hit_die")))

    def hit_point_parts(self, character: Character, faces: Sequence[int]) -> list[Part]:
        dice, con = self.die_parts(character, faces), character.modifiers["con"]
        shown: dict[str, list[int]] = {}
        for label, face in dice:
            shown.setdefault(label, []).append(face)
        parts = []
        for label, alike in shown.items():
            sums = f": {' + '.join(map(str, alike))}" if len(alike) > 1 else ""
            part = self.class_part(character, "hit_die", label + sums, sum(alike))
            parts.append(resting_on(part, "default") if _UNROLLED in label else part)
        health = character.ability_parts["con"].times(len(dice))
        if len(dice) > 1:
            health = health._replace(label=f"{health.label}, for {len(dice)} dice")
        lacking = sum(max(0, 1 - face - con) for _, face in dice)
        parts += [health, self.class_part(character, "hit_die", "At least 1 a die", lacking)]
        if (later := character.level - len(dice)) > 0:
            amount = later * character.class_row.hp_after_ninth
            label = f"Levels after {len(dice)}"
            parts.append(self.class_part(character, "hp_after_ninth", label, amount))
        return parts + character.effects.parts("hp")

    def add_all(self, character: Character, stats: Stats) -> Carrying:
        stats.add("level", "Level", [Part("Level", character.level)], overridable=False)
        hp = self.hit_point_parts(character, character.choices.hit_dice)
        stats.add("hp", "Hit points", hp, at_least=Part("At least 1", 1))
        stats.add_hp_now()
        self._add_armour_classes(character, stats)
        self._add_attacks(character, stats)
        self._add_saves(character, stats)
        self._add_leadership(character, stats)
        if self.ruleset.options.experience:
            self._add_experience(character, stats)
        stats.add_holdings(self.ruleset.currency)
        return self._add_load_and_speed(character, stats)

    def _add_armour_classes(self, character: Character, stats: Stats) -> None:
        armour, shield = character.loadout.armour, character.loadout.shield
        score, wound = self.ruleset.play.dexterity_for_ac(character.member, character.scores["dex"])
        agility = self.modifier_part("dex", score)
        if wound:
            agility = agility._replace(label=f"{agility.label} ({wound})")
        worn = list(armour.ac) if armour else [Part("No armour", 0)]

        def parts_with(cover: Sequence[Part]) -> list[Part]:
            bonuses = usable([*worn[1:], agility, *cover], character.hindered)
            return [worn[0], *bonuses, *character.effects.parts("ac")]

        style = self.style_parts(character, "weapon_and_shield", "ac") if shield else []
        for key, label, cover in self.shields(shield):
            stats.add(key, label, parts_with([*cover, *style]))
        if shield:
            override = [part for part in stats["ac"].parts[-1:] if "ac" in stats.member.overrides]
            label = "Armour class without the shield"
            stats.add("ac_no_shield", label, parts_with(()) + override, listed=False)

    def attack_parts(self, character: Character, missile: bool, hindered: bool) -> list[Part]:
        table, row = self.rules[ATTACK_THROWS], character.class_row
        level = 0 if hindered else character.level
        label = "As level 0, in barred gear" if hindered else f"{row.name} at level {level}"
        base = table.part(row.attack_as, "throws", label, at(table[row.attack_as].throws, level))
        base = base if hindered else self.by_class(character, "attack_as", base)
        effects = character.hindered_effects if hindered else character.effects
        bonuses = usable([character.ability_parts["dex" if missile else "str"]], hindered)
        bonuses += effects.parts("attack", "attack_missile" if missile else "attack_melee")
        if missile:
            bonuses += self.style_parts(character, "missile", "attack")
        return [base, *easing(bonuses)]

    def _add_attacks(self, character: Character, stats: Stats) -> None:
        for kind in ("melee", "missile"):
            parts = self.attack_parts(character, kind == "missile", character.hindered)
            stats.add(f"attack_{kind}", f"{kind.title()} attack throw", parts, target)
        quickness = [character.ability_parts["dex"], *character.effects.parts("initiative")]
        stats.add("initiative", "Initiative", quickness, signed)
        wariness = character.effects.parts("surprise") or [Part("No bonus", 0)]
        stats.add("surprise", "Bonus against surprise", wariness, signed)
        table, row = self.rules[ATTACK_THROWS], character.class_row
        step = table[row.attack_as].levels_a_cleave
        dice = 0 if character.hindered else min(character.level, self.figure("last_hit_die"))
        label = f"{row.name}, by hit dice"
        cleaves = table.part(row.attack_as, "levels_a_cleave", label, dice // step if step else 0)
        stats.add("cleaves", "Cleaves", [cleaves])

    def _add_saves(self, character: Character, stats: Stats) -> None:
        table, row, level = self.rules[SAVING_THROWS], character.class_row, character.level
        for save in self.rules[SAVES].rows:
            key, base = f"save_{save.id}", at(getattr(table[row.saves_as], save.column), level)
            bonuses = [character.ability_parts[save.ability]] if save.ability else []
            bonuses += character.effects.parts("saves", key)
            first = table.part(row.saves_as, save.column, f"{row.name} at level {level}", base)
            first = self.by_class(character, "saves_as", first)
            first = resting_on(first, self.rules[SAVES].origin(save.id, "column"))
            roll = throw_action(f"{save.short} save", key)
            stats.add(key, save.name, [first, *easing(bonuses)], target, roll=roll)
        if "spells" in self.rules[SAVES] and character.modifiers["wis"]:
            wisdom, label = [character.ability_parts["wis"]], "Bonus to any save against magic"
            stats.add("magic_save_bonus", label, wisdom, signed, listed=False)

    def _add_leadership(self, character: Character, stats: Stats) -> None:
        charm, effects = character.ability_parts["cha"], character.effects
        stats.add("reaction", "Reactions", [charm, *effects.parts("reaction")], signed)
        if speaking := effects.parts("reaction_speaking"):
            parts = [*stats["reaction"].parts, *speaking]
            stats.add("reaction_speaking", "Reactions when speaking", parts, signed)
        most = [self.figure_part("henchmen", "Anyone"), charm, *effects.parts("henchmen")]
        stats.add("henchmen_max", "Most henchmen", most, at_least=Part("No fewer than none", 0))
        spirit = [charm, *effects.parts("morale_bonus")]
        stats.add("morale_bonus", "Bonus to henchmen’s morale", spirit, signed)

    def _add_experience(self, character: Character, stats: Stats) -> None:
        stats.add("xp", "Experience", [Part("Earned", character.choices.xp)], overridable=False)
        parts = [Part("No prime requisite", 0)]
        if primes := character.class_row.prime_requisites:
            key = min(primes, key=character.scores.__getitem__)
            band = at(self._bands, character.scores[key])
            parts = [character.ability_parts[key]._replace(amount=band.experience_percent)]
        stats.add("xp_bonus", "Experience bonus", parts, percent)

    def _add_load_and_speed(self, character: Character, stats: Stats) -> Carrying:
        table, limits = self.rules[SPEEDS], character.load_limits
        load = stats.add("load", "Load in stone", character.loadout.load).value
        bands, parts = [], None
        for row, limit in zip(table.rows, limits, strict=True):
            lines = [table.part(row.id, "speed", f"{row.name}, up to {limit} stone", row.speed)]
            lines += character.effects.parts("speed")
            for slowing in character.effects.parts("speed_percent"):
                change = summed(lines) * slowing.amount / 100
                lines.append(slowing._replace(amount=round(change / 5) * 5))
            bands.append(SpeedBand(limit, max(0, int(summed(lines)))))
            if parts is None and load <= limit:
                parts = lines
        overloaded = [Part(f"More than {plain(limits[-1])} stone", 0)]
        stats.add("speed", "Speed a turn", parts or overloaded, feet, at_least=Part("At rest", 0))
        return Carrying(load, tuple(bands))


def usable(bonuses: Sequence[Part], hindered: bool) -> list[Part]:
    """In barred gear, bonuses from abilities and equipment are lost and penalties stay."""
    lost = sum(part.amount for part in bonuses if part.amount > 0) if hindered else 0
    return [*bonuses, Part("Lost in barred gear", -lost)] if lost else list(bonuses)
