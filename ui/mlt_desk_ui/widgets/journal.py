"""What was rolled and what changed, with the latest at the foot."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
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
from mlt_desk.party.records import lines_in_common
from mlt_desk.rules import Game, fold
from mlt_desk_ui import theme
from mlt_desk_ui.widgets.basics import column, read_out
from mlt_desk_ui.widgets.grid import SearchBox

_EMPTY = "Rolls and changes are written here as you play."
_LINES_AT_ONCE = 200


class JournalView(QPlainTextEdit):
    """It writes only the latest lines, and earlier ones when it is scrolled to its top."""

    def __init__(self, *, roomy: bool = False) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False, tabChangesFocus=True)
        self._gap = "\n" if roomy else ""
        self.document().setDocumentMargin(10 if roomy else 4)
        self.setAccessibleName("Journal")
        self.setFont(theme.font(14 if roomy else 13))
        self.setPlaceholderText(_EMPTY)
        self._lines: tuple[JournalLine, ...] = ()
        self._clock_text: Callable[[int], str] = str
        self._first = 0
        """The place in the journal of the first line that is written."""
        self._starts: list[int] = []
        self._news = 0
        self._first_date = ""
        self._scrolled = QTimer(self, singleShot=True, interval=0)
        self._scrolled.timeout.connect(self._reach_back)
        self.verticalScrollBar().valueChanged.connect(lambda _: self._scrolled.start())

    def show_lines(
        self,
        lines: tuple[JournalLine, ...],
        clock_text: Callable[[int], str],
        *,
        mark_news: bool = False,
    ) -> None:
        kept = lines_in_common(self._lines, lines)
        if (first_date := clock_text(0)) != self._first_date:  # The date or the calendar is new.
            self._first_date, kept, mark_news = first_date, 0, False
        elif kept == len(lines) == len(self._lines):
            return
        self._lines, self._clock_text = lines, clock_text
        self._news = len(lines) - kept if mark_news else 0
        if kept <= self._first or len(lines) - kept > _LINES_AT_ONCE:
            self._start_at(len(lines) - max(self._news, _LINES_AT_ONCE))
        else:
            self._write_from(kept)
        self._show_latest()
        if self._news:
            read_out(self, "\n".join(line.text for line in lines[kept:]))

    def _start_at(self, first: int) -> None:
        self.clear()
        self._first, self._starts = max(0, first), []
        self._write_from(self._first)

    def _write_from(self, start: int) -> None:
        cursor, kept = QTextCursor(self.document()), start - self._first
        cursor.beginEditBlock()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        if kept < len(self._starts):
            cursor.setPosition(self._starts[kept], QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
            del self._starts[kept:]
        for place, line in enumerate(self._lines[start:], start):
            at_top = place == self._first
            self._starts.append(cursor.position())
            if at_top or line.time // MINUTE != self._lines[place - 1].time // MINUTE:
                gap = "" if at_top else self._gap
                _write(cursor, gap + self._clock_text(line.time), bold=True)
            # Players read a line with an open text too, only without its figures.
            private = line.secret and not line.open_text
            _write(cursor, f"GM only: {line.text}" if private else line.text, italic=private)
        cursor.endEditBlock()

    def _reach_back(self) -> None:
        """At the top, twice as much is written, and what was being read stays in sight."""
        if not self._first or self.verticalScrollBar().value():
            return
        reading = self._first
        self._start_at(reading - max(len(self._starts), _LINES_AT_ONCE))
        self._show_latest()
        cursor = self.textCursor()
        cursor.setPosition(self._starts[reading - self._first])
        self.setTextCursor(cursor)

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
