"""The tables that play at the table reads."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from mlt_desk.rules import DiceText, Exact, Row, TableSpec
from mlt_desk.rulesets.acks.character.effects import Effect
from mlt_desk.rulesets.acks.choices import AbilityKey
from mlt_desk.rulesets.common.tables import Figure, Ranged

Share = Annotated[Exact, Field(ge=0, le=1)]
Days = Annotated[int, Field(ge=0, le=3650)]
Barred = Literal["climbing", "weapons", "shields", "two hands", "spells"]


class Result(Ranged):
    summary: str = ""


class MortalWound(Result):
    fate: Literal["dead", "dying", "wakes"]
    seconds_to_live: int = Field(default=0, ge=0, le=10**9, description="If dying")
    bed_rest: Days = Field(default=0, description="In days")
    bed_rest_after_magic: Days | None = Field(default=None, description="If magic shortens it")
    wounds: tuple[str, ...] = Field(min_length=6, max_length=6, description="For a d6 of 1 to 6")


class LastingWound(Row):
    summary: str = ""
    lasts: bool = Field(default=True, description="Whether it stays on the sheet")
    number: DiceText = Field(default="1", description="How many are suffered at once")
    plural: str = ""
    becomes: str = Field(default="", description="The wound that several of these turn into")
    becomes_at: int = Field(default=3, ge=2)
    effects: tuple[Effect, ...] = Field(default=(), description="Such as: initiative -1")
    dexterity_score: int | None = Field(default=None, ge=1, description="What DEX falls to")
    constitution_lost: Share = Fraction(0)
    ac_dexterity_score: int | None = Field(default=None, ge=1, description="DEX for AC only")
    ac_dexterity_lost: Share = Fraction(0)
    capacity: int = Field(default=0, description="Stone added to the greatest load")
    distant_shots: int = Field(default=0, description="To attacks at medium and long range")
    threats: int = Field(default=0, description="To reactions when threatening")
    experience_percent: int = Field(default=0, ge=-100, le=100)
    bars: tuple[Barred, ...] = Field(default=(), description="What can no longer be used or done")
    death_save_every: Days = Field(default=0, description="Days between saves against death")


class TreatmentTime(Row):
    bonus: int
    within_seconds: int | None = Field(default=None, ge=0)


class Healer(Row):
    rank: int = Field(ge=1)
    patients: int = Field(ge=0, le=100)
    cure_throw: int | None = None
    cure: str = ""
    heals: DiceText = "0"
    heals_a_level: int = Field(default=0, ge=0)


class Situation(Row):
    applies_to: tuple[str, ...] = Field(
        description="melee, missile, save, morale, reaction, or a throw such as move_silently"
    )
    group: str = ""
    summary: str = ""
    bonus: int | None = Field(default=None, description="Left empty, it needs the proficiency")
    proficiency: str = ""
    bonus_by_rank: tuple[int, ...] = Field(default=(), description="With the proficiency, instead")
    ability: AbilityKey | None = Field(default=None, description="Whose modifier is added")
    trick: str = Field(default="", description="The Combat Trickery that eases it")
    damage: int = 0
    damage_times: int = Field(default=1, ge=0, le=20, description="Multiplies the damage die")
    backstab: bool = Field(default=False, description="Whether it takes a backstab power")
    missiles_need: str = Field(default="", description="A proficiency, to do it at range")
    threatening: bool = False


FIGURES = TableSpec("play_figures", Figure, fixed=True)
MORALE_RESULTS = TableSpec("morale_results", Result, fixed=True)
REACTIONS = TableSpec("reactions", Result, fixed=True)
MORTAL_WOUNDS = TableSpec("mortal_wounds", MortalWound, fixed=True)
LASTING_WOUNDS = TableSpec("lasting_wounds", LastingWound)
TREATMENT_TIMES = TableSpec("treatment_times", TreatmentTime, fixed=True)
HEALERS = TableSpec("healers", Healer, fixed=True)
SITUATIONS = TableSpec("situations", Situation)

TABLES: tuple[TableSpec[Row], ...] = (
    *(SITUATIONS, MORALE_RESULTS, REACTIONS),
    *(MORTAL_WOUNDS, LASTING_WOUNDS, TREATMENT_TIMES, HEALERS, FIGURES),
)
