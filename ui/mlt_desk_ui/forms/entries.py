"""The widget for rows that the player writes, such as skills with ranks."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLabel, QWidget

from mlt_desk.errors import BadInput
from mlt_desk.rules import Entries, Field, NumberField, PickOne, TextField
from mlt_desk_ui.forms.editor import Editor
from mlt_desk_ui.forms.pickers import CardsEditor, MenuEditor
from mlt_desk_ui.forms.simple import LineEditor, NumberEditor, ProseEditor
from mlt_desk_ui.widgets.basics import button, column, label, row, say
from mlt_desk_ui.widgets.focus import focus_first
from mlt_desk_ui.widgets.keyed import KeyedWidgets

_REMOVE_WIDTH = 26
_A_LINE = 75
"""The letters that a box as wide as the form shows whole."""


def cell_editor_class(field: Field) -> type[Editor[Any]]:
    """For the kinds of field that can be a column."""
    if isinstance(field, PickOne):
        return MenuEditor if field.style == "menu" else CardsEditor
    if isinstance(field, TextField):
        return ProseEditor if field.multiline else LineEditor
    return NumberEditor


def _share(field: Field) -> int:
    if isinstance(field, TextField):
        return field.share
    return 1 if isinstance(field, NumberField) else 3


class _EntryRow(QWidget):
    def __init__(self, editor: "EntriesEditor", place: int) -> None:
        super().__init__()
        line = row(spacing=6)
        self.about = label(look="muted", wrap=True)
        self.about.setIndent(8)
        below = row(margins=(0, 0, _REMOVE_WIDTH + 6, 0))
        self.setLayout(
            column(
                line, below, self.about, spacing=3, margins=(0, 0, 0, 8 * bool(editor.field.below))
            )
        )
        self.cells: list[Editor[Any]] = []
        for template in editor.field.columns:
            field = replace(template, apply=editor.field.apply)
            self.cells.append(cell := cell_editor_class(field)(editor.desk, field))
            cell.edited.connect(partial(editor.set_cell, place, field))
            cell.setMinimumWidth(76)
            (below if field.key == editor.field.below else line).addWidget(cell, _share(field))
        self.remove = button("×", partial(editor.remove, place), "link", f"Remove row {place + 1}")
        self.remove.setFixedWidth(_REMOVE_WIDTH)
        line.addWidget(self.remove)

    def show_entry(self, field: Entries, entry: Mapping[str, Any]) -> None:
        for cell, template in zip(self.cells, field.columns, strict=True):
            value = entry.get(template.key, template.value)
            cell.field = replace(template, value=value, apply=field.apply)
            cell.show_field()


class EntriesEditor(Editor[Entries]):
    def build(self) -> None:
        headings = row(spacing=6, margins=(2, 0, _REMOVE_WIDTH + 6, 0))
        self._headings: list[QLabel] = []
        for template in (each for each in self.field.columns if each.key != self.field.below):
            self._headings.append(heading := label(template.label, "muted"))
            heading.setMinimumWidth(76)
            headings.addWidget(heading, _share(template))
        rows = column(spacing=5)
        self.rows = KeyedWidgets[int, _EntryRow](rows, partial(_EntryRow, self))
        self.add = button(f"+  {self.field.add_label}", self._add, "slot")
        self.setLayout(column(headings, rows, self.add, spacing=5))

    def show_field(self) -> None:
        entries = self.field.value
        for heading in self._headings:
            heading.setVisible(bool(entries))
        about = dict(enumerate(self.field.about))
        for place, line in enumerate(self.rows.show(range(len(entries)))):
            line.show_entry(self.field, entries[place])
            words = about.get(place, "")
            in_the_box = words == entries[place].get(self.field.below) and len(words) <= _A_LINE
            say(line.about, "" if in_the_box else words)

    def take_back(self) -> None:
        super().take_back()
        for line in self.rows.widgets.values():
            for cell in line.cells:
                cell.take_back()

    def set_cell(self, place: int, field: Field, given: object) -> None:
        entries = list(self.field.value)
        try:
            entries[place] = {**entries[place], field.key: field.accept(given)}
        except BadInput as fault:
            self.desk.refuse(str(fault))
            self.show_field()
        else:
            self.give(tuple(entries))

    def remove(self, place: int) -> None:
        entries = self.field.value
        self.give(entries[:place] + entries[place + 1 :], f"Remove from {self.name.lower()}")

    def _add(self) -> None:
        blank = {template.key: template.value for template in self.field.columns}
        self.give((*self.field.value, blank), self.field.add_label)
        if rows := list(self.rows.widgets.values()):
            focus_first(rows[-1])
