"""A list of rows or of effects, as chips to take out and a box that finds more."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from mlt_desk.errors import BadInput
from mlt_desk.rules.references import References
from mlt_desk_ui.forms.simple import suggest
from mlt_desk_ui.widgets.basics import button, caption, column, frame, is_enter, label, say, tip
from mlt_desk_ui.widgets.flow import FlowLayout
from mlt_desk_ui.widgets.keyed import KeyedWidgets


class _PickerBox(QLineEdit):
    """Enter adds what is typed, and does not apply the dialog. Down lists everything."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and not self.text():
            self.completer().setCompletionPrefix("")
            self.completer().complete()
            return
        typed = bool(self.text())
        super().keyPressEvent(event)
        if typed and is_enter(event):
            event.accept()


class RowPicker(QWidget):
    edited = Signal()

    def __init__(self, title: str, about: str, known: References, held: Sequence[str]) -> None:
        super().__init__()
        self._known, self.entries = known, list(held)
        self._gap: int | None = None
        """Where one was last taken out. The next goes there, since order can matter."""
        name = label(title, "muted", bold=True, size=13)
        self._about = label(look="muted", wrap=True, size=13)
        self._fault = label(look="bad", wrap=True, size=13)
        flow = FlowLayout(spacing=4)
        self.chips = KeyedWidgets[int, QPushButton](flow, self._chip)
        hint = f"{known.prompt}, or press Down"
        self.finder = _PickerBox(placeholderText=hint)
        self.finder.setAccessibleName(f"Add to {title}")
        names = suggest(self.finder, sorted(set(known.choices.values())))
        # The completer writes its choice into the box after it has signalled.
        self._add_soon = QTimer(self, singleShot=True, interval=0)
        self._add_soon.timeout.connect(self.add_typed)
        names.activated.connect(self._picked)
        self.finder.returnPressed.connect(self._add_soon.start)
        parts = (name, frame(flow), self.finder, self._fault, self._about)
        self.setLayout(column(*parts, spacing=4))
        say(self._about, about)
        self._show()

    def _picked(self, _name: str) -> None:
        self._add_soon.start()

    def _chip(self, place: int) -> QPushButton:
        chip = button("", partial(self._take_out, place), "chip")
        chip.setStyleSheet("QPushButton { padding: 2px 9px; border-radius: 11px; font-size: 13px }")
        return chip

    def _show(self) -> None:
        for chip, entry in zip(
            self.chips.show(range(len(self.entries))), self.entries, strict=True
        ):
            name = self._known.name(entry)
            fault = self._known.fault(entry)
            chip.setText(caption(f"! {name}  ×" if fault else f"{name}  ×"))
            chip.setAccessibleName(f"Take out {name}")
            chip.setToolTip(tip(fault or f"Take out {name}"))
        say(self._fault, next(filter(None, map(self._known.fault, self.entries)), ""))

    def _take_out(self, place: int) -> None:
        del self.entries[place]
        self._gap = place
        self._show()
        self.edited.emit()

    def add_typed(self) -> bool:
        """Whether the box is now empty."""
        if not (typed := self.finder.text().strip()):
            return True
        try:
            entry = self._known.entry(typed)
        except BadInput as error:
            say(self._fault, str(error))
            return False
        self.entries.insert(len(self.entries) if self._gap is None else self._gap, entry)
        self._gap = None
        self.finder.clear()
        self._show()
        self.edited.emit()
        return True
