"""The table of lasting wounds, and the single figures of healing and play."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from mlt_desk.rules import DiceText, Exact, FigureRow, Row, RowOf, TableSpec
from mlt_desk.rulesets.acks.effects import Effect

Share = Annotated[Exact, Field(ge=0, le=1)]
Days = Annotated[int, Field(ge=0, le=3650)]
Barred = Literal["climbing", "weapons", "shields", "two hands", "spells"]
WoundId = Annotated[str, RowOf("lasting_wounds")]


class LastingWound(Row):
    summary: str = ""
    lasts: bool = Field(default=True, description="Whether it stays on the sheet")
    number: DiceText = Field(default="1", description="How many are suffered at once")
    plural: str = ""
    becomes: WoundId = Field(default="", description="The wound that several of these turn into")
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


LASTING_WOUNDS = TableSpec("lasting_wounds", LastingWound)
PLAY_FIGURES = TableSpec("play_figures", FigureRow, fixed=True)
