"""What was rolled and what changed, with the latest at the foot."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import (
    QColor,
    QFont,
    QHideEvent,
    QResizeEvent,
    QShowEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from mlt_desk.party import JournalLine
from mlt_desk.rules import BadInput, FlagField, Game, TextField, fold
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.forms.field_dialog import FieldDialog
from mlt_desk_ui.widgets.basics import Dialog, button, column, heading, row
from mlt_desk_ui.widgets.grid import SearchBox


class JournalView(QPlainTextEdit):
    """It writes only the lines that are new, so that a long journal does not slow an edit."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False, tabChangesFocus=True)
        self.setAccessibleName("Journal")
        self.setFont(theme.font(13))
        self.setPlaceholderText("Rolls and changes are written here as you play.")
        self._lines: tuple[JournalLine, ...] = ()
        self._starts: list[int] = []
        self._news = 0

    def show_lines(
        self,
        lines: tuple[JournalLine, ...],
        clock_text: Callable[[int], str],
        *,
        mark_news: bool = False,
    ) -> None:
        kept = min(len(lines), len(self._lines))
        while kept and lines[kept - 1] is not self._lines[kept - 1]:
            kept -= 1
        if kept == len(lines) == len(self._lines):
            return
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        if kept < len(self._starts):
            cursor.setPosition(self._starts[kept], QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
            del self._starts[kept:]
        for place in range(kept, len(lines)):
            line = lines[place]
            self._starts.append(cursor.position())
            if not place or line.time != lines[place - 1].time:
                _write(cursor, clock_text(line.time), bold=True)
            _write(cursor, "GM only: " * line.secret + line.text, italic=line.secret)
        cursor.endEditBlock()
        self._lines = lines
        self._news = len(lines) - kept if mark_news else 0
        self._show_latest()

    def _show_latest(self) -> None:
        """The lines that the last step wrote are marked, and can be read from their start."""
        self.moveCursor(QTextCursor.MoveOperation.End)
        marks = []
        if self._news:
            news = self.textCursor()
            news.setPosition(self._starts[-self._news])
            if news.position():
                news.movePosition(QTextCursor.MoveOperation.NextCharacter)
            self.setTextCursor(news)
            news.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
            look, tint = QTextCharFormat(), QColor(theme.colours().accent)
            tint.setAlpha(40)
            look.setBackground(tint)
            mark = QTextEdit.ExtraSelection()
            mark.cursor, mark.format = news, look
            marks.append(mark)
        self.setExtraSelections(marks)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_latest()


def _write(cursor: QTextCursor, text: str, *, bold: bool = False, italic: bool = False) -> None:
    look = QTextCharFormat()
    look.setFontItalic(italic)
    look.setFontWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    if cursor.position():
        cursor.insertBlock(QTextBlockFormat())
    cursor.insertText(text, look)


class WholeJournal(Dialog):
    def __init__(self, parent: QWidget, game: Game) -> None:
        super().__init__(parent, "Journal")
        self._game = game
        self.view = JournalView()
        self.search = SearchBox("Search the journal", self.view)
        self.search.textChanged.connect(self._filter)
        close = row(None, button("Close", self.reject))
        self.setLayout(column(heading("Journal", 22), self.search, self.view, close, margins=18))
        self.resize(720, 560)
        self._filter()

    def _filter(self) -> None:
        wanted = fold(self.search.text())
        lines = tuple(line for line in self._game.party.journal if wanted in fold(line.text))
        self.view.show_lines((), self._game.ruleset.clock_text)
        self.view.setPlaceholderText("No line has those words.")
        self.view.show_lines(lines, self._game.ruleset.clock_text)


class Journal(QWidget):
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
        self.view.show_lines(game.party.journal, game.ruleset.clock_text, mark_news=self._edited)
        self._edited = False

    def _note_edit(self) -> None:
        self._edited = self.isVisible()

    def showEvent(self, event: QShowEvent) -> None:
        self._desk.journal_in_view = True

    def hideEvent(self, event: QHideEvent) -> None:
        self._desk.journal_in_view = False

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
        self._desk.document.edit("Add a note", lambda d: d.log(text, secret=values["secret"]))
