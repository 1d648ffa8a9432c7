"""What a Tartary party stores of each member."""

from typing import Annotated

from pydantic import Field

from mlt_desk.rules import Choices, Model, Years

MOST = 99
AMNESIA = "amnesia"
"""The one kind of condition that is not an affliction."""
Score = Annotated[int, Field(ge=-MOST, le=MOST)]
Rank = Annotated[int, Field(ge=0, le=MOST)]


class EquipmentRoll(Model):
    """One roll on an equipment table, and what it gave."""

    table: str
    roll: str
    found: str
    wares: tuple[str, ...] = ()
    follower: str = ""
    row: str = ""
    """Its id in that table."""
    called: str = ""
    """The name chosen for the first of the wares."""


class Companion(Choices):
    scores: tuple[Score | None, ...] = Field(default=(None,) * 6, min_length=6, max_length=6)
    rolled: tuple[Score, ...] = ()
    """The scores as tokens, whether placed or not."""
    hp_die: Rank | None = None

    class_id: str = ""
    """Empty for a class of the player's own, which has only a title."""
    title: str = ""
    description: str = ""
    follower: str = ""
    """What kind of retainer or animal this is, until a class is chosen."""

    minor: str = ""
    """The specialist's core skill, and a follower's only one, are kept here too."""
    hobby: str = ""
    specialist: bool = False
    trades_fight: bool = False
    traded: str = ""
    learned: tuple[str, ...] = ()
    ranks: dict[str, Rank] = Field(default_factory=dict)
    """Starting ranks that the player set, by the skill's key."""
    raised: dict[str, Rank] = Field(default_factory=dict)
    """Steps bought with XP, by the skill's or attribute's key."""
    xp_spent: dict[str, Annotated[int, Field(ge=0, le=10**9)]] = Field(default_factory=dict)
    """What those steps cost, by the same key."""
    xp: int = Field(default=0, ge=0, le=10**9)

    people: str = "local"
    age: Years | None = None
    colour: str = ""
    home: str = ""
    languages: tuple[str, ...] = ()
    """Besides those of the people."""
    level: Rank = 1
    """A visitor's, in the game left behind."""
    fame: int = Field(default=0, ge=-9999, le=9999)
    """The GM's adjustment to REP."""

    stratum: str = ""
    draws: tuple[EquipmentRoll, ...] = ()

    surge: int = Field(default=0, ge=0, le=10**9)
    """Temporary hit points."""
    hardened: int = Field(default=0, ge=0, le=10**9)
    """Hit points gained for good."""
    dead: bool = False
    dropped: tuple[str, ...] = ()
    """The ids of weapons that lie on the ground, until they are in hand again."""
    medics_tried: tuple[str, ...] = ()
    """Each names a wound and one who has failed to treat it."""

    @property
    def has_class(self) -> bool:
        return bool(self.class_id or self.title)

    @property
    def is_follower(self) -> bool:
        return bool(self.follower) and not self.has_class
