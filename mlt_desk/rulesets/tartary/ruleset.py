"""The game as a ruleset. What start-up does not need is imported where it is used."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import ClassVar

from mlt_desk.rules import (
    DAY,
    HOUR,
    MINUTE,
    Draft,
    Game,
    Member,
    Page,
    Premise,
    Procedure,
    Role,
    RosterColumn,
    RosterRow,
    RuleRef,
    Ruleset,
    Sheet,
    Step,
    SummaryColumn,
    Ware,
    dotted,
    signed,
)
from mlt_desk.rulesets.tartary.choices import Companion
from mlt_desk.rulesets.tartary.page import page
from mlt_desk.rulesets.tartary.sheet import derive
from mlt_desk.rulesets.tartary.tables import ATTRIBUTES, FOLLOWERS, GEAR, SECONDS, TABLES, Gear
from mlt_desk_resources import FOLDER

_SHELVES = {"weapon": "Weapons", "ammunition": "Ammunition", "armour": "Armour", "shield": "Armour"}


class Tartary(Ruleset):
    id = "tartary"
    name = "Tartary"
    summary = "Destitute wanderers on a steppe of caravans, radium and giant machines."
    credit = "The Ars Magica hack for Tartary, from lurkerablog.wordpress.com"
    accent = "#0b6670"
    premises = (
        Premise(
            "companions", "Companions", "Capable folk with no magic, and little else.", "no levels"
        ),
    )
    member_choices = Companion
    tables = TABLES
    table_folders = (FOLDER / "rules" / "tartary",)
    roles: ClassVar[Mapping[Role, tuple[str, str]]] = {
        "pc": ("companion", "companions"),
        "henchman": ("retainer", "retainers"),
        "animal": ("animal", "animals"),
    }
    time_units = (("round", SECONDS["round"]), ("minute", MINUTE), ("hour", HOUR), ("day", DAY))
    round_seconds = SECONDS["round"]
    summary_columns = (
        SummaryColumn("hp", "HP"),
        SummaryColumn("armour", "Armour", protection=True),
        SummaryColumn("skill_fight", "Fight"),
        SummaryColumn("best", "Best skill"),
        SummaryColumn("per", "Per", on_paper=False),
        SummaryColumn("rep", "REP", on_paper=False),
        SummaryColumn("xp", "XP", on_paper=False),
    )
    leader_figures = (SummaryColumn("rep", "Reputation"),)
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
    )

    def derive(self, member: Member) -> Sheet:
        return derive(self.rules, member)

    def page(self, game: Game, member: Member) -> Page:
        return page(game, member)

    def form(self, game: Game, member: Member) -> Sequence[Step]:
        from mlt_desk.rulesets.tartary.making.form import Form

        return Form(game, member).steps()

    def new_member(self, draft: Draft, role: Role, leader: str | None = None) -> Member:
        """A follower starts as a plain retainer, and becomes a companion by taking a class."""
        people = [row.id for row in self.rules[FOLLOWERS].rows if not row.animal]
        if role == "henchman" and people:
            return draft.add(role, leader, Companion(scores=(0,) * 6, follower=people[0]))
        return draft.add(role, leader)

    def complete(self, draft: Draft, member_id: str) -> None:
        from mlt_desk.rulesets.tartary.making.generator import complete

        complete(draft, member_id)

    def generate(self, draft: Draft, pcs: int) -> None:
        from mlt_desk.rulesets.tartary.making.generator import generate

        generate(draft, pcs)

    def recruit(self, draft: Draft, leader_id: str) -> None:
        """A retainer and a beast. Generated companions get only what Table B gives them."""
        from mlt_desk.rulesets.tartary.making.followers import add_follower

        for animal in (False, True):
            if kinds := [row.id for row in self.rules[FOLLOWERS].rows if row.animal == animal]:
                add_follower(draft, leader_id, draft.dice.random.choice(kinds))

    def party_name(self, draft: Draft) -> str:
        from mlt_desk.rulesets.common.names import made_up

        return made_up(draft, "The {companies} of {places}")

    def sample(self, draft: Draft) -> None:
        from mlt_desk.rulesets.tartary.sample import fill

        fill(draft)

    def catalogue(self) -> Sequence[Ware]:
        gear = self.rules[GEAR]
        return [
            Ware(
                row.id,
                row.name,
                _SHELVES.get(row.kind, "Gear"),
                row.kind,
                summary=_described(row),
                aliases=row.aliases,
                bundle=row.bundle,
                origin=gear.origin(row.id),
                rule=RuleRef(GEAR.id, row.id),
            )
            for row in gear.rows
        ]

    def procedures(self) -> Sequence[Procedure]:
        return _procedures()

    def pass_time(self, draft: Draft, seconds: int) -> None:
        from mlt_desk.rulesets.tartary.play.wounds import pass_time

        pass_time(draft, seconds)

    def write_row(self, member: Member) -> dict[str, str]:
        from mlt_desk.rulesets.tartary.roster import write_row

        return write_row(self.rules, member)

    def read_row(self, member: Member, row: RosterRow) -> Member:
        from mlt_desk.rulesets.tartary.roster import read_row

        return read_row(self.rules, member, row)


def _described(row: Gear) -> str:
    return dotted(
        f"Damage {signed(row.damage)}" if row.kind == "weapon" else "",
        f"Takes {row.armour} off each hit" if row.armour else "",
        f"Restores {row.heals} hit points" if row.heals else "",
        f"{row.bundle} to a bundle" if row.kind == "ammunition" else "",
        row.summary,
    )


@cache
def _procedures() -> tuple[Procedure, ...]:
    from mlt_desk.rulesets.tartary.making import procedures
    from mlt_desk.rulesets.tartary.play import care, growth, rolls

    return (*procedures.PROCEDURES, *rolls.PROCEDURES, *care.PROCEDURES, *growth.PROCEDURES)
