"""What was rolled and what changed, with the latest at the foot."""

from collections.abc import Callable

from PySide6.QtGui import (
    QColor,
    QFont,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from mlt_desk.party import MINUTE, JournalLine
from mlt_desk.rules import Game, fold
from mlt_desk_ui import theme
from mlt_desk_ui.widgets.basics import column, read_out
from mlt_desk_ui.widgets.grid import SearchBox

_EMPTY = "Rolls and changes are written here as you play."


class JournalView(QPlainTextEdit):
    """It writes only the lines that are new, so that a long journal does not slow an edit."""

    def __init__(self, *, roomy: bool = False) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False, tabChangesFocus=True)
        self._gap = "\n" if roomy else ""
        self.document().setDocumentMargin(10 if roomy else 4)
        self.setAccessibleName("Journal")
        self.setFont(theme.font(14 if roomy else 13))
        self.setPlaceholderText(_EMPTY)
        self._lines: tuple[JournalLine, ...] = ()
        self._starts: list[int] = []
        self._news = 0
        self._first_date = ""

    def show_lines(
        self,
        lines: tuple[JournalLine, ...],
        clock_text: Callable[[int], str],
        *,
        mark_news: bool = False,
    ) -> None:
        if (first_date := clock_text(0)) != self._first_date:  # The date or the calendar is new.
            self._first_date, self._lines, self._starts = first_date, (), []
            self.clear()
            mark_news = False
        if lines is self._lines:
            return
        kept = min(len(lines), len(self._lines))
        # Comparing tuples is quick where they hold the same objects.
        if lines[:kept] != self._lines[:kept]:
            kept = next(place for place in range(kept) if lines[place] != self._lines[place])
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
            earlier = lines[place - 1].time if place else -1
            if earlier < 0 or line.time // MINUTE != earlier // MINUTE:
                _write(cursor, (self._gap if place else "") + clock_text(line.time), bold=True)
            # Players read a line with an open text too, only without its figures.
            private = line.secret and not line.open_text
            _write(cursor, f"GM only: {line.text}" if private else line.text, italic=private)
        cursor.endEditBlock()
        self._lines = lines
        self._news = len(lines) - kept if mark_news else 0
        self._show_latest()
        if self._news:
            read_out(self, "\n".join(line.text for line in lines[kept:]))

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


class JournalSearch(QWidget):
    """The whole journal, under a box that narrows it."""

    def __init__(self) -> None:
        super().__init__()
        self._game: Game | None = None
        self.view = JournalView(roomy=True)
        self.search = SearchBox("Search the journal", self.view)
        self.search.textChanged.connect(self._filter)
        self.setLayout(column(self.search, self.view, spacing=10))

    def show_game(self, game: Game) -> None:
        self._game = game
        self._filter()

    def _filter(self) -> None:
        if (game := self._game) is None:
            return
        lines = game.party.journal
        if wanted := fold(self.search.text()):
            lines = tuple(line for line in lines if wanted in fold(line.text))
        self.view.setPlaceholderText("No line has those words." if wanted else _EMPTY)
        self.view.show_lines(lines, game.ruleset.timekeeping.clock_text)
