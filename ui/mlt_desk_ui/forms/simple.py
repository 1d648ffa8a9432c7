"""Widgets for text, numbers, money and flags, and for fields that are only read."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCheckBox, QCompleter, QLineEdit

from mlt_desk.rules import Figures, FlagField, MoneyField, Note, NumberField, TextField
from mlt_desk_ui.forms.editor import Editor, LineEdit, SpinBox, TextBox, widen_list
from mlt_desk_ui.views.figures import FigureStrip
from mlt_desk_ui.widgets.basics import (
    Growing,
    caption,
    label,
    on_toggle,
    row,
    show_checked,
    show_text,
    tip,
)

_SPIN_LIMIT = 2**31 - 2


def suggest(box: QLineEdit, words: list[str]) -> QCompleter:
    """Have a box offer whichever of these words hold what is typed."""
    completer = QCompleter(words, box)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    completer.setFilterMode(Qt.MatchFlag.MatchContains)
    box.setCompleter(completer)
    if popup := completer.popup():
        popup.setFont(box.font())
        widen_list(popup, words)
    return completer


class LineEditor(Editor[TextField]):
    def build(self) -> None:
        self.input = LineEdit()
        self.input.textChanged.connect(self.give)
        self._suggested: list[str] = []
        self.setLayout(row(self.input))

    def show_field(self) -> None:
        self.input.setAccessibleName(self.name)
        self.input.setPlaceholderText(self.field.placeholder)
        # A narrow box shows only the start of it.
        self.input.setToolTip(tip(self.field.value if len(self.field.value) > 24 else ""))
        if not self.giving:
            show_text(self.input, self.field.value)
        if self._suggested != (suggested := list(self.field.suggestions)):
            self._suggested = suggested
            suggest(self.input, suggested)


class ProseEditor(Editor[TextField]):
    def build(self) -> None:
        self.input = TextBox()
        self.input.setTabChangesFocus(True)
        self.input.setFixedHeight(104)
        self.input.textChanged.connect(lambda: self.give(self.input.toPlainText()))
        self.setLayout(row(self.input))

    def show_field(self) -> None:
        self.input.setAccessibleName(self.name)
        self.input.setPlaceholderText(self.field.placeholder)
        if not self.giving and self.input.toPlainText() != self.field.value:
            with QSignalBlocker(self.input):
                self.input.setPlainText(self.field.value)
                if self.input.hasFocus():
                    self.input.moveCursor(QTextCursor.MoveOperation.End)


class NumberEditor(Editor[NumberField]):
    def build(self) -> None:
        self.input = SpinBox()
        # On a form, the 1 of a typed 14 must not become an edit.
        self.input.setKeyboardTracking(self.field.apply is None)
        self.input.setMinimumWidth(76)
        self.input.setMaximumWidth(190)
        self.input.valueChanged.connect(self._changed)
        self.setLayout(row(Growing(self.input, 100), None))

    def show_field(self) -> None:
        field = self.field
        self.input.setAccessibleName(self.name)
        if self.giving and field.apply is None:
            return
        blank = field.optional or field.value is None
        low = min(field.low, field.low if field.value is None else field.value)
        high = max(field.high, field.value or 0)
        with QSignalBlocker(self.input):
            self.input.setRange(max(low - blank, -_SPIN_LIMIT), min(high, _SPIN_LIMIT))
            self.input.setSpecialValueText("—" if blank else "")
            self.input.setSuffix(f" {field.suffix.strip()}" if field.suffix else "")
            value = self.input.minimum() if field.value is None else field.value
            self.input.setValue(max(-_SPIN_LIMIT, min(value, _SPIN_LIMIT)))

    def _changed(self, value: int) -> None:
        blank = self.input.specialValueText() and value == self.input.minimum()
        self.give(None if blank else value)


class MoneyEditor(Editor[MoneyField]):
    def build(self) -> None:
        self.input = LineEdit()
        self.input.setMaximumWidth(260)
        self._typed_in = False
        if self.field.apply is None:
            self.input.textChanged.connect(self._typed)
        else:
            self.input.editingFinished.connect(self._finished)
        self.setLayout(row(Growing(self.input, 100), None))

    def show_field(self) -> None:
        self.input.setAccessibleName(self.name)
        text = self.field.currency.format(self.field.value)
        if self.field.apply is not None:
            self.input.setText(text)
        elif not self._typed_in:
            self.input.setPlaceholderText(self.field.currency.format(0))
            show_text(self.input, text if self.field.value else "")

    def _typed(self, text: str) -> None:
        self._typed_in = True
        self.give(text)

    def _finished(self) -> None:
        if self.input.isModified():
            self.input.setModified(False)
            self.give(self.input.text())


class FlagEditor(Editor[FlagField]):
    labelled = False

    def build(self) -> None:
        self.input = QCheckBox()
        on_toggle(self.input, self.give)
        self.setLayout(row(self.input, None))

    def show_field(self) -> None:
        self.input.setText(caption(self.name))
        show_checked(self.input, self.field.value)


class NoteView(Editor[Note]):
    def build(self) -> None:
        self._text = label(wrap=True)
        self.setLayout(row(self._text))

    def show_field(self) -> None:
        self._text.setText(self.field.value)


class FiguresView(Editor[Figures]):
    def build(self) -> None:
        self.figures = FigureStrip(self.desk, 280) if self.field.wide else FigureStrip(self.desk)
        self.setLayout(row(self.figures))

    def show_field(self) -> None:
        self.figures.show_tiles(self.member_id, self.field.value)
