"""The tables of spells and of those who cast them."""

from typing import Annotated, Literal

from pydantic import Field

from mlt_desk.rules import Row, TableSpec
from mlt_desk.rulesets.acks.spell_list import SPELLS as SPELLS
from mlt_desk.rulesets.acks.spell_list import Spell as Spell

ByClassLevel = tuple[Annotated[int, Field(ge=0, le=40)], ...]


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


CASTERS = TableSpec("casters", Caster)
