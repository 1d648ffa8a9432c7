"""Every table of the game, to search, read and change."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QKeySequence, QShortcut
from PySide6.QtWidgets import QHeaderView, QMenu, QVBoxLayout

from mlt_desk import house_rules
from mlt_desk.errors import DeskError
from mlt_desk.rules import Party, Row, Rulebook, RuleRef, Table, fold
from mlt_desk.rules.references import house_rule_faults
from mlt_desk.rules.stats import ORIGINS
from mlt_desk.storage import write_file
from mlt_desk.text import abridged, capital
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files import places
from mlt_desk_ui.forms.editor import ComboBox
from mlt_desk_ui.house_rules.editor import RowDialog
from mlt_desk_ui.house_rules.preview import confirm
from mlt_desk_ui.house_rules.rows import MARKS, ListedRow, Only, RowsModel, listing
from mlt_desk_ui.widgets.basics import (
    Dialog,
    ElidedLabel,
    Growing,
    button,
    caption,
    column,
    frame,
    heading,
    label,
    row,
    say,
    styled,
    tip,
    title_label,
)
from mlt_desk_ui.widgets.grid import PickTable, SearchBox
from mlt_desk_ui.widgets.keyed import Index, KeyedModel
from mlt_desk_ui.widgets.menus import menu_button
from mlt_desk_ui.widgets.painting import RIGHT

_FILTERS: dict[Only, str] = {
    "": "Every rule",
    "default": "Just our defaults",
    "house": "Just house rules",
}
_NOTHING: dict[Only, str] = {
    "": "No rule has those words.",
    "default": "None of our defaults is here.",
    "house": "No house rule is here. Edit any row to make one.",
}
_MOST_FAULTS = 3
_PACKS: places.Kinds = {"House-rule packs": (house_rules.PACK_SUFFIX,)}


class TablesModel(KeyedModel[str]):
    column_count = 2

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.cells: dict[str, tuple[str, str]] = {}

    def data(self, index: Index, role: int = 0) -> Any:
        if not index.isValid():
            return None
        words = self.cells[self.keys[index.row()]][index.column()]
        if role == Qt.ItemDataRole.DisplayRole:
            return words
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(words)
        if role == Qt.ItemDataRole.ForegroundRole and index.column():
            return QColor(theme.colours().muted)
        return RIGHT if role == Qt.ItemDataRole.TextAlignmentRole and index.column() else None


class RulesBrowser(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, "Rules and house rules")
        self._desk, self._document = desk, desk.document
        self._rules: Rulebook = desk.document.game.ruleset.rules
        self._listings: dict[str, list[ListedRow]] = {}
        self._found: dict[str, list[ListedRow]] = {}
        self._table_id = ""
        self._filling = False
        self.status = label(wrap=True)
        self.undo = button("Undo", self._document.undo_stack.undo)
        self._opened_at = self._document.undo_stack.index()
        self.packs = menu_button("Packs", self._fill_packs)
        foot = row(self.packs, Growing(self.status), self.undo, button("Close", self.reject))
        both = row(self._left(), Growing(self._right()), spacing=18)
        self.setLayout(column(both, foot, spacing=10, margins=18))
        QShortcut(QKeySequence.StandardKey.Undo, self, self.undo.click)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        self.resize(min(1400, desk.window.width() - 60), min(860, desk.window.height() - 50))
        self._document.changed.connect(self._refresh)
        self._document.undo_stack.indexChanged.connect(self._show_undo)
        self._document.opened.connect(self.reject)
        self._show_undo()
        self._refresh()
        self.search.setFocus()

    def _left(self) -> QVBoxLayout:
        self.tables = TablesModel(self)
        self.contents = PickTable("Tables", self.tables)
        self.contents.setFixedWidth(260)
        self.contents.horizontalHeader().hide()
        self.contents.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.contents.setColumnWidth(1, 46)
        self.contents.selectionModel().currentRowChanged.connect(self._table_picked)
        self.search = SearchBox("Search every table", self.contents)
        self.search.textChanged.connect(self._searched)
        self.only = ComboBox()
        self.only.setAccessibleName("Which rules to list")
        self.only.addItems(list(_FILTERS.values()))
        self.only.currentIndexChanged.connect(self._refresh)
        for each in (self.search, self.only):
            each.setFixedWidth(260)
        return column(heading("Rules", 22), self.search, self.only, self.contents, spacing=6)

    def _right(self) -> QVBoxLayout:
        self._title, self._note = title_label(), label(look="muted", wrap=True)
        self.faults = label(look="bad", wrap=True)
        self.in_full = label(wrap=True)
        self.in_full.setAccessibleName("The rule in full")
        self.rows = RowsModel(self)
        self.grid = PickTable("Rows of the table", self.rows)
        self.grid.horizontalHeader().setStretchLastSection(True)
        self.grid.selectionModel().currentRowChanged.connect(self._row_picked)
        self.edit = button("Change…", self._edit, "primary")
        self.copy = button("Copy…", self._copy)
        self.add = button("Add a row…", partial(self._open_editor, ""))
        self.remove = button("Remove…", self._remove)
        self.reset = menu_button("Reset to the book", self._fill_reset)
        self.grid.entered_row.connect(self.edit.click)
        self.contents.entered_row.connect(self.grid.setFocus)
        self.search.returnPressed.connect(self.grid.setFocus)
        marks = (f"{mark} {ORIGINS[origin]}" for origin, mark in MARKS.items() if mark)
        legend = ElidedLabel("    ".join(marks), "muted")
        legend.setFont(theme.font(13))
        buttons = row(
            self.edit, self.copy, self.add, self.remove, self.reset, None, legend, spacing=6
        )

        words = (self.faults, self._title, self._note)
        return column(*words, Growing(self.grid), self.in_full, frame(buttons), spacing=6)

    def _table(self, table_id: str = "") -> Table[Row]:
        return self._rules[self._rules.specs[table_id or self._table_id]]

    def _row(self) -> ListedRow | None:
        place = self.grid.currentIndex().row()
        return self.rows.rows[place] if 0 <= place < len(self.rows.rows) else None

    def go_to(self, reference: RuleRef) -> None:
        if all(each.id != reference.row for each in self._found.get(reference.table, ())):
            self.search.clear()
            self.only.setCurrentIndex(0)
        if reference.table in self.tables.keys:
            self.contents.selectRow(self.tables.keys.index(reference.table))
            self._select(reference.row)
            self.grid.setFocus()

    def _refresh(self) -> None:
        if not self._document.is_open:
            return
        game = self._document.game
        if game.ruleset.rules is not self._rules or not self._listings:
            self._rules = game.ruleset.rules
            shown = (key for key, spec in self._rules.specs.items() if not spec.hidden)
            self._listings = {key: listing(game, self._table(key)) for key in shown}
            faults = abridged(house_rule_faults(self._rules), _MOST_FAULTS, "… and {} more.")
            say(
                self.faults,
                "\n".join(faults),
            )
        only, words = list(_FILTERS)[self.only.currentIndex()], self.search.text().split()
        self._found = {}
        for key in sorted(self._listings, key=lambda key: self._table(key).title):
            title = self._table(key).title
            wanted = [fold(word) for word in words if fold(word) not in fold(title)]
            of_origin = (each for each in self._listings[key] if each.has(only))
            rows = [each for each in of_origin if all(word in each.words for word in wanted)]
            if rows or not (only or words):
                self._found[key] = rows
                changed = f" {MARKS['house']}" if key in self._rules.house_rules else ""
                self.tables.cells[key] = (title + changed, f"{len(rows):,}")
        self._filling = True
        self.tables.set_keys(list(self._found))
        wanted_id = self._table_id if self._table_id in self._found else next(iter(self._found), "")
        if wanted_id:
            self.contents.selectRow(self.tables.keys.index(wanted_id))
        self._filling = False
        self._show_table(wanted_id)
        if not wanted_id:
            say(self._note, _NOTHING[only] if self._listings else "This game has no tables.")

    def _searched(self, text: str) -> None:
        """A table that is named comes before one that merely has the word."""
        self._refresh()
        titles = [fold(self._table(key).title) for key in self.tables.keys]
        named = (place for place, title in enumerate(titles) if title.startswith(fold(text)))
        if fold(text) and (place := next(named, None)) is not None:
            self.contents.selectRow(place)

    def _table_picked(self, index: Index) -> None:
        if index.isValid() and not self._filling:
            self._show_table(self.tables.keys[index.row()])

    def _show_table(self, table_id: str) -> None:
        same, was = table_id == self._table_id, self._row()
        bars = (self.grid.verticalScrollBar(), self.grid.horizontalScrollBar())
        scroll = [bar.value() if same else 0 for bar in bars]
        self._table_id = table_id
        table, rows = self._table() if table_id else None, self._found.get(table_id, [])
        self._title.setText(table.title if table is not None else "Nothing found")
        say(self._note, table.note if table is not None else "")
        self.rows.show(self._document.game, table, rows)
        for place, key in enumerate(self.rows.keys):
            title = self.rows.headerData(place, Qt.Orientation.Horizontal)
            self.grid.fit_column(place, [title, *(self.rows.text(each, key) for each in rows)])
        self._select(was.id if was and same else "")
        self._row_picked()
        for bar, value in zip(bars, scroll, strict=True):
            bar.setValue(value)

    def _select(self, row_id: str) -> None:
        ids = [each.id for each in self.rows.rows]
        self.grid.selectRow(ids.index(row_id) if row_id in ids else 0)
        self.grid.scrollTo(self.grid.currentIndex())

    def _row_picked(self) -> None:
        listed, ruleset = self._row(), self._document.game.ruleset
        rule = self._table().get(listed.id) if listed else None
        text = ruleset.rule_text(self._table().spec, rule) if rule else ""
        say(self.in_full, f"{rule.name}. {text}" if rule and text else "")
        if layout := self.layout():
            layout.activate()  # A long text takes its room from the grid, and may hide the row.
        self.grid.scrollTo(self.grid.currentIndex())
        self._enable()

    def _enable(self) -> None:
        listed = self._row()
        present = listed is not None and not listed.removed
        grows = bool(self._table_id) and not self._table().spec.fixed
        self.edit.setEnabled(present)
        self.add.setEnabled(grows)
        for each in (self.copy, self.remove):
            each.setEnabled(grows and present)
        for each in (self.add, self.copy, self.remove):
            each.setToolTip("" if grows else tip("The rules need just these rows of this table."))
        self.reset.setEnabled(bool(self._rules.house_rules))

    def _show_undo(self) -> None:
        stack = self._document.undo_stack
        self.undo.setEnabled(stack.index() > self._opened_at)
        self._tell(f"Done: {stack.undoText()}." if self.undo.isEnabled() else "")

    def _tell(self, text: str, look: str = "muted") -> None:
        styled(self.status, look).setText(text)

    def _edit(self) -> None:
        if listed := self._row():
            self._open_editor(listed.id)

    def _copy(self) -> None:
        if listed := self._row():
            self._open_editor("", house_rules.copy_of(self._table()[listed.id]))

    def _open_editor(self, row_id: str, like: Mapping[str, Any] | None = None) -> None:
        dialog, table_id = RowDialog(self._desk, self, self._table(), row_id, like), self._table_id
        if not row_id:
            dialog.accepted.connect(lambda: self.go_to(RuleRef(table_id, dialog.row_id)))
        dialog.open()

    def _propose(self, title: str, change: Callable[[Party], Party]) -> None:
        try:
            confirm(self._desk, self, title, change(self._document.party))
        except DeskError as error:
            self._tell(str(error), "bad")

    def _remove(self) -> None:
        if listed := self._row():
            remove = partial(house_rules.remove_row, table_id=self._table_id, row_id=listed.id)
            self._propose(f"Remove {listed.name} from the rules", remove)

    def _fill_reset(self, menu: QMenu) -> None:
        def offer(what: str, *where: str) -> None:
            def back(party: Party) -> Party:
                return house_rules.reset(party, *where)

            entry = menu.addAction(
                caption(f"{capital(what)}…"),
                partial(self._propose, f"Reset {what} to the book", back),
            )
            entry.setEnabled(back(self._document.party).house_rules != self._rules.house_rules)

        if listed := self._row():
            offer(listed.name, self._table_id, listed.id)
        if self._table_id:
            offer(f"the table “{self._table().title}”", self._table_id)
        offer("every table")

    def _fill_packs(self, menu: QMenu) -> None:
        menu.addAction("&Take in a pack…", self.take_pack)
        export = menu.addAction("&Export these house rules…", self.export_pack)
        export.setEnabled(bool(self._rules.house_rules))

    def take_pack(self) -> None:
        if path := places.ask_to_open(self, "Take in a pack", _PACKS):
            game = self._document.gm_game
            self._propose(f"Take in {path.name}", lambda _: house_rules.take_pack(game, path))

    def export_pack(self) -> None:
        name = self._document.party.called
        if chosen := places.ask_to_save(self, "Export house rules", name, _PACKS, ending=" rules"):
            chosen.when_clear(self, self._write_pack)

    def _write_pack(self, path: Path) -> None:
        try:
            write_file(path, house_rules.pack_bytes(self._document.gm_game))
        except DeskError as error:
            self._tell(str(error), "bad")
        else:
            self._tell(f"The house rules are saved in {path.name}.")
