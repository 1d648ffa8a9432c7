"""Tartary's rule tables."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from mlt_desk.rules import (
    DAY,
    DICE,
    FIGURES,
    HOUR,
    MINUTE,
    NAMES,
    PHRASES,
    DiceText,
    EffectOn,
    FoeRow,
    ListedCondition,
    Post,
    Ranged,
    Row,
    RowOf,
    TableSpec,
    WareKind,
    readable_by,
    split_effect,
)

Attribute = Literal["phy", "dex", "int", "per", "wis", "cha"]
_LONG = ("Physique", "Dexterity", "Intelligence", "Perception", "Wisdom", "Charisma")
ATTRIBUTES: dict[str, str] = dict(zip(get_args(Attribute), _LONG, strict=True))
SECONDS = {"round": 10, "minute": MINUTE, "hour": HOUR, "day": DAY, "week": 7 * DAY}

_AT_ONCE = "How many it fights in a round with no penalty"
_EFFECTS = ("attack", "damage", "armour", "rolls", *ATTRIBUTES)
_Effect = Annotated[str, readable_by(split_effect), EffectOn(_EFFECTS)]
_GearId = Annotated[str, RowOf("gear")]
_AfflictionId = Annotated[str, RowOf("afflictions")]


class CompanionClass(Row):
    summary: str = ""
    titles: tuple[str, ...] = Field(default=(), description="Names that a player may go by")
    attributes: tuple[Attribute, ...] = Field(default=(), description="Those that it relies on")
    core_skills: tuple[str, ...] = Field(default=(), description="Offered to a specialist")
    suits: tuple[Annotated[str, RowOf("skills")], ...] = Field(
        default=(), description="Minor skills that go well with it"
    )
    tool: _GearId = Field(
        default="trade_tool", description="The gear that is the tool of its trade"
    )
    fight: int = Field(default=0, ge=0, le=30, description="The rank of Fight that it gives")
    shoot: int = Field(default=0, ge=0, le=30, description="The rank of Shoot that it gives")
    ride: int = Field(default=0, ge=0, le=30, description="The rank of Ride that it gives")
    bows: bool = Field(default=True, description="Whether its Shoot covers bows")
    foes_at_once: int = Field(default=1, ge=1, le=99, description=_AT_ONCE)
    most_wis: int | None = Field(default=None, description="The highest Wisdom allowed")
    people: Annotated[str, RowOf("peoples")] = Field(
        default="", description="The people that it must be of"
    )


class MinorSkill(Row):
    summary: str = ""
    attribute: Attribute | None = None
    secret: bool = Field(default=False, description="Whether only the GM sees its rolls")


class TartaryPeople(Row):
    summary: str = ""
    languages: tuple[str, ...] = ()
    native_tongues: tuple[str, ...] = Field(default=(), description="Each speaks one of these")
    colours: tuple[str, ...] = ()
    resists: int = Field(default=0, ge=0, le=30, description="Added against radiation and magic")
    visitor: bool = Field(default=False, description="Whether they bring a level from elsewhere")


class Conversion(Ranged):
    attribute: int = Field(ge=-9, le=9)


class Stratum(Ranged):
    tool: bool = Field(default=False, description="Whether it gives the tool of the trade")
    table_a: tuple[DiceText, ...] = Field(default=(), description="The rolls on Table A")
    table_b: tuple[DiceText, ...] = Field(default=(), description="The rolls on Table B")
    amnesia: int | None = Field(default=None, description="Beat this with Int, or have amnesia")


class EquipmentRow(Ranged):
    gives: tuple[_GearId, ...] = Field(default=(), description="Gear")
    instead: tuple[_GearId, ...] = Field(default=(), description="May be taken for the first of it")
    called: tuple[str, ...] = Field(default=(), description="What else the first of it may be")
    followers: tuple[Annotated[str, RowOf("followers")], ...] = Field(
        default=(), description="One of these joins"
    )


class FollowerKind(Row):
    animal: bool = False
    skills: tuple[str, ...] = Field(default=("Fight",), min_length=1)
    quirks: tuple[str, ...] = ()


class TartaryGear(Row):
    kind: WareKind = "gear"
    summary: str = ""
    damage: int = Field(default=0, ge=-20, le=100, description="Added to the margin of a hit")
    armour: int = Field(default=0, ge=0, le=100, description="Taken off each hit")
    shoots: tuple[_GearId, ...] = Field(default=(), description="The ammunition that it takes")
    bow: bool = False
    bundle: int = Field(default=1, ge=1, le=1000, description="How many uses one holds")
    use: str = Field(default="", description="What one use is called, if not by the item’s name")
    heals: DiceText | None = Field(default=None, description="Hit points restored by drinking it")
    rerolls: bool = Field(default=False, description="Whether it is spent to roll a failure again")


class DeathResult(Ranged):
    summary: str = ""
    afflictions: tuple[_AfflictionId, ...] = ()
    confirmed: tuple[_AfflictionId, ...] = Field(
        default=(), description="Instead, if a second d10 is a 1"
    )


class Affliction(Row):
    note: str = ""
    one_of: tuple[str, ...] = Field(default=(), description="One of these is picked as its note")
    save: int | None = Field(default=None, description="Beat this to escape it")
    attribute: Attribute | None = Field(default=None, description="Added to the save")
    adds_blow: bool = Field(default=False, description="Whether points below 0 raise the save")
    timer: DiceText | None = None
    unit: Literal["round", "minute", "hour", "day", "week"] = "minute"
    fatal: bool = Field(default=False, description="Whether it kills when the timer runs out")
    medics: int | None = Field(default=None, description="Beat this to cure it; 0 needs no roll")
    penalty: int = Field(default=0, ge=0, le=30, description="Taken off every roll")
    unable: str = Field(default="", description="If it stops all action, a word: unconscious")
    ends: Literal["fight", "sleep"] | None = None
    effect: Literal["death", "zero", "drop", "surge", "again"] | None = None
    then: _AfflictionId = Field(default="", description="The affliction that follows it")
    exertion: _AfflictionId = Field(default="", description="The affliction that exertion risks")


class TartaryCondition(ListedCondition):
    effects: tuple[_Effect, ...] = ()


class TartaryFoe(FoeRow):
    fight: int = Field(ge=-30, le=99, description="Its rank of Fight")
    shoot: int | None = Field(default=None, ge=-30, le=99, description="Its rank of Shoot")
    weapon: _GearId = ""
    natural: str = Field(default="", description="What it fights with, if it has no weapon")
    damage: int = Field(
        default=0, ge=-20, le=100, description="Added to its damage at close quarters"
    )
    missile: _GearId = Field(default="", description="What it shoots")
    armour: int = Field(default=0, ge=0, le=100, description="Taken off each hit")
    gear: tuple[_GearId, ...] = Field(default=(), description="Loot, besides its weapons")
    foes_at_once: int = Field(default=1, ge=1, le=99, description=_AT_ONCE)
    beast: bool = Field(default=False, description="Whether it would serve as an animal")


CONDITIONS = TableSpec("conditions", TartaryCondition)
FOES = TableSpec("foes", TartaryFoe, secret=True)


class TartaryPost(Post):
    skill: Annotated[str, RowOf("skills")] = ""


POSTS = TableSpec("posts", TartaryPost)
CLASSES = TableSpec("classes", CompanionClass)
SKILLS = TableSpec("skills", MinorSkill)
PEOPLES = TableSpec("peoples", TartaryPeople)
CONVERSION = TableSpec("conversion", Conversion, fixed=True)
STRATA = TableSpec("strata", Stratum)
TABLE_A = TableSpec("table_a", EquipmentRow)
TABLE_B = TableSpec("table_b", EquipmentRow)
FOLLOWERS = TableSpec("followers", FollowerKind)
GEAR = TableSpec("gear", TartaryGear)
DEATH = TableSpec("death", DeathResult, fixed=True)
AFFLICTIONS = TableSpec("afflictions", Affliction)

TABLES: tuple[TableSpec[Row], ...] = (
    *(FIGURES, DICE, CLASSES, SKILLS, PEOPLES, CONVERSION, STRATA, TABLE_A, TABLE_B),
    *(FOLLOWERS, GEAR, DEATH, AFFLICTIONS, CONDITIONS, FOES, NAMES),
    *(POSTS, PHRASES),
)
