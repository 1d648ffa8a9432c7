"""The tables of magic items, and of gems, jewellery and costly goods."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from mlt_desk.rules import DiceText, Record, Row, RowOf, Rulebook, TableSpec, signed
from mlt_desk.rulesets.acks.effects import Effect
from mlt_desk.rulesets.acks.gear.tables import Stone, Sum, WareId

CoinId = Literal["cp", "sp", "ep", "gp", "pp"]
Bonus = Annotated[int, Field(ge=-20, le=20)]
RollId = Annotated[str, RowOf("treasure_rolls")]
MagicKind = Literal[
    "potion", "ring", "scroll", "map", "rod", "staff", "wand", "sword", "weapon",
    "ammunition", "armour", "shield", "misc",
]  # fmt: skip


class Against(Record):
    bonus: Bonus = Field(description="In place of the weapon's own")
    foes: str
    types: tuple[str, ...] = Field(default=(), description="Types of monster that surely count")
    monsters: tuple[Annotated[str, RowOf("monsters")], ...] = Field(
        default=(), description="Others that do"
    )

    def in_words(self, rules: Rulebook) -> str:
        return f"{signed(self.bonus)} against {self.foes}"


class MagicItem(Row):
    kind: MagicKind = "misc"
    counts_as: WareId = Field(default="", description="The plain thing that it is")
    seems: str = Field(default="", description="Its name until identified, if not the shop's")
    passes_for: Annotated[str, RowOf("magic_items")] = Field(
        default="", description="What it is taken for when identified"
    )
    cursed: bool = False
    deceives: bool = Field(default=False, description="Whether trying it suggests another item")
    worn: bool = Field(default=False, description="Whether it acts only while worn")
    usable_by: Literal["anyone", "arcane", "divine", "warriors"] = "anyone"
    bonus: Bonus = Field(default=0, description="To hit and damage, or to AC")
    dwarf_bonus: Bonus | None = Field(default=None, description="Instead, in a dwarf's hands")
    against: tuple[Against, ...] = ()
    effects: tuple[Effect, ...] = Field(default=(), description="Such as: saves +1")
    heals: DiceText | None = Field(default=None, description="For each dose or use")
    damage: DiceText | None = Field(default=None, description="Of its power")
    save: Annotated[str, RowOf("saves")] = Field(default="", description="Against its power")
    half_if_saved: bool = False
    condition: Annotated[str, RowOf("conditions")] = Field(default="", description="If not saved")
    kills: bool = Field(default=False, description="Whether those who do not save die")
    turns: DiceText | None = Field(default=None, description="How long one use lasts")
    doses: int = Field(default=1, ge=1, le=1000)
    charges: DiceText | None = Field(default=None, description="When found")
    uses: int | None = Field(default=None, ge=1, le=1000, description="Uses that come back")
    uses_each: Literal["day", "week"] = "day"
    spells: DiceText | None = Field(default=None, description="How many it holds")
    details: tuple[RollId, ...] = Field(default=(), description="Random tables that describe it")
    sentience: int = Field(
        default=1, ge=0, le=20, description="A weapon's chance of a mind, in % for each plus"
    )
    capacity: Stone | None = None
    heaviest: Stone | None = Field(default=None, description="The most that it weighs when full")
    weight: Stone | None = Field(default=None, description="Empty for the shop's, or one item")
    base_cost_gp: Sum | None = Field(default=None, title="Base cost in gp")
    base_cost_a_charge_gp: Sum | None = Field(default=None, title="Base cost a charge in gp")
    spell: Annotated[str, RowOf("spells")] = Field(
        default="", description="The spell that its cost comes from"
    )
    summary: str = ""

    @property
    def has_power(self) -> bool:
        """Whether there is anything to do with it, beyond wearing or wielding it."""
        counted = self.charges or self.uses or self.spells
        return bool(self.kind in ("potion", "scroll") or counted or self.heals or self.damage)


class Valuable(Row):
    kind: Literal["gem", "jewellery", "goods"] = "goods"
    worth: DiceText
    worth_times: DiceText = Field(default="1", description="A second roll, such as Hit Dice")
    coin: CoinId = "gp"
    weight: Stone = Fraction(0)


MAGIC_ITEMS = TableSpec("magic_items", MagicItem, secret=True)
VALUABLES = TableSpec("valuables", Valuable, secret=True)
