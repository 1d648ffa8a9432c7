"""The ledger of the company, the common fund or the selected members, newest first."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from mlt_desk.party import LedgerLine
from mlt_desk.procedures.accounts import Statement
from mlt_desk.rules import FUND, LOOT, Currency, Game, counted, dotted, member_names, signed
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.forms.editor import ComboBox
from mlt_desk_ui.members.cells import PAD
from mlt_desk_ui.views.pages import TabPage
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.basics import column, label, row, tip
from mlt_desk_ui.widgets.grid import PlainTable, paint_ground
from mlt_desk_ui.widgets.keyed import ROOT, Index

_HEADINGS = ("Who and when", "What", "In or out", "Balance")
_WHO, _WHAT, _CHANGE, _BALANCE = range(4)
_MOST_GOODS = 12
_COMPANY, _FUND, _SELECTED = range(3)
_SCOPES = ("The whole company", "The common fund", "The selected members")


def _who(game: Game, line: LedgerLine) -> str:
    if line.account == FUND:
        return "Common fund"
    if line.account == LOOT:
        return "Pile of loot"
    return game.member(line.account).called if line.account in game else "One since struck off"


def _goods(line: LedgerLine) -> list[str]:
    return [f"{signed(change)} {name}" for name, change in line.items.items()]


def _as_many_as_fit(goods: Sequence[str], room: int) -> str:
    """The rest are counted, and the tooltip names them."""
    for shown in range(min(len(goods), _MOST_GOODS), 0, -1):
        rest = f" and {len(goods) - shown:,} more" if goods[shown:] else ""
        if painting.width_of(words := ", ".join(goods[:shown]) + rest, theme.font(12)) <= room:
            break
    return words


def _room_for(currency: Currency, most: int) -> int:
    """The width of the longest sum up to `most`: one with some of every smaller coin."""
    longest = most - most % currency.main.worth + currency.main.worth - 1
    return max(84, painting.width_of("+" + currency.format(longest), theme.font()) + 2 * PAD + 6)


def _summed_up(account: Statement, currency: Currency) -> str:
    start = f"{currency.format(account.opening)} brought forward and " if account.opening else ""
    total = f", which come to {currency.format(account.closing)}" if currency.coins else ""
    return start + counted(len(account.lines), "entry", "entries") + total


class LedgerModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.game: Game | None = None
        self.statement = Statement()
        self._places: Sequence[int] = ()
        """Each row's, in the statement."""

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._places)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(_HEADINGS)

    def show(self, game: Game, account: Statement, search: str) -> None:
        """Rows come and go at the top, where the newest are."""
        self.game, self.statement, lines = game, account, account.lines
        places: Sequence[int] = range(len(lines))[::-1]
        if search := search.strip().casefold():
            words = [dotted(_who(game, line), line.text, *line.items) for line in lines]
            places = [place for place in places if search in words[place].casefold()]
        gained = len(places) - len(self._places)
        if gained > 0:
            self.beginInsertRows(ROOT, 0, gained - 1)
            self._places = places
            self.endInsertRows()
        elif gained < 0:
            self.beginRemoveRows(ROOT, 0, -gained - 1)
            self._places = places
            self.endRemoveRows()
        self._places = places
        if places:
            self.dataChanged.emit(self.index(0, 0), self.index(len(places) - 1, _BALANCE))

    def texts(self, index: Index) -> tuple[str, str]:
        """A cell's words, and the smaller ones under them."""
        assert self.game is not None
        key, ruleset = self._places[index.row()], self.game.ruleset
        if key >= len(self.statement.lines):  # A row on its way out.
            return "", ""
        line, money = self.statement.lines[key], ruleset.currency.format
        if index.column() == _WHO:
            return _who(self.game, line), ruleset.timekeeping.clock_text(line.time)
        if index.column() == _WHAT:
            return line.text, ", ".join(_goods(line))
        if index.column() == _CHANGE:
            sign = "+" if line.money > 0 else ""
            return (f"{sign}{money(line.money)}" if line.money else ""), ""
        return money(self.statement.balance_after(key)), ""

    def goods(self, index: Index) -> list[str]:
        return _goods(self.statement.lines[self._places[index.row()]])

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical or not 0 <= section < len(_HEADINGS):
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return painting.LEFT if section < _CHANGE else painting.RIGHT
        return _HEADINGS[section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if index.isValid() and role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            words = "\n".join(filter(None, self.texts(index)))
            return words if role == Qt.ItemDataRole.DisplayRole else tip(words)
        return None


class _LedgerCells(QStyledItemDelegate):
    def __init__(self, model: LedgerModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        paint_ground(painter, option)
        c, (words, under) = theme.colours(), self._model.texts(index)
        area = option.rect.adjusted(PAD, 0, -PAD, 0)
        if under:
            if index.column() == _WHAT:
                under = _as_many_as_fit(self._model.goods(index), area.width())
            painting.text(painter, area.adjusted(0, 18, 0, 0), under, theme.font(12), c.muted)
            area.adjust(0, 0, 0, -17)
        ink = (c.good if words.startswith("+") else c.bad) if index.column() == _CHANGE else c.ink
        align = painting.LEFT if index.column() < _CHANGE else painting.RIGHT
        paint = painting.text if under else painting.cell_words
        paint(painter, area, words, theme.font(), ink, align)


class LedgerPage(TabPage):
    key = "ledger"

    @staticmethod
    def chip(desk: Desk) -> str:
        return "Ledger"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._shown: object = None
        self.scope = ComboBox()
        self.scope.setAccessibleName("Whose ledger")
        self.scope.addItems(_SCOPES)
        self.scope.currentIndexChanged.connect(self.refresh)
        self.search = QLineEdit(placeholderText="Find a name, a reason or an item")
        self.search.setAccessibleName("Find in the ledger")
        self.search.textChanged.connect(self.refresh)
        self.table = PlainTable("Ledger", 42)
        self.lines = LedgerModel(self.table)
        self.table.setModel(self.lines)
        self.table.setItemDelegate(_LedgerCells(self.lines))
        self.table.setColumnWidth(_WHO, 210)
        self.table.horizontalHeader().setSectionResizeMode(_WHAT, QHeaderView.ResizeMode.Stretch)
        self.total = label(wrap=True)
        self.setLayout(column(row(self.scope, self.search), self.table, self.total, spacing=10))

    def refresh(self) -> None:
        game, scope, search = self.game, self.scope.currentIndex(), self.search.text()
        who = self.document.selection if scope == _SELECTED else ()
        listed = [(member.id, member.name, member.standing) for member in game.everyone]
        if (shown := (game.party.ledger, listed, game.ruleset, scope, who, search)) == self._shown:
            self.lines.statement.read(game)  # The calendar may have read a state since undone.
            return
        self._shown = shown
        account = self.desk.statement
        if scope != _COMPANY:
            accounts, earlier = {FUND} if scope == _FUND else set(who), self.lines.statement
            account = earlier if earlier.accounts == accounts else Statement(accounts)
        whose = member_names([game.member(key) for key in who], 3) if who else _SCOPES[scope]
        self.lines.show(game, account.read(game), search)
        currency = game.ruleset.currency
        most = account.most_held  # No line gains or loses more.
        for place in (_CHANGE, _BALANCE):
            self.table.setColumnHidden(place, not currency.coins)
            if currency.coins:
                self.table.setColumnWidth(place, _room_for(currency, most))
        self.total.setText(f"{whose}: {_summed_up(account, currency)}.")
