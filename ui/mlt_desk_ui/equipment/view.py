"""The inventory's tree: how it is drawn, and dragging an item to a place or into a bag."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelectionModel, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QPainter,
)
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTreeView

from mlt_desk.procedures.stowing import Spot, with_contents
from mlt_desk.rules import Member, Ruleset
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.equipment import moves
from mlt_desk_ui.equipment.model import DETAIL_ROLE, NAME, WEIGHT, WORTH, InventoryModel, place_key
from mlt_desk_ui.equipment.orders import Order
from mlt_desk_ui.widgets import dragging, painting
from mlt_desk_ui.widgets.keyed import Index

_ROW_HEIGHT = 26


class _InventoryCells(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(painting.width_of(index.data() or "", theme.font()) + 22, _ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        c, words, is_place = theme.colours(), index.data(), not index.parent().isValid()
        area = option.rect.adjusted(8, 0, -10, 0)
        if index.column() != NAME:
            font = theme.font(13, bold=is_place)
            painting.text(painter, area, words, font, c.muted, painting.RIGHT)
            return
        font = theme.serif(16) if is_place else theme.font()
        painting.text(painter, area, words, font, c.accent if is_place else c.ink)
        area.setLeft(area.left() + painting.width_of(words, font) + 10)
        if area.width() > 20:
            painting.text(painter, area, index.data(DETAIL_ROLE), theme.font(12), c.muted)


class InventoryView(QTreeView):
    chosen = Signal()
    """The selection changed."""
    edit_wanted = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._aimed = ""
        """The key of the place or bag that a drag would drop into."""
        self.rows = InventoryModel(self)
        self.setModel(self.rows)
        self.setItemDelegate(_InventoryCells(self))
        self.setAccessibleName("Inventory")
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setIndentation(16)
        self.setUniformRowHeights(True)
        self.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QTreeView.ScrollMode.ScrollPerPixel)
        self.setDragDropMode(QTreeView.DragDropMode.DragDrop)
        self.setDropIndicatorShown(False)
        self.header().setStretchLastSection(False)
        self.header().setSectionsMovable(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        self.selectionModel().selectionChanged.connect(self.chosen)
        self.doubleClicked.connect(self.edit_wanted)

    @property
    def item_ids(self) -> list[str]:
        return self.rows.item_ids(self.selectedIndexes())

    def show_member(self, ruleset: Ruleset, member: Member) -> None:
        same = member.id == self.rows.member_id
        selected, scroll = self.item_ids, self.verticalScrollBar().value()
        before = {node.key: node for node in self.rows.nodes}
        current = self.currentIndex()
        place = current.internalId() if current.isValid() and selected else None
        if self.rows.show_member(ruleset, member):
            self.expandAll()
            self.executeDelayedItemsLayout()
            self.verticalScrollBar().setValue(scroll if same else 0)
            if same:
                keys = [node.key for node in self.rows.nodes]
                arrived = [key for key in keys if key not in before]
                kept = [key for key in selected if key in keys]
                self.select(arrived[:1] or kept or self._item_near(place))
        self.setColumnHidden(WEIGHT, not ruleset.weight_unit)
        self.setColumnHidden(WORTH, not ruleset.currency.coins)

    def _item_near(self, place: int | None) -> list[str]:
        """The item that took the place of one that has gone."""
        if place is None:
            return []
        nodes = [*self.rows.nodes[place:], *reversed(self.rows.nodes[:place])]
        return [node.key for node in nodes if node.item][:1]

    def select(self, item_ids: Sequence[str]) -> None:
        flag = QItemSelectionModel.SelectionFlag
        self.clearSelection()
        for key in item_ids:
            self.selectionModel().setCurrentIndex(self.rows.index_of(key), flag.Select | flag.Rows)

    def drawRow(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        c, node = theme.colours(), self.rows.node(index)
        area = QRect(3, option.rect.top(), self.viewport().width() - 6, _ROW_HEIGHT)
        focused = self.hasFocus() and self.currentIndex().siblingAtColumn(NAME) == index
        if node.key == self._aimed:
            painting.box(painter, area, c.wash, c.accent, width=2, radius=5, dashed=True)
        elif self.selectionModel().isSelected(index):
            painting.box(painter, area, c.wash, c.accent, width=1 + focused, radius=5)
        elif focused:
            painting.box(painter, area, edge=c.line, radius=5)
        elif node.item is None and index.row():
            painter.fillRect(
                area.adjusted(4, 0, -4, 1 - _ROW_HEIGHT), theme.mixed(c.card, c.line, 0.5)
            )
        for column in (NAME, WEIGHT, WORTH):
            cell = self.rows.index(index.row(), column, index.parent())
            if not self.isColumnHidden(column):
                shape = QStyleOptionViewItem(option)
                shape.rect = self.visualRect(cell)
                self.itemDelegate().paint(painter, shape, cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            moves.discard(self._desk, self.rows.member_id, self.item_ids)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2):
            self.edit_wanted.emit()
        else:
            super().keyPressEvent(event)

    def _spot_for(self, event: QDropEvent) -> Spot | None:
        """Where a drag would land. A bag cannot go into itself."""
        index = self.indexAt(event.position().toPoint())
        if event.mimeData().hasFormat(dragging.WARE):
            return self.rows.node(index).spot if index.isValid() else Spot()
        owner, *items = dragging.unpacked(dragging.ITEMS, event.mimeData())
        if owner != self.rows.member_id or not index.isValid():
            return None
        member, spot = self._desk.document.game.member(owner), self.rows.node(index).spot
        return None if spot.container in with_contents(member, items) else spot

    def _aim(self, spot: Spot | None) -> None:
        self._aimed = (spot.container or place_key(spot.place)) if spot else ""
        self.viewport().update()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(map(event.mimeData().hasFormat, self.rows.mimeTypes())))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # It scrolls at the edges.
        self._aim(spot := self._spot_for(event))
        event.setAccepted(spot is not None)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._aim(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self.dragLeaveEvent(QDragLeaveEvent())
        if not (spot := self._spot_for(event)):
            return
        event.accept()
        if event.mimeData().hasFormat(dragging.WARE):
            Order.dropped(event.mimeData()).fill(self._desk, [self.rows.member_id], spot)
        else:
            owner, *items = dragging.unpacked(dragging.ITEMS, event.mimeData())
            moves.put(self._desk, owner, items, spot)
