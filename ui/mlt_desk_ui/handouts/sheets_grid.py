"""The grid of pencil sheets. Tab and Enter move as they do in a spreadsheet."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractItemModel, QEvent, QModelIndex, QObject, QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from mlt_desk.party.limits import LONGEST_LINE
from mlt_desk.procedures.record import GEAR, GEAR_EXAMPLE
from mlt_desk_ui import theme
from mlt_desk_ui.handouts.sheets_model import SheetsModel
from mlt_desk_ui.members.cells import paint_name
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.basics import is_enter
from mlt_desk_ui.widgets.grid import PAD, PlainTable, paint_ground
from mlt_desk_ui.widgets.keyed import Index

_INDENT = 16
_TABS = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
_UP_AND_DOWN = (Qt.Key.Key_Up, Qt.Key.Key_Down)
_SIDEWAYS = (Qt.Key.Key_Left, Qt.Key.Key_Right)
_WIDTH_SAMPLE = 40


class _SheetCells(QStyledItemDelegate):
    def __init__(self, model: SheetsModel, move: Callable[[QKeyEvent], object]) -> None:
        super().__init__(model)
        self._model, self._move = model, move
        self.typing_over = False
        """Whether the edit began with a character, so that the arrows leave the cell."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, c = self._model, theme.colours()
        member, area = model.members[index.row()], option.rect.adjusted(PAD, 0, -PAD, 0)
        cell = model.cell(index)
        if cell.fault or cell.changed:
            painter.fillRect(
                option.rect, QColor(c.problem if cell.fault else theme.mixed(c.card, c.good, 0.13))
            )
        elif member.role == "pc":
            painter.fillRect(option.rect, QColor(theme.mixed(c.card, c.line, 0.16)))
        paint_ground(painter, option)
        if not index.column():
            area.adjust(0 if member.role == "pc" else _INDENT, 0, 0, 0)
            paint_name(painter, area, model.game, member)
            return
        line = QRect(area.left(), area.top() + 4, area.width(), 20) if cell.under else area
        font = theme.font(bold=cell.changed)
        painting.text(painter, line, cell.text, font, c.ink)
        aside = line.adjusted(painting.width_of(cell.text, font) + 4, 1, 0, 0)
        painting.text(painter, aside, cell.aside, theme.font(12), c.muted)
        ink = c.ink if cell.fault else c.muted
        painting.text(painter, line.translated(0, 16), cell.under, theme.font(11), ink)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent, maxLength=LONGEST_LINE)
        editor.setAccessibleName(index.data(Qt.ItemDataRole.AccessibleTextRole))
        editor.setPlaceholderText(GEAR_EXAMPLE if self._model.key(index) == GEAR else "")
        return editor

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        """A figure that is left as it stands is no entry: `−2` would be read as a change."""
        if isinstance(editor, QLineEdit) and editor.text() != index.data(Qt.ItemDataRole.EditRole):
            model.setData(index, editor.text())

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            in_a_figure = isinstance(editor, QLineEdit) and not editor.placeholderText()
            sideways = self.typing_over and in_a_figure and event.key() in _SIDEWAYS
            if is_enter(event) or sideways or event.key() in (*_TABS, *_UP_AND_DOWN):
                self.commitData.emit(editor)
                self.closeEditor.emit(editor, QAbstractItemDelegate.EndEditHint.NoHint)
                self._move(event)
                return True
        return super().eventFilter(editor, event)


class SheetsGrid(PlainTable):
    finished = Signal()
    """By Ctrl+Enter."""

    def __init__(self, model: SheetsModel) -> None:
        super().__init__("Pencil sheets", 42)
        self.sheets, self._cells = model, _SheetCells(model, self.keyPressEvent)
        self._run_began: int | None = None
        """The column where a run of Tabs began, which Enter goes back to."""
        self.setModel(model)
        self.setItemDelegate(self._cells)
        self.setTabKeyNavigation(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        triggers = QAbstractItemView.EditTrigger
        self.setEditTriggers(
            triggers.AnyKeyPressed | triggers.DoubleClicked | triggers.EditKeyPressed
        )
        header = self.horizontalHeader()
        header.setDefaultAlignment(painting.LEFT)
        header.setStyleSheet(f"QHeaderView::section {{ padding-left: {PAD}px; }}")
        header.setStretchLastSection(True)
        self.pressed.connect(self._end_run)
        self._fit_columns()
        self.setCurrentIndex(model.index(0, 1))

    def _fit_columns(self) -> None:
        model = self.sheets
        self.setColumnWidth(0, 280)
        rows = range(min(model.rowCount(), _WIDTH_SAMPLE))
        for at, heading in enumerate(model.headings[1:-1], 1):
            texts = (heading, *(model.index(row, at).data() for row in rows))
            widest = max(painting.width_of(text, theme.font()) for text in texts)
            self.setColumnWidth(at, max(96, min(180, widest + 2 * PAD + 24)))
        self.setColumnWidth(len(model.headings) - 1, 220)

    def _end_run(self) -> None:
        self._run_began = None

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab stays in the grid up to its last cell."""
        here = self.currentIndex()
        if not (there := self._beside(here, 1 if forward else -1)).isValid():
            return self.window().focusNextPrevChild(forward)
        began = here.column() if self._run_began is None else self._run_began
        self._run_began = began if there.row() == here.row() else None
        self.setCurrentIndex(there)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        here, keys = self.currentIndex(), event.modifiers()
        if event.key() in _TABS:
            self.focusNextPrevChild(event.key() == Qt.Key.Key_Tab)
        elif is_enter(event) and keys & Qt.KeyboardModifier.ControlModifier:
            self.finished.emit()
        elif is_enter(event):
            self._go_down(here, -1 if keys & Qt.KeyboardModifier.ShiftModifier else 1)
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.sheets.setData(here, "")
        else:
            if event.key() in (*_UP_AND_DOWN, *_SIDEWAYS):
                self._end_run()
            self._cells.typing_over = bool(event.text())
            super().keyPressEvent(event)

    def _beside(self, index: QModelIndex, by: int) -> QModelIndex:
        """The next cell that can be typed in, going on to the next row."""
        model, across = self.sheets, self.sheets.columnCount()
        start = index.row() * across + index.column() + by
        places = range(start, model.rowCount() * across if by > 0 else -1, by)
        cells = (model.index(*divmod(place, across)) for place in places)
        return next(filter(model.key, cells), QModelIndex())

    def _go_down(self, here: QModelIndex, by: int) -> None:
        model = self.sheets
        column = here.column() if self._run_began is None else self._run_began
        rows = range(here.row() + by, model.rowCount() if by > 0 else -1, by)
        self._end_run()
        cells = (model.index(row, column) for row in rows)
        self.setCurrentIndex(next(filter(model.key, cells), here))
