"""What a party and its members store."""

from typing import Annotated, Literal

from pydantic import Field

from mlt_desk.rules import Choices, Years
from mlt_desk.rulesets.acks.states import Hireling, PlayState, Repertoire

AbilityKey = Literal["str", "int", "wis", "dex", "con", "cha"]
ABILITIES: dict[AbilityKey, str] = {
    "str": "Strength",
    "int": "Intelligence",
    "wis": "Wisdom",
    "dex": "Dexterity",
    "con": "Constitution",
    "cha": "Charisma",
}
LOWEST_SCORE, HIGHEST_SCORE = 3, 18
HIGHEST_LEVEL = 14
MOST_STORED = 99
"""A score or a level beyond the rules is a problem, and is kept up to this."""
MOST_EXPERIENCE = 10**12

Score = Annotated[int, Field(ge=1, le=MOST_STORED)]
Scores = Annotated[tuple[Score, ...], Field(min_length=6, max_length=6)]
UNASSIGNED = (None,) * len(ABILITIES)


class MemberChoices(Choices):
    arrays: tuple[Scores, ...] = ()
    """The sets of scores that this member rolled."""
    pool: Scores | None = None
    """The set in use: a copy, since it need not be one of those."""
    scores: tuple[Score | None, ...] = Field(default=UNASSIGNED, min_length=6, max_length=6)
    trade: dict[AbilityKey, Annotated[int, Field(ge=-15, le=15)]] = Field(default_factory=dict)
    """Points given up, and points gained in prime requisites."""
    rerolls: int = Field(default=0, ge=0)

    class_id: str = ""
    class_name: str = ""
    """The name of a class that these rules lack, and that counts as `class_id`."""
    level: int = Field(default=0, ge=0, le=MOST_STORED)
    xp: int = Field(default=0, ge=0, le=MOST_EXPERIENCE)
    hit_dice: tuple[Annotated[int, Field(ge=1, le=100)], ...] = ()
    powers: dict[str, str] = Field(default_factory=dict)
    """What was chosen for each class power that offers a choice."""
    class_proficiencies: tuple[str, ...] = ()
    """An entry a rank, each an id with any speciality: `craft: smith`."""
    general_proficiencies: tuple[str, ...] = ()
    former_slots: int = Field(default=0, ge=0, le=99)
    """The proficiency slots that the character had at level 0, before taking a class."""
    has_wealth: bool = False
    """Whether starting wealth has been taken."""
    magic_trades: tuple[str, ...] = ()
    """Each trade of starting wealth for magic that has been made."""

    people: str = ""
    sex: Literal["", "male", "female"] = ""
    alignment: str = ""
    languages: tuple[str, ...] = ()
    age: Years | None = None
    days_since_birthday: int = Field(default=0, ge=0)

    # Unvalidated, as building their validators would add 3 ms to every start.
    hireling: Hireling = Hireling.model_construct()
    play: PlayState = PlayState.model_construct()
    spells: Repertoire = Repertoire.model_construct()

    @property
    def in_order_rolled(self) -> bool:
        """Whether each score that is placed stands where it does in the pool."""
        return all(a in (None, b) for a, b in zip(self.scores, self.pool or (), strict=False))


class PartyChoices(Choices):
    kind: str = ""
    agreements: str = ""
    experience: bool = True
    any_order: bool = False
    full_first_die: bool = False
    dry_country: bool = False
    hunger_harms: bool = False
