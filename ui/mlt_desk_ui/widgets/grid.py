"""The look of every table, a table to pick one row from, and the search box that steers it."""

from collections.abc import Iterable

from PySide6.QtCore import QAbstractItemModel, QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from mlt_desk_ui import theme
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.basics import is_enter
from mlt_desk_ui.widgets.keyed import Index

FILL_ROLE = Qt.ItemDataRole.UserRole
"""The colour of a pill behind a cell's text."""
PAD = 8
STEERING_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def paint_ground(painter: QPainter, option: QStyleOptionViewItem) -> None:
    """A cell's selection, its rule and its focus."""
    c, area = theme.colours(), option.rect
    if option.state & QStyle.StateFlag.State_Selected:
        painter.fillRect(area, QColor(theme.mixed(c.card, c.accent, 0.15)))
    rule = QRect(area.left(), area.bottom(), area.width(), 1)
    painter.fillRect(rule, QColor(theme.mixed(c.card, c.line, 0.45)))
    if option.state & QStyle.StateFlag.State_HasFocus:
        painting.box(painter, area.adjusted(1, 1, -1, -2), edge=c.accent, radius=4)


class PlainTable(QTableView):
    """Ruled rows without a grid, which Tab passes through."""

    def __init__(self, name: str, row_height: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(row_height)
        self.horizontalHeader().setHighlightSections(False)
        self.setMinimumHeight(110)


class _PickCells(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        role, ground = Qt.ItemDataRole, QStyleOptionViewItem(option)
        ground.state &= ~QStyle.StateFlag.State_HasFocus
        paint_ground(painter, ground)
        if fill := index.data(FILL_ROLE):
            painting.box(painter, option.rect.adjusted(2, 3, -2, -4), fill, radius=5)
        colour = index.data(role.ForegroundRole)
        painting.cell_words(
            painter,
            option.rect.adjusted(PAD, 0, -PAD, 0),
            index.data() or "",
            index.data(role.FontRole) or theme.font(),
            colour.name() if colour else theme.colours().ink,
            Qt.AlignmentFlag(index.data(role.TextAlignmentRole) or painting.LEFT),
        )


class PickTable(PlainTable):
    entered_row = Signal()
    """By Enter or a double click."""

    def __init__(self, name: str, model: QAbstractItemModel) -> None:
        super().__init__(name, 29)
        self.setModel(model)
        self.setItemDelegate(_PickCells(self))
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setMinimumHeight(84)
        self.doubleClicked.connect(self.entered_row)

    def fit_column(self, column: int, texts: Iterable[str], most: int = 260) -> None:
        font = theme.font(bold=True)
        widest = max((painting.width_of(text, font) for text in set(texts)), default=0)
        self.setColumnWidth(column, min(most, widest + 2 * PAD + 2))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().height() < event.oldSize().height():  # A card below it has grown.
            self.scrollTo(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.entered_row.emit()
        else:
            super().keyPressEvent(event)


class SearchBox(QLineEdit):
    """Its up and down keys move through a list."""

    def __init__(self, name: str, results: QWidget, placeholder: str = "") -> None:
        super().__init__(placeholderText=placeholder or name)
        self._results = results
        self.setAccessibleName(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in STEERING_KEYS:
            QApplication.sendEvent(self._results, event)
        else:
            super().keyPressEvent(event)
