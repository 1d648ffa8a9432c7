"""The interface that a game implements."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import ClassVar, Literal, NamedTuple

from mlt_desk.errors import BadInput
from mlt_desk.party import (
    Choices,
    Currency,
    Item,
    Kit,
    Member,
    Override,
    Party,
    Role,
    TablePatch,
)
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.foes import Combatants
from mlt_desk.rules.forms import Field, Section, Step
from mlt_desk.rules.game import Game
from mlt_desk.rules.own_items import OwnItems
from mlt_desk.rules.page import Page
from mlt_desk.rules.procedure import Procedure
from mlt_desk.rules.roster import RosterColumn, RosterRow
from mlt_desk.rules.sheet import Sheet, SummaryColumn
from mlt_desk.rules.shop import LivestockWares, Shop
from mlt_desk.rules.stats import Number, Stat
from mlt_desk.rules.tables import Row, Rulebook, TableSpec
from mlt_desk.rules.texts import full_text
from mlt_desk.rules.timekeeping import Timekeeping
from mlt_desk.rules.wares import Ware
from mlt_desk.text import listed


class Premise(NamedTuple):
    id: str
    name: str
    summary: str = ""
    badge: str = ""
    """`level 3`."""
    preselected: bool = False


class Supply(NamedTuple):
    name: str
    days: int
    """How long the column's stores of it will last."""
    held: Mapping[str, int] = MappingProxyType({})
    """What each member has of it, by id, in days for one."""
    daily: int = 0
    """How many of those the column uses in a day."""


