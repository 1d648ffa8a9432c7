"""Whose numbers a change of rules would alter, shown before it applies."""

from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QFont, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from mlt_desk.errors import DeskError
from mlt_desk.house_rules import Impact, impacts, summary
from mlt_desk.rules import Game, Party, counted
from mlt_desk.text import abridged
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.widgets.basics import Dialog, Growing, button, column, heading, label, row, say

_AT_A_TIME = 6
_TYPING_MS = 200
_MOST_LINES = 9


class ImpactView(QWidget):
    """It works through the party a few members at a time, so that typing never waits."""

    failed = Signal(str)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._pending: Iterator[Impact] = iter(())
        self._touched, self._fault = 0, ""
        self.verdict = label(look="muted", wrap=True)
        self.text = QPlainTextEdit(readOnly=True, undoRedoEnabled=False, tabChangesFocus=True)
        self.text.setAccessibleName("Whose numbers change")
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)
        title = heading("Whose numbers change", 18)
        self.setLayout(column(title, self.verdict, self.text, spacing=4))

    def clear(self, verdict: str) -> None:
        self._timer.stop()
        self._pending, self._touched, self._fault = iter(()), 0, ""
        self.text.clear()
        self.verdict.setText(verdict)

    def show_party(self, party: Party) -> None:
        """The party as it is shown, under the house rules of `party`."""
        document = self._desk.document
        after = Game(document.game.party.evolve(house_rules=party.house_rules))
        self.clear("Working it out…")
        self._pending = impacts(document.game, after, secrets=not document.players_looking)
        self._timer.start(_TYPING_MS)

    def finish(self) -> bool:
        """Work out the rest at once. Returns whether everyone has a sheet."""
        while self._timer.isActive():
            self._timer.stop()
            self._work()
        return not self._fault

    def _work(self) -> None:
        try:
            batch = list(islice(self._pending, _AT_A_TIME))
        except DeskError as error:
            self.clear("")
            self._fault = str(error)
            self.failed.emit(self._fault)
            return
        for impact in batch:
            if impact.changes or impact.problems:
                self._write(impact)
        if batch:
            self._timer.start(0)
        elif self._touched:
            self.verdict.setText(f"This affects {counted(self._touched, 'member')}.")
        else:
            self.verdict.setText("No one’s numbers change.")

    def _write(self, impact: Impact) -> None:
        cursor, bold = QTextCursor(self.text.document()), QTextCharFormat()
        bold.setFontWeight(QFont.Weight.Bold)
        cursor.movePosition(QTextCursor.MoveOperation.End)
        gap = "\n\n" if self._touched else ""
        cursor.insertText(gap + impact.member.called, bold)
        lines = (*(f"! {problem}" for problem in impact.problems), *impact.changes)
        cursor.insertText("".join(f"\n{line}" for line in lines), QTextCharFormat())
        if not self._touched:
            self.text.moveCursor(QTextCursor.MoveOperation.Start)
        self._touched += 1


class ChangeDialog(Dialog):
    """Offers a party with other house rules, and makes it an undo step if the GM agrees."""

    def __init__(self, desk: Desk, parent: QWidget, title: str) -> None:
        super().__init__(parent, title)
        self._desk, self._undo_label = desk, title
        self._party: Party | None = None
        self.impacts = ImpactView(desk)
        self.impacts.failed.connect(self.refuse)
        self.fault = label(look="bad", wrap=True)
        self.apply = button("Apply", self.accept, "primary")
        self.apply.setDefault(True)
        self.foot = row(Growing(self.fault), button("Cancel", self.reject), self.apply)
        self.title = heading(title, 22, wrap=True)

    def offer(self, party: Party) -> None:
        self._party = party
        self.fault.clear()
        self.apply.setEnabled(True)
        self.impacts.show_party(party)

    def refuse(self, reason: str) -> None:
        self._party = None
        self.fault.setText(reason)
        self.apply.setEnabled(False)

    def accept(self) -> None:
        if self._party and self.impacts.finish():
            document = self._desk.document
            rules = self._party.house_rules
            document.commit(self._undo_label, document.party.evolve(house_rules=rules))
            super().accept()


def confirm(desk: Desk, parent: QWidget, title: str, party: Party) -> None:
    dialog, what = ChangeDialog(desk, parent, title), label(wrap=True)
    parts = (dialog.title, what, Growing(dialog.impacts), dialog.foot)
    dialog.setLayout(column(*parts, spacing=10, margins=20))
    lines = summary(desk.document.gm_game, Game(party)) or ["The tables stay as they are."]
    say(what, "\n".join(abridged(lines, _MOST_LINES, "… and {} more.")))
    dialog.offer(party)
    dialog.resize(560, 480)
    dialog.apply.setFocus()
    dialog.open()
