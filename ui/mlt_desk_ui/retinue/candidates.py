"""Those waiting to be hired, side by side."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem

from mlt_desk.rules import Cell, Game, Joined, Member, Tiles, cell_text, equipment_text
from mlt_desk.rules.stats import cell_stats
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.members.cells import PAD
from mlt_desk_ui.members.columns import WAGE, summary_columns
from mlt_desk_ui.views.explanation import CellExplainer
from mlt_desk_ui.widgets.grid import PlainTable, paint_ground
from mlt_desk_ui.widgets.keyed import ROOT, Index

_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop
_LEAST_WIDTH, _MOST_WIDTH = 150, 320
_LAST = "Gear"


def candidates(game: Game) -> list[Member]:
    return [member for member in game.party.members if member.standing == "candidate"]


def _profile(game: Game, member: Member, *, secrets: bool) -> dict[str, Cell]:
    """What there is to compare, by its heading."""
    page = game.page(member.id)
    cells: dict[str, Cell] = {"": game.sheet(member.id).title}
    figures = summary_columns(game.ruleset, secrets=secrets)
    cells |= {each.heading: each.cell(game, member) for each in figures if each is WAGE}
    cells["Trained in"] = ", ".join(name for name, _ in page.reference)
    scores = next((block.tiles for block in page.blocks() if isinstance(block, Tiles)), ())
    for tile in scores if member.is_character else ():
        aside = (" (", tile.aside, ")") if tile.aside else ()
        cells[tile.label] = Joined((tile.value, *aside), "")
    cells |= {each.heading: each.cell(game, member) for each in figures}
    cells[_LAST] = equipment_text(game, member)
    return {
        heading: cell
        for heading, cell in cells.items()
        if secrets or not any(stat.secret for stat in cell_stats(cell))
    }


class CandidateModel(QAbstractTableModel):
    """A column for each candidate."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.members: list[Member] = []
        self._profiles: list[dict[str, Cell]] = []
        self._headings: list[str] = []
        self._made_from: object = None

    def show(self, game: Game, *, secrets: bool) -> bool:
        """Whether anything changed."""
        members = candidates(game)
        if (made_from := (members, game.ruleset, secrets)) == self._made_from:
            return False
        self.beginResetModel()
        self.members, self._made_from = members, made_from
        self._profiles = [_profile(game, member, secrets=secrets) for member in members]
        fullest_first = sorted(self._profiles, key=len, reverse=True)
        filled = {key: 0 for each in fullest_first for key, cell in each.items() if cell}
        self._headings = sorted(filled, key=lambda key: key == _LAST)
        self.endResetModel()
        return True

    def cell(self, index: Index) -> tuple[str, Cell]:
        profile = self._profiles[index.column()]
        return self.members[index.column()].id, profile.get(self._headings[index.row()], "")

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.members)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        across = orientation == Qt.Orientation.Horizontal
        words = [member.called for member in self.members] if across else self._headings
        shown = role == Qt.ItemDataRole.DisplayRole and 0 <= section < len(words)
        return words[section] if shown else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        shown = index.isValid() and role == Qt.ItemDataRole.DisplayRole
        return cell_text(self.cell(index)[1]) if shown else None


class _WrappedCells(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        paint_ground(painter, option)
        painter.setFont(theme.font(13, bold=not index.row()))
        painter.setPen(QColor(theme.colours().ink if index.row() else theme.colours().accent))
        painter.drawText(option.rect.adjusted(PAD, 3, -PAD, 0), _WRAPPED, index.data())

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        room = option.rect.adjusted(PAD, 0, -PAD, 1000)
        metrics = QFontMetrics(theme.font(13, bold=not index.row()))
        return QSize(_LEAST_WIDTH, metrics.boundingRect(room, _WRAPPED, index.data()).height() + 7)


class CandidateTable(PlainTable):
    def __init__(self, desk: Desk) -> None:
        super().__init__("Candidates", 23)
        self.candidates = CandidateModel(self)
        self.setModel(self.candidates)
        self.setItemDelegate(_WrappedCells(self))
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectColumns)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setCornerButtonEnabled(False)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.horizontalHeader().setStyleSheet("::section { font-size: 14px; color: palette(text) }")
        self.verticalHeader().setStyleSheet("::section { border: none; padding: 3px 8px }")
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignTop)
        self.verticalHeader().setMinimumSectionSize(20)
        self.verticalHeader().show()
        CellExplainer(desk, self, self.candidates.cell)

    def fit(self) -> None:
        each = self.viewport().width() // max(1, self.candidates.columnCount())
        self.horizontalHeader().setDefaultSectionSize(max(_LEAST_WIDTH, min(_MOST_WIDTH, each)))
        self.resizeRowsToContents()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()
