"""ACKS as a ruleset: it assembles the parts, and hands each question to one of them."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from mlt_desk.rules import (
    CALENDAR,
    DAY,
    HOUR,
    MINUTE,
    Choices,
    Draft,
    Field,
    Game,
    Item,
    Kit,
    Member,
    Option,
    Page,
    Party,
    Premise,
    Procedure,
    Role,
    RosterRow,
    Row,
    Rulebook,
    Ruleset,
    Section,
    Sheet,
    Step,
    Supply,
    TablePatch,
    TableSpec,
    Timekeeping,
    Ware,
    deferred_imports,
    generate_as_usual,
    procedures_in,
    replacing_only,
)
from mlt_desk.rulesets.acks.blocks import travel_text
from mlt_desk.rulesets.acks.character.derive import Characters
from mlt_desk.rulesets.acks.character.own_items import AcksOwnItems
from mlt_desk.rulesets.acks.character.rules import CharacterRules
from mlt_desk.rulesets.acks.character.sheet import CharacterSheet
from mlt_desk.rulesets.acks.character.tables import TABLES as CHARACTER_TABLES
from mlt_desk.rulesets.acks.character.tables import Feature
from mlt_desk.rulesets.acks.choices import MemberChoices, PartyChoices
from mlt_desk.rulesets.acks.columns import roster_columns, summary_columns
from mlt_desk.rulesets.acks.followers.bonds import relate
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.followers.sheets import derive_follower
from mlt_desk.rulesets.acks.followers.tables import TABLES as FOLLOWER_TABLES
from mlt_desk.rulesets.acks.gear.loadout import coin_weight
from mlt_desk.rulesets.acks.gear.magic import Magic
from mlt_desk.rulesets.acks.gear.money import CURRENCY
from mlt_desk.rulesets.acks.gear.shop import Gear
from mlt_desk.rulesets.acks.gear.tables import ONE_ITEM
from mlt_desk.rulesets.acks.gear.tables import TABLES as GEAR_TABLES
from mlt_desk.rulesets.acks.health.vitality import Vitality
from mlt_desk.rulesets.acks.setting import PARTY_KINDS, Setting
from mlt_desk.rulesets.acks.setting import TABLES as SETTING_TABLES
from mlt_desk.rulesets.acks.spells.casting import Spells
from mlt_desk.rulesets.acks.spells.tables import Spell
from mlt_desk_resources import FOLDER

with deferred_imports():  # Whatever a sheet can do without.
    from mlt_desk.rulesets import migrations
    from mlt_desk.rulesets.acks import (
        further_tables,
        levelling,
        page,
        reference,
        roster,
        roster_cells,
        sample,
    )
    from mlt_desk.rulesets.acks.followers import form as follower_form
    from mlt_desk.rulesets.acks.followers import pages as follower_pages
    from mlt_desk.rulesets.acks.followers import roster as follower_roster
    from mlt_desk.rulesets.acks.followers import roster_terms
    from mlt_desk.rulesets.acks.followers.dealings import livestock as looted_animals
    from mlt_desk.rulesets.acks.followers.dealings import recruit
    from mlt_desk.rulesets.acks.forms import party as party_form
    from mlt_desk.rulesets.acks.forms import steps
    from mlt_desk.rulesets.acks.making import builder as building
    from mlt_desk.rulesets.acks.making import party as party_making
    from mlt_desk.rulesets.acks.making import pasts
    from mlt_desk.rulesets.acks.making import procedures as making
    from mlt_desk.rulesets.acks.play import due, passing_time, supplies
    from mlt_desk.rulesets.acks.play import pencil as pencil_figures
    from mlt_desk.rulesets.acks.play import procedures as play_procedures
    from mlt_desk.rulesets.acks.play import rules as play_rules
    from mlt_desk.rulesets.acks.play import travel as road
    from mlt_desk.rulesets.acks.play.fighting import combat as fighting
    from mlt_desk.rulesets.acks.play.healing import harm

if TYPE_CHECKING:
    from mlt_desk.rules import Agenda, Backgrounds, Pencil


class Acks(Ruleset):
    id = "acks"
    name = "Adventurer Conqueror King System"
    summary = "Old-school fantasy, from the dungeon to the throne."
    credit = "Autarch (autarch.co)"
    notice = (
        "Autarch, Adventurer Conqueror King, Adventurer Conqueror King System, and ACKS are "
        "trademarks and Product Identity of Autarch (autarch.co)."
    )
    accent = "#38701c"
    premises: ClassVar[Sequence[Premise]] = (
        Premise("first-level", "First level", "3d6 in order, and a few coins.", "0 XP", True),
        Premise("adventurer", "Adventurers", "Seasoned explorers with a following.", "20,000 XP"),
        Premise("conqueror", "Conquerors", "Ready to carve out a domain.", "310,000 XP"),
        Premise("king", "Kings", "Rulers of realms, and makers of war.", "620,000 XP"),
    )
    party_choices: ClassVar[type[PartyChoices]] = PartyChoices
    new_party_choices: ClassVar[Mapping[str, object]] = {"hunger_harms": True}
    member_choices: ClassVar[type[MemberChoices]] = MemberChoices
    item_choices: ClassVar[type[Choices]] = Magic
    tables: ClassVar[Sequence[TableSpec[Row]]] = (
        *CHARACTER_TABLES,
        *SETTING_TABLES,
        *GEAR_TABLES,
        *FOLLOWER_TABLES,
        CALENDAR,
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
    timekeeping = Timekeeping(
        (("round", 10), ("minute", MINUTE), ("turn", 10 * MINUTE), ("hour", HOUR), ("day", DAY))
    )
    initiative_order = "highest"
    summary_columns = summary_columns("Par Dth Bla Stf Spl")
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

    @classmethod
    def migrate_house_rules(cls, house_rules: dict[str, TablePatch]) -> dict[str, TablePatch]:
        return migrations.migrate_acks(house_rules)

    @classmethod
    def further_tables(cls) -> Iterable[TableSpec[Row]]:
        return (*further_tables.TABLES, *further_tables.FANTASY_TABLES)

    # The parts, each made of earlier ones. A variant names its own subclasses.

    setting_class: ClassVar[type[Setting]] = Setting
    gear_class: ClassVar[type[Gear]] = Gear
    vitality_class: ClassVar[type[Vitality]] = Vitality
    character_rules_class: ClassVar[type[CharacterRules]] = CharacterRules
    followers_class: ClassVar[type[Followers]] = Followers

    def __init__(self, rules: Rulebook, party: Party) -> None:
        super().__init__(rules, party)
        self.options = self.party_choices.of(party)
        self.setting = setting = self.setting_class(
            rules, self.premise.id, self.options, self.currency
        )
        self.gear = self.gear_class(setting, self.shop)
        self.own_items = AcksOwnItems(rules)
        self.vitality = self.vitality_class(setting)
        self.character_rules = self.character_rules_class(setting, self.gear, self.vitality)
        self.characters = Characters(self.character_rules)
        self.spells = Spells(setting)
        self.followers = self.followers_class(setting, self.gear, self.vitality, self.characters)
        self.employment = self.followers

    @cached_property
    def builder(self) -> "building.Builder":
        return building.Builder(self.characters, self.spells, self.followers.wage_at(0))

    @cached_property
    def maker(self) -> "party_making.AcksPartyMaker":
        return party_making.AcksPartyMaker()

    @cached_property
    def backgrounds(self) -> "Backgrounds":
        return pasts.AcksBackgrounds()

    @cached_property
    def livestock(self) -> "looted_animals.AcksLivestock":
        return looted_animals.AcksLivestock(self.gear)

    @cached_property
    def play(self) -> "play_rules.Play":
        return play_rules.Play(self.setting)

    @cached_property
    def combat(self) -> "fighting.AcksCombat":
        return fighting.AcksCombat(self.followers)

    @cached_property
    def health(self) -> "harm.AcksHealth":
        return harm.AcksHealth()

    @cached_property
    def travel(self) -> "road.AcksTravel":
        return road.AcksTravel(self.setting, self.followers)

    @cached_property
    def pencil(self) -> "Pencil":
        return pencil_figures.AcksPencil()

    @cached_property
    def agenda(self) -> "Agenda":
        return due.AGENDA

    # Numbers and paper

    def derive(self, member: Member) -> Sheet:
        if not member.is_character:
            return derive_follower(self.followers, member)
        sheet = self.characters.derive(member)
        sheet.problems += tuple(self.spells.problems(sheet.character))
        sheet.todo += tuple(self.spells.todo(sheet.character))
        return sheet

    def relate(self, game: Game, member: Member, own: Sheet) -> Sheet:
        return relate(self.followers, game, member, own)

    def page(self, game: Game, member: Member) -> Page:
        sheet = game.sheet(member.id)
        if isinstance(sheet, CharacterSheet):
            return page.CharacterPage(game, sheet).page()
        return follower_pages.page(self.followers, game, member)

    def reference(self, game: Game, member: Member) -> Sequence[tuple[str, str]]:
        sheet = game.sheet(member.id)
        return tuple(reference.entries(game, sheet)) if isinstance(sheet, CharacterSheet) else ()

    def rule_text(self, table: TableSpec[Row], row: Row) -> str:
        if isinstance(row, Feature):
            return reference.feature_text(self.rules, row)
        if isinstance(row, Spell):
            return self.spells.text(row)
        return super().rule_text(table, row)

    def brief_page(self, game: Game, member: Member) -> Page:
        sheet = game.sheet(member.id)
        if isinstance(sheet, CharacterSheet):
            return page.CharacterPage(game, sheet).brief_page()
        return game.page(member.id)

    def blank_page(self, game: Game, member: Member) -> Page:
        return page.CharacterPage(game, game.sheet_as(member.id, CharacterSheet), blank=True).page()

    def describe_party(self) -> str:
        row = self.rules[PARTY_KINDS].get(self.options.kind)
        if row is None:
            return self.options.kind
        return ("an " if row.name[0] in "AEIOU" else "a ") + row.name.lower()

    # Making characters

    def party_form(self, game: Game) -> Sequence[Section]:
        return party_form.party_sections(self.setting, self.optional_rules)

    def form(self, game: Game, member: Member) -> Sequence[Step]:
        sheet = game.sheet(member.id)
        if isinstance(sheet, CharacterSheet):
            return self.character_steps(game, sheet)
        return follower_form.steps(game, member)

    def character_steps(self, game: Game, sheet: CharacterSheet) -> Sequence[Step]:
        return steps.steps(game, sheet)

    def new_member(self, draft: Draft, role: Role, leader: str | None = None) -> Member:
        if role in ("pc", "henchman"):
            return self.builder.blank(draft, role, leader, None)
        return draft.add(role, leader)

    def complete(self, draft: Draft, member_id: str) -> None:
        if draft.member(member_id).is_character:
            self.builder.complete(draft, member_id)
        else:
            follower_form.complete(draft, member_id)

    def recruit(self, draft: Draft, leader_id: str) -> None:
        recruit.Recruiter(draft, leader_id).recruit()

    generate = staticmethod(generate_as_usual)

    def sample(self, draft: Draft) -> None:
        sample.fill(draft)

    def party_name(self, draft: Draft) -> str:
        kinds = self.rules[PARTY_KINDS].rows
        names = self.setting.party_kind.party_names or (kinds[0].party_names if kinds else ())
        return draft.dice.random.choice(names or ("The Company",))

    # Equipment

    def catalogue(self) -> Sequence[Ware]:
        return self.gear.catalogue()

    def coin_weight(self) -> Fraction:
        return coin_weight(self.rules)

    def rarities(self) -> Iterable[Ware]:
        return self.gear.rarities()

    def ware_of(self, item: Item) -> Ware:
        return self.gear.as_owned(item, super().ware_of(item))

    def item_options(self, item: Item) -> Sequence[Field]:
        return self.gear.item_options(item)

    def haggling(self, member: Member) -> int:
        if not member.is_character:
            return 0
        return self.characters.character(member).effects.total("bargaining")

    def kits(self, game: Game, member: Member) -> Sequence[Kit]:
        return self.gear.kits(MemberChoices.of(member).class_id)

    # Play

    @replacing_only("attack")
    def procedures(self) -> Sequence[Procedure]:
        return (*procedures_in(levelling, making), *play_procedures.procedures(self.play))

    def pass_time(self, draft: Draft, seconds: int) -> None:
        passing_time.pass_time(draft, seconds)

    def roll_initiative(self, draft: Draft, member: Member | None, name: str, modifier: int) -> int:
        return self.play.roll_initiative(draft, member, name, modifier)

    def supplies(self, game: Game) -> Sequence[Supply]:
        return [Supply(s.name, s.days, s.held, s.daily) for s in supplies.stores(game)]

    def travel_text(self, speed: int) -> str:
        return travel_text(speed)

    # Rosters

    def write_row(self, member: Member) -> dict[str, str]:
        if not member.is_character:
            cells = follower_roster.write_row(self.followers, member, self.roster_columns)
        else:
            cells = roster_cells.character_cells(self.characters.derive(member), self.spells)
        cells = roster_terms.with_terms_written(cells, member)
        return {column.header: cells.get(column.header, "") for column in self.roster_columns}

    def beyond_roster(self, member: Member) -> Iterable[str]:
        choices = MemberChoices.of(member)
        play, service = choices.play, choices.hireling
        held = {
            "lasting wounds": play.wounds or self.vitality.missing(member) > member.damage,
            "hunger and thirst": play.days_hungry or play.days_thirsty,
            "side effects of being raised": play.side_effects,
            "spells cast": choices.spells.cast,
            "how followers have served": service.levels_gained or service.inherited,
        }
        return (what for what, present in held.items() if present)

    def read_row(self, member: Member, row: RosterRow) -> Member:
        member = follower_roster.with_role(self.followers, member, row)
        if member.is_character:
            member = roster.CharacterRowReader(self.characters, self.spells, member, row).read()
            return roster_terms.with_terms_read(member, row)
        return follower_roster.read_row(self.followers, member, row, self.roster_columns)
