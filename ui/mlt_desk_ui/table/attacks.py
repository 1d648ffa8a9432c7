"""The cards of whoever acts: each attack, with what it needs against the target."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QObject, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from mlt_desk.rules import AttackChoice, dotted
from mlt_desk_ui import theme
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.basics import styled, tip
from mlt_desk_ui.widgets.keyed import Index, KeyedModel

_HEIGHT, _LEAST_IN_SIGHT, _MOST_IN_SIGHT = 46, 2, 4


class AttacksModel(KeyedModel[int]):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.choices: Sequence[AttackChoice] = ()

    def show(self, choices: Sequence[AttackChoice]) -> None:
        self.set_keys(self.keys[: len(choices)])
        self.choices = choices
        self.set_keys(list(range(len(choices))))

    def data(self, index: Index, role: int = 0) -> Any:
        roles = Qt.ItemDataRole
        if not index.isValid() or role not in (roles.DisplayRole, roles.ToolTipRole):
            return None
        each = self.choices[index.row()]
        words = dotted(each.name, each.needs, each.damage, each.outlook, each.note)
        hint = "Click to roll it. Right-click for range and other modifiers."
        return words if role == roles.DisplayRole else tip(f"{words}\n{hint}")


class _CardPainter(QStyledItemDelegate):
    def __init__(self, view: "AttackCards") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(200, _HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        c, each = theme.colours(), self._view.attacks.choices[index.row()]
        area, bold = option.rect.adjusted(0, 1, -2, -3), theme.font(bold=True)
        current = index.row() == self._view.currentIndex().row()
        fill = c.wash if option.state & QStyle.StateFlag.State_MouseOver else c.card
        painting.box(painter, area, fill, c.accent if current else c.line, width=1 + current)
        key = QRect(area.left() + 4, area.top(), 22, area.height())
        if index.row() < 9:
            painting.text(
                painter, key, str(index.row() + 1), theme.serif(17), c.muted, painting.CENTRE
            )
        top, small = QRect(key.right() + 4, area.top() + 3, area.width() - 39, 19), theme.font(12)
        below = top.translated(0, 17)
        for line, left, right, font, ink in (
            (top, each.name, each.needs, bold, c.ink),
            (below, dotted(each.outlook, each.note), each.damage, small, c.muted),
        ):
            figures = theme.font(font.pixelSize(), bold=True)
            wide = min(painting.width_of(right, figures), line.width() * 3 // 5)
            painting.text(
                painter,
                line.adjusted(line.width() - wide, 0, 0, 0),
                right,
                figures,
                c.accent,
                painting.RIGHT,
            )
            room = line.adjusted(0, 0, -wide - 4, 0)
            fitted = painting.snug(left, room.width(), font.pixelSize(), bold=font.bold())
            painting.text(painter, room, left, fitted, ink)


class AttackCards(QListView):
    chosen = Signal(bool)
    """The current card is to be rolled; with True, from its dialog."""

    def __init__(self) -> None:
        super().__init__()
        self.attacks = AttacksModel(self)
        styled(self, "bare")
        self.setAccessibleName("Attacks")
        self.setModel(self.attacks)
        self.setItemDelegate(_CardPainter(self))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._ask)

    @property
    def current(self) -> AttackChoice | None:
        index = self.currentIndex()
        return self.attacks.choices[index.row()] if index.isValid() else None

    def show_choices(self, choices: Sequence[AttackChoice], usual_key: str) -> None:
        self.attacks.show(choices)
        self.point_to(next((n for n, each in enumerate(choices) if each.key == usual_key), 0))
        self.setMinimumHeight(_HEIGHT * min(len(choices), _LEAST_IN_SIGHT) + 2)
        self.setMaximumHeight(_HEIGHT * min(len(choices), _MOST_IN_SIGHT) + 2)
        self.updateGeometry()
        self.setVisible(bool(choices))

    def sizeHint(self) -> QSize:
        return QSize(200, self.maximumHeight())

    def point_to(self, place: int) -> None:
        self.setCurrentIndex(self.attacks.index(place, 0))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if (
            event.button() == Qt.MouseButton.LeftButton
            and index.isValid()
            and index == self.currentIndex()
        ):
            self.chosen.emit(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text():
            event.ignore()  # The page's own keys.
        else:
            super().keyPressEvent(event)

    def _ask(self, point: QPoint) -> None:
        if self.current:
            self.chosen.emit(True)
