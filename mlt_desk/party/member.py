"""One member of a party: a character, a unit, an animal or a vehicle."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from mlt_desk.errors import BadInput
from mlt_desk.party.inventory import Item, check_containers
from mlt_desk.party.limits import MOST_OF_A_KIND
from mlt_desk.party.model import Chooser, Exact, Model, Money

Role = Literal["pc", "henchman", "hireling", "animal", "vehicle"]
Standing = Literal["active", "candidate", "dismissed", "retired", "dead"]


class Override(Model):
    """The GM's change to a derived number, as a difference so that it survives a level-up."""

    amount: Exact
    reason: str = ""


class Condition(Model):
    """A passing state, such as stunned or bleeding."""

    name: str
    kind: str = ""
    """The ruleset's own key, where its rules act on the condition."""
    note: str = ""
    until: int | None = None
    """When it ends, on the party's clock."""
    welcome: bool = False
    """Whether it is nothing to be cured of, as a lit torch is not."""
    illusory: bool = False
    """Whether it only seems to change the numbers, which only the GM knows."""


class MoraleEvent(Model):
    time: int = 0
    label: str
    amount: int


class Foe(Model):
    """A stat block in place of a character's choices: a bestiary's row, and figures typed."""

    kind: str = ""
    number: int = Field(default=1, ge=0, le=MOST_OF_A_KIND)
    """How many there were. With more than one it is a group, however few still stand."""
    figures: dict[str, Annotated[int, Field(ge=-(10**9), le=10**9)]] = Field(default_factory=dict)
    damage: str = Field(default="", max_length=40)
    """Dice, in place of its kind's."""
    plain_name: str = ""
    """What it was called for want of a name of its own."""
    singular: str = ""
    """What one of the group is called, if that is known."""
    stripped: bool = False
    """Whether its gear has been taken."""
    veiled: bool = False
    """True only in the copy that players see at the table, which has none of the figures."""
    seen_as: str = ""
    """There, why it cannot act."""


class Member(Chooser):
    id: str = Field(min_length=1)
    name: str = ""
    player: str = ""
    role: Role = "pc"
    standing: Standing = "active"
    """Only the active are in the party now. The rest stay in its rolls, and lead no one."""
    band: str = ""
    """Empty for the company. The rest are foes and NPCs, whom players' copies leave out."""
    foe: Foe | None = None
    leader: str | None = None
    former_leader: str | None = None
    """For one who now follows no one, whom they last served."""
    count: int = Field(default=1, ge=0, le=MOST_OF_A_KIND)
    """The size of a unit."""
    at_base: bool = False
    stands_in_for: str | None = None
    aboard: str | None = None
    """The animal or vehicle that this member rides, or the vehicle that this animal draws."""

    items: tuple[Item, ...] = ()
    safe: Money = 0
    """Money in safe keeping, in the smallest coin."""
    purse: dict[Annotated[int, Field(ge=1)], Money] = Field(default_factory=dict)
    """Coins carried: how many, by the coin's worth."""
    arrears: Money = 0
    """Wages owed to this member."""
    share: int | None = Field(default=None, ge=0, le=100)
    """A follower's percentage of the leader's treasure, where it is not the game's usual."""

    damage: int = Field(default=0, ge=0, le=10**9)
    """Hit points lost. In a group, by the most hurt of those still standing."""
    other_wounds: tuple[Annotated[int, Field(ge=1, le=10**9)], ...] = ()
    """What others of a group have lost, most first."""
    conditions: tuple[Condition, ...] = ()
    morale_history: tuple[MoraleEvent, ...] = ()
    overrides: dict[str, Override] = Field(default_factory=dict)
    allowed: tuple[str, ...] = ()
    """The text of each broken rule that the GM allows."""

    background: str = ""
    """A few phrases, printed under the name: where from, a manner, a want or a tie."""
    notes: str = ""
    gm_notes: str = ""
    portrait: str = ""
    """A JPEG in base 64."""

    @model_validator(mode="after")
    def _containers_are_sound(self) -> Self:
        check_containers(self.items)
        if self.foe and not self.band:
            raise ValueError(f"{self.called} is a foe, and has no band")
        return self

    @property
    def called(self) -> str:
        """The name, or a word for one who has none yet."""
        return self.name or "Unnamed"

    @property
    def active(self) -> bool:
        return self.standing == "active"

    @property
    def in_company(self) -> bool:
        return self.standing == "active" and not self.band

    @property
    def has_own_name(self) -> bool:
        return self.foe is None or self.name != self.foe.plain_name

    @property
    def masterless(self) -> bool:
        """Whether it is a follower in the party who follows no one."""
        return self.in_company and self.role != "pc" and self.leader is None

    @property
    def is_character(self) -> bool:
        return self.role in ("pc", "henchman")

    @property
    def has_hidden_items(self) -> bool:
        """Whether the GM's numbers for the member may not be those that the players have."""
        return any(item.truth for item in self.items) or any(c.illusory for c in self.conditions)

    def as_it_seems(self) -> "Member":
        """With the figures that the players have."""
        return self.evolve(
            items=tuple(item.evolve(truth=None) for item in self.items),
            conditions=tuple(each.evolve(illusory=False) for each in self.conditions),
        )

    @property
    def in_purse(self) -> int:
        return sum(worth * number for worth, number in self.purse.items())

    @property
    def money(self) -> int:
        return self.safe + self.in_purse

    def item(self, item_id: str) -> Item:
        for item in self.items:
            if item.id == item_id:
                return item
        raise BadInput(f"{self.called} has no such item.")
