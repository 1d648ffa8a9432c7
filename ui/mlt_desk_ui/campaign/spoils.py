"""The things of the loot as a table, whose rows can be dragged to a member."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QMimeData, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QHeaderView

from mlt_desk.procedures.own_items import truth_text
from mlt_desk.procedures.spoils import Spoil, worth_of
from mlt_desk.rules import Game, dotted, item_label, weight_text
from mlt_desk_ui import theme
from mlt_desk_ui.widgets import dragging
from mlt_desk_ui.widgets.basics import tip
from mlt_desk_ui.widgets.grid import PickTable
from mlt_desk_ui.widgets.keyed import Index, KeyedModel
from mlt_desk_ui.widgets.painting import LEFT, RIGHT

THING, WHERE, WEIGHT, WORTH = range(4)
_MOST_MEASURED = 200
_WHERE = {"pile": "On the pile", "carried": "Carried by {}", "kept": "Kept by {}"}


class SpoilsModel(KeyedModel[str]):
    column_count = 4

    def __init__(self, parent: QObject, game: Game) -> None:
        super().__init__(parent)
        self._game = game
        self.things: dict[str, Spoil] = {}

    def show_spoils(self, game: Game, things: Sequence[Spoil]) -> None:
        shown = {each.item.id: each for each in things}
        self.set_keys([key for key in self.keys if key in shown])
        self._game, self.things = game, shown
        self.set_keys(list(shown))

    def cell(self, spoil: Spoil, column: int) -> str:
        ruleset, item = self._game.ruleset, spoil.item
        if column == WHERE:
            return _WHERE[spoil.whereabouts].format(spoil.holder and spoil.holder.called)
        if column == WEIGHT:
            return weight_text(weight) if (weight := ruleset.shop.weight_of([item])) else ""
        if column == WORTH:
            return ruleset.currency.format(worth) if (worth := worth_of(self._game, item)) else ""
        ware = ruleset.ware_of(item)
        left = f"{ware.uses_text(ware.left_in(item))} left" if item.used else ""
        return dotted(item_label(ware, item), left, truth_text(ruleset, item))

    def data(self, index: Index, role: int = 0) -> Any:
        if not index.isValid():
            return None
        spoil, column, roles = self.things[self.keys[index.row()]], index.column(), Qt.ItemDataRole
        if role == roles.DisplayRole:
            return self.cell(spoil, column)
        if role == roles.TextAlignmentRole:
            return RIGHT if column >= WEIGHT else LEFT
        if role == roles.ForegroundRole and column:
            c = theme.colours()
            return QColor(c.accent if column == WHERE and spoil.holder else c.muted)
        if role == roles.ToolTipRole:
            ruleset, item = self._game.ruleset, spoil.item
            about = (
                ruleset.ware_of(item.revealed()).summary,
                ruleset.own_items.figures_text(item),
                item.note,
            )
            return tip("\n".join(filter(None, (self.cell(spoil, THING), *about))))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return RIGHT if section >= WEIGHT else LEFT
        headings = (" Thing", " Where", f"{self._game.ruleset.weight_unit.capitalize()} ", "Worth ")
        return headings[section] if role == Qt.ItemDataRole.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsDragEnabled if index.isValid() else flags

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        keys = dict.fromkeys(self.keys[index.row()] for index in indexes)
        return dragging.packed(dragging.LOOT, list(keys))


class SpoilsTable(PickTable):
    delete_pressed = Signal()

    def __init__(self, rows: SpoilsModel) -> None:
        super().__init__("The loot", rows)
        self.rows = rows
        self.setSelectionMode(PickTable.SelectionMode.ExtendedSelection)
        self.setDragDropMode(PickTable.DragDropMode.DragOnly)
        self.horizontalHeader().setSectionResizeMode(THING, QHeaderView.ResizeMode.Stretch)

    @property
    def chosen(self) -> list[Spoil]:
        keys = self.rows.keys_in(self.selectionModel().selection())
        return [self.rows.things[key] for key in keys]

    def show_spoils(self, game: Game, things: Sequence[Spoil]) -> None:
        self.rows.show_spoils(game, things)
        self.setColumnHidden(WEIGHT, not game.ruleset.weight_unit)
        self.setColumnHidden(WORTH, not game.ruleset.currency.coins)
        for column in (WHERE, WEIGHT, WORTH):
            cells = (self.rows.cell(each, column) for each in things[:_MOST_MEASURED])
            self.fit_column(column, ("Worth  ", *cells), 210)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete_pressed.emit()
        else:
            super().keyPressEvent(event)
