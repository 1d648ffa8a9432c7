"""One side of a fight, or the bands: a row for each with its armour and its hit points."""

from collections.abc import Collection, Sequence
from typing import Any

from PySide6.QtCore import QObject, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from mlt_desk.procedures.fight.view import FightRow
from mlt_desk.rules import Cell, cell_text, dotted, plain
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.table.cells import health_colour
from mlt_desk_ui.views.explanation import CellExplainer
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.basics import Growing, column, label, row, styled, tip, title_label
from mlt_desk_ui.widgets.keyed import Index, KeyedModel

ROW_HEIGHT = 36
_COUNT, _ARMOUR, _BAR, _POINTS = 38, 58, 92, 68
"""The columns' widths. The name has the rest."""
_ROOM_FOR_ONE_LINE = 520
_BOXES_ACROSS = 7
_MOST_BOXES = 2 * _BOXES_ACROSS


def _is_narrow(area: QRect) -> bool:
    return area.width() < _ROOM_FOR_ONE_LINE


def _columns(area: QRect) -> list[QRect]:
    """Count, name, armour, bar and points. In a narrow row the points stand over the bar."""
    narrow = _is_narrow(area)
    first, health = (_COUNT - 8, (_BAR - 12,)) if narrow else (_COUNT, (_BAR, _POINTS))
    name = area.width() - first - _ARMOUR - sum(health) - 8
    x, found = area.left(), []
    for width in (first, name, _ARMOUR, *health):
        found.append(QRect(x, area.top(), width, area.height()))
        x += width
    if narrow:
        upper = (each.adjusted(0, 2, 0, 20 - area.height()) for each in found[2:])
        armour, points = upper
        found[2:] = armour, found[3].adjusted(0, 18, 0, -2), points
    return found


class SideModel(KeyedModel[str]):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: dict[str, FightRow] = {}
        self.chosen: Collection[str] = ()
        self.target = ""

    def show(self, rows: Sequence[FightRow], chosen: Collection[str], target: str) -> None:
        shown = {each.member.id: each for each in rows}
        self.rows |= shown  # Rows that are leaving are still asked about.
        self.chosen, self.target = chosen, target
        self.set_keys(list(shown))
        self.rows = shown

    def row_at(self, index: Index) -> FightRow:
        return self.rows[self.keys[index.row()]]

    def data(self, index: Index, role: int = 0) -> Any:
        roles = Qt.ItemDataRole
        if not index.isValid() or role not in (roles.DisplayRole, roles.ToolTipRole):
            return None
        each = self.row_at(index)
        words = dotted(
            each.member.called,
            each.detail,
            *each.badges,
            each.points,
            "" if each.initiative is None else f"initiative {plain(each.initiative)}",
            "to act" if each.acting else "",
            "the target" if each.member.id == self.target else "",
        )
        return words if role == roles.DisplayRole else tip(words)


