"""The rule tables that characters are made from."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal, TypeVar, get_args

from pydantic import Field

from mlt_desk.rules import DiceText, FigureRow, Row, RowOf, TableSpec
from mlt_desk.rulesets.acks.choices import AbilityKey
from mlt_desk.rulesets.acks.effects import Effect
from mlt_desk.rulesets.acks.gear.tables import WARE_TABLES, WeaponGroup, WeaponId
from mlt_desk.rulesets.acks.setting import ANY_ARMOUR, ClassId, Level

T = TypeVar("T")
Progression = Literal["fighter", "cleric", "thief", "mage"]
ByLevel = Annotated[tuple[int, ...], Field(min_length=1)]
Counted = Annotated[str, Field(pattern=r"^\w+( [1-9]\d{0,2})?$")]
"""An id, then a number if it is not 1."""
ProficiencyEntry = Annotated[str, RowOf("proficiencies", detail=True)]
PowerOption = Annotated[str, RowOf("proficiencies", detail=True, joined=True)]
_WEAPON_KINDS = ("any", "missile", "one_handed", *get_args(WeaponGroup))
Secret = Annotated[bool, Field(description="Whether only the GM learns how the throw went")]
NORMAL_MAN = "normal_man"


def at(figures: Sequence[T], place: int) -> T:
    """One figure of a list by level. A short list keeps its last."""
    if place >= len(figures):
        return figures[-1]
    return figures[place if place > 0 else 0]


def reached(number: int, steps: Sequence[int]) -> int:
    """How many of the steps a level, an age or a sum of experience has reached."""
    return len([step for step in steps if number >= step])


def id_and_number(text: str) -> tuple[str, int]:
    key, _, number = text.partition(" ")
    return key, int(number or 1)


class Summarised(Row):
    summary: str = ""


class CharacterFigure(FigureRow):
    value: int = Field(ge=0, le=1000)


class AbilityModifier(Row):
    lowest: int = Field(description="The lowest score of the band")
    modifier: int = Field(ge=-10, le=10)
    experience_percent: int = Field(ge=-100, le=100)


class AttackThrows(Row):
    throws: ByLevel = Field(description="From level 0")
    levels_a_cleave: int = Field(ge=0, description="Hit dice for each cleave; 0 for no cleaving")


class SavingThrows(Row):
    petrification: ByLevel
    poison: ByLevel
    blast: ByLevel
    staffs: ByLevel
    spells: ByLevel


class Save(Row):
    short: str
    column: Literal["petrification", "poison", "blast", "staffs", "spells"]
    ability: AbilityKey | None = None


class Speed(Row):
    stone: int = Field(ge=1)
    speed: int = Field(ge=0, description="Feet a turn")


class Age(Row):
    effects: tuple[Effect, ...] = ()


class Race(Row):
    adult: int = Field(ge=0, le=500)
    middle_aged: int = Field(ge=0)
    old: int = Field(ge=0)
    ancient: int = Field(ge=0)
    oldest: int = Field(default=0, ge=0, description="From this age, each year calls for a save")
    languages: tuple[str, ...] = ()


class Language(Row):
    widespread: bool = Field(default=False, description="Whether generated characters all learn it")


class Undead(Row):
    turning: tuple[Annotated[str, Field(pattern=r"^(\d{1,2}|T|D|-)$")], ...] = Field(min_length=1)


class Throw(Row):
    target: int = Field(default=0, description="For everyone; 0 if only the trained may try")
    trained: tuple[int, ...] = Field(default=(), description="For the trained, from level 1")
    ability: AbilityKey | None = None
    per_point: int = Field(default=1, description="What each point of the modifier is worth")
    best: int | None = Field(default=None, description="The lowest that the target goes")
    athletic: bool = Field(default=False, description="Whether a big shield hinders it")
    in_armour: int = Field(default=0, description="How much worse it is in armour")
    in_metal_armour: int = Field(default=0, description="How much worse it is in metal armour")
    secret: Secret = False


class Feature(Summarised):
    """A proficiency or a class power."""

    effects: tuple[Effect, ...] = Field(default=(), description="Such as: initiative +1")
    first_bonus: int = Field(default=1, description="Multiplies the effects; {bonus} in a summary")
    rises_at: tuple[int, ...] = Field(default=(), description="Levels that add 1 to that bonus")
    best_armour: int = Field(default=ANY_ARMOUR, description="The highest AC that it works in")
    throw: int = Field(default=0, description="Its own throw at level 1, if it has one")
    throw_per_level: int = 0
    best: int | None = Field(default=None, description="The lowest that its own throw goes")
    secret: Secret = False
    trains: tuple[Annotated[str, RowOf("throws")], ...] = ()
    at_half_level: bool = Field(default=False, description="Whether it trains at half the level")

    def bonus(self, level: int) -> int:
        return self.first_bonus + reached(level, self.rises_at)

    def text(self, level: int, rank: int = 1) -> str:
        return self.summary.replace("{bonus}", str(self.bonus(level)))


class Proficiency(Feature):
    general: bool = Field(default=False, description="Whether it is on the general list")
    ranks: int = Field(default=1, ge=1, le=20, description="How often it may be taken")
    higher_ranks: tuple[str, ...] = Field(default=(), description="Summaries from rank 2 on")
    effects_stack: bool = Field(default=False, description="Whether each rank repeats the effects")
    specialities: tuple[str, ...] = ()
    only_these: bool = Field(default=False, description="Whether no other speciality is allowed")

    def text(self, level: int, rank: int = 1) -> str:
        higher = rank > 1 and self.higher_ranks
        return at(self.higher_ranks, rank - 2) if higher else super().text(level)


class Power(Feature):
    grants: tuple[ProficiencyEntry, ...] = Field(
        default=(), description="Proficiencies that it gives free"
    )
    options: tuple[PowerOption, ...] = Field(
        default=(), description="Free proficiencies to pick one of"
    )
    ranks_granted: int = Field(default=1, ge=1, le=9, description="Ranks that the pick brings")
    optional: bool = Field(default=False, description="Whether the player may do without it")
    printed: bool = Field(default=True, description="Whether the sheet lists it")


class FightingStyle(Summarised):
    attack: int = 0
    damage: int = 0
    initiative: int = 0
    ac: int = 0


class CharacterClass(Summarised):
    race: Literal["human", "dwarf", "elf"] = "human"
    sex: Literal["", "male", "female"] = Field(default="", description="Of generated characters")
    prime_requisites: tuple[AbilityKey, ...] = ()
    minimum_con: int = Field(default=0, ge=0, le=18)
    hit_die: int = Field(default=4, ge=2, le=20)
    hp_after_ninth: int = Field(default=0, ge=0, description="Hit points for each later level")
    max_level: Level = 0
    attack_as: Progression = "fighter"
    saves_as: Progression = "fighter"
    best_armour: int = Field(default=ANY_ARMOUR, ge=0, description="The highest AC; 99 for any")
    shields: bool = True
    two_weapons: bool = True
    weapons: tuple[Annotated[str, RowOf("weapons", also=_WEAPON_KINDS)], ...] = Field(
        default=("any",), description="Weapons, families of them, missile, one_handed or any"
    )
    barred_weapons: tuple[WeaponId, ...] = ()
    powers: tuple[Annotated[Counted, RowOf("powers", number=True)], ...] = Field(
        default=(), description="Each with its level, if not 1"
    )
    class_slots_at: tuple[int, ...] = Field(default=(), description="A level for each slot")
    general_slots_at: tuple[int, ...] = Field(default=(), description="A level for each slot")
    general_slots_at_ages: tuple[int, ...] = ()
    proficiencies: tuple[ProficiencyEntry, ...] = Field(default=(), description="The class list")
    starting_age: DiceText = "1d6+17"
    experience: ByLevel = Field(default=(0,), description="Needed for each level from 1")
    titles: tuple[str, ...] = ()

    @cached_property
    def powers_by_level(self) -> tuple[tuple[str, int], ...]:
        return tuple(map(id_and_number, self.powers))

    @cached_property
    def class_list(self) -> frozenset[str]:
        return frozenset(self.proficiencies)

    def experience_for(self, level: int) -> int:
        return at(self.experience, level - 1)

    def level_with(self, xp: int) -> int:
        return min(self.max_level, reached(xp, self.experience))


class Build(Row):
    classes: tuple[ClassId, ...] = ()
    abilities: tuple[AbilityKey, ...] = Field(default=(), description="The most useful first")
    proficiencies: tuple[ProficiencyEntry, ...] = Field(
        default=(), description="In the order of taking"
    )
    speciality: PowerOption = ""


class Template(Row):
    class_id: ClassId
    proficiencies: tuple[ProficiencyEntry, ...] = ()
    items: tuple[Annotated[Counted, RowOf(*WARE_TABLES, number=True)], ...] = ()
    spells: tuple[Annotated[str, RowOf("spells")], ...] = ()
    coins_cp: int = Field(default=0, ge=0, le=10**9)


class Wealth(Row):
    level: Level
    dice: DiceText = "1"
    amount: int = Field(ge=0, le=10**9, description="For each point that the dice show")
    for_a_pc: int = Field(default=0, ge=0, le=10**9, description="In place of that, unless it is 0")
    magic_trades: int = Field(default=0, ge=0, le=10, description="Of each, for a generated PC")


CLASSES = TableSpec("classes", CharacterClass)
POWERS = TableSpec("powers", Power)
PROFICIENCIES = TableSpec("proficiencies", Proficiency)
FIGHTING_STYLES = TableSpec("fighting_styles", FightingStyle, fixed=True)
ABILITY_MODIFIERS = TableSpec("ability_modifiers", AbilityModifier, fixed=True)
ATTACK_THROWS = TableSpec("attack_throws", AttackThrows, fixed=True)
SAVING_THROWS = TableSpec("saving_throws", SavingThrows, fixed=True)
SAVES = TableSpec("saves", Save, fixed=True)
THROWS = TableSpec("throws", Throw)
SPEEDS = TableSpec("speeds", Speed, fixed=True)
AGES = TableSpec("ages", Age, fixed=True)
RACES = TableSpec("races", Race, fixed=True)
LANGUAGES = TableSpec("languages", Language)
FIGURES = TableSpec("character_figures", CharacterFigure, fixed=True)
WEALTH = TableSpec("wealth", Wealth, fixed=True)
BUILDS = TableSpec("builds", Build)
TEMPLATES = TableSpec("templates", Template)
ALIGNMENTS = TableSpec("alignments", Summarised)
UNDEAD = TableSpec("undead", Undead, fixed=True)

TABLES: tuple[TableSpec[Row], ...] = (
    *(CLASSES, POWERS, PROFICIENCIES, FIGHTING_STYLES, ABILITY_MODIFIERS, ATTACK_THROWS),
    *(SAVING_THROWS, SAVES, THROWS, SPEEDS, AGES, RACES, LANGUAGES, FIGURES, WEALTH),
    *(BUILDS, TEMPLATES, ALIGNMENTS, UNDEAD),
)
