"""The columns of rosters, and of the tables that list many members."""

from mlt_desk.rules import RosterColumn, SummaryColumn
from mlt_desk.rulesets.acks.choices import ABILITIES


def roster_columns(*own: str) -> tuple[RosterColumn, ...]:
    """The columns of every game built on this one, and then its own."""
    return (
        RosterColumn("Class", ("Type", "Troop type", "Kind")),
        RosterColumn("Level", ("Lvl", "Lv")),
        RosterColumn("XP", ("Experience", "Exp")),
        RosterColumn("Age"),
        *(RosterColumn(key.upper(), (name,)) for key, name in ABILITIES.items()),
        RosterColumn("HP", ("Hit points", "Max HP", "HPs")),
        RosterColumn("Choices"),
        RosterColumn("Proficiencies", ("Proficiency", "Profs", "Skills")),
        RosterColumn("Languages", ("Language",)),
        RosterColumn("People"),
        RosterColumn("Sex", ("Gender",)),
        *map(RosterColumn, own),
    )


def summary_columns(saves: str) -> tuple[SummaryColumn, ...]:
    return (
        SummaryColumn("hp", "HP"),
        SummaryColumn("ac", "AC", protection=True),
        SummaryColumn("attack", "Best attack"),
        SummaryColumn("saves", saves),
        SummaryColumn("initiative", "Init", on_paper=False),
        SummaryColumn("hear_noise", "Hear", on_paper=False),
        SummaryColumn("speed", "Move"),
        SummaryColumn("morale", "Morale", on_paper=False),
        SummaryColumn("wage", "Wage"),
    )
