"""What a party keeps between games: reminders, standing income and costs, and a march in hand."""

from typing import Literal

from pydantic import Field

from mlt_desk.party.limits import MOST_MONEY
from mlt_desk.party.model import Exact, Model, Money

Whereabouts = Literal["town", "field"]


class Reminder(Model):
    """The GM's secret."""

    day: int
    """Counted from the calendar's first day, so that it keeps its date if today's is changed."""
    text: str
    member: str = ""
    """The id of whom it concerns, if anyone."""


class StandingSum(Model):
    """An income or a cost that comes round: a patron's contract, a rent."""

    account: str
    """A member's id, or `fund`."""
    text: str
    amount: int = Field(ge=-MOST_MONEY, le=MOST_MONEY)
    """Negative for a cost."""
    every: int = Field(default=30, ge=1)
    """In days."""
    next_at: int = Field(ge=0)
    """On the party's clock."""
    times: int | None = Field(default=None, ge=0)
    """How many payments are still to come; None if it has no end."""
    owed: Money = 0
    """What could not be paid of a cost."""


class Leg(Model):
    miles: Exact
    terrain: str


class Journey(Model):
    """A march that stopped early."""

    legs: tuple[Leg, ...] = ()
    """Those still to go."""
    to: str = ""
    ends_in_town: bool = False
    forced: str = "no"
    forage: bool = False
    walked: int = Field(default=0, ge=0)
    """Days on the road since the last rest."""
    must_rest: bool = False
    """Whether the last day was forced."""
    stopped_at: int = 0


class Reported(Model):
    """How far the last report for the players went."""

    time: int = 0
    journal: int = Field(default=0, ge=0)
    """How many lines, not counting secret ones."""
    ledger: int = Field(default=0, ge=0)
