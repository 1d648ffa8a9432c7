"""Throws of a d20 that are neither attacks nor saves."""

import re
from functools import lru_cache

from mlt_desk.rules import Action, Number, Part, Stat, Stats, Table, summed, target
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.tables import (
    POWERS,
    PROFICIENCIES,
    THROWS,
    UNDEAD,
    Feature,
    Throw,
    at,
)
from mlt_desk.rulesets.acks.character.training import HeldProficiency
from mlt_desk.rulesets.acks.effects import brought_to, lowest, no_surer_than, off_target

_DIE = 20


@lru_cache(maxsize=256)
def throw_action(label: str, key: str) -> Action:
    return Action(label, "throw", {"stat": key})


def reachable(number: Number) -> str:
    return target(number) + (" (out of reach)" if number > _DIE else "")


def key_of(held: HeldProficiency) -> str:
    return "throw_" + re.sub(r"\W+", "_", f"{held.pick.id} {held.pick.detail}".strip())


def add_throws(character: Character, stats: Stats) -> None:
    rules = character.rules
    for row in rules[THROWS].rows:
        if parts := _throw_parts(character, row):
            _add(stats, row.id, row.name, parts, row.best, listed=True)
    for held in character.training.held:
        if held.row is None:
            continue
        extra = character.effects.parts("speciality") if held.pick in character.speciality else []
        if held.row.throw:
            step = character.character_rules.figure_part
            ranks = step("rank_step", f"Rank {held.rank}", held.rank - 1)
            bonuses = [ranks, *extra, *character.effects.parts("proficiency_throws")]
            _add_own(
                character, stats, rules[PROFICIENCIES], held.row, key_of(held), held.name, bonuses
            )
        elif extra and held.row.trains and (row_id := held.row.trains[0]) in rules[THROWS]:
            row = rules[THROWS][row_id]
            parts = _throw_parts(character, row) + off_target(extra)
            _add(stats, key_of(held), f"{row.name}, as a speciality", parts, row.best)
    for power in character.training.powers:
        if power.throw and not character.hindered:
            _add_own(character, stats, rules[POWERS], power, f"throw_{power.id}", power.name, [])
    if level := turning_level(character):
        _add_turning(character, stats, level)


def secret_throws(character: Character) -> frozenset[str]:
    secret = {row.id for row in character.rules[THROWS].rows if row.secret}
    powers = [f"throw_{power.id}" for power in character.training.powers if power.secret]
    learnt = [
        key_of(held)
        for held in character.training.held
        if (row := held.row)
        # With no throw of its own, the key is that of a speciality in the throw that it trains.
        and (row.secret if row.throw else not secret.isdisjoint(row.trains[:1]))
    ]
    return frozenset((*secret, *powers, *learnt))


def _add(
    stats: Stats, key: str, label: str, parts: list[Part], best: int | None, *, listed: bool = False
) -> Stat:
    floor = None if best is None else Part(f"Never better than {best}+", best)
    roll = throw_action(label, key)
    return stats.add(key, label, parts, reachable, at_least=floor, roll=roll, listed=listed)


def _throw_parts(character: Character, row: Throw) -> list[Part]:
    """Empty if the character may not try."""
    parts, worst = _own_throw_parts(character, row), lowest(character.effects, f"{row.id}_at_most")
    return (
        brought_to(parts, worst)
        if worst and not (parts and summed(parts) <= worst.amount)
        else parts
    )


def _own_throw_parts(character: Character, row: Throw) -> list[Part]:
    table, effects = character.rules[THROWS], character.effects
    training = character.effects.trained.get(row.id) if row.trained else None
    if training:
        feature, level = training
        label = f"{feature.name} at level {max(1, level)}"
        base = table.part(row.id, "trained", label, at(row.trained, level - 1))
        base = no_surer_than(base, character.training.grant_origin(feature))
    elif row.target:
        base = table.part(row.id, "target", "Anyone", row.target)
    else:
        return []
    bonuses = [character.ability_parts[row.ability].times(row.per_point)] if row.ability else []
    bonuses += effects.parts(row.id, f"throw_{row.id}", "throws")
    armour, shield = character.loadout.armour, character.loadout.shield
    if row.athletic and shield:
        bonuses.append(shield.athletics)
    if armour:
        field = "in_metal_armour" if armour.row.metal else "in_armour"
        if noise := getattr(row, field):
            bonuses.append(table.part(row.id, field, armour.row.name, -noise))
            quiet = effects.parts("quiet_armour")
            bonuses += [part._replace(amount=min(noise, part.amount)) for part in quiet[:1]]
    return [base, *off_target(bonuses)]


def _add_own(
    character: Character,
    stats: Stats,
    table: Table[Feature],
    row: Feature,
    key: str,
    label: str,
    bonuses: list[Part],
) -> None:
    """The throw that a proficiency or a power brings with it."""
    level = max(1, character.level)
    learnt = table.part(
        row.id, "throw_per_level", f"Level {level}", (level - 1) * row.throw_per_level
    )
    bonuses = [learnt, *bonuses, *character.effects.parts(f"throw_{row.id}", "throws")]
    base = no_surer_than(
        table.part(row.id, "throw", row.name, row.throw), character.training.grant_origin(row)
    )
    _add(stats, key, label, [base, *off_target(bonuses)], row.best)


def turning_level(character: Character) -> int:
    if character.rank("turning_undead") and not character.hindered:
        return character.level
    return character.level // 2 if character.rank("black_lore") else 0


def righteous_bonus(character: Character) -> int:
    """What Righteous Turning adds to the throw, and to the Hit Dice turned."""
    return max(0, character.modifiers["wis"]) if character.rank("righteous_turning") else 0


def _add_turning(character: Character, stats: Stats, level: int) -> None:
    table = character.rules[UNDEAD]
    bonuses = character.effects.parts("turning")
    if righteous_bonus(character):
        bonuses.append(character.ability_parts["wis"])
    for row in table.rows:
        if (needed := at(row.turning, level - 1)).isdigit():
            base = table.part(row.id, "turning", f"Level {level}", int(needed))
            label = f"Turn {row.name.lower()}"
            _add(stats, f"turn_{row.id}", label, [base, *off_target(bonuses)], None)
