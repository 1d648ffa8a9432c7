"""A sign at the foot of a scrolling form, naming the sections that are out of sight."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QPushButton, QScrollArea

from mlt_desk.rules import dotted
from mlt_desk_ui.forms.form import FormView
from mlt_desk_ui.widgets.basics import caption, styled

_MOST_NAMED, _HEADING_HEIGHT = 3, 30


class MoreBelow(QPushButton):
    def __init__(self, area: QScrollArea, form: FormView) -> None:
        super().__init__(area)
        self._area, self._form, self._bar = area, form, area.verticalScrollBar()
        styled(self, "outline")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Tab goes to the sections themselves.
        self.hide()
        self.clicked.connect(self._scroll_on)
        self._due = QTimer(self, singleShot=True, interval=0)
        self._due.timeout.connect(self._show)
        self._bar.rangeChanged.connect(self.refresh)
        self._bar.valueChanged.connect(self.refresh)

    def refresh(self) -> None:
        """Once the form is laid out."""
        self._due.start()

    def _unseen(self) -> list[tuple[int, str]]:
        """How far below the top of the view each is, and its title."""
        view, sections = self._area.viewport(), self._form.sections.widgets.values()
        placed = ((each.mapTo(view, QPoint()).y(), each.title) for each in sections if each.title)
        return sorted(each for each in placed if each[0] > view.height() - _HEADING_HEIGHT)

    def _show(self) -> None:
        titles = [title for _, title in self._unseen()] if self._bar.maximum() else []
        self.setText(caption(f"↓  {dotted(*titles[:_MOST_NAMED])}"))
        self.setVisible(bool(titles))
        self.adjustSize()
        view = self._area.viewport().geometry()
        self.move(view.right() - self.width() - 22, view.bottom() - self.height() - 3)

    def _scroll_on(self) -> None:
        if unseen := self._unseen():
            self._bar.setValue(self._bar.value() + unseen[0][0])
