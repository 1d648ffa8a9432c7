"""The row of steps, each marked done, still open, or breaking a rule."""

from typing import Literal

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton

from mlt_desk_ui import theme
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.basics import show_checked

State = Literal["done", "to do", "breaks a rule", ""]


class StepChip(QAbstractButton):
    stepped = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.title, self.state = "", ""
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def show_step(self, title: str, state: State, current: bool) -> None:
        show_checked(self, current)
        # The row is one stop for Tab, and the arrows move along it.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if current else Qt.FocusPolicy.NoFocus)
        if (title, state) != (self.title, self.state):
            self.title, self.state = title, state
            self.setAccessibleName(f"{title}, {state}" if state else title)
            self.updateGeometry()
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.stepped.emit(1 if event.key() == Qt.Key.Key_Right else -1)
        else:
            super().keyPressEvent(event)

    def sizeHint(self) -> QSize:
        return QSize(painting.width_of(self.title, theme.font()) + (40 if self.state else 24), 29)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, current = theme.colours(), self.isChecked()
        edge = c.accent if current or self.underMouse() else c.line
        mark = QRect(11, 9, 11, 11)
        with QPainter(self) as painter:
            fill = c.wash if current else c.card
            edge = c.ink if self.hasFocus() else edge
            painting.box(painter, self.rect(), fill, edge, width=1 + current, radius=14)
            if self.state == "done":
                painting.tick(painter, mark, c.good)
            elif self.state == "to do":
                painting.box(painter, mark, edge=c.muted, width=1.4, radius=5)
            elif self.state:
                bold = theme.font(15, bold=True)
                painting.text(
                    painter, mark.adjusted(0, -6, 0, 6), "!", bold, c.bad, painting.CENTRE
                )
            words = self.rect().adjusted(28 if self.state else 12, 0, 0, 0)
            painting.text(painter, words, self.title, theme.font(), c.ink)
