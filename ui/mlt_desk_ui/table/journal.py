"""The latest of the journal, with ways to add a note and to search it."""

from typing import Any

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from mlt_desk.rules import BadInput, FlagField, Game, TextField
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.forms.field_dialog import FieldDialog
from mlt_desk_ui.widgets.basics import Dialog, button, column, heading, row
from mlt_desk_ui.widgets.journal import JournalSearch, JournalView


class WholeJournal(Dialog):
    def __init__(self, parent: QWidget, game: Game) -> None:
        super().__init__(parent, "Journal")
        self.journal = JournalSearch()
        self.journal.show_game(game)
        close = row(None, button("Close", self.reject))
        self.setLayout(column(heading("Journal", 22), self.journal, close, margins=18))
        self.resize(720, 560)


class JournalPane(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._edited = False
        desk.document.edited.connect(self._note_edit)
        self.view = JournalView()
        self.view.setMinimumHeight(64)
        self.note = button("Add a note…", self._ask_note, "link")
        self.whole = button("Search…", self._show_whole, "link", "Read and search the journal")
        top = row(heading("Journal", 18), None, self.note, self.whole, spacing=4)
        self.setLayout(column(top, self.view, spacing=2))

    def refresh(self) -> None:
        game = self._desk.document.game
        self.view.show_lines(
            game.party.journal, game.ruleset.timekeeping.clock_text, mark_news=self._edited
        )
        self._edited = False

    def showEvent(self, event: QShowEvent) -> None:
        self._desk.journal_in_view = True

    def hideEvent(self, event: QHideEvent) -> None:
        self._desk.journal_in_view = False

    def _note_edit(self) -> None:
        self._edited = self.isVisible()

    def _show_whole(self) -> None:
        WholeJournal(self._desk.window, self._desk.document.game).open()

    def _ask_note(self) -> None:
        fields = [
            TextField(key="text", label="Note", multiline=True),
            FlagField(key="secret", label="For the GM only", secret=True),
        ]
        FieldDialog(self._desk, "A note in the journal", fields, self._keep_note, "Add").open()

    def _keep_note(self, values: dict[str, Any]) -> None:
        if not (text := values["text"].strip()):
            raise BadInput("Write the note first.")
        self._desk.document.apply("Add a note", lambda d: d.log(text, secret=values["secret"]))
