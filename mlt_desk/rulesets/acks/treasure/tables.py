"""The random tables of treasure."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, Protocol, Self, TypeVar

from pydantic import Field, model_validator

from mlt_desk.rules import DiceText, Record, Row, RowOf, Rulebook, TableSpec, listed
from mlt_desk.rulesets.acks.gear.magic_tables import MAGIC_ITEMS, VALUABLES, CoinId, RollId
from mlt_desk.rulesets.acks.gear.tables import Sum


class Draw(Record):
    """So many of one thing."""

    number: DiceText = "1"
    roll: RollId = Field(default="", description="A random table, rolled on for each")
    item: Annotated[str, RowOf("magic_items")] = ""
    valuable: tuple[Annotated[str, RowOf("valuables")], ...] = Field(
        default=(), description="Any one of these"
    )
    coin: CoinId | None = None

    @model_validator(mode="after")
    def _one_thing(self) -> Self:
        if sum(map(bool, (self.roll, self.item, self.valuable, self.coin))) != 1:
            raise ValueError("give just one of roll, item, valuable and coin")
        return self

    def in_words(self, rules: Rulebook) -> str:
        if self.coin:
            return f"{self.number.replace('x', ' × ')} {self.coin}"
        tables: dict[str, Mapping[str, Row]] = {
            self.roll: rules[TREASURE_ROLLS],
            self.item: rules[MAGIC_ITEMS],
        }
        names = [table[key].name for key, table in tables.items() if key in table]
        names += [rules[VALUABLES][key].name for key in self.valuable if key in rules[VALUABLES]]
        return ("" if self.number == "1" else f"{self.number} × ") + " or ".join(names)


class Lot(Record):
    chance: int = Field(default=100, ge=0, le=100)
    gives: tuple[Draw, ...]

    def in_words(self, rules: Rulebook) -> str:
        things = listed(draw.in_words(rules) for draw in self.gives)
        return things if self.chance == 100 else f"{self.chance}%: {things}"


class TreasureResult(Record):
    lowest: int
    name: str = ""
    summary: str = ""
    gives: tuple[Draw, ...] = ()
    value: int | None = Field(default=None, description="A spell's level, a weapon's INT")
    for_each_spell: RollId = Field(default="", description="The table of each spell's level")

    def in_words(self, rules: Rulebook) -> str:
        return f"{self.lowest}+ {self.name or listed(draw.in_words(rules) for draw in self.gives)}"


class TreasureRoll(Row):
    dice: DiceText
    results: tuple[TreasureResult, ...] = Field(min_length=1)
    average_gp: Sum | None = Field(default=None, title="Average in gp")
    special: RollId = Field(default="", description="The table of goods that may stand in for one")


class TreasureType(Row):
    gathered_by: Literal["hoarder", "raider", "incidental"] = "hoarder"
    average_gp: Sum = Field(default=0, title="Average in gp")
    coins: tuple[Lot, ...] = ()
    valuables: tuple[Lot, ...] = ()
    magic: tuple[Lot, ...] = ()


class MagicTrade(Row):
    price_gp: Sum = Field(title="Price in gp")
    summary: str = ""
    magic: tuple[Lot, ...]


class FromLowest(Protocol):
    @property
    def lowest(self) -> int: ...


R = TypeVar("R", bound=FromLowest)


def result_at(results: Sequence[R], total: int) -> R:
    reached = (each for each in results if each.lowest <= total)
    return max(reached, key=lambda each: each.lowest, default=results[0])


TREASURE_ROLLS = TableSpec("treasure_rolls", TreasureRoll, secret=True)
TREASURE_TYPES = TableSpec("treasure_types", TreasureType, secret=True)
MAGIC_TRADES = TableSpec("magic_trades", MagicTrade)
