"""The order of initiative, from left to right."""

from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QModelIndex,
    QObject,
    QPoint,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from mlt_desk.party import Combatant
from mlt_desk.procedures.fight.blows import hit_opponent
from mlt_desk.procedures.fight.order import leave_fight, set_initiative
from mlt_desk.procedures.fight.view import fight_row
from mlt_desk.rules import Game, dotted, plain
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.table.company import starts_points
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.basics import is_enter, styled, tip
from mlt_desk_ui.widgets.keyed import Index, KeyedModel
from mlt_desk_ui.widgets.menus import passing_menu

_CHIP = QSize(136, 44)
SCROLL_BAR = 12


class OrderModel(KeyedModel[int]):
    hit = Signal(int, str)
    """An opponent's place, and the points that were typed on it."""

    def __init__(self, parent: QObject, game: Game) -> None:
        super().__init__(parent)
        self.game = game
        self.order: tuple[Combatant, ...] = ()
        self.turn = 0

    def show(self, game: Game) -> None:
        order = game.fight.order if game.fight else ()
        self.set_keys(self.keys[: len(order)])
        self.game, self.order, self.turn = game, order, game.fight.turn if game.fight else 0
        self.set_keys(list(range(len(order))))

    def count(self, place: int) -> str:
        count = self.order[place].initiative
        return "–" if count is None else plain(count)

    def standing(self, place: int) -> str:
        """The small line under the name."""
        fighter = self.order[place]
        now = "to act" if place == self.turn else ""
        row = fight_row(self.game, fighter)
        return dotted(now, row.points if row.standing else "down")

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        is_opponent = index.isValid() and self.game.member(self.order[index.row()].member).band
        return flags | Qt.ItemFlag.ItemIsEditable if is_opponent else flags

    def data(self, index: Index, role: int = 0) -> Any:
        roles, place = Qt.ItemDataRole, index.row()
        if not index.isValid() or role not in (roles.DisplayRole, roles.ToolTipRole):
            return None
        name = self.game.member(self.order[place].member).called
        words = dotted(name, self.count(place), self.standing(place))
        return (
            words if role == roles.DisplayRole else tip(f"{words}\nDouble-click to type a count.")
        )


class _Chips(QStyledItemDelegate):
    def __init__(self, model: OrderModel) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return _CHIP

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        box = QLineEdit(parent, placeholderText="Damage")
        box.setAccessibleName("Points of damage or, with a plus sign, of healing")
        box.setStyleSheet("padding: 0 3px; border-radius: 4px; font-size: 13px")
        return box

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        editor.setGeometry(option.rect.adjusted(33, 22, -10, -3))

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """It starts empty."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit) and (typed := editor.text().strip()):
            editor.clear()
            self._model.hit.emit(index.row(), typed)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        c, model, place = theme.colours(), self._model, index.row()
        fighter, area = model.order[place], option.rect.adjusted(0, 1, -6, -1)
        acting, focused = place == model.turn, bool(option.state & QStyle.StateFlag.State_HasFocus)
        fill = c.accent if acting else c.desk if model.game.member(fighter.member).band else c.card
        edge = c.ink if focused else c.accent if acting else c.line
        ink = c.on_accent if acting else c.muted if place < model.turn else c.ink
        painting.box(painter, area, fill, edge, width=1 + focused, radius=7)
        count = QRect(area.left() + 2, area.top(), 32, area.height())
        painting.text(painter, count, model.count(place), theme.serif(20), ink, painting.CENTRE)
        name = QRect(count.right() + 2, area.top() + 3, area.width() - 40, 19)
        painting.text(
            painter, name, model.game.member(fighter.member).called, theme.font(13, bold=True), ink
        )
        small = ink if acting else c.muted
        painting.text(painter, name.translated(0, 16), model.standing(place), theme.font(12), small)


class OrderView(QListView):
    number_typed = Signal(str)
    """Over a member."""

    def __init__(self, desk: Desk, model: OrderModel) -> None:
        super().__init__()
        self._desk, self._model = desk, model
        styled(self, "bare")
        self.setAccessibleName("Order of initiative")
        self.setModel(model)
        self.setItemDelegate(_Chips(model))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setUniformItemSizes(True)
        self.setFixedHeight(_CHIP.height() + SCROLL_BAR)
        self.setHorizontalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._menu)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        model.hit.connect(self._hit)
        self.clicked.connect(self._select)
        self.doubleClicked.connect(self.set_count)

    def _select(self, index: QModelIndex) -> None:
        member_id = self._model.order[index.row()].member
        if not self._model.game.member(member_id).band:
            self._desk.document.select([member_id])
        else:
            self.edit(index)

    def _hit(self, place: int, typed: str) -> None:
        inputs = {"place": place + 1, "amount": typed.lstrip("+-−"), "heal": typed.startswith("+")}
        self._desk.run(hit_opponent, (), inputs)

    def set_count(self) -> None:
        if (place := self.currentIndex().row()) >= 0:
            count = self._model.order[place].initiative or 0
            self._desk.ask(set_initiative, (), {"place": place + 1, "count": count})

    def take_out(self) -> None:
        if (place := self.currentIndex().row()) >= 0:
            self._desk.run(leave_fight, (), {"place": place + 1})

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.state() == QListView.State.EditingState:
            return
        if starts_points(event) and self.currentIndex().isValid():
            self._select(self.currentIndex())
            if box := self.indexWidget(self.currentIndex()):
                QApplication.sendEvent(box, event)
            else:
                self.number_typed.emit(event.text())
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.take_out()
        elif is_enter(event):
            self.set_count()
        else:
            super().keyPressEvent(event)

    def _menu(self, point: QPoint) -> None:
        if self.currentIndex().isValid():
            menu = passing_menu(self)
            menu.addAction("&Type a count…", self.set_count)
            menu.addAction("Take &out of the fight", self.take_out)
            menu.popup(self.viewport().mapToGlobal(point))
