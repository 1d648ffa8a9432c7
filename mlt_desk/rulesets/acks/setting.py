"""How one party plays the game, and the base of the parts that the ruleset is made of."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, ClassVar

from pydantic import Field as Bounds

from mlt_desk.rules import (
    Currency,
    Field,
    FigureRow,
    GamePart,
    Part,
    Post,
    Row,
    RowOf,
    Rulebook,
    TableSpec,
    figure,
    figure_part,
)
from mlt_desk.rulesets.acks.choices import HIGHEST_LEVEL, MemberChoices, PartyChoices

Level = Annotated[int, Bounds(ge=0, le=HIGHEST_LEVEL)]
ClassId = Annotated[str, RowOf("classes")]
ANY_ARMOUR = 99


class PremiseRow(Row):
    level: Level
    henchman_level: Level
    experience: int = Bounds(default=0, ge=0, le=10**9)
    wealth: int = Bounds(default=0, ge=0, le=10**9, description="In place of wealth by level")
    score_sets: int = Bounds(default=1, ge=1, le=10)
    rerolls: int = Bounds(default=0, ge=0, le=6)
    magic_trades: int = Bounds(default=0, ge=0, le=10, description="How often each may be made")


class PartyKind(Row):
    """Steers what the app chooses for such a party, and bars nothing."""

    party_names: tuple[str, ...] = ()
    classes: tuple[ClassId, ...] = Bounds(default=(), description="Those it favours; empty for all")
    builds: tuple[Annotated[str, RowOf("builds")], ...] = Bounds(
        default=(), description="Those it favours; empty for all"
    )
    posts: tuple[Annotated[str, RowOf("posts")], ...] = Bounds(
        default=(), description="What its PCs should cover, the most needed first"
    )
    best_armour: int = Bounds(default=ANY_ARMOUR, ge=0, description="The highest AC that it buys")
    mounts: bool = Bounds(default=True, description="Whether its PCs buy horses")
    troops: tuple[Annotated[str, RowOf("troops", also=["any"])], ...] = Bounds(
        default=("any",), description="The troop types that it hires"
    )

    def favours(self, class_id: str) -> bool:
        return not self.classes or class_id in self.classes

    def hires(self, troop_id: str) -> bool:
        return "any" in self.troops or troop_id in self.troops


class AcksPost(Post):
    skill: Annotated[str, RowOf("proficiencies")] = Bounds(default="", title="Proficiency")


class People(Row):
    language: Annotated[str, RowOf("languages")] = Bounds(description="Their native language")
    race: Annotated[str, RowOf("races")] = "human"
    frequency: int = Bounds(default=1, ge=1, le=1000, description="How often one is generated")
    men: tuple[str, ...] = Bounds(min_length=1)
    women: tuple[str, ...] = Bounds(min_length=1)
    places: tuple[str, ...] = Bounds(min_length=1, description="Home towns and tribes")


PREMISES = TableSpec("premises", PremiseRow, fixed=True)
PARTY_KINDS = TableSpec("party_kinds", PartyKind)
PEOPLES = TableSpec("peoples", People)
POSTS = TableSpec("posts", AcksPost)
TABLES: tuple[TableSpec[Row], ...] = (PREMISES, PARTY_KINDS, POSTS, PEOPLES)

_NO_KIND = PartyKind.model_construct(id="", name="")


class Setting(GamePart):
    """The party's tables, premise, options and money: what every part is given."""

    attribute = "setting"
    member_choices: ClassVar[type[MemberChoices]] = MemberChoices

    def __init__(
        self, rules: Rulebook, premise_id: str, options: PartyChoices, currency: Currency
    ) -> None:
        self.rules, self.premise_id = rules, premise_id
        self.options, self.currency = options, currency

    @cached_property
    def tier(self) -> PremiseRow:
        """Where the premise starts new characters."""
        return self.rules[PREMISES][self.premise_id.replace("-", "_")]

    @cached_property
    def party_kind(self) -> PartyKind:
        """One in the GM's own words has no leanings."""
        return self.rules[PARTY_KINDS].get(self.options.kind, _NO_KIND)

    def why_not_met(self, people: People) -> str:
        """Empty for a people that this party can meet."""
        return ""

    def world_fields(self) -> Sequence[Field]:
        """What the Premise tab asks about the world."""
        return ()


class RulesetPart(GamePart):
    """One subject of the rules, which a variant changes by subclassing it.

    It is given the setting and the earlier parts that it needs, and never the ruleset.
    """

    figure_table: ClassVar[TableSpec[FigureRow]]
    """Where its single figures are, if it has any."""

    def __init__(self, setting: Setting) -> None:
        self.setting, self.rules = setting, setting.rules
        self.options, self.currency = setting.options, setting.currency

    def figure(self, key: str) -> int:
        return figure(self.rules, key, self.figure_table)

    def figure_part(self, key: str, label: str, times: int = 1) -> Part:
        return figure_part(self.rules, key, label, times, self.figure_table)
