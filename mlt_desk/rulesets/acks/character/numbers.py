"""A character's numbers."""

from collections.abc import Sequence

from mlt_desk.rules import (
    Carrying,
    Part,
    SpeedBand,
    Stats,
    feet,
    percent,
    plain,
    signed,
    summed,
    target,
    weight_text,
)
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.rules import UNROLLED
from mlt_desk.rulesets.acks.character.tables import (
    ATTACK_THROWS,
    CLASSES,
    FIGHTING_STYLES,
    SAVES,
    SAVING_THROWS,
    SPEEDS,
    at,
)
from mlt_desk.rulesets.acks.character.throws import throw_action
from mlt_desk.rulesets.acks.effects import brought_to, highest, lowest, no_surer_than, off_target
from mlt_desk.rulesets.acks.gear.loadout import ReadiedShield
from mlt_desk.rulesets.acks.gear.tables import SHIELDS
from mlt_desk.rulesets.acks.health.conditions import lowers_shield
from mlt_desk.rulesets.acks.health.raising import side_effects


def _class_part(character: Character, field: str, label: str, amount: int) -> Part:
    classes, key = character.rules[CLASSES], character.class_row.id
    return classes.part(key, field, label, amount) if key in classes else Part(label, amount)


def _by_class(character: Character, field: str, part: Part) -> Part:
    """A figure from the column that a field of the class points to."""
    classes, key = character.rules[CLASSES], character.class_row.id
    return no_surer_than(part, classes.origin(key, field)) if key in classes else part


def style_parts(character: Character, style_id: str, field: str) -> list[Part]:
    """A fighting style's bonus, if the character has that style."""
    if style_id not in character.styles:
        return []
    table = character.rules[FIGHTING_STYLES]
    row = table[style_id]
    label = f"Fighting Style ({row.name.lower()})"
    return [table.part(style_id, field, label, getattr(row, field))]


def hit_point_parts(character: Character, faces: Sequence[int]) -> list[Part]:
    dice = character.character_rules.die_parts(character.class_row.hit_die, character.level, faces)
    con = character.modifiers["con"]
    shown: dict[str, list[int]] = {}
    for label, face in dice:
        shown.setdefault(label, []).append(face)
    parts = []
    for label, alike in shown.items():
        sums = f": {' + '.join(map(str, alike))}" if len(alike) > 1 else ""
        part = _class_part(character, "hit_die", label + sums, sum(alike))
        parts.append(no_surer_than(part, "default") if UNROLLED in label else part)
    health = character.ability_parts["con"].times(len(dice))
    if len(dice) > 1:
        health = health._replace(label=f"{health.label}, for {len(dice)} dice")
    lacking = sum(max(0, 1 - face - con) for _, face in dice)
    parts += [health, _class_part(character, "hit_die", "At least 1 a die", lacking)]
    if (later := character.level - len(dice)) > 0:
        amount = later * character.class_row.hp_after_ninth
        label = f"Levels after {len(dice)}"
        parts.append(_class_part(character, "hp_after_ninth", label, amount))
    return parts + character.effects.parts("hp")


def add_all(character: Character, stats: Stats) -> Carrying:
    stats.add("level", "Level", [Part("Level", character.level)], overridable=False)
    hp = hit_point_parts(character, character.choices.hit_dice)
    stats.add("hp", "Hit points", hp, at_least=Part("At least 1", 1))
    stats.add_hp_now()
    _add_armour_classes(character, stats)
    _add_attacks(character, stats)
    _add_saves(character, stats)
    _add_fire_resistance(character, stats)
    _add_leadership(character, stats)
    if character.setting.options.experience:
        _add_experience(character, stats)
    stats.add_holdings(character.setting.currency)
    return _add_load_and_speed(character, stats)


def _add_armour_classes(character: Character, stats: Stats) -> None:
    armour, shield = character.loadout.armour, character.loadout.shield
    score, wound = character.vitality.dexterity_for_ac(character.member, character.scores["dex"])
    agility = character.character_rules.modifier_part("dex", score)
    if wound:
        agility = agility._replace(label=f"{agility.label} ({wound})")
    bare = highest(character.effects, "unarmoured_ac") or Part("No armour", 0)
    worn, fixed = list(armour.ac) if armour else [bare], lowest(character.effects, "ac_becomes")

    def parts_with(cover: Sequence[Part]) -> list[Part]:
        bonuses = usable([*worn[1:], agility, *cover], character.hindered)
        parts = [worn[0], *bonuses, *character.effects.parts("ac")]
        return brought_to(parts, fixed) if fixed else parts

    raised = None if lowers_shield(character.rules, character.member) else shield
    style = style_parts(character, "weapon_and_shield", "ac") if raised else []
    for key, label, _ in character.character_rules.armour_classes:
        cover = _cover(character, raised, key) if raised else []
        stats.add(key, label, parts_with([*cover, *style]))
    if shield:
        override = [part for part in stats["ac"].parts[-1:] if "ac" in stats.member.overrides]
        label = "Armour class without the shield"
        stats.add("ac_no_shield", label, parts_with(()) + override, listed=False)


def _cover(character: Character, shield: ReadiedShield, field: str) -> list[Part]:
    row = shield.row
    part = character.rules[SHIELDS].part(row.id, field, row.name, getattr(row, field))
    return [part if shield.item.armour is None else part._replace(origin="house"), *shield.ac[1:]]


