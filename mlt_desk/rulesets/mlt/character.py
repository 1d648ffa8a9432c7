"""The rules for characters that this game changes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from pydantic import Field

from mlt_desk.rules import OLDEST, DiceText, Part, RosterRow, Row, TableSpec, Todo, counted
from mlt_desk.rulesets.acks.character.rules import ArmourClass, CharacterRules
from mlt_desk.rulesets.acks.character.tables import RACES, Proficiency, Race
from mlt_desk.rulesets.acks.choices import AbilityKey, MemberChoices
from mlt_desk.rulesets.acks.gear.tables import Weapon
from mlt_desk.rulesets.mlt.choices import mlt_choices
from mlt_desk.rulesets.mlt.gear import MltWeapon


class CharacterDice(Row):
    rolls: tuple[DiceText, ...] = Field(min_length=1, max_length=20)


class MltProficiency(Proficiency):
    option: Literal["", "prophecy"] = Field(default="", description="A party option that it needs")


CHARACTER_DICE = TableSpec("character_dice", CharacterDice, fixed=True)
PROFICIENCIES = TableSpec("proficiencies", MltProficiency)
TABLES: tuple[TableSpec[Row], ...] = (PROFICIENCIES, CHARACTER_DICE)


class MltCharacterRules(CharacterRules):
    armour_classes = (
        ArmourClass("ac", "Armour class in melee", "melee"),
        ArmourClass("ac_missile", "Armour class against missiles", "missiles"),
    )

    # Scores

    @property
    def assigns_freely(self) -> bool:
        return True

    def score_changes(self, choices: MemberChoices) -> Mapping[AbilityKey, Part]:
        """Moving points counts once both ends are chosen."""
        move = mlt_choices(choices).move
        if move.source == "" or move.target == "" or move.source == move.target:
            return {}
        gain = Part("Points moved", move.points)
        return {move.source: gain.times(-1), move.target: gain}

    def score_faults(self, choices: MemberChoices) -> Iterator[str]:
        most = self.figure("points_moved")
        if mlt_choices(choices).move.points > most and self.score_changes(choices):
            yield f"No more than {counted(most, 'point')} may be moved."

    # Hit points

    def dice_to_roll(self, level: int) -> int:
        return 0

    def die_parts(self, die: int, level: int, faces: Sequence[int]) -> list[tuple[str, int]]:
        later = self.hit_dice(level) - 1
        return [(f"A full d{die}", die), *[(f"Half a d{die} a level", die // 2)] * later]

    # Proficiencies

    def is_adventurer(self, choices: MemberChoices) -> bool:
        return choices.level > 0

    def slots_kept(self, choices: MemberChoices, intelligence_bonus: int, usual: int) -> int:
        """A former Normal Man's spare proficiencies stay, and fill later slots."""
        return max(0, choices.former_slots - usual)

    def option_needed(self, row: Proficiency) -> str:
        option = self.rules[PROFICIENCIES][row.id].option
        return option if option and not getattr(self.options, option) else ""

    # Gear

    def load_shift(self, modifiers: Mapping[str, int], greatest: bool) -> int:
        return min(modifiers["str"], modifiers["con"])

    def adds_strength(self, weapon: Weapon, missile: bool) -> bool:
        return not (isinstance(weapon, MltWeapon) and weapon.mechanical)

    # Prime

    def years_later(self, choices: MemberChoices, race: Race) -> int:
        prime = mlt_choices(choices).prime
        return prime + 1 - race.middle_aged if prime else 0

    def age_words(self, choices: MemberChoices) -> list[str]:
        prime = mlt_choices(choices).prime
        return super().age_words(choices) + ([f"Prime {prime}"] if prime else [])

    def age_todo(self, choices: MemberChoices) -> Iterator[Todo]:
        if choices.age is None:
            yield Todo("identity", "Choose an age.")
        if mlt_choices(choices).prime is None:
            yield Todo("identity", "Roll Prime.")

    def age_cells(self, choices: MemberChoices) -> dict[str, str]:
        return {**super().age_cells(choices), "Prime": str(mlt_choices(choices).prime or "")}

    def read_age(self, row: RosterRow) -> dict[str, int | None]:
        read, prime = super().read_age(row), row.number("Prime", 1, OLDEST)
        if read["age"] and not prime:
            # Recorded now, so that Finish cannot roll one that ages the character.
            prime = max(1, min(OLDEST, self.rules[RACES]["human"].middle_aged - 1))
        return {**read, "prime": prime}
