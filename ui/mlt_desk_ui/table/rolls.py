"""A member's rolls and conditions, each as something to click."""

from functools import lru_cache
from typing import Any

from PySide6.QtCore import QModelIndex, QObject, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from mlt_desk.rules import Cell, cell_text
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.table.entries import RollEntry
from mlt_desk_ui.views.explanation import CellExplainer
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.basics import styled, tip
from mlt_desk_ui.widgets.keyed import Index, KeyedModel

_HEIGHT, _NARROWEST, _SCROLL_BAR = 32, 150, 16
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop


class RollsModel(KeyedModel[int]):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.entries: list[RollEntry] = []

    def show(self, shown: list[RollEntry]) -> None:
        self.set_keys(self.keys[: len(shown)])
        self.entries = shown
        self.set_keys(list(range(len(shown))))

    def flags(self, index: Index) -> Qt.ItemFlag:
        can_roll = index.isValid() and self.entries[index.row()].roll
        return Qt.ItemFlag.ItemIsEnabled if can_roll else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = 0) -> Any:
        if not index.isValid():
            return None
        entry = self.entries[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return f"{entry.label} {cell_text(entry.figure)}".strip()
        if role == Qt.ItemDataRole.ToolTipRole and entry.roll:
            about = "Click to end it." if entry.look == "condition" else entry.about
            return tip(f"{entry.label}\n{about}".strip())
        return None


class _RollButtons(QStyledItemDelegate):
    def __init__(self, view: "RollsView") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        entry = self._view.rolls.entries[index.row()]
        size = QSize(self._view.width_for(index.row()), _HEIGHT if entry.roll else _HEIGHT - 4)
        if entry.look == "condition" and entry.about:
            room = QRect(0, 0, size.width() - 22, 0)
            note = QFontMetrics(theme.font(13)).boundingRect(room, _WRAPPED, entry.about)
            size.setHeight(_HEIGHT + note.height())
        return size

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        c, entry = theme.colours(), self._view.rolls.entries[index.row()]
        area, figure = option.rect.adjusted(0, 2, -4, -2), cell_text(entry.figure)
        if entry.is_heading:
            painting.text(painter, area.adjusted(1, 3, 0, 0), entry.label, theme.serif(16), c.ink)
            return
        focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
        lit = focused or bool(option.state & QStyle.StateFlag.State_MouseOver)
        if entry.look:
            fill = c.accent if entry.look == "pressing" else c.todo
            painting.box(painter, area, fill, c.ink if lit else fill, width=1 + focused, radius=6)
            _paint_trouble(painter, area.adjusted(9, 0, -9, 0), entry)
            return
        if entry.roll:
            fill, edge = (c.wash, c.accent) if lit else (c.card, c.line)
            painting.box(painter, area, fill, edge, width=1 + focused, radius=6)
        area.adjust(9, 0, -9, 0)
        wide = min(painting.width_of(figure, theme.font(bold=True)), area.width() * 3 // 5)
        right = QRect(area.right() - wide, area.top(), wide + 1, area.height())
        painting.text(painter, right, figure, theme.font(bold=True), c.accent, painting.RIGHT)
        ink = c.ink if entry.roll else c.muted
        area.adjust(0, 0, -wide - 5, 0)
        painting.cell_words(painter, area, entry.label, theme.font(), ink)


def _paint_trouble(painter: QPainter, area: QRect, entry: RollEntry) -> None:
    c, bold = theme.colours(), theme.font(bold=True)
    if entry.look == "pressing":
        painting.text(painter, area, entry.label, bold, c.on_accent, painting.CENTRE)
        return
    line, end = QRect(area.topLeft(), QSize(area.width(), _HEIGHT - 4)), f"{entry.figure}   ×"
    painting.text(painter, line, end, theme.font(), c.ink, painting.RIGHT)
    line.adjust(0, 0, -painting.width_of(end, theme.font()) - 5, 0)
    painting.text(painter, line, entry.label, bold, c.ink)
    painter.setFont(theme.font(13))
    painter.setPen(QColor(c.ink))
    painter.drawText(area.adjusted(0, _HEIGHT - 8, 0, 0), _WRAPPED, entry.about)


class RollsView(QListView):
    """A click asks for modifiers and shows the chance. With Shift, it rolls at once."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._member_id = desk, ""
        self._needs: tuple[int, ...] = ()
        """For each entry, the least width that it should have; 0 for a line of its own."""
        self.rolls = RollsModel(self)
        styled(self, "bare")
        self.setAccessibleName("Rolls")
        self.setModel(self.rolls)
        self.setItemDelegate(_RollButtons(self))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setMouseTracking(True)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.explainer = CellExplainer(desk, self, self._cell_at)
        self.clicked.connect(self._clicked)
        self._at_once = False

    def show_rolls(self, member_id: str, shown: list[RollEntry]) -> None:
        if member_id != self._member_id or shown[:1] != self.rolls.entries[:1]:
            self.scrollToTop()
        self._member_id, self._needs = member_id, tuple(map(_need, shown))
        self.rolls.show(shown)
        self.scheduleDelayedItemsLayout()

    def width_for(self, place: int) -> int:
        room = self.width() - _SCROLL_BAR
        return _widths(self._needs, room)[place] if place < len(self._needs) else room

    def _cell_at(self, index: Index) -> tuple[str, Cell]:
        return self._member_id, self.rolls.entries[index.row()].figure

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._at_once = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._at_once = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._clicked(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _clicked(self, index: QModelIndex) -> None:
        if index.isValid() and (roll := self.rolls.entries[index.row()].roll):
            self._desk.act(roll._replace(ask=False) if self._at_once else roll, self._member_id)


def _need(entry: RollEntry) -> int:
    if entry.roll is None or entry.look == "condition":
        return 0
    words = entry.label + cell_text(entry.figure)
    return max(_NARROWEST, painting.width_of(words, theme.font()) + 32)


@lru_cache(maxsize=8)
def _widths(needs: tuple[int, ...], room: int) -> list[int]:
    """Even columns. One that would leave a gap before a wider one fills its line."""
    widths: list[int] = []
    used = 0
    for need in needs:
        wide = room // max(1, room // need) if need else room
        if used + wide > room:
            widths[-1] += room - used if need else 0
            used = 0
        widths.append(wide)
        used += wide
    return widths