def attack_parts(character: Character, missile: bool, hindered: bool) -> list[Part]:
    table, row = character.rules[ATTACK_THROWS], character.class_row
    level = 0 if hindered else character.level
    label = "As level 0, in barred gear" if hindered else f"{row.name} at level {level}"
    base = table.part(row.attack_as, "throws", label, at(table[row.attack_as].throws, level))
    base = base if hindered else _by_class(character, "attack_as", base)
    effects = character.hindered_effects if hindered else character.effects
    if (might := lowest(effects, "attack_throw_at_most")) and might.amount < base.amount:
        base = might
    bonuses = usable([character.ability_parts["dex" if missile else "str"]], hindered)
    bonuses += effects.parts("attack", "attack_missile" if missile else "attack_melee")
    if missile:
        bonuses += style_parts(character, "missile", "attack")
    return [base, *off_target(bonuses)]


def _add_attacks(character: Character, stats: Stats) -> None:
    for kind in ("melee", "missile"):
        parts = attack_parts(character, kind == "missile", character.hindered)
        stats.add(f"attack_{kind}", f"{kind.title()} attack throw", parts, target)
    quickness = [character.ability_parts["dex"], *character.effects.parts("initiative")]
    stats.add("initiative", "Initiative", quickness, signed)
    wariness = character.effects.parts("surprise") or [Part("No bonus", 0)]
    stats.add("surprise", "Bonus against surprise", wariness, signed)
    table, row = character.rules[ATTACK_THROWS], character.class_row
    step = table[row.attack_as].levels_a_cleave
    dice = (
        0
        if character.hindered
        else min(character.level, character.character_rules.figure("last_hit_die"))
    )
    label = f"{row.name}, by hit dice"
    cleaves = table.part(row.attack_as, "levels_a_cleave", label, dice // step if step else 0)
    stats.add("cleaves", "Cleaves", [cleaves])


def _add_saves(character: Character, stats: Stats) -> None:
    table, row, level = character.rules[SAVING_THROWS], character.class_row, character.level
    for save in character.rules[SAVES].rows:
        key, base = f"save_{save.id}", at(getattr(table[row.saves_as], save.column), level)
        bonuses = [character.ability_parts[save.ability]] if save.ability else []
        bonuses += character.effects.parts("saves", key)
        first = table.part(row.saves_as, save.column, f"{row.name} at level {level}", base)
        first = _by_class(character, "saves_as", first)
        first = no_surer_than(first, character.rules[SAVES].origin(save.id, "column"))
        roll = throw_action(f"{save.short} save", key)
        stats.add(key, save.name, [first, *off_target(bonuses)], target, roll=roll)
    if "spells" in character.rules[SAVES] and character.modifiers["wis"]:
        wisdom, label = [character.ability_parts["wis"]], "Bonus to any save against magic"
        stats.add("magic_save_bonus", label, wisdom, signed, listed=False)


def _add_fire_resistance(character: Character, stats: Stats) -> None:
    if bonus := highest(character.effects, "fire_saves"):
        stats.add("fire_save_bonus", "Bonus to saves against fire", [bonus], signed)


def _add_leadership(character: Character, stats: Stats) -> None:
    charm, effects = character.ability_parts["cha"], character.effects
    stats.add("reaction", "Reactions", [charm, *effects.parts("reaction")], signed)
    if speaking := effects.parts("reaction_speaking"):
        parts = [*stats["reaction"].parts, *speaking]
        stats.add("reaction_speaking", "Reactions when speaking", parts, signed)
    most = [
        character.character_rules.figure_part("henchmen", "Anyone"),
        charm,
        *effects.parts("henchmen"),
    ]
    stats.add("henchmen_max", "Most henchmen", most, at_least=Part("No fewer than none", 0))
    spirit = [charm, *effects.parts("morale_bonus")]
    stats.add("morale_bonus", "Bonus to henchmen’s morale", spirit, signed)


def _add_experience(character: Character, stats: Stats) -> None:
    stats.add("xp", "Experience", [Part("Earned", character.choices.xp)], overridable=False)
    parts = [Part("No prime requisite", 0)]
    if primes := character.class_row.prime_requisites:
        key = min(primes, key=character.scores.__getitem__)
        band = character.character_rules.band(character.scores[key])
        parts = [character.ability_parts[key]._replace(amount=band.experience_percent)]
    marks = side_effects(character.rules, character.member)
    parts += [Part(row.name, row.experience_percent) for row, _ in marks]
    stats.add("xp_bonus", "Experience bonus", parts, percent)


def _add_load_and_speed(character: Character, stats: Stats) -> Carrying:
    table, limits = character.rules[SPEEDS], character.load_limits
    load = stats.add("load", "Load in stone", character.loadout.load, weight_text).value
    bands, parts = [], None
    for row, limit in zip(table.rows, limits, strict=True):
        lines = [table.part(row.id, "speed", f"{row.name}, up to {limit} stone", row.speed)]
        lines += character.effects.parts("speed")
        if (least := highest(character.effects, "speed_at_least")) and least.amount > summed(lines):
            lines = brought_to(lines, least)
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
