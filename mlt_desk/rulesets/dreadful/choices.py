"""What a Victorian Dreadful party stores."""

from typing import Annotated, Literal, Self

from pydantic import Field

from mlt_desk.rules import Choices, Model, Money, Table, Years, fold
from mlt_desk.rulesets.dreadful.tables import AbilityKey, Talent

HIGHEST_SCORE = 25
HIGHEST_LEVEL = 40
MOST_MAGIC = 9
Score = Annotated[int, Field(ge=1, le=HIGHEST_SCORE)]
Level = Annotated[int, Field(ge=1, le=HIGHEST_LEVEL)]


class DreadfulOptions(Choices):
    level: Level = 1
    """Where new characters start."""


class WrittenTalent(Model):
    """A skill or a power, in the player's words."""

    name: str = ""
    casting: str = ""
    duration: str = ""
    note: str = ""
    ability: AbilityKey | Literal[""] = ""
    """What a skill is rolled under, where that is not the suggestion's."""
    uses: int | None = Field(default=None, ge=1, le=99)
    """How often a day."""

    @classmethod
    def suggested(cls, row: Talent) -> Self:
        return cls(name=row.name, casting=row.casting, duration=row.duration, note=row.summary)

    @classmethod
    def named(cls, table: Table[Talent], name: str) -> Self:
        """The suggestion of just this name, or else the bare name: Bolt is not Aetheric bolt."""
        row = table.find(name)
        return cls.suggested(row) if row and fold(row.name) == fold(name) else cls(name=name)


class DreadfulChoices(Choices):
    scores: tuple[Score | None, ...] = Field(default=(None,) * 6, min_length=6, max_length=6)
    rolled: tuple[Score, ...] = ()
    """The scores as tokens, whether placed or not."""
    class_id: str = ""
    kind: str = ""
    level: Level = 1

    recorded_hp: int = Field(default=0, ge=0, le=10**6)
    recorded_levels: int = Field(default=0, ge=0, le=HIGHEST_LEVEL)
    """The first levels, where only their total is known, as from a roster."""
    hit_dice: tuple[Annotated[int, Field(ge=1, le=100)], ...] = ()
    """The roll for each level after those."""

    age: Years | None = None
    social_class: str = "middle"
    funds: Money | None = None
    """The starting funds that were rolled."""
    skills: tuple[WrittenTalent, ...] = ()
    powers: tuple[WrittenTalent, ...] = ()

    con_lost: int = Field(default=0, ge=0, le=10**9)
    bleeding_since: int = Field(default=0, ge=0)
    attended_since: int = Field(default=0, ge=0)
    """When a physician took the case, on the party's clock."""
    fired: dict[str, Annotated[int, Field(ge=0)]] = Field(default_factory=dict)
    """The shots gone from each gun since it was loaded, by its attack's key."""
    used_today: dict[str, Annotated[int, Field(ge=0)]] = Field(default_factory=dict)
    """By the power's name."""

    @property
    def unrolled_levels(self) -> int:
        return max(0, self.level - self.recorded_levels - len(self.hit_dice))


class Enchantment(Choices):
    magic: int = Field(default=0, ge=-MOST_MAGIC, le=MOST_MAGIC)
    """To hit and damage for a weapon; to AC for anything else that is worn."""
