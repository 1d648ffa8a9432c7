"""All that a session of play needs, on one screen."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSplitter

from mlt_desk.procedures.clock import UNITS, wait
from mlt_desk.procedures.fight.order import start_fight
from mlt_desk.rules import dotted
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk, DeskPanel
from mlt_desk_ui.procedures.buttons import ProcedureButtons
from mlt_desk_ui.table.company import CompanyBoard
from mlt_desk_ui.table.entries import entries, troubles
from mlt_desk_ui.table.fight import FightStrip
from mlt_desk_ui.table.journal import JournalPane
from mlt_desk_ui.table.rolls import RollsView
from mlt_desk_ui.widgets.basics import (
    ElidedLabel,
    Growing,
    button,
    column,
    frame,
    heading,
    row,
    title_label,
)
from mlt_desk_ui.widgets.flow import FlowLayout
from mlt_desk_ui.widgets.keyed import KeyedWidgets


class TablePanel(DeskPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.clock = heading(size=20)
        steps = FlowLayout(spacing=2)
        self.steps = KeyedWidgets[tuple[str, int] | None, QPushButton](steps, self._step)
        self.start = button("Start a fight…", self._start_fight, "outline")
        self.fight, self.company, self.journal = (
            FightStrip(desk),
            CompanyBoard(desk),
            JournalPane(desk),
        )
        self.fight.view.number_typed.connect(self.company.start_points)
        top = row(self.clock, Growing(frame(steps)), self.fight.opponent, self.start, spacing=10)
        self._name, self._about = title_label(size=20), ElidedLabel(look="muted")
        self._about.setFont(theme.font(13))
        self.rolls, self.procedures = RollsView(desk), ProcedureButtons(desk)
        left = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=8)
        left.setStyleSheet("QSplitter::handle { background: transparent; }")
        for part, stretch in ((self.company, 3), (self.journal, 1)):
            left.addWidget(part)
            left.setStretchFactor(left.count() - 1, stretch)
        left.setSizes([390, 130])
        right = column(
            column(self._name, self._about, spacing=0), Growing(self.rolls), self.procedures
        )
        self.rolls.setMinimumWidth(190)
        both = row(Growing(left, 13), Growing(right, 7), spacing=16)
        self.setLayout(column(top, self.fight, Growing(both), margins=(18, 8, 12, 10)))

    def _step(self, unit: tuple[str, int] | None) -> QPushButton:
        if unit is None:
            return button("Longer…", partial(self.desk.ask, wait), "flat", "Let more time pass")
        word, seconds = unit
        return button(f"+ {word}", partial(self._pass, word, seconds), "flat", f"Pass one {word}")

    def _pass(self, word: str, seconds: int) -> None:
        span = {}
        for unit, size in UNITS.items():
            span[f"{unit}s"], seconds = divmod(seconds, size)
        self.desk.run(wait, (), span, f"Pass one {word}")

    def _start_fight(self) -> None:
        self.desk.ask(start_fight, self.company.table.chosen)

    def refresh(self) -> None:
        game, member = self.document.game, self.document.member
        ruleset = game.ruleset
        self.clock.setText(ruleset.timekeeping.clock_text(game.clock))
        self.steps.show([*ruleset.timekeeping.units, None])
        self.start.setVisible(ruleset.initiative_order is not None and game.fight is None)
        self.start.setEnabled(member is not None)
        for part in (self.fight, self.company, self.journal):
            part.refresh()
        found = entries(game, member.id) if member and member.active else []
        listed = {entry.roll.procedure for entry in found if entry.roll}
        found = [entry for entry in found if not self.document.hides(entry.figure)]
        if member and not game.is_alive(member):
            found = []
        self._name.setText(member.called if member else "No one here yet")
        hint = "click to roll; with Shift, at once" if found else "nothing to roll"
        if member and found and (unable := game.why_unable(member)):
            hint = f"{unable}, and cannot act"
        self._about.setText(dotted(game.sheet(member.id).title, hint) if member else "")
        if member and member.active:
            found[:0] = troubles(game, member, self.desk.procedures())
        self.rolls.show_rolls(member.id if member else "", found)
        who = self.document.selection
        self.procedures.offer(
            "rolls", who, only=lambda each: each.id not in listed and self.desk.can_run(each, who)
        )
