"""The tables of those who can be hired or bought, and of how they take to service."""

import re
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from mlt_desk.rules import (
    DiceText,
    Exact,
    Record,
    Row,
    RowOf,
    Rulebook,
    TableSpec,
    lowered,
    parse_dice,
    readable_by,
)
from mlt_desk.rulesets.acks.followers.results import RollResult
from mlt_desk.rulesets.acks.gear.tables import Described, Priced, Small, Sum, WareId
from mlt_desk.rulesets.acks.states import Terms

_CHANCE = re.compile(r"\s*\((\d{1,3})%\)\s*$")


def dice_and_chance(available: str) -> tuple[str, int]:
    """`1d2 (33%)` as its dice and the chance of any at all."""
    found = _CHANCE.search(available)
    return (available[: found.start()], int(found[1])) if found else (available, 100)


def _parse_availability(available: str) -> None:
    parse_dice(dice_and_chance(available)[0])


Availability = Annotated[
    tuple[Annotated[str, readable_by(_parse_availability)], ...],
    Field(description="How many there are in each market, largest first: 2d6, or 1 (33%)"),
]
Morale = Annotated[int, Field(ge=-10, le=10)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]


class Paid(Described):
    wage_cp: Sum = Field(default=0, title="Wage in cp")
    available: Availability = ()


class HenchmanWage(Paid):
    level: Small


class Trade(Paid):
    """A troop type or a specialist's calling."""

    kit: tuple[WareId, ...] = Field(default=(), description="What each one brings")
    morale: Morale = 0


class Troop(Trade):
    mount: Annotated[str, RowOf("animals")] = Field(default="", description="What each rides")
    barding: Annotated[str, RowOf("barding")] = Field(default="", description="The mount's armour")
    common: bool = Field(default=True, description="Whether an ordinary town has them")

    @property
    def several(self) -> str:
        return lowered(self.name)


class Specialist(Trade):
    class_id: Annotated[str, RowOf("classes")] = Field(
        default="", description="Empty for a Normal Man"
    )
    level: int = Field(default=0, ge=0, le=14)
    healing: int = Field(default=0, ge=0, le=3, description="Ranks of Healing")


class Animal(Priced):
    ac: Small = 0
    hit_dice: str = "1"
    hp: int = Field(default=4, ge=1, le=1000)
    attack_throw: int = Field(default=10, ge=-10, le=30)
    attack: str = Field(default="", description="What it attacks with")
    damage: DiceText | None = None
    saves_as_level: int = Field(default=0, ge=0, le=14, description="It saves as such a fighter")
    morale: Morale = 0
    speed: Count = Field(default=120, description="Feet a turn")
    load: Count = Field(default=0, description="Stone carried at full speed")
    pull: Annotated[Exact, Field(ge=0)] = Field(
        default=Fraction(0), description="Its strength in harness, in mules"
    )
    mount: bool = Field(default=False, description="Whether it can be ridden")
    war: bool = Field(default=False, description="Whether it is trained for battle")
    eats_fodder: bool = True


class Cart(Priced):
    speed: Count = Field(default=60, description="Feet a turn")
    small_team: Small = Field(description="The least that can draw it, in mules")
    small_team_load: Count
    full_team: Small
    full_team_load: Count


class Ship(Priced):
    sailors: Count = 0
    rowers: Count = 0
    marines: Count = 0
    needs_captain: bool = False
    sailing_feet: Count = Field(default=0, description="In a round")
    rowing_feet: Count = Field(default=0, description="In a round")
    sailing_miles: Count = Field(default=0, description="In a day")
    rowing_miles: Count = Field(default=0, description="In a day")
    cargo: Count = Field(description="In stone, besides the crew")
    ac: Small = 0
    hp: Count = Field(description="Structural hit points")

    @property
    def crew(self) -> dict[str, int]:
        """How many of each trade it takes to work her."""
        needed = {"captain": int(self.needs_captain), "sailor": self.sailors, "rower": self.rowers}
        return {trade: number for trade, number in needed.items() if number}


class Market(Row):
    fee: DiceText = Field(description="In ACKS gold pieces, for each week's search")
    summary: str = ""


class Stock(Row):
    highest_price_cp: Sum | None = Field(
        default=None, title="Highest price in cp", description="Empty for no limit"
    )
    available: Availability = ()


class ServiceResult(RollResult):
    morale: Morale = Field(default=0, description="To morale from then on")


class HiringReaction(ServiceResult):
    accepts: bool = False


class LoyaltyResult(ServiceResult):
    leaves: bool = False
    next_roll: Morale = Field(default=0, description="To the next roll, unless terms improve")


class Soldiers(Record):
    lowest: int
    name: str
    troop: Annotated[str, RowOf("troops")] = Field(description="Whose wage and morale they have")
    kit: tuple[WareId, ...] = ()
    mount: Annotated[str, RowOf("animals")] = ""
    barding: Annotated[str, RowOf("barding")] = ""

    def in_words(self, rules: Rulebook) -> str:
        arms = ", ".join(filter(None, (*self.kit, self.mount, self.barding))).replace("_", " ")
        return f"{self.lowest}+ {self.name} ({arms})"


class FollowerTroops(Row):
    dice: DiceText
    results: tuple[Soldiers, ...] = Field(min_length=1)


class Following(Row):
    """Who comes to a stronghold. Its id is a class's."""

    level: int = Field(ge=1, le=14)
    stronghold: str
    soldiers: DiceText | None = None
    soldier_level: int = Field(default=0, ge=0, le=14)
    troops: Annotated[str, RowOf("follower_troops")] = Field(default="", description="Their arms")
    own_class: DiceText | None = Field(default=None, description="How many of the leader's class")
    own_class_level: DiceText = "1"
    own_class_each_level: DiceText | None = Field(default=None, description="More, at later levels")
    normal_men: DiceText | None = None
    terms: Terms = Field(description="Paid as mercenaries or ruffians, only kept, or at no cost")
    ruffian: Annotated[str, RowOf("specialists")] = Field(default="", description="Whose wage")
    morale: Morale | None = Field(default=None, description="If not their troop type's")
    summary: str = ""


class BaggageNames(Row):
    names: tuple[str, ...] = ()


HENCHMAN_WAGES = TableSpec("henchman_wages", HenchmanWage, fixed=True)
TROOPS = TableSpec("troops", Troop)
SPECIALISTS = TableSpec("specialists", Specialist)
ANIMALS = TableSpec("animals", Animal)
CARTS = TableSpec("vehicles", Cart)
SHIPS = TableSpec("ships", Ship)
MARKETS = TableSpec("markets", Market, fixed=True)
STOCK = TableSpec("stock", Stock, fixed=True)
HIRING_REACTIONS = TableSpec("hiring_reactions", HiringReaction, fixed=True)
LOYALTY = TableSpec("loyalty", LoyaltyResult, fixed=True)
FOLLOWINGS = TableSpec("followers", Following)
FOLLOWER_TROOPS = TableSpec("follower_troops", FollowerTroops)
NAMES = TableSpec("baggage_names", BaggageNames, fixed=True)

TABLES: tuple[TableSpec[Row], ...] = (
    HENCHMAN_WAGES,
    TROOPS,
    SPECIALISTS,
    ANIMALS,
    CARTS,
    SHIPS,
    MARKETS,
    STOCK,
    HIRING_REACTIONS,
    LOYALTY,
    NAMES,
)
