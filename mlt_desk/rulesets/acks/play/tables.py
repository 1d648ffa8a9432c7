"""The tables that play at the table reads."""

from typing import Annotated, Literal

from pydantic import Field

from mlt_desk.rules import DiceText, Exact, Row, RowOf, TableSpec
from mlt_desk.rulesets.acks.choices import AbilityKey
from mlt_desk.rulesets.acks.followers.results import RollResult
from mlt_desk.rulesets.acks.health.conditions import CONDITIONS
from mlt_desk.rulesets.acks.health.tables import LASTING_WOUNDS, PLAY_FIGURES, Days, WoundId

ProficiencyId = Annotated[str, RowOf("proficiencies")]
RollKind = Annotated[str, RowOf("throws", also=("melee", "missile", "save", "morale", "reaction"))]


class MortalWound(RollResult):
    fate: Literal["dead", "dying", "wakes"]
    seconds_to_live: int = Field(default=0, ge=0, le=10**9, description="If dying")
    bed_rest: Days = Field(default=0, description="In days")
    bed_rest_after_magic: Days | None = Field(default=None, description="If magic shortens it")
    wounds: tuple[WoundId, ...] = Field(
        min_length=6, max_length=6, description="For a d6 of 1 to 6"
    )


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
    applies_to: tuple[RollKind, ...] = Field(description="The rolls that it can bear on")
    group: str = ""
    summary: str = ""
    bonus: int | None = Field(default=None, description="Left empty, it needs the proficiency")
    proficiency: ProficiencyId = ""
    bonus_by_rank: tuple[int, ...] = Field(default=(), description="With the proficiency, instead")
    ability: AbilityKey | None = Field(default=None, description="Whose modifier is added")
    trick: str = Field(default="", description="The Combat Trickery that eases it")
    damage: int = 0
    damage_times: int = Field(default=1, ge=0, le=20, description="Multiplies the damage die")
    backstab: bool = Field(default=False, description="Whether it takes a backstab power")
    missiles_need: ProficiencyId = Field(default="", description="To do it at range")
    threatening: bool = False
    nonlethal: bool = False
    holds_damage: bool = Field(default=False, description="Whether damage is rolled, but not dealt")
    save_bonus: int | None = Field(default=None, description="If a hit calls for a save, to that")
    condition: Annotated[str, RowOf("conditions")] = Field(
        default="", description="What failing that save brings on"
    )


class TerrainRow(Row):
    rate: Annotated[Exact, Field(gt=0, le=100)] = Field(description="Times the pace, such as 2/3")


class FoodFinding(Row):
    throw: int = Field(ge=1, le=30, description="On a d20")
    survival_bonus: int = Field(ge=0, le=20)
    feeds: DiceText = Field(description="How many a success feeds for a day")


class LivingStandard(Row):
    cost_cp: int = Field(ge=0, le=10**12, description="For a month")
    usual: bool = Field(default=False, description="Whether PCs live so until told otherwise")
    summary: str = ""


TERRAINS = TableSpec("terrains", TerrainRow)
FOOD_FINDING = TableSpec("food_finding", FoodFinding, fixed=True)
LIVING_STANDARDS = TableSpec("living_standards", LivingStandard)
MORALE_RESULTS = TableSpec("morale_results", RollResult, fixed=True)
REACTIONS = TableSpec("reactions", RollResult, fixed=True)
MORTAL_WOUNDS = TableSpec("mortal_wounds", MortalWound, fixed=True)
TREATMENT_TIMES = TableSpec("treatment_times", TreatmentTime, fixed=True)
HEALERS = TableSpec("healers", Healer, fixed=True)
SITUATIONS = TableSpec("situations", Situation)

TABLES: tuple[TableSpec[Row], ...] = (
    *(SITUATIONS, CONDITIONS, MORALE_RESULTS, REACTIONS),
    *(MORTAL_WOUNDS, LASTING_WOUNDS, TREATMENT_TIMES, HEALERS, PLAY_FIGURES),
    *(TERRAINS, FOOD_FINDING, LIVING_STANDARDS),
)
