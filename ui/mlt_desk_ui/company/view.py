"""The list of the company: folding, and what can be dropped on a member."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
)
from PySide6.QtWidgets import QListView

from mlt_desk.procedures.departures import strike_off
from mlt_desk.procedures.pile import take_loot
from mlt_desk.procedures.service import set_leader
from mlt_desk_ui.character.portrait import set_portrait
from mlt_desk_ui.company.model import CompanyModel
from mlt_desk_ui.company.rows import FOLD_WIDTH, MemberRow
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.equipment.moves import hand_over
from mlt_desk_ui.equipment.orders import Order
from mlt_desk_ui.widgets import dragging
from mlt_desk_ui.widgets.basics import styled

_TAKEN = (dragging.MEMBERS, dragging.ITEMS, dragging.LOOT, dragging.WARE)


class CompanyView(QListView):
    def __init__(self, desk: Desk, rows: CompanyModel) -> None:
        super().__init__()
        self._desk, self._rows = desk, rows
        self._painter = MemberRow(rows)
        styled(self, "bare")
        self.setAccessibleName("The company")
        self.setModel(rows)
        self.setItemDelegate(self._painter)
        self.setMouseTracking(True)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragDropMode(QListView.DragDropMode.DragDrop)

    def _member_at(self, point: QPoint) -> str:
        index = self.indexAt(point)
        return self._rows.keys[index.row()] if index.isValid() else ""

    def fold(self, member_id: str, folded: bool) -> None:
        (self._rows.folded.add if folded else self._rows.folded.discard)(member_id)
        self._desk.document.changed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        member_id = self._member_at(point)
        at_edge = point.x() > self.viewport().width() - FOLD_WIDTH - 8
        if member_id and at_edge and self._desk.document.game.followers(member_id):
            self.fold(member_id, member_id not in self._rows.folded)
        elif member_id:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        selection = self._desk.document.selection
        if selection and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.fold(selection[0], event.key() == Qt.Key.Key_Left)
        elif selection and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._desk.run(strike_off, selection)
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        ours = any(map(data.hasFormat, _TAKEN))
        event.setAccepted(ours or dragging.picture_in(data) is not None)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # It scrolls at the edges.
        self._aim(self._member_at(event.position().toPoint()))
        event.setAccepted(bool(self._painter.aimed))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._aim("")

    def _aim(self, member_id: str) -> None:
        self._painter.aimed = member_id
        self.viewport().update()

    def dropEvent(self, event: QDropEvent) -> None:
        self.dragLeaveEvent(QDragLeaveEvent())
        target, data = self._member_at(event.position().toPoint()), event.mimeData()
        if not target:
            return
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if picture := dragging.picture_in(data):
            set_portrait(self._desk, target, picture)
        elif data.hasFormat(dragging.ITEMS):
            owner, *items = dragging.unpacked(dragging.ITEMS, data)
            hand_over(self._desk, owner, items, target)
        elif data.hasFormat(dragging.LOOT):
            self._desk.run(take_loot, [target], {"things": dragging.unpacked(dragging.LOOT, data)})
        elif data.hasFormat(dragging.WARE):
            Order.dropped(data).fill(self._desk, [target])
        elif target not in (moved := dragging.unpacked(dragging.MEMBERS, data)):
            self._desk.run(set_leader, moved, {"leader": target})
