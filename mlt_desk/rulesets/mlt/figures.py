"""The numbers that this game works out differently."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from mlt_desk.rules import DiceText, Part, Row, TableSpec, Todo
from mlt_desk.rulesets.acks.character.figures import Figures
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.tables import RACES
from mlt_desk.rulesets.acks.choices import OLDEST, MemberChoices
from mlt_desk.rulesets.acks.gear.loadout import Readied
from mlt_desk.rulesets.acks.gear.tables import Weapon


class Rolls(Row):
    rolls: tuple[DiceText, ...] = Field(min_length=1, max_length=20)


CHARACTER_DICE = TableSpec("character_dice", Rolls, fixed=True)


class MltFigures(Figures):
    @property
    def assigns_freely(self) -> bool:
        return True

    @property
    def points_to_move(self) -> int:
        return self.figure("points_moved")

    @property
    def usual_prime(self) -> int | None:
        return max(1, min(OLDEST, self.rules[RACES]["human"].middle_aged - 1))

    def age_todo(self, choices: MemberChoices) -> Iterator[Todo]:
        if choices.age is None:
            yield Todo("identity", "Choose an age.")
        if choices.prime is None:
            yield Todo("identity", "Roll Prime.")

    def is_adventurer(self, choices: MemberChoices) -> bool:
        return choices.level > 0

    def slots_kept(self, character: Character, usual: int) -> int:
        """A former Normal Man's spare proficiencies stay, and fill later slots."""
        return max(0, character.choices.former_slots - usual)

    def load_shift(self, character: Character, greatest: bool) -> int:
        return min(character.modifiers["str"], character.modifiers["con"])

    def adds_strength(self, weapon: Weapon, missile: bool) -> bool:
        return not weapon.mechanical

    def dice_to_roll(self, level: int) -> int:
        return 0

    def die_parts(self, character: Character, faces: Sequence[int]) -> list[tuple[str, int]]:
        die, later = character.class_row.hit_die, self.hit_dice(character.level) - 1
        return [(f"A full d{die}", die), *[(f"Half a d{die} a level", die // 2)] * later]

    def shields(self, shield: Readied | None) -> Iterator[tuple[str, str, Sequence[Part]]]:
        yield "ac", "Armour class in melee", shield.ac if shield else ()
        yield "ac_missile", "Armour class against missiles", shield.ac_missile if shield else ()