class Ruleset(ABC):
    """A game. An instance is that game as one party plays it: premise, options and house rules.

    Only `derive`, `page`, `form` and `complete` must be written; the rest have plain defaults.
    Harm, service, fights, travel and the like are parts of their own: see `GamePart`.
    """

    id: ClassVar[str]
    name: ClassVar[str]
    summary: ClassVar[str] = ""
    credit: ClassVar[str] = ""
    """Who wrote the game."""
    notice: ClassVar[str] = ""
    """What the game's licence asks to be at the foot of each page."""
    accent: ClassVar[str] = "#44546a"
    """Dark enough for text on white paper."""
    premises: ClassVar[Sequence[Premise]]
    absent: ClassVar[bool] = False
    """True only of the stand-in for a ruleset that is not installed."""

    party_choices: ClassVar[type[Choices]] = Choices
    new_party_choices: ClassVar[Mapping[str, object]] = {}
    """What a new party starts with, where a saved one that does not say has another default."""
    member_choices: ClassVar[type[Choices]] = Choices
    item_choices: ClassVar[type[Choices]] = Choices
    tables: ClassVar[Sequence[TableSpec[Row]]] = ()
    table_folders: ClassVar[Sequence[Path]] = ()
    """Where its TOML files are. Each folder overlays those before it."""

    roles: ClassVar[Mapping[Role, tuple[str, str]]] = {
        "pc": ("PC", "PCs"),
        "henchman": ("follower", "followers"),
    }
    """The roles that the game has, in its own words: singular and plural."""
    currency: ClassVar[Currency] = Currency()
    weight_unit: ClassVar[str] = ""
    """Empty if the game weighs nothing."""
    custom_item_weight: ClassVar[Fraction] = Fraction(0)
    timekeeping: Timekeeping = Timekeeping()
    initiative_order: ClassVar[Literal["highest", "lowest"] | None] = None
    """Who goes first; None if the game has no initiative."""
    summary_columns: ClassVar[Sequence[SummaryColumn]] = (SummaryColumn("hp", "HP"),)
    roster_columns: ClassVar[Sequence[RosterColumn]] = ()
    """Besides Name, Player, Role, Leader, Count, Equipment, Money, Purse, Notes and GM Notes."""

    def __init__(self, rules: Rulebook, party: Party) -> None:
        self.rules = rules
        self.premise = self.premise_named(party.premise)
        self.choices = self.party_choices.of(party)
        self.timekeeping = self.timekeeping.for_party(rules, self.choices, party.first_day)
        self.shop = Shop(self, party.own_wares)

    @classmethod
    def migrate_house_rules(cls, house_rules: dict[str, TablePatch]) -> dict[str, TablePatch]:
        """House rules from an earlier release, in today's tables and fields. Today's stay as is."""
        return house_rules

    @classmethod
    def further_tables(cls) -> Iterable[TableSpec[Row]]:
        """More `tables`, asked for only when all are listed. None may widen another's rows."""
        return ()

    @cached_property
    def combat(self) -> Combatants:
        return Combatants()

    @classmethod
    def premise_named(cls, premise_id: str | None) -> Premise:
        """The premise with this id, or the preselected one."""
        if premise_id is None:
            return next((each for each in cls.premises if each.preselected), cls.premises[0])
        for premise in cls.premises:
            if premise.id == premise_id:
                return premise
        known = listed(premise.id for premise in cls.premises)
        raise BadInput(f"{cls.name} has no premise “{premise_id}”. It has {known}.")

    # Numbers and paper: no dice, no I/O

    @abstractmethod
    def derive(self, member: Member) -> Sheet:
        """A member's own numbers, from `Stats(member)`. It must cope with a half-made member."""

    def relate(self, game: Game, member: Member, own: Sheet) -> Sheet:
        """A copy of `own` with what depends on others.

        It may read `game.own_sheet` of the member's leader, followers, passengers and mount,
        and nothing else of the party: the result is kept until one of those changes.
        """
        return own

    @abstractmethod
    def page(self, game: Game, member: Member) -> Page:
        """The printed page. The Table tab offers every roll that it names."""

    def brief_page(self, game: Game, member: Member) -> Page:
        """For a follower's part of a packet. Override it to save making the full sheet."""
        return game.page(member.id)

    def blank_page(self, game: Game, member: Member) -> Page:
        """What a blank sheet is made from: the page of a member with nothing chosen.

        Override it to add the blocks that only some characters have.
        """
        return self.page(game, member)

    def reference(self, game: Game, member: Member) -> Sequence[tuple[str, str]]:
        """For the page of reference. Override it where the text is too costly for every page."""
        return game.page(member.id).reference

    def rule_text(self, table: TableSpec[Row], row: Row) -> str:
        """All that is needed to play a row of a table, as the browser of rules shows it."""
        return full_text(self.rules, table, row.id, getattr(row, "summary", ""))

    def describe_party(self) -> str:
        """What follows the party's name on paper: `a mercenary company`."""
        return ""

    # Making characters

    def party_form(self, game: Game) -> Sequence[Section]:
        """The Premise tab, below the game, the party's name and the premise."""
        return ()

    @abstractmethod
    def form(self, game: Game, member: Member) -> Sequence[Step]:
        """The Character tab. The window adds a last step for the player, portrait and notes."""

    def new_member(self, draft: Draft, role: Role, leader: str | None = None) -> Member:
        """Add a member with nothing chosen, at the level where the premise starts one."""
        return draft.add(role, leader)

    @abstractmethod
    def complete(self, draft: Draft, member_id: str) -> None:
        """Make every choice still open as a good player would, keeping those already made."""

    def recruit(self, draft: Draft, leader_id: str) -> None:
        """Give a finished PC a starting retinue."""
        return

    def party_name(self, draft: Draft) -> str:
        """A name for a generated party."""
        return "The Company"

    def generate(self, draft: Draft, pcs: int) -> None:
        """Add finished PCs, each with a retinue."""
        for _ in range(pcs):
            leader = self.new_member(draft, "pc")
            self.complete(draft, leader.id)
            self.recruit(draft, leader.id)

    def sample(self, draft: Draft) -> None:
        """Fill an empty party to show the game at its best. The dice have a fixed seed."""
        self.generate(draft, 3)

    # Equipment

    @cached_property
    def own_items(self) -> OwnItems:
        return OwnItems()

    @cached_property
    def livestock(self) -> LivestockWares:
        return LivestockWares()

    def catalogue(self) -> Sequence[Ware]:
        return ()

    def coin_weight(self) -> Fraction:
        """Of one coin that is carried."""
        return Fraction(0)

    def rarities(self) -> Iterable[Ware]:
        """More of the catalogue, asked for only when one is owned or the whole shop is listed."""
        return ()

    def new_item(self, ware_id: str, quantity: int = 1) -> Item:
        return self.shop.new_item(ware_id, quantity)

    def ware_of(self, item: Item) -> Ware:
        """One owned item's name, price and weight. Extend it to apply quality and the like."""
        return self.shop.plain_ware_of(item)

    def item_options(self, item: Item) -> Sequence[Field]:
        """What can be chosen for an item. Each key is a field of `item_choices`; no `apply`."""
        return ()

    def haggling(self, member: Member) -> int:
        """The percentage by which a member buys cheaper and sells dearer."""
        return 0

    def kits(self, game: Game, member: Member) -> Sequence[Kit]:
        """Ready-made kits, those that suit the member first."""
        return ()

    # Play

    def procedures(self) -> Sequence[Procedure]:
        """The game's own. One with the id of a common procedure, such as `damage`, replaces it."""
        return ()

    def pass_time(self, draft: Draft, seconds: int) -> None:
        """Apply what time does, from `draft.clock` on.

        Afterwards the clock is moved and conditions that have run out are dropped.
        """
        return

    def roll_initiative(self, draft: Draft, member: Member | None, name: str, modifier: int) -> int:
        """A member's count or, with None, an opponent's, whose `modifier` the GM typed."""
        raise NotImplementedError

    def supplies(self, game: Game) -> Sequence[Supply]:
        return ()

    def travel_text(self, speed: int) -> str:
        """A `speed` as the column's pace: `18 miles a day`."""
        return f"at {speed}"

    # Rosters

    def write_row(self, member: Member) -> dict[str, str]:
        """The member's cells in `roster_columns`."""
        return {}

    def beyond_roster(self, member: Member) -> Iterable[str]:
        """Words for what `write_row` leaves out, and that changes the member's numbers."""
        return ()

    def read_row(self, member: Member, row: RosterRow) -> Member:
        """The member with the choices that a row gives. It rolls nothing and charges nothing.

        The member already has its name, role, count, items and money. Raise CellError for what
        cannot be read; a broken rule is no error.
        """
        return member


def overridden(member: Member, stat: Stat, value: Number, reason: str) -> Member:
    """The member with the override that brings one of its stats to `value`."""
    others = {key: each for key, each in member.overrides.items() if key != stat.key}
    old = member.overrides.get(stat.key)
    amount = Fraction(value - stat.value + (old.amount if old else 0))
    new = {stat.key: Override(amount=amount, reason=reason)} if amount else {}
    return member.evolve(overrides=others | new)
