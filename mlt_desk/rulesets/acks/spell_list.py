"""The table of spells, which scrolls name as well as casters."""

from typing import Annotated, Literal

from pydantic import Field

from mlt_desk.rules import DiceText, Row, RowOf, TableSpec

SpellLevel = Annotated[int, Field(ge=1, le=6)]


class Spell(Row):
    lists: tuple[str, ...] = Field(default=(), description="Such as: arcane, cleric, bladedancer")
    arcane_level: SpellLevel | None = None
    divine_level: SpellLevel | None = None
    range: str = ""
    duration: str = ""
    summary: str = ""
    reverse_of: Annotated[str, RowOf("spells")] = Field(
        default="", description="The spell that this one turns around"
    )
    heals: DiceText | None = Field(default=None, description="Hit points that it restores")
    heals_a_level: int = Field(default=0, ge=0, description="More of them, for each caster level")
    save: Annotated[str, RowOf("saves")] = Field(default="", description="What its targets make")
    damage: DiceText | None = None
    damage_a_level: DiceText | None = Field(default=None, description="For each caster level")
    damage_if_saved: Literal["all", "half", "none"] = "none"
    condition: Annotated[str, RowOf("conditions")] = Field(
        default="", description="What it brings on those who do not save"
    )
    kills: bool = Field(default=False, description="Whether those who do not save die")
    ends: Annotated[str, RowOf("conditions")] = Field(
        default="", description="What it frees one from, in place of any healing"
    )
    restores: bool = Field(default=False, description="Whether it tampers with mortality")
    staple: bool = Field(default=False, description="Whether generated casters learn it first")

    @property
    def is_aimed(self) -> bool:
        return bool(self.save or self.damage or self.damage_a_level or self.condition)


SPELLS = TableSpec("spells", Spell)
