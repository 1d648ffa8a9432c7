"""The game as a ruleset."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from mlt_desk.rules import (
    CALENDAR,
    DAY,
    HOUR,
    MINUTE,
    Draft,
    Employment,
    Field,
    Game,
    Item,
    Kit,
    Member,
    NumberField,
    Page,
    Premise,
    Procedure,
    Role,
    RosterColumn,
    RosterRow,
    Row,
    Ruleset,
    Sheet,
    Step,
    SummaryColumn,
    TableSpec,
    Timekeeping,
    Ware,
    condition_text,
    generate_as_usual,
    name_from_pattern,
    procedures_in,
)
from mlt_desk.rulesets.dreadful import roster, sample, shop
from mlt_desk.rulesets.dreadful.choices import (
    MOST_MAGIC,
    DreadfulChoices,
    DreadfulOptions,
    Enchantment,
    WrittenTalent,
)
from mlt_desk.rulesets.dreadful.making import generator, procedures
from mlt_desk.rulesets.dreadful.making.form import DreadfulForm, party_form
from mlt_desk.rulesets.dreadful.making.party import DreadfulPartyMaker
from mlt_desk.rulesets.dreadful.own_items import DreadfulOwnItems
from mlt_desk.rulesets.dreadful.page import page
from mlt_desk.rulesets.dreadful.pasts import BACKGROUNDS, PASTS
from mlt_desk.rulesets.dreadful.play import attack, care, guns, powers, rolls, wounds
from mlt_desk.rulesets.dreadful.play.combat import DreadfulCombat
from mlt_desk.rulesets.dreadful.play.pencil import DreadfulPencil
from mlt_desk.rulesets.dreadful.reference import TEXT_TABLES, reference, talent_text
from mlt_desk.rulesets.dreadful.sheet import DreadfulSheet, derive, relate
from mlt_desk.rulesets.dreadful.tables import (
    ABILITIES,
    CONDITIONS,
    POWERS,
    SKILLS,
    STERLING,
    TABLES,
    DreadfulCondition,
    Talent,
)
from mlt_desk_resources import FOLDER

_UNITS = {"segment": 10, "round": 30, "minute": MINUTE, "turn": 600, "hour": HOUR, "day": DAY}
_PROCEDURES = (procedures.choose, *procedures_in(procedures, attack, guns, rolls, care, powers))


class DreadfulEmployment(Employment):
    level_up = "level-up"
    leader_figures = (SummaryColumn("henchmen_max", "Most henchmen"),)


class Dreadful(Ruleset):
    id = "dreadful"
    name = "Victorian Dreadful"
    summary = "Revolvers, séances and real wounds, in the London of 1890."
    credit = "Victorian Dreadful, from dreadful.missiledine.com"
    accent = "#5c2a6e"
    pencil = DreadfulPencil()
    maker = DreadfulPartyMaker()
    backgrounds = BACKGROUNDS
    premises = (Premise("london", "London, 1890", "Fog, gaslight, and things best not named."),)
    party_choices = DreadfulOptions
    member_choices = DreadfulChoices
    item_choices = Enchantment
    tables = (*TABLES, PASTS, CALENDAR)
    table_folders = (FOLDER / "rules" / "dreadful",)
    roles: ClassVar[Mapping[Role, tuple[str, str]]] = {
        "pc": ("PC", "PCs"),
        "henchman": ("henchman", "henchmen"),
    }
    currency = STERLING
    timekeeping = Timekeeping(tuple(_UNITS.items()))
    health = care.DreadfulHealth()
    employment = DreadfulEmployment()
    own_items = DreadfulOwnItems()
    initiative_order = "lowest"
    summary_columns = (
        SummaryColumn("hp", "HP"),
        SummaryColumn("con", "CON"),
        SummaryColumn("defence", "AC / flat", protection=True),
        SummaryColumn("absorption", "Absorbs", protection=True),
        SummaryColumn("attack", "Attack"),
        SummaryColumn("initiative", "Init.", on_paper=False),
        SummaryColumn("system_shock", "Shock", on_paper=False),
        SummaryColumn("saves", "Wands, breath, death, stone, spells", on_paper=False),
    )
    roster_columns = (
        RosterColumn("Class"),
        RosterColumn("Kind", ("Subclass", "Choices")),
        RosterColumn("Level", ("Lvl",)),
        *(RosterColumn(key.upper(), (name,)) for key, name in ABILITIES.items()),
        RosterColumn("HP", ("Hit points",)),
        RosterColumn("Social Class", ("Station", "Social")),
        RosterColumn("Skills", ("Proficiencies",)),
        RosterColumn("Powers", ("Spells",)),
        RosterColumn("Age"),
    )

    # The hooks that need nothing of the ruleset but what the game brings.
    relate = staticmethod(relate)
    page = staticmethod(page)
    party_form = staticmethod(party_form)
    new_member = staticmethod(generator.new_member)
    complete = staticmethod(generator.complete)
    recruit = staticmethod(generator.recruit)
    generate = staticmethod(generate_as_usual)
    sample = staticmethod(sample.fill)
    pass_time = staticmethod(wounds.pass_time)
    roll_initiative = staticmethod(rolls.roll_initiative)

    @cached_property
    def combat(self) -> DreadfulCombat:
        return DreadfulCombat(self.rules)

    @classmethod
    def further_tables(cls) -> Iterable[TableSpec[Row]]:
        return TEXT_TABLES

    def derive(self, member: Member) -> Sheet:
        return derive(self.rules, member)

    def blank_page(self, game: Game, member: Member) -> Page:
        return page(game, member, blank=True)

    def reference(self, game: Game, member: Member) -> Sequence[tuple[str, str]]:
        return () if member.foe else tuple(reference(self.rules, member))

    def rule_text(self, table: TableSpec[Row], row: Row) -> str:
        if isinstance(row, Talent):
            talents = SKILLS if table.id == SKILLS.id else POWERS
            return talent_text(self.rules, talents, WrittenTalent.suggested(row))
        if isinstance(row, DreadfulCondition):
            return condition_text(self.rules[CONDITIONS], row)
        return super().rule_text(table, row)

    def describe_party(self) -> str:
        return "London, 1890"

    def form(self, game: Game, member: Member) -> Sequence[Step]:
        return DreadfulForm(game, member).steps()

    def party_name(self, draft: Draft) -> str:
        return name_from_pattern(draft, "The {streets} {societies}")

    def catalogue(self) -> Sequence[Ware]:
        return list(shop.catalogue(self.rules))

    def item_options(self, item: Item) -> Sequence[Field]:
        hint = "A weapon adds it to hit and damage. Anything else improves AC while it is worn."
        magic = Enchantment.of(item).magic
        return [
            NumberField(
                key="magic", label="Magic", value=magic, low=-MOST_MAGIC, high=MOST_MAGIC, help=hint
            )
        ]

    def kits(self, game: Game, member: Member) -> Sequence[Kit]:
        return shop.kits(self, game.sheet_as(member.id, DreadfulSheet).calling)

    def procedures(self) -> Sequence[Procedure]:
        return _PROCEDURES

    def write_row(self, member: Member) -> dict[str, str]:
        return roster.write_row(self.rules, member)

    def beyond_roster(self, member: Member) -> list[str]:
        return ["lost Constitution"] if DreadfulChoices.of(member).con_lost else []

    def read_row(self, member: Member, row: RosterRow) -> Member:
        return roster.read_row(self.rules, member, row)
