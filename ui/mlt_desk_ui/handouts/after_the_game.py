"""Entering the evening's pencil sheets, and the offer to reprint them."""

from collections.abc import Mapping

from PySide6.QtWidgets import QCheckBox

from mlt_desk.procedures.record import AFTER_THE_GAME, GEAR_EXAMPLE
from mlt_desk.text import counted
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files.question import Answer, Question
from mlt_desk_ui.handouts.sheets_grid import SheetsGrid
from mlt_desk_ui.handouts.sheets_model import SheetsModel
from mlt_desk_ui.printing.dialog import PrintDialog
from mlt_desk_ui.widgets.basics import (
    Dialog,
    Growing,
    button,
    caption,
    column,
    heading,
    label,
    read_out,
    row,
    scrolled,
    styled,
)

_KEYS = "Tab goes across, Enter goes down, Delete clears an entry, and Ctrl+Enter records them all."


class AfterTheGameDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, AFTER_THE_GAME)
        self._desk, game = desk, desk.document.gm_game
        self.sheets = SheetsModel(game)
        self.grid = SheetsGrid(self.sheets)
        self.message = label(wrap=True)
        self.ok = button("", self._record, "primary")
        coins = game.ruleset.currency.coins
        worth = f"cup {game.ruleset.currency.main.format(40)}" if coins else "cup"
        about = (
            "Type over a figure with what the sheet says now, or type a change such as +30 or -2. "
            f"Gear goes in the last column: {GEAR_EXAMPLE.replace('cup', worth)}"
        )
        top = column(heading(AFTER_THE_GAME, 24), label(about, "muted", wrap=True), spacing=2)
        foot = row(Growing(self.message), button("Cancel", self.reject), self.ok)
        self.setLayout(column(top, Growing(self.grid), foot, spacing=12, margins=20))
        self.resize(min(1180, desk.window.width() - 40), min(800, desk.window.height() - 40))
        self.sheets.dataChanged.connect(self._show_state)
        self.grid.selectionModel().currentChanged.connect(self._show_state)
        self.grid.finished.connect(self._record)
        self.grid.setFocus()
        self._show_state()

    def _show_state(self) -> None:
        sheets, faulty = self.sheets, self.sheets.faulty_cells()
        changed, text = sheets.changed_count, _KEYS
        self.ok.setText(f"Record {counted(changed, 'sheet')}" if changed else "Record")
        if faulty:
            at = self.grid.currentIndex() if self.grid.currentIndex() in faulty else faulty[0]
            text = f"{sheets.members[at.row()].called}. {sheets.cell(at).fault}"
            if text != self.message.text():
                read_out(self, text)
        styled(self.message, "bad" if faulty else "muted").setText(text)

    def _record(self) -> None:
        if faulty := self.sheets.faulty_cells():
            self.grid.setCurrentIndex(faulty[0])
            self.grid.setFocus()
            return
        party, changes = self.sheets.recorded()
        if changes:
            self._desk.document.commit(AFTER_THE_GAME, party)
        self.accept()
        if changes:
            ReprintOffer(self._desk, changes).open()

    def reject(self) -> None:
        if not self.sheets.has_entries:
            super().reject()
            return
        text = "What you have typed has not been recorded."
        answers = [Answer("Throw it away", super().reject)]
        Question(self, "Leave the grid?", text, answers, cancel_is_default=True).open()


class ReprintOffer(Dialog):
    def __init__(self, desk: Desk, changes: Mapping[str, str]) -> None:
        """`changes` says, by id, what changed for each member."""
        super().__init__(desk.window, "Reprint")
        self._desk = desk
        self.boxes: dict[str, QCheckBox] = {}
        lines = column(spacing=2, margins=8)
        for member_id, text in changes.items():
            name = desk.document.gm_game.member(member_id).called
            self.boxes[member_id] = box = QCheckBox(caption(name[:60]))
            box.setChecked(True)
            box.setFont(theme.font(bold=True))
            box.setAccessibleDescription(text)
            box.toggled.connect(self._count)
            lines.addWidget(box)
            lines.addLayout(row(label(f"{text}.", wrap=True), margins=(29, 0, 0, 6)))
        lines.addStretch()
        self.ok = button("", self._reprint, "primary")
        self.ok.setDefault(True)
        title = heading(f"{counted(len(changes), 'sheet')} recorded", 24)
        about = "It is in the ledger and the journal. Tick the sheets to print again."
        top = column(title, label(about, "muted", wrap=True), spacing=2)
        foot = row(None, button("Not now", self.reject), self.ok)
        self.setLayout(column(top, scrolled(lines), foot, spacing=12, margins=20))
        self.resize(820, min(560, 190 + 62 * len(changes)))
        self.ok.setFocus()
        self._count()

    def _ticked(self) -> list[str]:
        return [key for key, box in self.boxes.items() if box.isChecked()]

    def _count(self) -> None:
        self.ok.setText(f"Reprint {counted(len(self._ticked()), 'sheet')}…")
        self.ok.setEnabled(bool(self._ticked()))

    def _reprint(self) -> None:
        who = self._ticked()
        self.accept()
        printing = PrintDialog(self._desk)
        printing.form.who.tick(who)
        printing.open()
