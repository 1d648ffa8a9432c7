"""Widgets for picking one option, or several."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox

from mlt_desk.rules import Option, PickMany, PickOne, dotted
from mlt_desk_ui.forms.editor import ComboBox, Editor, LineEdit
from mlt_desk_ui.widgets.basics import (
    Growing,
    caption,
    column,
    label,
    on_choice,
    on_toggle,
    row,
    say,
    show_checked,
    styled,
    tip,
)
from mlt_desk_ui.widgets.card import OptionCard
from mlt_desk_ui.widgets.flow import FlowLayout
from mlt_desk_ui.widgets.keyed import KeyedWidgets
from mlt_desk_ui.widgets.painting import width_of


def option_text(option: Option) -> str:
    """For a list. One that would break a rule is marked."""
    return dotted(option.label, option.badge) + ("  (!)" if option.barred else "")


def _described(option: Option) -> str:
    return "\n".join(
        filter(None, (option.in_full or option.summary, option.barred and f"! {option.barred}"))
    )


class MenuEditor(Editor[PickOne]):
    def build(self) -> None:
        self.input = ComboBox()
        self.input.setMaximumWidth(520)
        self.input.setPlaceholderText("Choose…")
        self.input.activated.connect(lambda place: self.give(self._options[place].id))
        self.input.setEditable(self.field.free)
        if typed := self.input.lineEdit():
            typed.setPlaceholderText("Choose, or type your own")
            typed.editingFinished.connect(self._typed)
        self._about = label(wrap=True)
        self._options: list[Option] = []
        self.setLayout(column(row(Growing(self.input, 100), None), self._about, spacing=3))
        self._about.hide()

    def show_field(self) -> None:
        field, chosen = self.field, self.field.option(self.field.value)
        self.input.setAccessibleName(self.name)
        options = list(field.options)
        if field.value and chosen not in options:
            options.append(chosen)
        with QSignalBlocker(self.input):
            if options != self._options:
                self._options = options
                self.input.clear()
                for place, option in enumerate(options):
                    self.input.addItem(option.label if field.free else option_text(option))
                    self.input.setItemData(
                        place, tip(_described(option)), Qt.ItemDataRole.ToolTipRole
                    )
            self.input.setCurrentIndex(options.index(chosen) if chosen in options else -1)
        say(styled(self._about, "bad" if chosen.barred else "muted"), _described(chosen))

    def _typed(self) -> None:
        if (text := self.input.currentText().strip()) != self.field.option(self.field.value).label:
            self.give(text)


class CardsEditor(Editor[PickOne]):
    def build(self) -> None:
        flow = FlowLayout(cell=178)
        self.cards: KeyedWidgets[str, OptionCard] = KeyedWidgets(flow, self._card)
        self.own = LineEdit()
        self.own.setPlaceholderText("Or type your own")
        self.own.editingFinished.connect(self._typed)
        self.about = label(wrap=True)
        self.about.hide()
        self.setLayout(column(flow, self.about, self.own))

    def _card(self, option_id: str) -> OptionCard:
        card = OptionCard(figures=self.field.style == "figures")
        on_choice(card, lambda: self.give(option_id, f"Choose {card.option.label}"))
        return card

    def show_field(self) -> None:
        field = self.field
        options = {option.id: option for option in field.options}
        if field.value and not field.free:
            options.setdefault(field.value, field.option(field.value))
        for card, option in zip(self.cards.show(list(options)), options.values(), strict=True):
            card.show_option(option, option.id == field.value)
        chosen = field.option(field.value)
        say(self.about, chosen.in_full if chosen.in_full != chosen.summary else "")
        self.own.setVisible(field.free)
        self.own.setAccessibleName(f"{self.name}, your own")
        self.own.setText("" if field.value in options else field.value)

    def _typed(self) -> None:
        if self.own.isModified():
            self.own.setModified(False)
            self.give(self.own.text().strip())


class TicksEditor(Editor[PickMany]):
    def build(self) -> None:
        self._flow = FlowLayout(spacing=2, cell=150)
        self.boxes: KeyedWidgets[str, QCheckBox] = KeyedWidgets(self._flow, self._box)
        self.own = LineEdit()
        self.own.setPlaceholderText("Type another, and press Enter")
        self.own.editingFinished.connect(self._typed)
        self.setLayout(column(self._flow, self.own))

    def _box(self, option_id: str) -> QCheckBox:
        box = QCheckBox()
        on_toggle(box, partial(self._toggle, option_id))
        return box

    def show_field(self) -> None:
        field = self.field
        options = {option.id: option for option in field.options}
        options |= {key: field.option(key) for key in field.value if key not in options}
        texts = list(map(option_text, options.values()))
        self._flow.cell = min(460, max((width_of(t, self.font()) for t in texts), default=0) + 42)
        boxes = self.boxes.show(list(options))
        for box, option, text in zip(boxes, options.values(), texts, strict=True):
            box.setText(caption(text))
            box.setToolTip(tip(_described(option)))
            show_checked(box, option.id in field.value)
        self.own.setVisible(field.free)
        self.own.setAccessibleName(f"{self.name}, another")

    def _toggle(self, option_id: str, ticked: bool) -> None:
        others = tuple(key for key in self.field.value if key != option_id)
        self.give((*others, option_id) if ticked else others)

    def _typed(self) -> None:
        if text := self.own.text().strip():
            self.own.clear()
            self.give((*self.field.value, text))
