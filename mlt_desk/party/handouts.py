"""What a player's file remembers of its edits, and what a party remembers of its handouts."""

from typing import Literal

from pydantic import Field

from mlt_desk.party.inventory import Item
from mlt_desk.party.member import Member
from mlt_desk.party.model import Model

HandoutKind = Literal["invitation", "file", "pdf"]


class ItemEdit(Model):
    """One stack. With no `before` it is new to its owner, and with no `after` it is gone."""

    before: Item | None = None
    after: Item | None = None


class AccountEdit(Model):
    """What one edit did to a member, or to the common fund."""

    safe: int = 0
    purse: dict[int, int] = Field(default_factory=dict)
    items: tuple[ItemEdit, ...] = ()
    paths: tuple[str, ...] = ()
    """The other fields that changed. Their values are in the member."""
    added: bool = False
    removed: bool = False
    settles: bool = False
    """Whether it did something that the member had still to do."""
    new_scores: bool = False
    """Whether the scores that there are to place changed."""
    listed: int = 0
    """What the player's shop asks for the items gained, less those lost."""

    @property
    def money(self) -> int:
        return self.safe + sum(worth * number for worth, number in self.purse.items())

    @property
    def has_goods(self) -> bool:
        return bool(self.safe or self.purse or self.items)


class Edit(Model):
    """One numbered edit of a handout."""

    number: int = Field(ge=0)
    id: str
    """Undo gives a number out again, but never an id."""
    title: str = ""
    why: str = ""
    """What the player's ledger says of it."""
    accounts: dict[str, AccountEdit] = Field(default_factory=dict)
    passes_time: bool = False
    rolled: bool = False
    """Whether the app rolled dice for it, and none were typed."""


class Receipt(Model):
    """What a party has taken from one copy of a handout."""

    player: str = ""
    time: int = 0
    """On the party's clock, when something was last taken."""
    number: int = 0
    """Of the latest edit that the GM has seen."""
    known: tuple[str, ...] = ()
    """The ids of the edits, and the keys of the boxes, that the GM has been shown."""
    edits: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """For each account, the ids of the edits taken."""
    fields: dict[str, dict[str, tuple[int, str]]] = Field(default_factory=dict)
    """For each member and field, the number of the file that it came from and its digest."""
    boxes: dict[str, dict[str, str]] = Field(default_factory=dict)
    """For each member, digests of what was taken from a PDF's boxes."""
    members: dict[str, str] = Field(default_factory=dict)
    """The id that each newcomer has here."""
    items: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """The stacks here that one of the player's stands for, where it is not just the same id."""

    @property
    def member_ids(self) -> set[str]:
        return {*self.edits, *self.fields, *self.members.values()}


class Handout(Model):
    """Makes a party a player's file. Its `Party.id` is that of the party that it came from."""

    kind: HandoutKind = "file"
    player: str = ""
    time: int = 0
    """The party's clock as it left."""
    whole: bool = True
    """Whether it holds all of its player's members."""
    left: tuple[Member, ...] | None = None
    """The members as they left. A PDF's have not changed since, so it omits them."""
    seen: dict[str, Receipt] = Field(default_factory=dict)
    """By copy, what had been taken from earlier handouts, and so is part of `left`."""
    copy_id: str = ""
    """Empty until the first edit."""
    number: int = Field(default=0, ge=0)
    """Of the latest edit."""
    edits: tuple[Edit, ...] = ()


class HandedOut(Model):
    """The latest handout that went to one player, or the latest invitation."""

    kind: HandoutKind = "file"
    player: str = ""
    members: tuple[str, ...] = ()
    time: int = 0
    date: str = ""
    """In the real world, as `2027-01-31`."""
    returned: str = ""
    """The date on which changes last came back from it."""
