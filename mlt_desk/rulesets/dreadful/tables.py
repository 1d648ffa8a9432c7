"""Victorian Dreadful's rule tables."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from mlt_desk.rules import (
    DICE,
    FIGURES,
    NAMES,
    PHRASES,
    Coin,
    Currency,
    DiceText,
    EffectOn,
    FoeRow,
    ListedCondition,
    Money,
    Post,
    Ranged,
    Record,
    Row,
    RowOf,
    TableSpec,
    WareKind,
    readable_by,
    split_effect,
)

AbilityKey = Literal["str", "int", "wis", "dex", "con", "cha"]
_LONG = ("Strength", "Intelligence", "Wisdom", "Dexterity", "Constitution", "Charisma")
ABILITIES: dict[str, str] = dict(zip(get_args(AbilityKey), _LONG, strict=True))
SaveKey = Literal["wands", "breath", "death", "petrification", "spells"]
SAVES: tuple[str, ...] = get_args(SaveKey)

POUND, SHILLING = 240, 12
STERLING = Currency(
    (
        Coin("gn", POUND + SHILLING, ("guinea",), written=False),
        Coin("£", POUND, ("pound", "sovereign", "l"), template="£{number}"),
        Coin("s", SHILLING, ("shilling", "bob"), template="{number}s"),
        Coin("d", 1, ("penny", "pence"), template="{number}d"),
    ),
    "£",
    everyday="s",
)

_EFFECTS = ("ac", "absorption", "attack", "damage", "initiative", "saves")
_Effect = Annotated[str, readable_by(split_effect), EffectOn(_EFFECTS)]
_Steps = Annotated[tuple[int, ...], Field(min_length=1)]
_WeaponId = Annotated[str, RowOf("weapons")]
_GearId = Annotated[str, RowOf("gear")]
_WareId = Annotated[str, RowOf("gear", "armour", "weapons")]


class ScoreRow(Ranged):
    str_to_hit: int
    str_damage: int
    dex_missiles: int
    dex_initiative: int
    dex_ac: int = Field(description="Low is good")
    con_hp: int
    con_hp_fighters: int
    system_shock: int = Field(ge=0, le=100, description="Per cent")
    henchmen: int = Field(ge=0, description="The most that CHA allows")


class Progression(Row):
    attack_levels: int = Field(ge=1, description="The levels that each figure to hit lasts")
    to_hit: _Steps = Field(description="Against AC 10")
    save_levels: int = Field(ge=1, description="The levels that each saving throw lasts")
    wands: _Steps
    breath: _Steps
    death: _Steps
    petrification: _Steps
    spells: _Steps


class Calling(Row):
    """What a class and a kind have in common: the tastes that guide the generator."""

    summary: str = ""
    abilities: tuple[AbilityKey, ...] = Field(default=(), description="The most useful first")
    guns: tuple[_WeaponId, ...] = Field(
        default=(), description="The first affordable one is bought"
    )
    arms: tuple[_WeaponId, ...] = Field(
        default=(), description="The first affordable one is bought"
    )
    gear: tuple[_WareId, ...] = Field(default=(), description="Bought in order, while money lasts")
    skills: tuple[Annotated[str, RowOf("skills")], ...] = ()
    powers: tuple[Annotated[str, RowOf("powers")], ...] = ()


class DreadfulClass(Calling):
    die: int = Field(ge=1, le=100, description="The sides of its hit die")
    fights_as: Annotated[str, RowOf("progressions")] = Field(
        description="A row of Attacks and saves"
    )
    ac_bonus: int = Field(default=0, description="The class bonus to AC, before levels")
    ac_levels: int = Field(ge=1, description="The levels that add 1 to that bonus")
    hardy: bool = Field(default=False, description="Whether it has a Fighter’s CON bonus")


class ClassKind(Calling):
    class_id: Annotated[str, RowOf("classes")]
    die: int | None = Field(default=None, ge=1, le=100, description="The sides of its hit die")
    initiative: int = Field(default=0, description="How much sooner it acts")


class SocialClass(Row):
    summary: str = ""
    pounds: DiceText = "0"
    shillings: DiceText = "0"
    pence: DiceText = "0"
    income: Money = Field(description="Pence a week")
    clothes: _GearId = Field(default="", description="What a generated character already owns")


class PricedRow(Row):
    summary: str = ""
    price: Money = Field(description="In pence")


class DreadfulWeapon(PricedRow):
    damage: DiceText
    ranges: tuple[int, ...] = Field(default=(), max_length=3, description="Of a gun, in yards")
    shots: int = Field(default=0, ge=0, description="Before it must be reloaded")
    ammunition: _GearId = ""


class DreadfulArmour(PricedRow):
    absorbs: int = Field(ge=0, description="Taken off each hit")


class DreadfulGear(PricedRow):
    shelf: str = "Gear"
    kind: WareKind = "gear"
    bundle: int = Field(default=1, ge=1, le=1000, description="How many uses one holds")


class Talent(Row):
    summary: str = ""
    casting: str = Field(default="", description="The time that it takes, such as 3 segments")
    duration: str = Field(default="", description="Such as 2 rounds a level")
    ability: AbilityKey | None = Field(default=None, description="What it is rolled under")


class Cure(Row):
    dice: DiceText
    restores_con: bool = False
    restores_all: bool = Field(default=False, description="Whether it needs no dice")


class TimeUnit(Row):
    seconds: int = Field(ge=1, le=10**8)


class DreadfulCondition(ListedCondition):
    effects: tuple[_Effect, ...] = ()
    flat_footed: bool = False
    disarms: bool = Field(default=False, description="Whether the weapon in hand cannot be used")


class NaturalBlow(Record):
    name: str = Field(min_length=1)
    damage: DiceText
    number: int = Field(default=1, ge=1, le=20, description="How many it makes in a round")
    rider: str = Field(default="", description="What befalls one who is hit, and fails any save")
    save: SaveKey | None = None
    condition: Annotated[str, RowOf("conditions")] = Field(
        default="", description="What a failed save brings"
    )


class DreadfulFoe(FoeRow):
    level: int = Field(ge=1, le=40, description="It attacks and saves as a fighter of this level")
    con: int = Field(ge=0, le=999, description="Constitution, lost after the hit points")
    ac: int = Field(ge=-20, le=20, description="Low is good")
    dodge: int = Field(default=0, ge=0, le=20, description="What its AC loses when flat-footed")
    absorption: int = Field(default=0, ge=0, le=100, description="Taken off each hit")
    weapons: tuple[_WeaponId, ...] = Field(default=(), description="The first is in hand")
    blows: tuple[NaturalBlow, ...] = Field(default=(), description="Its other ways to attack")
    gear: tuple[_WareId, ...] = Field(default=(), description="Loot, besides its weapons")


CONDITIONS = TableSpec("conditions", DreadfulCondition)
FOES = TableSpec("foes", DreadfulFoe, secret=True)
SCORES = TableSpec("scores", ScoreRow, fixed=True)
PROGRESSIONS = TableSpec("progressions", Progression)
POSTS = TableSpec("posts", Post, hidden_fields=("skill",))
CLASSES = TableSpec("classes", DreadfulClass)
KINDS = TableSpec("kinds", ClassKind)
SOCIAL_CLASSES = TableSpec("social_classes", SocialClass)
WEAPONS = TableSpec("weapons", DreadfulWeapon)
ARMOUR = TableSpec("armour", DreadfulArmour)
GEAR = TableSpec("gear", DreadfulGear)
SKILLS = TableSpec("skills", Talent)
POWERS = TableSpec("powers", Talent)
CURES = TableSpec("cures", Cure)
TIME_UNITS = TableSpec("time_units", TimeUnit, fixed=True)

TABLES: tuple[TableSpec[Row], ...] = (
    *(FIGURES, DICE, SCORES, PROGRESSIONS, CLASSES, KINDS, SOCIAL_CLASSES, WEAPONS, ARMOUR),
    *(GEAR, SKILLS, POWERS, CURES, CONDITIONS, FOES, TIME_UNITS, NAMES),
    *(POSTS, PHRASES),
)