class _RowPainter(QStyledItemDelegate):
    def __init__(self, model: SideModel) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(200, ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        c, each, area = theme.colours(), self._model.row_at(index), option.rect
        self._paint_ground(painter, option, each)
        count, name, armour, bar, points = _columns(area)
        ink = c.muted if each.acted or not each.standing else c.ink
        if each.initiative is not None:
            painting.text(
                painter, count, plain(each.initiative), theme.serif(18), ink, painting.CENTRE
            )
        _paint_name(painter, name, each, ink, _ARMOUR * _is_narrow(area))
        painting.text(
            painter, armour, cell_text(each.protection), theme.font(13), ink, painting.CENTRE
        )
        _paint_health(painter, bar.adjusted(4, 0, -2, 0), each)
        painting.text(painter, points, each.points, theme.font(13), ink, painting.RIGHT)

    def _paint_ground(
        self, painter: QPainter, option: QStyleOptionViewItem, each: FightRow
    ) -> None:
        c, area, member_id = theme.colours(), option.rect, each.member.id
        if member_id in self._model.chosen:
            painter.fillRect(area, QColor(theme.mixed(c.card, c.accent, 0.15)))
        painter.fillRect(
            area.adjusted(0, 0, 0, 1 - area.height()), QColor(theme.mixed(c.card, c.line, 0.6))
        )
        if each.acting:
            painter.fillRect(area.adjusted(0, 1, 4 - area.width(), 0), QColor(c.accent))
        if member_id == self._model.target:
            fill = theme.mixed(c.card, c.rival, 0.12)
            painting.box(painter, area.adjusted(1, 1, -1, 0), fill, c.rival, width=2, radius=6)
        elif option.state & QStyle.StateFlag.State_HasFocus:
            painting.box(painter, area.adjusted(1, 1, -1, 0), edge=c.muted, radius=6, dashed=True)


def _paint_name(painter: QPainter, area: QRect, each: FightRow, ink: str, wider_below: int) -> None:
    """Badges follow the name as far as there is room, and the rest lead the line below."""
    c, small = theme.colours(), theme.font(11, bold=True)
    bold = painting.snug(each.member.called, area.width(), 14, bold=True)
    top = QRect(area.left(), area.top() + 2, area.width(), 18 if each.detail or each.badges else 33)
    painting.text(painter, top, each.member.called, bold, ink)
    x, badges = area.left() + painting.width_of(each.member.called, bold) + 6, list(each.badges)
    while badges and x + (wide := painting.width_of(badges[0], small) + 12) <= area.right():
        pill = QRect(x, top.top() + 1, wide, 16)
        painting.box(painter, pill, c.todo if each.standing else c.problem, radius=8)
        painting.text(painter, pill, badges.pop(0), small, c.ink, painting.CENTRE)
        x += wide + 3
    below = top.adjusted(0, 16, wider_below, 16)
    words = dotted(*badges, each.detail)
    painting.text(painter, below, words, painting.snug(words, below.width(), 12), c.muted)


def _paint_health(painter: QPainter, area: QRect, each: FightRow) -> None:
    """A box for each creature of a small group, and otherwise a bar."""
    c, middle = theme.colours(), area.center().y()
    if 0 < len(each.creatures) <= _MOST_BOXES:
        most_across = _BOXES_ACROSS if area.height() == ROW_HEIGHT else _MOST_BOXES
        pitch = min(12, (area.width() + 2) // min(len(each.creatures), most_across))
        top = middle - (10 if len(each.creatures) > most_across else 4)
        for place, left in enumerate(each.creatures):
            line, across = divmod(place, most_across)
            box = QRect(area.left() + pitch * across, top + 12 * line, pitch - 2 + (pitch < 8), 10)
            if left:
                painting.box(painter, box, health_colour(1 if left >= each.most else 0.5), radius=2)
            else:
                painting.box(painter, box, edge=c.faint, radius=2)
        return
    left, most = (
        (each.standing, each.standing + each.fallen) if each.creatures else (each.left, each.most)
    )
    if most:
        bar, fullness = QRect(area.left(), middle - 3, area.width(), 8), max(0, min(1, left / most))
        painting.box(painter, bar, theme.mixed(c.card, c.line, 0.6), radius=4)
        if fullness:
            bar.setWidth(max(8, round(bar.width() * fullness)))
            painting.box(painter, bar, health_colour(fullness), radius=4)


class SideList(QListView):
    picked = Signal(str, bool)
    """A member's id, and whether it is to join those already chosen."""
    chosen_to_act = Signal(str)
    menu_wanted = Signal(str, QPoint)

    def __init__(self, desk: Desk, name: str) -> None:
        super().__init__()
        self.rows = SideModel(self)
        styled(self, "bare")
        self.setAccessibleName(name)
        self.setModel(self.rows)
        self.setItemDelegate(_RowPainter(self.rows))
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._menu)
        self.explainer = CellExplainer(desk, self, self._cell_at)

    @property
    def current_id(self) -> str:
        index = self.currentIndex()
        return self.rows.keys[index.row()] if index.isValid() else ""

    def point_to(self, member_id: str) -> None:
        if member_id in self.rows.rows:
            self.setCurrentIndex(self.rows.index(self.rows.keys.index(member_id), 0))

    def _cell_at(self, index: Index) -> tuple[str, Cell]:
        each = self.rows.row_at(index)
        return each.member.id, each.protection

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        on_a_row = self.indexAt(event.position().toPoint()).isValid()
        if on_a_row and event.button() == Qt.MouseButton.LeftButton:
            self.picked.emit(self.current_id, _is_adding(event.modifiers()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (index := self.indexAt(event.position().toPoint())).isValid():
            self.chosen_to_act.emit(self.rows.keys[index.row()])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.current_id
        if event.text() or event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            event.ignore()  # The page's own keys.
            return
        super().keyPressEvent(event)
        if self.current_id != before:
            self.picked.emit(self.current_id, _is_adding(event.modifiers()))

    def _menu(self, point: QPoint) -> None:
        if self.current_id:
            self.menu_wanted.emit(self.current_id, self.viewport().mapToGlobal(point))


def _is_adding(keys: Qt.KeyboardModifier) -> bool:
    return bool(keys & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier))


class _Headings(QWidget):
    def __init__(self, rows: QListView) -> None:
        super().__init__()
        self._rows, self.words = rows, ("", "", "", "")
        self.setFixedHeight(18)

    def paintEvent(self, event: QPaintEvent) -> None:
        columns = _columns(QRect(0, 0, self._rows.viewport().width(), ROW_HEIGHT))
        count, name, armour, bar, _ = (QRect(each.x(), 0, each.width(), 16) for each in columns)
        places = (count, name, armour, bar.adjusted(0, 0, _POINTS, 0))
        font, ink = theme.font(11, bold=True), theme.colours().muted
        with QPainter(self) as painter:
            for place, (area, word) in enumerate(zip(places, self.words, strict=True)):
                align = painting.LEFT if place % 2 else painting.CENTRE
                painting.text(
                    painter,
                    area.adjusted(4 if place == 3 else 0, 0, 0, 0),
                    word.upper(),
                    font,
                    ink,
                    align,
                )


class SideCard(QFrame):
    def __init__(self, desk: Desk, name: str, look: str) -> None:
        super().__init__()
        styled(self, "card")
        self._desk = desk
        self.title, self.tally = styled(title_label(size=18), look), label(look="muted", size=13)
        self.list = SideList(desk, name)
        self._headings = _Headings(self.list)
        self.top = row(Growing(self.title), self.tally, margins=(12, 2, 10, 0))
        self.setLayout(
            column(self.top, self._headings, Growing(self.list), spacing=0, margins=(1, 1, 1, 4))
        )
        self.setMinimumWidth(335)

    def show_side(
        self,
        title: str,
        tally: str,
        rows: Sequence[FightRow],
        chosen: Collection[str],
        target: str = "",
    ) -> None:
        self.title.setText(title)
        self.tally.setText(tally)
        columns = self._desk.document.game.ruleset.summary_columns
        armour = next((each.heading for each in columns if each.protection), "")
        counted = any(each.initiative is not None for each in rows)
        self._headings.words = (
            "Init" if counted else "",
            "Name",
            armour.partition(" / ")[0],
            "Hit points",
        )
        self._headings.update()
        self.list.rows.show(rows, chosen, target)

    def height_for_rows(self, number: int) -> int:
        return self.top.sizeHint().height() + 18 + number * ROW_HEIGHT + 8
