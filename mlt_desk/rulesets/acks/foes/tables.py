"""The tables of those whom the company may fight."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from mlt_desk.rules import DiceText, Record, Row, RowOf, TableSpec
from mlt_desk.rulesets.acks.gear.tables import WareId
from mlt_desk.rulesets.acks.health.conditions import SpanText

MonsterType = Literal[
    "animal", "beastman", "construct", "enchanted", "fantastic", "giant", "humanoid", "ooze",
    "summoned", "undead", "vermin",
]  # fmt: skip
Feet = Annotated[int, Field(ge=0, le=10_000)]
Modifier = Annotated[int, Field(ge=-20, le=20)]
ArmourFigure = Annotated[int, Field(ge=-10, le=100)]
AttackThrow = Annotated[int, Field(ge=-10, le=30)]


class MonsterAttack(Record):
    name: str = Field(min_length=1)
    number: int = Field(default=1, ge=1, le=100, description="How many, each with its own throw")
    damage: DiceText | None = None
    bonus: Modifier = Field(default=0, description="To hit")
    bonus_against_man_size: Modifier = Field(default=0, description="To hit a man, or smaller")
    missile: bool = False
    ranges: tuple[Feet, ...] = Field(default=(), description="Short, medium and long, or the limit")
    weapon: Annotated[str, RowOf("weapons")] = Field(default="", description="Whose dice these are")
    always_hits: bool = False
    rider: str = Field(default="", description="The name of the ability that a hit brings on")


class MonsterAbility(Record):
    name: str = Field(min_length=1)
    summary: str = ""
    save: Annotated[str, RowOf("saves")] = Field(default="", description="What its victim makes")
    save_bonus: Modifier = 0
    damage: DiceText | None = None
    damage_if_saved: Literal["all", "half", "none"] = "all"
    condition: Annotated[str, RowOf("conditions")] = Field(default="", description="If not saved")
    kills: bool = Field(default=False, description="Whether those who do not save die")
    lasts: SpanText = Field(default="", description="Of the condition, or until death: 2d4 turns")
    uses_a_day: int | None = Field(default=None, ge=1, description="Empty for no limit")


class DragonPower(Row, MonsterAbility):
    pass


class Appearing(Record):
    name: str = Field(description="What such a group is called")
    number: DiceText
    of: str = Field(default="", description="What is counted, if not creatures: gang, wagon")


class Monster(Row):
    ac: ArmourFigure = 0
    ac_missile: ArmourFigure | None = Field(default=None, description="If it differs")
    hit_dice: int = Field(default=1, ge=0, le=100)
    hit_dice_plus: int = Field(default=0, ge=-100, le=100, description="Added once")
    hp: int | None = Field(default=None, ge=1, le=10_000, description="In place of the dice")
    morale: Modifier | None = Field(default=None, description="Empty if it never rolls")
    xp: int = Field(default=0, ge=0, le=10**9)
    speed: Feet = Field(default=120, description="Feet a turn, on land")
    saves_as: Annotated[str, RowOf("classes")] = "fighter"
    saves_as_level: int = Field(default=0, ge=0, le=36)
    routines: tuple[Annotated[tuple[MonsterAttack, ...], Field(min_length=1)], ...] = Field(
        default=(), description="It uses one each round, the first as a rule"
    )
    abilities: tuple[MonsterAbility, ...] = ()
    hit_die: int = Field(default=8, ge=2, le=20, description="4 for a half die")
    attack_throw: AttackThrow | None = Field(default=None, description="If not by Hit Dice")
    initiative: Modifier = 0
    surprise: Modifier = Field(default=0, description="To the surprise rolls of those who meet it")
    fly: Feet = 0
    swim: Feet = 0
    burrow: Feet = 0
    plural: str = ""
    types: tuple[MonsterType, ...] = ()
    stars: int = Field(default=0, ge=0, le=10, description="Abilities that count for experience")
    weapon_damage: Modifier = Field(default=0, description="To the damage of any other weapon")
    alignments: tuple[str, ...] = ()
    turned_as: Annotated[str, RowOf("undead")] = ""
    treasure: tuple[str, ...] = Field(default=(), description="Treasure types, each rolled once")
    treasure_per: str = Field(default="", description="The group that has so much, if not the lair")
    gear: tuple[WareId, ...] = Field(default=(), description="What each one carries")
    mount: Annotated[str, RowOf("animals", "monsters")] = Field(
        default="", description="What each rides"
    )
    in_lair_percent: int = Field(default=0, ge=0, le=100)
    dungeon: Appearing | None = None
    dungeon_lair: Appearing | None = None
    wilderness: Appearing | None = None
    wilderness_lair: Appearing | None = None
    always_hit: bool = Field(default=False, description="Whether it is hit with no throw")
    ac_as_human: ArmourFigure | None = Field(default=None, description="For a shape-changer")
    speed_as_beast: Feet = 0

    @model_validator(mode="after")
    def _riders_are_abilities(self) -> Self:
        known = {"", *(ability.name for ability in self.abilities)}
        for routine in self.routines:
            for attack in routine:
                if attack.rider not in known:
                    raise ValueError(f"“{attack.rider}” is not one of its abilities")
        return self

    @property
    def average_hp(self) -> int:
        return self.hp or max(1, self.hit_dice * (self.hit_die + 1) // 2 + self.hit_dice_plus)

    @property
    def hit_dice_rank(self) -> tuple[int, bool]:
        """Its row by Hit Dice is the last whose (`hit_dice`, `plus`) is no more than this."""
        if self.hit_dice == 1 and (self.hit_die <= 4 or self.hit_dice_plus < 0):
            return 0, False
        return self.hit_dice, self.hit_dice_plus > 0


class HitDiceBand(Row):
    hit_dice: int = Field(ge=0)
    plus: bool = Field(default=False, description="Whether hit points are added to the dice")
    attack_throw: AttackThrow
    xp: int = Field(ge=0)
    xp_an_ability: int = Field(ge=0)


MONSTERS = TableSpec("monsters", Monster, secret=True)
MONSTER_HIT_DICE = TableSpec("monster_hit_dice", HitDiceBand, fixed=True, secret=True)
DRAGON_POWERS = TableSpec("dragon_powers", DragonPower, secret=True)
TABLES: tuple[TableSpec[Row], ...] = (MONSTERS, MONSTER_HIT_DICE, DRAGON_POWERS)
