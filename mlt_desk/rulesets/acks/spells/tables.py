"""The tables of spells and of those who cast them."""

from typing import Annotated, Literal

from pydantic import Field

from mlt_desk.rules import DiceText, Row, RowOf, TableSpec

SpellLevel = Annotated[int, Field(ge=1, le=6)]
ByClassLevel = tuple[Annotated[int, Field(ge=0, le=40)], ...]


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
    staple: bool = Field(default=False, description="Whether generated casters learn it first")


class Caster(Row):
    magic: Literal["arcane", "divine"]
    spell_list: str
    levels_a_caster_level: int = Field(default=1, ge=1)
    first: ByClassLevel = Field(default=(), description="First level spells, from class level 1")
    second: ByClassLevel = ()
    third: ByClassLevel = ()
    fourth: ByClassLevel = ()
    fifth: ByClassLevel = ()
    sixth: ByClassLevel = ()

    def a_day(self, class_level: int) -> dict[int, int]:
        """How many spells of each level can be cast, leaving out the levels with none."""
        columns = (self.first, self.second, self.third, self.fourth, self.fifth, self.sixth)
        reached = (column[:class_level] for column in columns)
        return {level: so_far[-1] for level, so_far in enumerate(reached, 1) if any(so_far[-1:])}

    def level_of(self, spell: Spell) -> int | None:
        return spell.arcane_level if self.magic == "arcane" else spell.divine_level


SPELLS = TableSpec("spells", Spell)
CASTERS = TableSpec("casters", Caster)
