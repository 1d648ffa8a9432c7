"""A message that needs no answer. It stays inside the window, and clear of the work."""

import re

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QCursor, QFontMetrics
from PySide6.QtWidgets import QAbstractItemView, QFrame, QWidget

from mlt_desk_ui.widgets.basics import label, read_out, row, styled

_WIDEST, _GAP, _AROUND_WORDS = 560, 2, 40
_CUT = "…"


class Toast(QFrame):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.message = label(wrap=True)
        self.setLayout(row(self.message, margins=(16, 4, 16, 4)))
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._text = ""
        self.hide()

    def tell(self, text: str) -> None:
        self._pop(text, "toast")

    def warn(self, text: str) -> None:
        self._pop(text, "problem")

    def _pop(self, text: str, look: str) -> None:
        styled(self, look)
        styled(self.message, look)
        self._text = text
        self.ensurePolished()
        self._place()
        self.show()
        self.raise_()
        self._timer.start(3000 + 50 * len(text))
        read_out(self, text)

    def setVisible(self, visible: bool) -> None:
        """It follows the window's size only while it shows."""
        window = self.window()
        (window.installEventFilter if visible else window.removeEventFilter)(self)
        super().setVisible(visible)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        room = self.window().rect().adjusted(_GAP, _GAP, -_GAP, -_GAP)
        size = self._fit(room.size())
        left, top = room.right() + 1 - size.width(), room.bottom() + 1 - size.height()
        # One line lies over the status bar. More go to a corner, where they hide least.
        spots = [QPoint(left, top), QPoint(_GAP, top), QPoint(left, _GAP), room.topLeft()]
        if size.height() < 3 * self.message.fontMetrics().height():
            spots.insert(0, QPoint((left + _GAP) // 2, top))
        in_use = self._in_use()
        areas = [QRect(spot, size) for spot in spots]
        self.setGeometry(min(areas, key=lambda area: sum(map(area.intersects, in_use))))

    def _fit(self, room: QSize) -> QSize:
        """Set as much of the text as half of the window's height holds."""
        metrics, text = self.message.fontMetrics(), self._text[: room.width() * 2]
        natural = metrics.size(0, text).width() + _AROUND_WORDS
        one_line = "\n" not in text and natural <= room.width()
        wide = natural if one_line else min(natural, _WIDEST, room.width())
        words = wide - _AROUND_WORDS + 1
        while True:
            ending = "" if text == self._text else _CUT
            self.message.setText(_broken(text, metrics, words) + ending)
            if (high := self.heightForWidth(wide)) <= room.height() // 2 or not text:
                return QSize(wide, high)
            text = text[: len(text) * 9 // 10]

    def _in_use(self) -> list[QRect]:
        """The control that has the keyboard, or its current row, and the pointer."""
        window = self.window()
        areas = [QRect(window.mapFromGlobal(QCursor.pos()), QSize(1, 1))]
        if focus := window.focusWidget():
            area = focus.rect()
            if isinstance(focus, QAbstractItemView):
                area, focus = focus.visualRect(focus.currentIndex()), focus.viewport()
            areas.append(area.translated(focus.mapTo(window, QPoint())))
        return areas


def _broken(text: str, metrics: QFontMetrics, room: int) -> str:
    """A label wraps only between words, so one as long as a path is given places to break."""

    def breakable(found: re.Match[str]) -> str:
        word = found[0]
        return "\N{ZERO WIDTH SPACE}".join(word) if metrics.horizontalAdvance(word) > room else word

    return re.sub(r"\S{20,}", breakable, text)
