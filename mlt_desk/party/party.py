"""A party: everything that one file holds, as an immutable value."""

from collections.abc import Collection
from typing import Self

from pydantic import Field, JsonValue, model_validator

from mlt_desk.party.campaign import Journey, Reminder, Reported, StandingSum, Whereabouts
from mlt_desk.party.fight import ExperienceLine, Fight, Surprise
from mlt_desk.party.handouts import HandedOut, Handout, Receipt
from mlt_desk.party.inventory import Item, Kit
from mlt_desk.party.limits import DEEPEST_NESTING, MOST_MEMBERS, nesting_fault
from mlt_desk.party.member import Member
from mlt_desk.party.model import Chooser, Model, Money
from mlt_desk.party.pile import NO_LOOT, Pile
from mlt_desk.party.records import FUND, LOOT, JournalLine, LedgerLine

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
MONTH = 30 * DAY
"""The span that a wage is for."""

LINKS = ("leader", "stands_in_for", "aboard")
"""The fields by which one member points to another."""


class TablePatch(Model):
    """House rules for one table: rows removed, rows added, and fields changed."""

    remove: tuple[str, ...] = ()
    rows: dict[str, dict[str, JsonValue]] = Field(default_factory=dict)


class Party(Chooser):
    id: str = ""
    """It stays the same for life, and its handouts carry it."""
    name: str = ""
    ruleset: str
    premise: str
    house_rules: dict[str, TablePatch] = Field(default_factory=dict)
    members: tuple[Member, ...] = Field(default=(), max_length=MOST_MEMBERS)
    """In roster order, which is also the order of pay."""
    fund: Money = 0
    pile: Pile = Field(default_factory=lambda: NO_LOOT)
    kits: tuple[Kit, ...] = ()
    own_wares: tuple[Item, ...] = ()
    """Items saved to this party's shop. Each one's id is its id there."""
    clock: int = Field(default=0, ge=0, le=10**12)
    """Game time in seconds."""
    first_day: int = Field(default=0, ge=-(10**11), le=10**11)
    """The day of the game's calendar on which the clock stood at 0."""
    where: Whereabouts = "field"
    journey: Journey | None = None
    standing_sums: tuple[StandingSum, ...] = ()
    reminders: tuple[Reminder, ...] = ()
    waved: tuple[str, ...] = ()
    """The keys of what is due and has been waved away."""
    reported: Reported | None = None
    last_payday: int = Field(default=0, ge=0)
    fight: Fight | None = None
    surprise: Surprise | None = None
    xp_tally: tuple[ExperienceLine, ...] = ()
    unsearched: tuple[str, ...] = ()
    """The bestiary's kinds that were last beaten, and whose treasure is yet to be rolled."""
    printed: dict[str, str] = Field(default_factory=dict)
    """For each member, a digest of the pages last printed."""
    handout: Handout | None = None
    """Only in a player's file."""
    handed_out: tuple[HandedOut, ...] = ()
    receipts: dict[str, Receipt] = Field(default_factory=dict)
    """By the id of a handout's copy, the latest last."""
    guests: dict[str, str] = Field(default_factory=dict)
    """The id here of each who came from another party, by `party's id/member's id` there."""
    readings: dict[str, str] = Field(default_factory=dict)
    """What the GM has said that typed gear, or an unknown class, counts as."""
    gm_notes: str = ""
    journal: tuple[JournalLine, ...] = ()
    ledger: tuple[LedgerLine, ...] = ()

    @model_validator(mode="after")
    def _links_are_sound(self) -> Self:
        check_links(self.members)
        return self

    @property
    def called(self) -> str:
        return self.name or "Untitled party"


def check_links(members: Collection[Member]) -> None:
    """Raise ValueError if a link dangles, runs in a circle or nests too deep."""
    ids = {member.id for member in members}
    if len(ids) < len(members) or FUND in ids or LOOT in ids:
        raise ValueError("two members have the same id")
    bands = {member.id: member.band for member in members if member.band}
    for link in LINKS:
        parents = {member.id: getattr(member, link) for member in members}
        for member in members:
            if parents[member.id] is not None and (fault := nesting_fault(member.id, parents)):
                verb = {"leader": "follow", "aboard": "ride"}.get(link, "stand in for")
                raise ValueError(
                    {
                        "missing": f"{member.called} cannot {verb} someone who is not there",
                        "circle": f"{member.called} would {verb} themselves, in a circle",
                        "deep": f"members {verb} one another more than {DEEPEST_NESTING} deep",
                    }[fault]
                )
            if bands and (other := parents[member.id]) and bands.get(other, "") != member.band:
                raise ValueError(f"{member.called} cannot follow or ride one of another band")


def without_links_beyond(member: Member, ids: Collection[str]) -> Member:
    """The member, pointing to no one outside `ids`."""
    cut = {
        link: None
        for link in LINKS
        if getattr(member, link) is not None and getattr(member, link) not in ids
    }
    return member.evolve(**cut) if cut else member
