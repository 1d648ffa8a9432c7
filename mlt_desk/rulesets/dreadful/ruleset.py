"""The game as a ruleset. What start-up does not need is imported where it is used."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import ClassVar

from mlt_desk.rules import (
    DAY,
    HOUR,
    MINUTE,
    Draft,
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
    Ruleset,
    Section,
    Sheet,
    Step,
    SummaryColumn,
    Ware,
)
from mlt_desk.rulesets.dreadful import shop
from mlt_desk.rulesets.dreadful.choices import MOST_MAGIC, Character, Enchantment, Setting
from mlt_desk.rulesets.dreadful.page import page
from mlt_desk.rulesets.dreadful.sheet import derive, relate, sheet_of
from mlt_desk.rulesets.dreadful.tables import ABILITIES, STERLING, TABLES
from mlt_desk_resources import FOLDER


class Dreadful(Ruleset):
    id = "dreadful"
    name = "Victorian Dreadful"
    summary = "Revolvers, séances and real wounds, in the London of 1890."
    credit = "Victorian Dreadful, from dreadful.missiledine.com"
    accent = "#5c2a6e"
    premises = (Premise("london", "London, 1890", "Fog, gaslight, and things best not named."),)
    party_choices = Setting
    member_choices = Character
    item_choices = Enchantment
    tables = TABLES
    table_folders = (FOLDER / "rules" / "dreadful",)
    roles: ClassVar[Mapping[Role, tuple[str, str]]] = {
        "pc": ("PC", "PCs"),
        "henchman": ("henchman", "henchmen"),
    }
    currency = STERLING
    time_units = (
        ("segment", 10),
        ("round", 30),
        ("minute", MINUTE),
        ("turn", 10 * MINUTE),
        ("hour", HOUR),
        ("day", DAY),
    )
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
    leader_figures = (SummaryColumn("henchmen_max", "Most henchmen"),)
    roster_columns = (
        RosterColumn("Class"),
        RosterColumn("Kind", ("Subclass", "Choices")),
        RosterColumn("Level", ("Lvl",)),
        *(RosterColumn(key.upper(), (name,)) for key, name in ABILITIES.items()),
        RosterColumn("HP", ("Hit points",)),
        RosterColumn("Social Class", ("Station", "Social")),
        RosterColumn("Skills", ("Proficiencies",)),
        RosterColumn("Powers", ("Spells",)),
    )

    def derive(self, member: Member) -> Sheet:
        return derive(self.rules, member)

    def relate(self, game: Game, member: Member, own: Sheet) -> Sheet:
        return relate(game, member, own)

    def page(self, game: Game, member: Member) -> Page:
        return page(game, member)

    def describe_party(self) -> str:
        return "London, 1890"

    def party_form(self, game: Game) -> Sequence[Section]:
        from mlt_desk.rulesets.dreadful.making.form import party_form

        return party_form(game)

    def form(self, game: Game, member: Member) -> Sequence[Step]:
        from mlt_desk.rulesets.dreadful.making.form import Form

        return Form(game, member).steps()

    def new_member(self, draft: Draft, role: Role, leader: str | None = None) -> Member:
        from mlt_desk.rulesets.dreadful.making.generator import new_member

        return new_member(draft, role, leader)

    def complete(self, draft: Draft, member_id: str) -> None:
        from mlt_desk.rulesets.dreadful.making.generator import complete

        complete(draft, member_id)

    def recruit(self, draft: Draft, leader_id: str) -> None:
        from mlt_desk.rulesets.dreadful.making.generator import recruit

        recruit(draft, leader_id)

    def generate(self, draft: Draft, pcs: int) -> None:
        from mlt_desk.rulesets.dreadful.making.generator import generate

        generate(draft, pcs)

    def party_name(self, draft: Draft) -> str:
        from mlt_desk.rulesets.common.names import made_up

        return made_up(draft, "The {streets} {societies}")

    def sample(self, draft: Draft) -> None:
        from mlt_desk.rulesets.dreadful.sample import fill

        fill(draft)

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
        return shop.kits(self, sheet_of(game, member.id).calling)

    def procedures(self) -> Sequence[Procedure]:
        return _procedures()

    def pass_time(self, draft: Draft, seconds: int) -> None:
        from mlt_desk.rulesets.dreadful.play.health import pass_time

        pass_time(draft, seconds)

    def roll_initiative(self, draft: Draft, member: Member | None, name: str, modifier: int) -> int:
        from mlt_desk.rulesets.dreadful.play.combat import roll_initiative

        return roll_initiative(draft, member, name, modifier)

    def write_row(self, member: Member) -> dict[str, str]:
        from mlt_desk.rulesets.dreadful.roster import write_row

        return write_row(self.rules, member)

    def beyond_roster(self, member: Member) -> list[str]:
        return ["lost Constitution"] if Character.of(member).con_lost else []

    def read_row(self, member: Member, row: RosterRow) -> Member:
        from mlt_desk.rulesets.dreadful.roster import read_row

        return read_row(self.rules, member, row)


@cache
def _procedures() -> tuple[Procedure, ...]:
    from mlt_desk.rulesets.dreadful.making import procedures
    from mlt_desk.rulesets.dreadful.play import care, combat, powers

    return (*procedures.PROCEDURES, *combat.PROCEDURES, *care.PROCEDURES, powers.USE_POWER)
