"""The game as a ruleset."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from mlt_desk.rules import (
    CALENDAR,
    Draft,
    Employment,
    Game,
    Member,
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
    dotted,
    generate_as_usual,
    name_from_pattern,
    procedures_in,
    signed,
    ware_from_row,
)
from mlt_desk.rulesets.tartary import roster, sample
from mlt_desk.rulesets.tartary.choices import Companion
from mlt_desk.rulesets.tartary.making import generator, procedures
from mlt_desk.rulesets.tartary.making.form import CompanionForm
from mlt_desk.rulesets.tartary.making.party import TartaryPartyMaker
from mlt_desk.rulesets.tartary.making.pasts import BACKGROUNDS, PASTS
from mlt_desk.rulesets.tartary.own_items import TartaryOwnItems
from mlt_desk.rulesets.tartary.page import page
from mlt_desk.rulesets.tartary.play import attack, care, growth, rolls, wounds
from mlt_desk.rulesets.tartary.play.combat import TartaryCombat
from mlt_desk.rulesets.tartary.play.pencil import TartaryPencil
from mlt_desk.rulesets.tartary.reference import TEXT_TABLES, class_text, reference, skill_text
from mlt_desk.rulesets.tartary.sheet import derive
from mlt_desk.rulesets.tartary.tables import (
    ATTRIBUTES,
    CONDITIONS,
    GEAR,
    SECONDS,
    TABLES,
    CompanionClass,
    MinorSkill,
    TartaryCondition,
    TartaryGear,
)
from mlt_desk_resources import FOLDER

_SHELVES = {"weapon": "Weapons", "ammunition": "Ammunition", "armour": "Armour", "shield": "Armour"}
_UNITS = tuple((unit, SECONDS[unit]) for unit in ("round", "minute", "hour", "day"))
_PROCEDURES = (procedures.choose, *procedures_in(procedures, rolls, attack, care, growth))


class TartaryEmployment(Employment):
    leader_figures = (SummaryColumn("rep", "Reputation"),)


class Tartary(Ruleset):
    id = "tartary"
    name = "Tartary"
    summary = "Destitute wanderers on a steppe of caravans, radium and giant machines."
    credit = "The Ars Magica hack for Tartary, from lurkerablog.wordpress.com"
    accent = "#0b6670"
    pencil = TartaryPencil()
    maker = TartaryPartyMaker()
    backgrounds = BACKGROUNDS
    premises = (
        Premise(
            "companions", "Companions", "Capable folk with no magic, and little else.", "no levels"
        ),
    )
    member_choices = Companion
    tables = (*TABLES, PASTS, CALENDAR)
    table_folders = (FOLDER / "rules" / "tartary",)
    roles: ClassVar[Mapping[Role, tuple[str, str]]] = {
        "pc": ("companion", "companions"),
        "henchman": ("retainer", "retainers"),
        "animal": ("animal", "animals"),
    }
    timekeeping = Timekeeping(_UNITS, SECONDS["round"])
    health = care.TartaryHealth()
    employment = TartaryEmployment()
    summary_columns = (
        SummaryColumn("hp", "HP"),
        SummaryColumn("armour", "Armour", protection=True),
        SummaryColumn("skill_fight", "Fight"),
        SummaryColumn("best", "Best skill"),
        SummaryColumn("per", "Per", on_paper=False),
        SummaryColumn("rep", "REP", on_paper=False),
        SummaryColumn("xp", "XP", on_paper=False),
    )
    roster_columns = (
        RosterColumn("Class"),
        *(RosterColumn(key.title(), (name,)) for key, name in ATTRIBUTES.items()),
        RosterColumn("HP", ("Hit points",)),
        RosterColumn("Skills", ("Proficiencies", "Abilities")),
        RosterColumn("People", ("Race",)),
        RosterColumn("Colour"),
        RosterColumn("Home", ("Home world",)),
        RosterColumn("Languages"),
        RosterColumn("Level", ("Lvl",)),
        RosterColumn("REP", ("Reputation",)),
        RosterColumn("XP", ("Experience",)),
        RosterColumn("Age"),
    )

    # The hooks that need nothing of the ruleset but what the game brings.
    page = staticmethod(page)
    new_member = staticmethod(generator.new_member)
    complete = staticmethod(generator.complete)
    recruit = staticmethod(generator.recruit)
    generate = staticmethod(generate_as_usual)
    sample = staticmethod(sample.fill)
    pass_time = staticmethod(wounds.pass_time)

    @classmethod
    def further_tables(cls) -> Iterable[TableSpec[Row]]:
        return TEXT_TABLES

    def derive(self, member: Member) -> Sheet:
        return derive(self.rules, member)

    def blank_page(self, game: Game, member: Member) -> Page:
        return page(game, member, blank=True)

    def reference(self, game: Game, member: Member) -> Sequence[tuple[str, str]]:
        return () if member.foe else tuple(reference(game, member))

    def rule_text(self, table: TableSpec[Row], row: Row) -> str:
        if isinstance(row, MinorSkill):
            return skill_text(self.rules, row)
        if isinstance(row, CompanionClass):
            return class_text(self.rules, row)
        if isinstance(row, TartaryCondition):
            return condition_text(self.rules[CONDITIONS], row)
        return super().rule_text(table, row)

    def form(self, game: Game, member: Member) -> Sequence[Step]:
        return CompanionForm(game, member).steps()

    def party_name(self, draft: Draft) -> str:
        return name_from_pattern(draft, "The {companies} of {places}")

    @cached_property
    def own_items(self) -> TartaryOwnItems:
        return TartaryOwnItems(self.rules)

    @cached_property
    def combat(self) -> TartaryCombat:
        return TartaryCombat(self.rules)

    def catalogue(self) -> Sequence[Ware]:
        gear = self.rules[GEAR]
        return [
            ware_from_row(gear, row, _SHELVES.get(row.kind, "Gear"), row.kind)._replace(
                summary=_described(row),
                bundle=row.bundle,
                use_words=(row.use, f"{row.use}s") if row.use else None,
                damage=signed(row.damage) if row.kind == "weapon" else "",
                armour=str(row.armour or ""),
            )
            for row in gear.rows
        ]

    def procedures(self) -> Sequence[Procedure]:
        return _PROCEDURES

    def write_row(self, member: Member) -> dict[str, str]:
        return roster.write_row(self.rules, member)

    def read_row(self, member: Member, row: RosterRow) -> Member:
        return roster.read_row(self.rules, member, row)


def _described(row: TartaryGear) -> str:
    return dotted(
        f"Damage {signed(row.damage)}" if row.kind == "weapon" else "",
        f"Adds {row.damage} to the damage" if row.kind == "ammunition" and row.damage else "",
        f"Takes {row.armour} off each hit" if row.armour else "",
        f"Restores {row.heals} hit points" if row.heals else "",
        f"{row.bundle} to a bundle" if row.kind == "ammunition" else "",
        row.summary,
    )
