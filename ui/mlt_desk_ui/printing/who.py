"""The list of who is to be printed."""

from collections.abc import Collection, Iterable, Iterator

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from mlt_desk.party import Member


class WhoList(QTreeWidget):
    """Members, with a box to tick for each. A leader's box sets the retinue's."""

    ticks_changed = Signal()

    def __init__(self, members: Iterable[Member]) -> None:
        super().__init__()
        self.setAccessibleName("Who to print")
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setStyleSheet("QTreeView::item { padding: 4px; }")
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.rows: dict[str, QTreeWidgetItem] = {}
        for member in members:
            above = self.rows.get(member.leader or "", self.invisibleRootItem())
            self.rows[member.id] = QTreeWidgetItem(above, [" ".join(member.called.split())])
        self.tick(self.rows)
        self.expandAll()
        self.itemChanged.connect(self._spread)

    @property
    def ticked(self) -> tuple[str, ...]:
        checked = Qt.CheckState.Checked
        return tuple(key for key, row in self.rows.items() if row.checkState(0) == checked)

    def tick(self, member_ids: Collection[str]) -> None:
        """Just these."""
        wanted, states = set(member_ids), (Qt.CheckState.Unchecked, Qt.CheckState.Checked)
        self._set((row, states[key in wanted]) for key, row in self.rows.items())

    def _spread(self, row: QTreeWidgetItem) -> None:
        self._set((follower, row.checkState(0)) for follower in _below(row))

    def _set(self, states: Iterator[tuple[QTreeWidgetItem, Qt.CheckState]]) -> None:
        self.blockSignals(True)
        for row, state in states:
            row.setCheckState(0, state)
        self.blockSignals(False)
        self.ticks_changed.emit()


def _below(row: QTreeWidgetItem) -> Iterator[QTreeWidgetItem]:
    for place in range(row.childCount()):
        if child := row.child(place):
            yield child
            yield from _below(child)
