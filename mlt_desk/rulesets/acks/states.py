"""What service, play and spells leave in the choices of a member."""

from typing import Annotated, Literal

from pydantic import Field

from mlt_desk.rules import Choices, Model


class MarketPool(Model):
    """How many of one kind of hireling, or of one thing, a town has in a month."""

    rolled_at: int = 0
    size: int = Field(default=0, ge=0)
    weeks: int = Field(default=0, ge=0)
    """How long the search for them has gone on."""
    met: int = Field(default=0, ge=0)
    """How many of them have become candidates."""


class Town(Model):
    pools: dict[str, MarketPool] = Field(default_factory=dict)


Terms = Literal["mercenaries", "ruffians", "keep", "free"]


class Allegiance(Model):
    """How one serves who came to a leader of name level."""

    terms: Terms | None = None
    """None once they serve another, on the usual terms."""
    ruffian: str = ""
    """The specialist whose wage they get."""
    morale: int | None = Field(default=None, ge=-100, le=100)
    level: int = Field(default=0, ge=0, le=14)
    """Of a unit's soldiers, who also have arms of their own."""
    kit: tuple[str, ...] = ()
    mount: str = ""
    barding: str = ""


class Hireling(Choices):
    secret_fields = frozenset(
        {"next_roll", "slanders", "feuds", "sought_by", "towns", "loyalty_due", "calamities_due"}
    )

    kind: str = ""
    """The troop type, trade, species or kind of vehicle: a row's id, or an unknown name."""
    levels_gained: int = Field(default=0, ge=0, le=100)
    """In the present leader's service."""
    inherited: bool = False
    """Whether the member passed to the present leader with a retinue, and was not hired."""
    next_roll: int = Field(default=0, ge=-100, le=100)
    """To the next loyalty roll alone."""
    loyalty_due: tuple[str, ...] = ()
    """Why a loyalty roll is called for."""
    calamities_due: tuple[str, ...] = ()
    """What the GM may count as a calamity, and has not yet."""
    feuds: tuple[str, ...] = ()
    """The ids of leaders who were left in hostility."""
    sought_by: str = ""
    """For a candidate, the id of the leader whose search turned them up."""
    allegiance: Allegiance | None = None

    followed_at: int = Field(default=0, ge=0)
    """For a leader, the level at which followers last came."""
    market: str = ""
    """For a leader, the market last searched."""
    slanders: int = Field(default=0, ge=0)
    """For a leader, how many in that town have refused and slandered."""
    towns: dict[str, Town] = Field(default_factory=dict)
    """By market class. One member keeps these for the company, since a change in the party's own
    choices would have every sheet derived again."""


class HeldSideEffect(Model):
    """What being raised, or a failed try at it, has left."""

    id: str
    level: int = 0
    """The level at which it was suffered."""
    scores: dict[str, Annotated[int, Field(ge=-100, le=100)]] = Field(default_factory=dict)
    """What it did to abilities."""


class PlayState(Model):
    """Times are on the party's clock, and days are counted from its start."""

    dead: bool = False
    died_at: int | None = None
    killed_outright: bool = False
    side_effects: tuple[HeldSideEffect, ...] = ()
    fell_at: int | None = None
    """When the member went down, until the mortal wounds roll is made."""
    dying: str = ""
    """The row of the mortal wounds table, until the member is saved or dies."""
    dies_at: int = 0
    magic_ends_rest_at: int | None = None
    """When bed rest will end if magical healing is given, where that can shorten it."""
    wounds: tuple[str, ...] = ()
    """Lasting wounds. One that is suffered twice is here twice."""
    nonlethal: int = Field(default=0, ge=0, le=10**9)
    """How much of the damage is only bruises."""
    days_hungry: int = Field(default=0, ge=0)
    days_thirsty: int = Field(default=0, ge=0)
    living: str = ""
    """A PC's standard of living in town, if not the usual one."""
    treated_on: int = 0
    treatments: tuple[str, ...] = ()
    """What was used on that day, of the things that work only so often in a day."""
    light_left: dict[str, int] = Field(default_factory=dict)
    """Seconds left in each kind of light that was put out."""


class Repertoire(Model):
    known: tuple[str, ...] = ()
    """An arcane caster's repertoire, or what Apostasy adds to a divine caster's list."""
    book: tuple[str, ...] = ()
    """What else is in an arcane caster's spell book."""
    cast: tuple[int, ...] = ()
    """The level of each spell cast since the last rest."""
