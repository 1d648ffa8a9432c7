"""Showing a changing list by its keys, so that focus, selection and scrolling survive an edit."""

from collections.abc import Callable, Collection, Hashable, Sequence
from itertools import groupby
from typing import Generic, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
)
from PySide6.QtWidgets import QLayout, QWidget

K = TypeVar("K", bound=Hashable)
W = TypeVar("W", bound=QWidget)
Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()


class KeyedWidgets(Generic[K, W]):
    """A widget for each key, at the end of a layout. Each is made once."""

    def __init__(self, layout: QLayout, make: Callable[[K], W]) -> None:
        self._layout, self._make = layout, make
        self.widgets: dict[K, W] = {}

    def show(self, keys: Sequence[K]) -> list[W]:
        if list(self.widgets) != list(keys):
            self._rearrange(keys)
        return list(self.widgets.values())

    def _rearrange(self, keys: Sequence[K]) -> None:
        old = self.widgets
        for widget in old.values():
            self._layout.removeWidget(widget)
        self.widgets = {key: old.pop(key) if key in old else self._make(key) for key in keys}
        for widget in old.values():
            widget.hide()
            widget.deleteLater()
        for widget in self.widgets.values():
            self._layout.addWidget(widget)
            widget.show()


class KeyedModel(QAbstractTableModel, Generic[K]):
    """A row for each key. `set_keys` removes, moves and inserts rows, and never resets."""

    column_count = 1

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.keys: list[K] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.column_count

    def rows_of(self, keys: Collection[K]) -> QItemSelection:
        """The whole rows that have these keys, in order."""
        rows, last_column = QItemSelection(), self.columnCount() - 1
        for first, last in _runs([key in keys for key in self.keys]):
            rows.select(self.index(first, 0), self.index(last, last_column))
        return rows

    def keys_in(self, rows: QItemSelection) -> list[K]:
        spans = rows.toList()
        places = {place for span in spans for place in range(span.top(), span.bottom() + 1)}
        return [self.keys[place] for place in sorted(places)]

    def set_keys(self, keys: Sequence[K]) -> None:
        """Show these rows, and have the view read its cells again."""
        if self.keys != keys:
            wanted, had = set(keys), set(self.keys)
            for first, last in reversed(_runs([key not in wanted for key in self.keys])):
                self.beginRemoveRows(ROOT, first, last)
                del self.keys[first : last + 1]
                self.endRemoveRows()
            self._reorder([key for key in keys if key in had])
            for first, last in _runs([key not in had for key in keys]):
                self.beginInsertRows(ROOT, first, last)
                self.keys[first:first] = keys[first : last + 1]
                self.endInsertRows()
        if self.keys and (columns := self.columnCount()):
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.keys) - 1, columns - 1))

    def _reorder(self, keys: list[K]) -> None:
        if keys == self.keys:
            return
        self.layoutAboutToBeChanged.emit()
        places = {key: place for place, key in enumerate(keys)}
        held = self.persistentIndexList()
        moved = [self.index(places[self.keys[each.row()]], each.column()) for each in held]
        self.keys = keys
        self.changePersistentIndexList(held, moved)
        self.layoutChanged.emit()


def _runs(flags: Sequence[bool]) -> list[tuple[int, int]]:
    """The first and last place of each run of True."""
    runs, place = [], 0
    for flag, run in groupby(flags):
        length = len(list(run))
        if flag:
            runs.append((place, place + length - 1))
        place += length
    return runs
