"""Editing one row, or making a new one, beside what it would do to the party."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from pydantic.fields import FieldInfo
from PySide6.QtWidgets import QWidget

from mlt_desk.errors import DeskError
from mlt_desk.house_rules import add_row, book_table, figures, set_fields
from mlt_desk.rules import Field, FlagField, Row, Section, Table, TextField, dotted
from mlt_desk.rules.references import RowReferences
from mlt_desk.rules.stats import ORIGINS
from mlt_desk.rules.tables import RowFault
from mlt_desk.text import capital
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.forms.editor import Editor
from mlt_desk_ui.forms.form import FormView
from mlt_desk_ui.house_rules.fields import (
    FigureField,
    choice_for,
    entry_for,
    is_list,
    references_by_field,
    shown,
    text_for,
    title_of,
)
from mlt_desk_ui.house_rules.picker import RowPicker
from mlt_desk_ui.house_rules.preview import ChangeDialog
from mlt_desk_ui.widgets.basics import Growing, column, label, row, scrolled
from mlt_desk_ui.widgets.focus import focus_first

_NAME, _FIGURES, _FLAGS, _PROSE, _ALIASES = range(5)
_ACROSS = {_FIGURES: 3, _FLAGS: 2}
_SHORT_HELP = 64
"""A field with more to say has a line to itself."""


class RowDialog(ChangeDialog):
    def __init__(
        self,
        desk: Desk,
        parent: QWidget,
        table: Table[Row],
        row_id: str = "",
        like: Mapping[str, Any] | None = None,
    ) -> None:
        """Without `row_id` it adds a row, which starts with the figures of `like`."""
        title = f"Change {table[row_id].name}" if row_id else f"Add to {table.title}"
        super().__init__(desk, parent, title)
        self._table, self._is_new = table, not row_id
        self.row_id = row_id
        start = figures(table[row_id]) if row_id else dict(like or _defaults(table))
        self._known = references_by_field(desk.document.game.ruleset.rules, table)
        self._entries: dict[str, FigureField] = {}
        self.pickers: dict[str, RowPicker] = {}
        for key, info in table.spec.shown_fields.items():
            if key != "id":
                self._add_field(key, info, start.get(key))
        self._start = start
        self._unedited = {key: entry.field.value for key, entry in self._entries.items()}
        self.form = FormView(desk, spacing=10)
        self.form.edited.connect(self._edited)
        known_as = row_id and f"a pack calls it {row_id}"
        origin = ORIGINS[table.origin(row_id) if row_id else "house"]
        about = label(dotted(table.title, origin, known_as), "muted", wrap=True)
        both = row(
            Growing(
                scrolled(
                    column(
                        self.form, *self.pickers.values(), None, spacing=12, margins=(0, 0, 10, 0)
                    )
                ),
                7,
            ),
            Growing(self.impacts, 4),
            spacing=14,
        )
        top = column(self.title, about, spacing=0)
        self.setLayout(column(top, Growing(both), self.foot, spacing=12, margins=20))
        self.form.show_sections(_sections(list(self._entries.values())))
        self.resize(940, min(620, self.screen().availableGeometry().height() - 70))
        focus_first(self.form)
        self._try()

    def _add_field(self, key: str, info: FieldInfo, figure: Any) -> None:
        known = self._known.get(key)
        if known and is_list(info):
            title = info.title or title_of(key)
            self.pickers[key] = RowPicker(title, self._help(key), known, figure or ())
            self.pickers[key].edited.connect(self._try)
            self.pickers[key].finder.textChanged.connect(self._enable_apply)
            return
        if isinstance(known, RowReferences) and known.is_plain:
            entry = choice_for(key, info, figure, known)
        else:
            entry = text_for(key, info, figure, known) if known else entry_for(key, info, figure)
        entry.field.help = self._help(key)
        self._entries[key] = entry

    def _enable_apply(self) -> None:
        typed = any(picker.finder.text().strip() for picker in self.pickers.values())
        self.apply.setEnabled(typed or self._party is not None)

    def accept(self) -> None:
        """A name that was typed, but not yet added, is not lost."""
        if all(picker.add_typed() for picker in self.pickers.values()):
            super().accept()

    def _help(self, key: str) -> str:
        info, table = self._table.spec.row.model_fields[key], self._table
        origin = ""
        if not self._is_new and table.origin(self.row_id, key) != table.origin(self.row_id):
            origin = ORIGINS[table.origin(self.row_id, key)]
            printed = book_table(self._desk.document.party, table.spec.id).get(self.row_id)
            if printed and table.origin(self.row_id, key) == "house":
                was = shown(figures(printed)[key], self._known.get(key)) or "none"
                origin += f", in place of {was[:60]}"
        return dotted(info.description or "", origin)

    def _edited(self, editor: Editor[Field], given: object) -> None:
        try:
            editor.field.value = editor.field.accept(given)
        except DeskError as error:
            self.refuse(str(error))
            return
        editor.show_field()
        self._try()

    def _values(self) -> dict[str, Any]:
        """What was edited and, for a new row, all the rest."""
        edited = {
            key: entry.read(entry.field.value)
            for key, entry in self._entries.items()
            if entry.field.value != self._unedited[key] or key not in self._start
        }
        for key, picker in self.pickers.items():
            if picker.entries != self._start.get(key):
                edited[key] = picker.entries
        return self._start | edited if self._is_new else edited

    def _try(self) -> None:
        party, table_id = self._desk.document.party, self._table.spec.id
        try:
            values = self._values()
            if not values or (self._is_new and not values["name"]):
                self.refuse("")
                self.impacts.clear("Give it a name." if values else "Change a figure to see.")
            elif self._is_new:
                party, self.row_id = add_row(party, table_id, values)
                self._undo_label = f"Add {values['name']} to the rules"
                self.offer(party)
            else:
                self.offer(set_fields(party, table_id, self.row_id, values))
        except DeskError as error:
            self.refuse(self._worded(error))
            self.impacts.clear("")

    def _worded(self, error: DeskError) -> str:
        """`Ranges, entry 2: should be…`: a figure is called by its label, and not by its key."""
        if not isinstance(error, RowFault):
            return str(error)
        if not error.place:
            return capital(error.reason)
        key, *within = error.place
        info = self._table.spec.row.model_fields.get(str(key))
        title = (info and info.title) or title_of(str(key))
        entry = f", entry {within[0] + 1}" if within and isinstance(within[0], int) else ""
        return f"{title}{entry}: {error.reason}"


def _defaults(table: Table[Row]) -> dict[str, Any]:
    return figures(table.spec.row.model_construct(id="", name=""))


def _sections(entries: list[FigureField]) -> list[Section]:
    """The name; the figures, a few to a line; the flags; and then the lists and the prose."""

    def rank(entry: FigureField) -> int:
        if entry.field.key in ("name", "aliases"):
            return _NAME if entry.field.key == "name" else _ALIASES
        if not entry.small or len(entry.field.help) > _SHORT_HELP:
            return _PROSE
        return _FLAGS if isinstance(entry.field, FlagField) else _FIGURES

    sections = []
    ordered = sorted(entries, key=lambda entry: (rank(entry), isinstance(entry.field, TextField)))
    for kind, run in groupby(ordered, key=rank):
        fields = [entry.field for entry in run]
        across = _ACROSS.get(kind, 1)
        for first in range(0, len(fields), across):
            sections.append(Section("", fields[first : first + across], inline=across > 1))
    return sections
