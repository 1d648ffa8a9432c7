"""ACKS as a ruleset: each part of the interface, handed to the module that knows it.

What a sheet's numbers do not need is imported where it is used, to keep start-up short.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from mlt_desk.rules import (
    Choices,
    Draft,
    Field,
    Game,
    Item,
    Kit,
    Member,
    Option,
    Page,
    Premise,
    Procedure,
    Role,
    RosterRow,
    Row,
    Ruleset,
    Section,
    Sheet,
    Step,
    SummaryColumn,
    Supply,
    TableSpec,
    Ware,
    plain,
)
from mlt_desk.rulesets.acks.character.derive import derive_character
from mlt_desk.rulesets.acks.character.figures import Figures
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.sheet import CharacterSheet
from mlt_desk.rulesets.acks.character.tables import (
    CLASSES,
    NORMAL_MAN,
    PARTY_KINDS,
    PREMISES,
    RACES,
    TABLES,
    CharacterClass,
    PartyKind,
    Race,
    Tier,
)
from mlt_desk.rulesets.acks.choices import MemberChoices, PartyChoices
from mlt_desk.rulesets.acks.columns import roster_columns, summary_columns
from mlt_desk.rulesets.acks.followers.bonds import relate
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.followers.sheets import FEET_A_TURN_TO_A_MILE_A_DAY, derive_follower
from mlt_desk.rulesets.acks.followers.tables import TABLES as FOLLOWER_TABLES
from mlt_desk.rulesets.acks.gear.shop import CURRENCY, Gear, Magic
from mlt_desk.rulesets.acks.gear.tables import ONE_ITEM
from mlt_desk.rulesets.acks.gear.tables import TABLES as GEAR_TABLES
from mlt_desk.rulesets.acks.names import PEOPLES
from mlt_desk.rulesets.acks.parts import acks_of
from mlt_desk.rulesets.acks.play.rules import Play
from mlt_desk.rulesets.acks.play.tables import TABLES as PLAY_TABLES
from mlt_desk.rulesets.acks.spells.casting import Spells
from mlt_desk.rulesets.acks.spells.tables import CASTERS, SPELLS
from mlt_desk_resources import FOLDER

if TYPE_CHECKING:
    from mlt_desk.rulesets.acks.character.making.advancement import Advancement
    from mlt_desk.rulesets.acks.character.making.builder import Builder

_NO_CLASS = CharacterClass.model_construct(id=NORMAL_MAN, name="Normal Man")
_NO_KIND = PartyKind.model_construct(id="", name="")


class Acks(Ruleset):
    id = "acks"
    name = "Adventurer Conqueror King System"
    summary = "Old-school fantasy, from the dungeon to the throne."
    credit = "Autarch (autarch.co)"
    accent = "#38701c"
    premises: ClassVar[Sequence[Premise]] = (
        Premise("first-level", "First level", "3d6 in order, and a few coins.", "level 1", True),
        Premise("adventurer", "Adventurers", "Seasoned explorers with a following.", "20,000 XP"),
        Premise("conqueror", "Conquerors", "Ready to carve out a domain.", "310,000 XP"),
        Premise("king", "Kings", "Rulers of realms, and makers of war.", "620,000 XP"),
    )
    party_choices: ClassVar[type[PartyChoices]] = PartyChoices
    member_choices = MemberChoices
    item_choices: ClassVar[type[Choices]] = Magic
    tables: ClassVar[Sequence[TableSpec[Row]]] = (
        *TABLES,
        *GEAR_TABLES,
        *FOLLOWER_TABLES,
        PEOPLES,
        *PLAY_TABLES,
        SPELLS,
        CASTERS,
    )
    table_folders: ClassVar[Sequence[Path]] = (FOLDER / "rules" / "acks",)
    roles: ClassVar[Mapping[Role, tuple[str, str]]] = {
        "pc": ("PC", "PCs"),
        "henchman": ("henchman", "henchmen"),
        "hireling": ("hireling", "hirelings"),
        "animal": ("animal", "animals"),
        "vehicle": ("vehicle", "vehicles"),
    }
    currency = CURRENCY
    weight_unit = "stone"
    custom_item_weight = ONE_ITEM
    pays_wages = True
    time_units = (("round", 10), ("minute", 60), ("turn", 600), *Ruleset.time_units[1:])
    initiative_order = "highest"
    summary_columns = summary_columns("Par Dth Bla Stf Spl")
    leader_figures = (
        SummaryColumn("henchmen", "Henchmen"),
        SummaryColumn("henchman_level", "Highest level"),
        SummaryColumn("morale_bonus", "Morale bonus"),
    )
    roster_columns = roster_columns("Alignment", "Spells")
    optional_rules: ClassVar[Sequence[Option]] = (
        Option("any_order", "Scores in any order", "Roll six scores, then assign them freely."),
        Option(
            "full_first_die",
            "Full first hit die",
            "A character starts with all that the die can give.",
        ),
    )
    """The Premise tab's boxes to tick. Each id is a field of the party's choices."""

    _latest: Character | None = None
    """The steps of making a character ask for the same one over and over."""

    # The parts

    @cached_property
    def options(self) -> PartyChoices:
        return self.party_choices.of(self)

    @cached_property
    def tier(self) -> Tier:
        return self.rules[PREMISES][self.premise.id.replace("-", "_")]

    @cached_property
    def party_kind(self) -> PartyKind:
        """One in the GM's own words has no leanings."""
        return self.rules[PARTY_KINDS].get(self.options.kind, _NO_KIND)

    @cached_property
    def figures(self) -> Figures:
        return Figures(self)

    @cached_property
    def gear(self) -> Gear:
        return Gear(self)

    @cached_property
    def followers(self) -> Followers:
        return Followers(self)

    @cached_property
    def play(self) -> Play:
        return Play(self)

    @cached_property
    def spells(self) -> Spells:
        return Spells(self)

    @cached_property
    def builder(self) -> "Builder":
        from mlt_desk.rulesets.acks.character.making.builder import Builder

        return Builder(self)

    @cached_property
    def advancement(self) -> "Advancement":
        from mlt_desk.rulesets.acks.character.making.advancement import Advancement

        return Advancement(self)

    # Numbers and paper

    def class_row(self, choices: MemberChoices) -> CharacterClass:
        classes = self.rules[CLASSES]
        return classes.get(choices.class_id) or classes.get(NORMAL_MAN) or _NO_CLASS

    def race_of(self, row: CharacterClass) -> Race:
        """Human, where a house rule names a race that the game lacks. That is a problem too."""
        races = self.rules[RACES]
        return races.get(row.race) or races["human"]

    def character(self, member: Member) -> Character:
        known = self.own_sheets.get(member.id)
        if isinstance(known, CharacterSheet) and known.stats.member is member:
            return known.character
        if self._latest is None or self._latest.member is not member:
            self._latest = Character(self, member)
        return self._latest

    def derive_character(self, member: Member) -> CharacterSheet:
        return derive_character(self.character(member))

    def derive(self, member: Member) -> Sheet:
        return (
            self.derive_character(member)
            if member.is_character
            else derive_follower(self.followers, member)
        )

    def relate(self, game: Game, member: Member, own: Sheet) -> Sheet:
        return relate(self.followers, game, member, own)

    def page(self, game: Game, member: Member) -> Page:
        from mlt_desk.rulesets.acks.character.page import PageMaker
        from mlt_desk.rulesets.acks.followers.pages import page

        sheet = game.sheet(member.id)
        if isinstance(sheet, CharacterSheet):
            return PageMaker(game, sheet).page()
        return page(self.followers, game, member)

    def describe_party(self) -> str:
        row = self.rules[PARTY_KINDS].get(self.options.kind)
        if row is None:
            return self.options.kind
        return ("an " if row.name[0] in "AEIOU" else "a ") + row.name.lower()

    # Making characters

    def party_form(self, game: Game) -> Sequence[Section]:
        from mlt_desk.rulesets.acks.party_form import party_sections

        return party_sections(self, self.setting_fields())

    def setting_fields(self) -> Sequence[Field]:
        """What the Premise tab asks about the world."""
        return ()

    def form(self, game: Game, member: Member) -> Sequence[Step]:
        sheet = game.sheet(member.id)
        if isinstance(sheet, CharacterSheet):
            return self.character_steps(game, sheet)
        from mlt_desk.rulesets.acks.followers.form import steps

        return steps(game, member)

    def character_steps(self, game: Game, sheet: CharacterSheet) -> Sequence[Step]:
        from mlt_desk.rulesets.acks.character.forms.steps import steps

        return steps(game, sheet)

    def new_member(self, draft: Draft, role: Role, leader: str | None = None) -> Member:
        if role in ("pc", "henchman"):
            return self.builder.blank(draft, role, leader, None)
        return draft.add(role, leader)

    def complete(self, draft: Draft, member_id: str) -> None:
        from mlt_desk.rulesets.acks.followers.form import complete

        if draft.member(member_id).is_character:
            self.builder.complete(draft, member_id)
        else:
            complete(draft, member_id)

    def recruit(self, draft: Draft, leader_id: str) -> None:
        from mlt_desk.rulesets.acks.followers.dealings.recruit import Recruiter

        Recruiter(draft, leader_id).recruit()

    def generate(self, draft: Draft, pcs: int) -> None:
        """A new party takes a kind first, so that its members can suit it."""
        kinds = self.rules[PARTY_KINDS].rows
        if len(kinds) > 1 and not (self.options.kind or draft.members or draft.party.name):
            draft.choose_for_party(kind=draft.dice.random.choice([kinds[0], *kinds]).id)
        acks_of(draft).builder.generate(draft, pcs)  # The kind makes the draft's ruleset a new one.

    def sample(self, draft: Draft) -> None:
        from mlt_desk.rulesets.acks.sample import fill

        fill(draft)

    def party_name(self, draft: Draft) -> str:
        kinds = self.rules[PARTY_KINDS].rows
        names = self.party_kind.party_names or (kinds[0].party_names if kinds else ())
        return draft.dice.random.choice(names or ("The Company",))

    # Equipment

    def catalogue(self) -> Sequence[Ware]:
        return self.gear.catalogue()

    def ware_of(self, item: Item) -> Ware:
        return self.gear.as_owned(item, super().ware_of(item))

    def item_options(self, item: Item) -> Sequence[Field]:
        return self.gear.item_options(item)

    def haggling(self, member: Member) -> int:
        return self.character(member).effects.total("bargaining") if member.is_character else 0

    def kits(self, game: Game, member: Member) -> Sequence[Kit]:
        return self.gear.kits(MemberChoices.of(member).class_id)

    # Play

    def procedures(self) -> Sequence[Procedure]:
        return self._procedures

    @cached_property
    def _procedures(self) -> tuple[Procedure, ...]:
        from mlt_desk.rulesets.acks.character.making.procedures import Making
        from mlt_desk.rulesets.acks.followers.dealings import buying, hiring, loyalty, market, stock
        from mlt_desk.rulesets.acks.play.procedures import procedures

        dealings = (hiring, buying, market, stock, loyalty)
        return (
            *Making(self).procedures(),
            *(procedure for group in dealings for procedure in group.PROCEDURES),
            *procedures(self.play),
        )

    def pass_time(self, draft: Draft, seconds: int) -> None:
        from mlt_desk.rulesets.acks.play.passing_time import pass_time

        pass_time(draft, seconds)

    def roll_initiative(self, draft: Draft, member: Member | None, name: str, modifier: int) -> int:
        return self.play.roll_initiative(draft, member, name, modifier)

    def supplies(self, game: Game) -> Sequence[Supply]:
        from mlt_desk.rulesets.acks.play.supplies import stores

        return [Supply(each.name, each.days, each.held, each.daily) for each in stores(game)]

    def travel_text(self, speed: int) -> str:
        miles = Fraction(speed, FEET_A_TURN_TO_A_MILE_A_DAY)
        return f"{plain(miles)} {'mile' if miles == 1 else 'miles'} a day"

    def usual_share(self) -> int:
        return max(0, min(100, self.followers.figure("share")))

    def after_taking(self, draft: Draft, member_id: str) -> None:
        self.followers.suffer(draft, member_id, "Robbed by the leader")

    def after_joining(self, draft: Draft, member_id: str, *, inherited: bool = False) -> None:
        self.followers.after_joining(draft, member_id, inherited=inherited)

    # Rosters

    def write_row(self, member: Member) -> dict[str, str]:
        from mlt_desk.rulesets.acks.character import roster as characters
        from mlt_desk.rulesets.acks.followers import roster as others

        if member.is_character:
            return characters.write_row(self, member)
        return others.write_row(self.followers, member)

    def beyond_roster(self, member: Member) -> Iterable[str]:
        choices = MemberChoices.of(member)
        play, service = choices.play, choices.hireling
        held = {
            "lasting wounds": play.wounds or play.wound_damage,
            "hunger and thirst": play.days_hungry or play.days_thirsty,
            "spells cast": choices.spells.cast,
            "how followers have served": service.levels_gained or service.inherited,
        }
        return (what for what, present in held.items() if present)

    def read_row(self, member: Member, row: RosterRow) -> Member:
        from mlt_desk.rulesets.acks.character.roster import RowReader
        from mlt_desk.rulesets.acks.followers.roster import read_row, with_role

        member = with_role(self.followers, member, row)
        if member.is_character:
            return RowReader(self, member, row).read()
        return read_row(self.followers, member, row)
