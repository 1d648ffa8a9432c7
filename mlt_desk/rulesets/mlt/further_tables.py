"""ACKS's further tables, for a world with only men and real animals."""

from dataclasses import replace

from mlt_desk.rules import Row, TableSpec
from mlt_desk.rulesets.acks import further_tables
from mlt_desk.rulesets.acks.foes.tables import DRAGON_POWERS, MONSTERS
from mlt_desk.rulesets.acks.play.tables import MORTAL_WOUNDS
from mlt_desk.rulesets.acks.spells.tables import CASTERS, SPELLS
from mlt_desk.rulesets.mlt.pasts import ANCIENT_PASTS

_FANTASY_FIGURES = (
    *("alignments", "turned_as", "treasure", "treasure_per", "dungeon", "dungeon_lair"),
    *("ac_as_human", "speed_as_beast", "stars"),
)
TABLES: tuple[TableSpec[Row], ...] = (
    *further_tables.TABLES,
    *(replace(spec, hidden=True) for spec in (SPELLS, CASTERS, DRAGON_POWERS)),
    replace(MORTAL_WOUNDS, hidden_fields=("bed_rest_after_magic",)),
    replace(MONSTERS, hidden_fields=_FANTASY_FIGURES),
    ANCIENT_PASTS,
)
