"""The rules that a character's numbers are worked out by. A variant overrides those it changes."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple

from mlt_desk.rules import OLDEST, Part, RosterRow, Todo
from mlt_desk.rulesets.acks.character.tables import (
    ABILITY_MODIFIERS,
    CLASSES,
    FIGURES,
    NORMAL_MAN,
    RACES,
    AbilityModifier,
    CharacterClass,
    Proficiency,
    Race,
    at,
)
from mlt_desk.rulesets.acks.choices import ABILITIES, AbilityKey, MemberChoices
from mlt_desk.rulesets.acks.gear.shop import Gear
from mlt_desk.rulesets.acks.gear.tables import Weapon
from mlt_desk.rulesets.acks.health.vitality import Vitality
from mlt_desk.rulesets.acks.setting import RulesetPart, Setting

AVERAGE = 10
"""What an ability counts as until it has a score."""
UNROLLED = "not yet rolled, taken as its average"
_SEASONED_AT = 4
"""The level by which a former Normal Man has become like any other adventurer."""
_TOP_SCORE = 30
_NO_CLASS = CharacterClass.model_construct(id=NORMAL_MAN, name="Normal Man")


class ArmourClass(NamedTuple):
    key: str
    """Of the stat, and of the field of a shield that adds to it."""
    label: str
    word: str = ""
    """What tells it from another on a page."""


class CharacterRules(RulesetPart):
    attribute = "character_rules"
    figure_table = FIGURES
    armour_classes: ClassVar[tuple[ArmourClass, ...]] = (ArmourClass("ac", "Armour class"),)

    def __init__(self, setting: Setting, gear: Gear, vitality: Vitality) -> None:
        super().__init__(setting)
        self.gear, self.vitality = gear, vitality

    # Scores

    @cached_property
    def _bands(self) -> list[AbilityModifier]:
        rows = sorted(self.rules[ABILITY_MODIFIERS].rows, key=lambda row: -row.lowest)
        return [next((r for r in rows if r.lowest <= n), rows[-1]) for n in range(_TOP_SCORE)]

    def band(self, score: int) -> AbilityModifier:
        return at(self._bands, score)

    def modifier(self, score: int) -> int:
        return at(self._bands, score).modifier

    def modifier_part(self, key: AbilityKey, score: int) -> Part:
        band, label = at(self._bands, score), f"{ABILITIES[key]} {score}"
        return self.rules[ABILITY_MODIFIERS].part(band.id, "modifier", label, band.modifier)

    @property
    def assigns_freely(self) -> bool:
        return self.options.any_order

    def score_changes(self, choices: MemberChoices) -> Mapping[AbilityKey, Part]:
        """What the player has done to the assigned scores, before any class is judged."""
        return {}

    def score_faults(self, choices: MemberChoices) -> Iterator[str]:
        """The rules that those changes break."""
        return iter(())

    def qualifying_scores(
        self, choices: MemberChoices, placed: Sequence[int | None] | None = None
    ) -> dict[AbilityKey, int]:
        """The scores that a class is judged by: none of their points is yet traded for one."""
        pairs = zip(ABILITIES, placed or choices.scores, strict=True)
        scores = {key: score or AVERAGE for key, score in pairs}
        for key, change in self.score_changes(choices).items():
            scores[key] += int(change.amount)
        return scores

    def minimums(self, row: CharacterClass) -> dict[AbilityKey, int]:
        least: dict[AbilityKey, int] = {"con": row.minimum_con} if row.minimum_con else {}
        return least | dict.fromkeys(row.prime_requisites, self.figure("prime_requisite"))

    def shortfalls(self, row: CharacterClass, scores: Mapping[AbilityKey, int]) -> list[str]:
        """What the class needs and the scores lack: `Strength 9`."""
        needed = self.minimums(row).items()
        return [f"{ABILITIES[key]} {least}" for key, least in needed if scores[key] < least]

    # Class and level

    def chosen_class(self, choices: MemberChoices) -> CharacterClass:
        """The Normal Man's row, until a class is chosen or if the rules lack it."""
        return self.rules[CLASSES].get(choices.class_id) or self._normal_man

    def class_row(self, choices: MemberChoices) -> CharacterClass:
        """The class whose numbers count. One that starts at level 1 gives nothing at level 0."""
        row = self.chosen_class(choices)
        return row if choices.level or not row.max_level else self._normal_man

    @cached_property
    def _normal_man(self) -> CharacterClass:
        return self.rules[CLASSES].get(NORMAL_MAN, _NO_CLASS)

    def is_unknown_class(self, choices: MemberChoices) -> bool:
        """Whether a class is named, as by a roster, that these rules lack."""
        return bool(choices.class_id) and choices.class_id not in self.rules[CLASSES]

    def next_level_at(self, row: CharacterClass, level: int) -> int | None:
        if not level:
            return self.figure("first_level_experience")
        return row.experience_for(level + 1) if level < row.max_level else None

    def hit_dice(self, level: int) -> int:
        return max(1, min(level, self.figure("last_hit_die")))

    def dice_to_roll(self, level: int) -> int:
        return self.hit_dice(level)

    def die_parts(self, die: int, level: int, faces: Sequence[int]) -> list[tuple[str, int]]:
        """What each hit die shows, with a label."""
        return [
            (f"d{die} rolled", min(die, faces[place]))
            if place < len(faces)
            else (f"d{die} {UNROLLED}", (die + 1) // 2)
            for place in range(self.hit_dice(level))
        ]

    # Proficiencies

    def is_adventurer(self, choices: MemberChoices) -> bool:
        return choices.level >= (_SEASONED_AT if choices.former_slots else 1)

    def slots_kept(self, choices: MemberChoices, intelligence_bonus: int, usual: int) -> int:
        """General slots beyond the usual, left from life at level 0. They fade by the level."""
        surplus = choices.former_slots - 1 - intelligence_bonus
        return max(0, surplus - min(choices.level, _SEASONED_AT) + 1) if choices.level else 0

    def option_needed(self, row: Proficiency) -> str:
        """The option that the party must take before anyone may learn it, if there is one."""
        return ""

    # Gear

    def load_shift(self, modifiers: Mapping[str, int], greatest: bool) -> int:
        return modifiers["str"] if greatest else 0

    def adds_strength(self, weapon: Weapon, missile: bool) -> bool:
        return not missile

    # Age

    def race_of(self, choices: MemberChoices) -> Race:
        """Human, where a house rule names a race that the game lacks. That is a problem too."""
        races = self.rules[RACES]
        return races.get(self.chosen_class(choices).race) or races["human"]

    def years_later(self, choices: MemberChoices, race: Race) -> int:
        """How much later than most of the race the character ages."""
        return 0

    def age_words(self, choices: MemberChoices) -> list[str]:
        return [f"age {choices.age}"] if choices.age else []

    def age_todo(self, choices: MemberChoices) -> Iterator[Todo]:
        """An age is optional."""
        return iter(())

    def age_cells(self, choices: MemberChoices) -> dict[str, str]:
        return {"Age": str(choices.age or "")}

    def read_age(self, row: RosterRow) -> dict[str, int | None]:
        """The choices that those cells of a roster give."""
        return {"age": row.number("Age", 1, OLDEST)}
