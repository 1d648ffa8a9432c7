"""Foes in a world with only men and real animals, and two armour classes."""

from dataclasses import replace

from mlt_desk.rules import FoeFigure
from mlt_desk.rulesets.acks.foes.sheets import FOE_FIGURES
from mlt_desk.rulesets.acks.foes.tables import DRAGON_POWERS, MONSTERS
from mlt_desk.rulesets.acks.play.fighting.combat import AcksCombat

_FANTASY = (
    *("alignments", "turned_as", "treasure", "treasure_per", "dungeon", "dungeon_lair"),
    *("ac_as_human", "speed_as_beast", "stars"),
)
TABLES = (replace(MONSTERS, hidden_fields=_FANTASY), replace(DRAGON_POWERS, hidden=True))


class MltCombat(AcksCombat):
    figures = (
        *FOE_FIGURES[:2],
        FoeFigure("ac_missile", "Armour class against missiles", ("missile AC",), after="ac"),
        *FOE_FIGURES[2:],
    )
    example = "12 peltasts; 2 war dogs; Seuthes 14 hp AC 5"
