"""The toolbar's box. All that it searches is gathered when it is used, and not at launch."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget
from shiboken6 import isValid

from mlt_desk_ui import theme
from mlt_desk_ui.document import Document
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.basics import is_enter, show_text, styled
from mlt_desk_ui.widgets.grid import STEERING_KEYS

if TYPE_CHECKING:
    from mlt_desk_ui.finder.findables import Findables
    from mlt_desk_ui.finder.results import Results

SHORTCUT = "Ctrl+K"
_PROMPT = "Do anything, or find anyone"
_ROOM_FOR_SHORTCUT = 250
_PAINTED_MS = 20


class FinderBox(QLineEdit):
    def __init__(self, document: Document) -> None:
        super().__init__(placeholderText=_PROMPT)
        styled(self, "finder")
        self.setAccessibleName(_PROMPT)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.gather: Callable[[], Findables] | None = None
        """Set by whoever has the menus."""
        self.results: Results | None = None
        self._findables: Findables | None = None
        self._came_from: QWidget | None = None
        self._document = document
        self.textChanged.connect(self._search)
        document.changed.connect(self._party_changed)
        document.secrets_hidden.connect(self.leave)
        document.opened.connect(self.leave)

    def begin(self) -> None:
        if not self.hasFocus():
            self._came_from = self.window().focusWidget()
        self.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.selectAll()

    def leave(self) -> None:
        """Hand the keyboard back to where it was."""
        back, self._came_from = self._came_from, None
        if not self.hasFocus():
            return
        if back is not None and isValid(back) and back.isVisible():
            back.setFocus()
        else:
            self.clearFocus()

    def _party_changed(self) -> None:
        self._findables = None
        self._search()

    def _search(self) -> None:
        if not (self.hasFocus() and self.gather and self._document.is_open):
            return
        if self.results is None:
            from mlt_desk_ui.finder.results import Results

            self.results = Results(self)
            self.results.picked.connect(self._open_current)
        self._findables = self._findables or self.gather()
        self.results.show_found(*self._findables.search(self.text()))

    def _open_current(self) -> None:
        if thing := self.results and self.results.current:
            self.leave()
            thing.open()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._search()
        QTimer.singleShot(_PAINTED_MS, self, self._prepare)

    def _prepare(self) -> None:
        if self._findables:
            self._findables.prepare()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._findables = None
            show_text(self, "")
        if self.results:
            self.results.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.leave()
        elif is_enter(event):
            self._open_current()
        elif event.key() in STEERING_KEYS and self.results:
            QApplication.sendEvent(self.results.list, event)
            event.accept()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.text() and self.width() >= _ROOM_FOR_SHORTCUT:
            keys = QKeySequence(SHORTCUT).toString(QKeySequence.SequenceFormat.NativeText)
            area, ink = self.rect().adjusted(0, 0, -10, 0), theme.colours().muted
            with QPainter(self) as painter:
                painting.text(painter, area, keys, theme.font(12), ink, painting.RIGHT)
