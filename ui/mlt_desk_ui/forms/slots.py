"""The widget for slots that are filled from a long list, such as proficiencies."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFrame, QPushButton

from mlt_desk.rules import Option, Pick, Slots, dotted, listed
from mlt_desk_ui.forms.editor import ComboBox, Editor
from mlt_desk_ui.widgets.basics import Growing, button, column, label, row, say, styled
from mlt_desk_ui.widgets.keyed import KeyedWidgets

_NAME_WIDTH = 132
_KIND_WIDTH = 176


class _FilledSlot(QFrame):
    """A filled slot: its name, specialisation and summary."""

    def __init__(self, editor: "SlotsEditor", place: int | None) -> None:
        """`place` is None for what is held for free."""
        super().__init__()
        self._editor, self._place = editor, place
        styled(self, "card")
        self.title = label(bold=True, wrap=True)
        self.title.setFixedWidth(_NAME_WIDTH)
        self.about = label(look="muted", wrap=True)
        self.fault = label(look="bad", wrap=True)
        self.detail = styled(ComboBox(), "small")
        self.detail.setFixedWidth(_KIND_WIDTH)
        self.detail.setEditable(True)
        self.detail.activated.connect(self._detailed)
        if typed := self.detail.lineEdit():
            typed.setPlaceholderText("Which?")
            typed.editingFinished.connect(self._detailed)
        self.remove = button("×", self._removed, "link")
        self._badge = label(look="muted")
        texts = column(self.about, self.fault, spacing=2)
        parts = (self.title, Growing(texts), self.detail, self._badge, self.remove)
        self.setLayout(row(*parts, margins=(12, 5, 8, 5)))

    def show_pick(self, option: Option, detail: str, rank: int) -> None:
        self.title.setText(option.label + (f", rank {rank}" if rank > 1 else ""))
        self.about.setText(option.summary)
        free = self._place is None
        say(self.fault, "" if free else option.barred and f"! {option.barred}")
        say(self._badge, option.badge or "free" if free else "")
        self.remove.setVisible(not free)
        self.remove.setAccessibleName(f"Remove {option.label}")
        self.detail.setVisible(not free and (option.details is not None or bool(detail)))
        self.detail.setAccessibleName(f"Kind of {option.label}")
        with QSignalBlocker(self.detail):
            self.detail.clear()
            self.detail.addItems(option.details or ())
            self.detail.setCurrentIndex(-1)
            self.detail.setEditText(detail)
        if typed := self.detail.lineEdit():
            typed.home(False)

    def _detailed(self) -> None:
        if self._place is not None:
            self._editor.set_detail(self._place, self.detail.currentText().strip())

    def _removed(self) -> None:
        if self._place is not None:
            self._editor.remove(self._place)


class SlotsEditor(Editor[Slots]):
    def build(self) -> None:
        granted, filled, empty = column(spacing=5), column(spacing=5), column(spacing=5)
        self._granted = KeyedWidgets[int, _FilledSlot](granted, lambda _: _FilledSlot(self, None))
        self.filled = KeyedWidgets[int, _FilledSlot](filled, lambda place: _FilledSlot(self, place))
        self.empty = KeyedWidgets[int, QPushButton](empty, self._empty_slot)
        self._tally = label()
        self.extra = button("Add one more…", self.choose, "link")
        self.setLayout(
            column(granted, filled, empty, row(self._tally, None, self.extra), spacing=5)
        )

    def _empty_slot(self, _place: int) -> QPushButton:
        return button("", self.choose, "slot", f"Fill a slot: {self.name}")

    def show_field(self) -> None:
        field, picks = self.field, self.field.value
        granted = self._granted.show(range(len(field.granted)))
        for slot, option in zip(granted, field.granted, strict=True):
            slot.show_pick(option, "", 1)
        for place, slot in enumerate(self.filled.show(range(len(picks)))):
            pick = picks[place]
            slot.show_pick(field.option(pick.id), pick.detail, picks[: place + 1].count(pick))
        spare = self._spare
        for empty in self.empty.show(range(spare > 0)):
            empty.setText(f"+  Choose {spare} more…" if picks else f"+  Choose {spare}…")
        excess = f"{-spare} too many" if spare < 0 else ""
        tally = dotted(f"{len(picks)} of {field.size} filled", excess)
        styled(self._tally, "bad" if spare < 0 else "muted")
        say(self._tally, tally if picks and spare <= 0 else "")
        self.extra.setVisible(spare <= 0 and bool(field.options))

    def choose(self) -> None:
        from mlt_desk_ui.forms.option_dialog import OptionDialog  # 5 ms of every launch.

        dialog = OptionDialog(self, self.name, self.field.options, free=self.field.free)

        def picked(pick: Pick) -> None:
            self._add(pick)
            if dialog.wants_more:
                taken = listed(self.field.option(each.id).label for each in self.field.value)
                dialog.go_on(self.field.options, f"Taken: {taken}. {self._spare} more to choose.")
                dialog.wants_more = self._spare > 1

        dialog.wants_more = self._spare > 1
        say(dialog.progress, f"{self._spare} to choose." if dialog.wants_more else "")
        dialog.picked.connect(picked)
        dialog.open()

    @property
    def _spare(self) -> int:
        return self.field.size - len(self.field.value)

    def _add(self, pick: Pick) -> None:
        self._store([*self.field.value, pick], f"Take {self.field.option(pick.id).label}")

    def remove(self, place: int) -> None:
        picks = list(self.field.value)
        self._store(picks, f"Remove {self.field.option(picks.pop(place).id).label}")

    def set_detail(self, place: int, detail: str) -> None:
        picks = list(self.field.value)
        if place < len(picks) and picks[place].detail != detail:
            picks[place] = Pick(picks[place].id, detail)
            self.give(tuple(picks))

    def _store(self, picks: Sequence[Pick], undo_label: str) -> None:
        focus = self.window().focusWidget()
        self.give(tuple(picks), undo_label)
        if focus and self.isAncestorOf(focus) and not focus.isVisible():
            next(iter(self.empty.widgets.values()), self.extra).setFocus()
