"""What the widgets for fields have in common."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPaintEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from mlt_desk.rules import Field
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.widgets.basics import opens_list

_AROUND_WORDS, _WIDEST_BOX = 44, 480
F = TypeVar("F", bound=Field)


class Editor(QWidget, Generic[F]):
    """Shows one field, in place, and says when the GM gives it a new value."""

    edited = Signal(object)
    labelled = True
    """Whether the form puts the field's label above it."""
    field: F

    def __init__(self, desk: Desk, field: F) -> None:
        super().__init__()
        self.desk, self.field = desk, field
        self.member_id = ""
        self.undo_label = ""
        """For the edit being signalled, where the field's label says too little."""
        self._giving = False
        self.build()

    def build(self) -> None:
        raise NotImplementedError

    def show_field(self) -> None:
        raise NotImplementedError

    def give(self, value: object, undo_label: str = "") -> None:
        self.undo_label, self._giving = undo_label, True
        try:
            self.edited.emit(value)
        finally:
            self._giving = False

    def take_back(self) -> None:
        """Show the field's value in place of the one being given, which was refused."""
        self._giving = False
        self.show_field()

    @property
    def giving(self) -> bool:
        """Whether the change now being shown came from this widget."""
        return self._giving

    @property
    def name(self) -> str:
        """A label such as “to”, which only continues its neighbour's, names nothing."""
        label = self.field.label
        return (
            label
            if label and not label[0].islower()
            else self.field.key.replace("_", " ").capitalize()
        )


def _is_undo_key(event: QEvent) -> bool:
    """Text boxes have an undo of their own, which would fight the party's."""
    return (
        event.type() == QEvent.Type.ShortcutOverride
        and isinstance(event, QKeyEvent)
        and (
            event.matches(QKeySequence.StandardKey.Undo)
            or event.matches(QKeySequence.StandardKey.Redo)
        )
    )


def widen_list(view: QAbstractItemView, words: Iterable[str]) -> None:
    """Make a drop-down list wide enough for its words, as far as the screen allows."""
    room = view.screen().availableGeometry().width() - _AROUND_WORDS
    view.setMinimumWidth(min(_widest(view, words) + _AROUND_WORDS, room))


def _widest(widget: QWidget, words: Iterable[str]) -> int:
    return max(map(widget.fontMetrics().horizontalAdvance, words), default=0)


class LineEdit(QLineEdit):
    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and self.completer() and opens_list(event, self._suggest):
            return True
        return not _is_undo_key(event) and super().event(event)

    def _suggest(self) -> None:
        if completer := self.completer():
            completer.setCompletionPrefix("")
            completer.complete()


class TextBox(QPlainTextEdit):
    def event(self, event: QEvent) -> bool:
        return not _is_undo_key(event) and super().event(event)


class SpinBox(QSpinBox):
    """Scrolling the page past it does not change it. With a special value, it can be left empty."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def event(self, event: QEvent) -> bool:
        typing = event.type() in (QEvent.Type.KeyPress, QEvent.Type.InputMethod)
        if typing and self.text() == self.specialValueText():
            self.selectAll()  # Or a digit would join the dash, and be refused.
        return not _is_undo_key(event) and super().event(event)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        if self._is_emptied(text):
            return QValidator.State.Acceptable, text, position
        return super().validate(text, position)

    def valueFromText(self, text: str) -> int:
        return self.minimum() if self._is_emptied(text) else super().valueFromText(text)

    def _is_emptied(self, text: str) -> bool:
        return bool(self.specialValueText()) and not text.removesuffix(self.suffix()).strip()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class ComboBox(QComboBox):
    """Scrolling the page past it does not change it, and a long entry does not widen the page."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(16)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)

    def event(self, event: QEvent) -> bool:
        return opens_list(event, self.showPopup) or super().event(event)

    def _words(self) -> list[str]:
        return [self.itemText(place) for place in range(self.count())]

    def sizeHint(self) -> QSize:
        """Room for its longest entries, where there is room."""
        longest = sorted(self._words(), key=len)[-5:]
        wide = min(_widest(self, longest) + _AROUND_WORDS, _WIDEST_BOX)
        return super().sizeHint().expandedTo(QSize(wide, 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long choice in the middle of a letter."""
        if self.isEditable() or self.currentIndex() < 0:
            super().paintEvent(event)
            return
        self.initStyleOption(option := QStyleOptionComboBox())
        room, cut = self.width() - _AROUND_WORDS + 8, Qt.TextElideMode.ElideRight
        option.currentText = self.fontMetrics().elidedText(self.currentText(), cut, room)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        widen_list(self.view(), self._words())
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
