"""The tables of things that can be bought and carried."""

import re
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from mlt_desk.rules import DiceText, Exact, FigureRow, Row, RowOf, TableSpec, capital, lowered
from mlt_desk.rulesets.acks.setting import ClassId

ONE_ITEM = Fraction(1, 6)
_PLURALS = {
    "man$": "men",
    "^ox$": "oxen",
    "sheep$": "sheep",
    "ch$": "ches",
    "(?<![aeiou])y$": "ies",
}

Stone = Annotated[Exact, Field(ge=0, description="In stone, such as 1/6")]
Sum = Annotated[int, Field(ge=0, le=10**10)]
Small = Annotated[int, Field(ge=0, le=100)]
UseName = Annotated[str, Field(description="What one use is called, such as arrow or day")]
SupplyKind = Literal["food", "water", "fodder"]
WeaponGroup = Literal["axes", "bows", "maces", "spears", "swords", "other", "engines"]
WARE_TABLES = ("equipment", "weapons", "armour", "shields", "barding")
WareId = Annotated[str, RowOf(*WARE_TABLES)]
WeaponId = Annotated[str, RowOf("weapons")]


def plural(word: str) -> str:
    for ending, several in _PLURALS.items():
        if re.search(ending, word):
            return re.sub(ending, several, word)
    return word + "s"


class Described(Row):
    period_name: str = Field(default="", description="What it was called in its day")
    period_plural: str = Field(default="", description="And what several were called")
    summary: str = ""

    @property
    def period_names(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.period_name, self.period_plural)))

    @property
    def several(self) -> str:
        """What several of them are called, within a sentence."""
        return plural(lowered(self.name))

    @property
    def blurb(self) -> str:
        period = self.period_name and f"{capital(self.period_name)}. "
        return (period + self.summary).strip()


class Priced(Described):
    price_cp: Sum = Field(default=0, title="Price in cp", description="100 make a gold piece")


class Weapon(Priced):
    group: WeaponGroup = "other"
    damage: DiceText | None = Field(default=None, description="In one hand; empty if it needs two")
    damage_two_handed: DiceText | None = Field(default=None, description="In two hands")
    weight: Stone = ONE_ITEM
    melee: bool = Field(default=True, description="Whether it can be used hand to hand")
    thrown: bool = False
    mounted: bool = Field(default=False, description="Whether it is only for a rider")
    ranges: tuple[int, ...] = Field(default=(), description="Short, medium and long, in feet")
    ammunition: Annotated[str, RowOf("equipment")] = Field(default="", description="What it shoots")
    uses: int = Field(default=1, ge=1, le=1000, description="Shots that come with it")
    use_name: UseName = ""
    initiative: int = Field(default=0, ge=-10, le=10)
    cleaves: Small | None = Field(default=None, description="Most cleaves a round, as a missile")
    least_strength: Small = 0

    @property
    def two_handed(self) -> bool:
        """Whether it cannot be used in one hand."""
        return self.damage is None and self.damage_two_handed is not None


class Armour(Priced):
    ac: Small
    metal: bool = False


class Shield(Priced):
    ac: Small
    athletics: int = Field(default=0, ge=-20, le=20, description="To climbing")
    weight: Stone = Fraction(1)


class Equipment(Priced):
    category: str = Field(default="Adventuring gear", description="Its shelf in the shop")
    weight: Stone = ONE_ITEM
    uses: int = Field(default=1, ge=1, le=1000, description="Arrows, days or pieces in one")
    use_name: UseName = ""
    capacity: Stone | None = None
    supply: SupplyKind | None = Field(default=None, description="What each use is a day of")
    wearable: bool = Field(default=False, description="Clothing, which weighs nothing when worn")
    tack: bool = Field(default=False, description="Whether an animal wears it")
    burns_minutes: int = Field(default=0, ge=0, le=100_000, description="For a light, at one go")
    fuel: Annotated[str, RowOf("equipment")] = Field(default="", description="If not itself")


class Bundle(Row):
    items: tuple[WareId, ...] = ()


class Need(Bundle):
    only_for: tuple[str, ...] = Field(default=(), description="Specialities; empty for all")


class KitRow(Bundle):
    summary: str = ""
    classes: tuple[ClassId, ...] = Field(default=(), description="Those that it suits")


class Arms(Row):
    melee: tuple[WeaponId, ...] = ()
    missile: tuple[WeaponId, ...] = ()
    shield: bool = False


class RetinueFigure(FigureRow):
    value: int = Field(ge=-10_000, le=10_000)


WEAPONS = TableSpec("weapons", Weapon)
ARMOUR = TableSpec("armour", Armour)
SHIELDS = TableSpec("shields", Shield)
BARDING = TableSpec("barding", Armour)
EQUIPMENT = TableSpec("equipment", Equipment)
KITS = TableSpec("kits", KitRow)
ARMS = TableSpec("arms", Arms, fixed=True)
NEEDS = TableSpec("needs", Need)
FIGURES = TableSpec("retinue", RetinueFigure, fixed=True)

TABLES: tuple[TableSpec[Row], ...] = (
    WEAPONS,
    ARMOUR,
    SHIELDS,
    BARDING,
    EQUIPMENT,
    KITS,
    ARMS,
    NEEDS,
    FIGURES,
)
