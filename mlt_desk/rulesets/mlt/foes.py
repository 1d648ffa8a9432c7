"""Foes in a world with only men and real animals, and two armour classes."""

from mlt_desk.rules import FoeFigure
from mlt_desk.rulesets.acks.foes.sheets import FOE_FIGURES
from mlt_desk.rulesets.acks.play.fighting.combat import AcksCombat


class MltCombat(AcksCombat):
    figures = (
        *FOE_FIGURES[:2],
        FoeFigure("ac_missile", "Armour class against missiles", ("missile AC",), after="ac"),
        *FOE_FIGURES[2:],
    )
    example = "12 peltasts; 2 war dogs; Seuthes 14 hp AC 5"
