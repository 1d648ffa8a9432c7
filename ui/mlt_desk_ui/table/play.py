"""The Table tab outside a fight: the clock, the company and its rolls, or the other bands."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSplitter

from mlt_desk.procedures.clock import UNITS, wait
from mlt_desk.procedures.fight.order import start_fight
from mlt_desk.rules import dotted
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk, DeskPanel
from mlt_desk_ui.procedures.buttons import ProcedureButtons
from mlt_desk_ui.table.bands import BandsPage
from mlt_desk_ui.table.company import CompanyBoard
from mlt_desk_ui.table.entries import rolls_to_offer
from mlt_desk_ui.table.journal import JournalPane
from mlt_desk_ui.table.rolls import RollsView
from mlt_desk_ui.widgets.basics import (
    ElidedLabel,
    Growing,
    button,
    column,
    frame,
    on_toggle,
    row,
    title_label,
)
from mlt_desk_ui.widgets.flow import FlowLayout
from mlt_desk_ui.widgets.keyed import KeyedWidgets


class PlayPage(DeskPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.clock = title_label(size=20)
        steps = FlowLayout(spacing=2)
        self.steps = KeyedWidgets[tuple[str, int] | None, QPushButton](steps, self._step)
        self.start = button("Start a fight…", self._start_fight, "outline")
        self.company, self.journal = CompanyBoard(desk), JournalPane(desk)
        self.show_bands = button("Foes and NPCs", look="chip")
        self.show_bands.setCheckable(True)
        on_toggle(self.show_bands, lambda _: self.refresh())
        top = row(
            self.clock,
            Growing(frame(column(steps, margins=(0, 3, 0, 0)))),
            self.show_bands,
            self.start,
            spacing=10,
        )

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
        self._both = frame(row(Growing(left, 13), Growing(right, 7), spacing=16))
        self.bands = BandsPage(desk)
        self.bands.hide()
        pages = (Growing(self._both), Growing(self.bands))
        self.setLayout(column(top, *pages, margins=(18, 8, 12, 10)))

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
        self.start.setEnabled(bool(game.members))
        self.show_bands.setVisible(not self.document.players_looking)
        with_bands = self.show_bands.isChecked() and not self.document.players_looking
        shown, hidden = (self.bands, self._both) if with_bands else (self._both, self.bands)
        hidden.hide()  # First: for a moment with both, the window would grow.
        shown.show()
        self.setFocusProxy(self.bands if with_bands else self.company.table)
        if with_bands:
            return
        self.company.refresh()
        self.journal.refresh()

        found = rolls_to_offer(self.desk, member) if member else []
        listed = {entry.roll.procedure for entry in found if entry.roll and not entry.look}
        self._name.setText(member.called if member else "No one here yet")
        hint = "click to roll; with Shift, at once" if listed else "nothing to roll"
        if member and listed and (unable := game.why_unable(member)):
            hint = f"{unable}, and cannot act"
        self._about.setText(dotted(game.sheet(member.id).title, hint) if member else "")
        self.rolls.show_rolls(member.id if member else "", found)
        who = self.document.selection
        self.procedures.offer(
            "rolls", who, only=lambda each: each.id not in listed and self.desk.can_run(each, who)
        )
