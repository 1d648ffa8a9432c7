"""From a character to a sheet."""

from mlt_desk.rules import Cell, Joined, Stats, parse_dice
from mlt_desk.rulesets.acks.character import checks
from mlt_desk.rulesets.acks.character.attacks import Attacks
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.sheet import AttackLine, CharacterSheet
from mlt_desk.rulesets.acks.character.tables import SAVES
from mlt_desk.rulesets.acks.character.throws import add_throws


def derive_character(character: Character) -> CharacterSheet:
    ruleset, member = character.ruleset, character.member
    stats = Stats(member, character.stats)
    carrying = ruleset.figures.add_all(character, stats)
    ruleset.play.add_stats(stats)
    add_throws(character, stats)
    attacks = Attacks(character, stats).lines()
    kind = character.class_row.name if character.has_class else character.choices.class_id
    title = f"{kind or 'Level'} {character.level}" if character.level or not kind else kind
    problems = (
        *checks.problems(character, carrying),
        *ruleset.play.problems(member),
        *ruleset.spells.problems(character),
    )
    return CharacterSheet(
        stats=stats,
        kind=kind,
        title=title,
        problems=problems,
        todo=(*checks.todo(character), *ruleset.spells.todo(character)),
        summary=_summary(character, stats, attacks),
        status=ruleset.play.status(stats),
        alive=ruleset.play.alive(member),
        carrying=carrying,
        character=character,
        attacks=attacks,
    )


def _summary(
    character: Character, stats: Stats, attacks: tuple[AttackLine, ...]
) -> dict[str, Cell]:
    arms = {arm.item.id: arm for arm in character.loadout.weapons}

    def merit(line: AttackLine) -> tuple[bool, float]:
        chance = min(19, max(1, 21 - int(line.throw)))
        harm = parse_dice(line.die).mean + int(line.damage_bonus)
        return line.item_id in arms and arms[line.item_id].in_hand, chance * harm

    best = max((line for line in attacks if not line.other_grip_of), key=merit)
    plain_name = best.item_id in arms and best.key != "two_weapons"
    name = arms[best.item_id].row.name if plain_name else best.name
    figures = Joined((best.throw, best.damage_bonus), ", ")
    return {
        "ac": Joined(tuple(stats[key] for key in ("ac", "ac_missile") if key in stats)),
        "attack": Joined((name, figures), " "),
        "saves": Joined(tuple(stats[f"save_{key}"] for key in character.rules[SAVES]), " "),
    }
