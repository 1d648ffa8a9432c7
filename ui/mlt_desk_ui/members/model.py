"""Members as the rows of a table that can be sorted and typed into."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from mlt_desk.rules import Cell, Game, Member, Number, cell_text
from mlt_desk.rules.stats import cell_stats
from mlt_desk_ui.members.columns import MemberColumn, subtitle
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.basics import tip
from mlt_desk_ui.widgets.keyed import ROOT, Index, KeyedModel

_ROLE = Qt.ItemDataRole
_SHOWN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_LEADING_NUMBER = re.compile(r"\d[\d,]{0,20}")


class MemberModel(KeyedModel[str]):
    typed = Signal(object, str, str)
    """The column, the member's id and the text."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.game: Game | None = None
        self.columns: list[MemberColumn] = []
        self.depths: Mapping[str, int] = {}
        """The rows in roster order, each with how far below a leader it is."""
        self.sorted_by: tuple[str, bool] | None = None
        """A column's key, and whether it descends."""

    def show(self, game: Game, columns: Sequence[MemberColumn], depths: Mapping[str, int]) -> None:
        # Rows leave while the old state can still answer for them, and arrive with the new.
        if depths.keys() != self.depths.keys():
            self.set_keys([key for key in self.keys if key in depths])
        self.game, self.depths = game, depths
        self._set_columns(columns)
        self.set_keys(self._ordered())

    def _set_columns(self, columns: Sequence[MemberColumn]) -> None:
        """The first, which has the name, stays, and so the selection does."""
        if [each[:2] for each in columns] != [each[:2] for each in self.columns]:
            kept = min(1, len(self.columns))
            if len(self.columns) > kept:
                self.beginRemoveColumns(ROOT, kept, len(self.columns) - 1)
                del self.columns[kept:]
                self.endRemoveColumns()
            if len(columns) > kept:
                self.beginInsertColumns(ROOT, kept, len(columns) - 1)
                self.columns = list(columns)
                self.endInsertColumns()
        self.columns = list(columns)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        descending = order == Qt.SortOrder.DescendingOrder
        known = 0 <= column < len(self.columns)
        self.sorted_by = (self.columns[column].key, descending) if known else None
        self.set_keys(self._ordered())

    @property
    def sort_column(self) -> int:
        """−1 while the rows are in roster order."""
        keys = [each.key for each in self.columns]
        return keys.index(self.sorted_by[0]) if self.sorted_by and self.sorted_by[0] in keys else -1

    def _ordered(self) -> list[str]:
        game = self.game
        if game is None or self.sorted_by is None or self.sort_column < 0:
            return list(self.depths)
        column = self.columns[self.sort_column]
        cells = {key: column.cell(game, game.member(key)) for key in self.depths}
        filled = [key for key, cell in cells.items() if cell]
        filled.sort(key=lambda key: _rank(cells[key]), reverse=self.sorted_by[1])
        return filled + [key for key, cell in cells.items() if not cell]

    def member(self, index: Index) -> Member:
        assert self.game is not None
        return self.game.member(self.keys[index.row()])

    def cell(self, index: Index) -> Cell:
        assert self.game is not None
        return self.columns[index.column()].cell(self.game, self.member(index))

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        column = self.columns[index.column()]
        editable = column.store and column.applies(self.member(index))
        return _SHOWN | Qt.ItemFlag.ItemIsEditable if editable else _SHOWN

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical or not 0 <= section < len(self.columns):
            return None
        if role == _ROLE.TextAlignmentRole:
            return painting.LEFT if self.columns[section].wide else painting.CENTRE
        return self.columns[section].heading if role == _ROLE.DisplayRole else None

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if not index.isValid() or self.game is None:
            return None
        if role in (_ROLE.DisplayRole, _ROLE.EditRole):
            return cell_text(self.cell(index))
        if role != _ROLE.ToolTipRole:
            return None
        if index.column():
            return tip(cell_text(self.cell(index)))
        member = self.member(index)
        problems = (f"! {each.text}" for each in self.game.sheet(member.id).problems)
        return tip("\n".join((member.called, subtitle(self.game, member), *problems)))

    def setData(self, index: Index, value: Any, role: int = _ROLE.EditRole) -> bool:
        if not self.flags(index) & Qt.ItemFlag.ItemIsEditable or role != _ROLE.EditRole:
            return False
        self.typed.emit(self.columns[index.column()], self.keys[index.row()], str(value))
        return True


def _rank(cell: Cell) -> tuple[list[Number], str]:
    text = cell_text(cell).casefold()
    numbers = [stat.value for stat in cell_stats(cell)]
    if not numbers and (found := _LEADING_NUMBER.match(text)):
        numbers = [int(found[0].replace(",", ""))]
    return numbers, text
