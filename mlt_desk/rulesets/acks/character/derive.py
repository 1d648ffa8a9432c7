"""From a member to a character, and from a character to a sheet."""

from fractions import Fraction

from mlt_desk.rules import (
    Cell,
    Joined,
    Member,
    Override,
    Part,
    Stats,
    overridden,
    parse_dice,
    summed,
)
from mlt_desk.rulesets.acks.character import checks, numbers
from mlt_desk.rulesets.acks.character.attacks import Attacks
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.rules import CharacterRules
from mlt_desk.rulesets.acks.character.sheet import AttackLine, CharacterSheet
from mlt_desk.rulesets.acks.character.tables import SAVES
from mlt_desk.rulesets.acks.character.throws import add_throws, secret_throws
from mlt_desk.rulesets.acks.setting import RulesetPart

_BY_CLASS = ("attack_", "save_", "cleaves", "xp_bonus")
"""How the keys begin of the stats that cannot be known without the class."""


class Characters(RulesetPart):
    attribute = "characters"

    def __init__(self, character_rules: CharacterRules) -> None:
        super().__init__(character_rules.setting)
        self.character_rules = character_rules
        self._latest: Character | None = None
        """The steps of making a character ask for the same one over and over."""

    def character(self, member: Member) -> Character:
        if self._latest is None or self._latest.member is not member:
            self._latest = Character(self.character_rules, member)
        return self._latest

    def derive(self, member: Member) -> CharacterSheet:
        character, vitality = self.character(member), self.character_rules.vitality
        stats = Stats(member, character.stats)
        carrying = numbers.add_all(character, stats)
        vitality.add_stats(stats)
        add_throws(character, stats)
        attacks = Attacks(character, stats).lines()
        summary = _summary(character, stats, attacks)
        if character.has_unknown_class:
            _blank_what_the_class_decides(character, stats)
            summary = {"ac": summary["ac"]}
        choices = character.choices
        kind = choices.class_id
        if character.has_class:
            kind = choices.class_name or character.chosen_class.name
        return CharacterSheet(
            stats=stats,
            kind=kind,
            title=f"{kind or 'Level'} {character.level}" if character.level or not kind else kind,
            problems=(
                *checks.problems(character, carrying),
                *vitality.problems(member, character.loadout),
            ),
            todo=tuple(checks.todo(character)),
            summary=summary,
            status=vitality.status(stats),
            alive=vitality.alive(member),
            unable=vitality.unable(stats),
            peril=vitality.peril(stats),
            carrying=carrying,
            character=character,
            attacks=attacks,
            secret_throws=secret_throws(character),
        )

    def with_hit_points(self, member: Member, wanted: int, reason: str) -> Member:
        """With hit dice that come as near the total as they can, and an override for the rest."""
        character = self.character(member)
        count, die = self.character_rules.dice_to_roll(character.level), character.class_row.hit_die
        faces = [1] * count
        for step in range(count * (die - 1)):
            if summed(numbers.hit_point_parts(character, faces)) >= wanted:
                break
            faces[step % count] += 1
        member = member.evolve(choices=character.choices.evolve(hit_dice=faces))
        member = overridden(member, self.derive(member).stats["hp"], wanted, reason)
        if self.character(member).knows_hit_points:
            return member
        # With no dice and no difference to record, only this says that the total was given.
        given = Override(amount=Fraction(0), reason=reason)
        return member.evolve(overrides={**member.overrides, "hp": given})


def _blank_what_the_class_decides(character: Character, stats: Stats) -> None:
    """What the GM has overridden stands."""
    unknown = [key for key in stats if key.startswith(_BY_CLASS)]
    blank = [stats.pop(key) for key in unknown if key not in character.member.overrides]
    if not character.knows_hit_points:
        blank += [stats["hp"], stats["hp_now"]]
    elif "hp" not in character.member.overrides:
        stats["hp"].parts = (Part("As given", stats["hp"].value, "house"),)
    for stat in blank:
        stat.style, stat.roll, stat.listed = lambda value: "", None, False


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
        "ac": Joined(tuple(stats[each.key] for each in character.character_rules.armour_classes)),
        "attack": Joined((name, figures), " "),
        "saves": Joined(tuple(stats[f"save_{key}"] for key in character.rules[SAVES]), " "),
    }
