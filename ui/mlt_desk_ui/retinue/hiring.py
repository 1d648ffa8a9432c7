"""Ways to hire, and the candidates side by side."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QObject, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem

from mlt_desk.rules import Cell, Game, Joined, Member, Tiles, cell_text, equipment_text
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.members.cells import PAD
from mlt_desk_ui.members.columns import WAGE, summary_columns
from mlt_desk_ui.members.leader import leader_in_view
from mlt_desk_ui.widgets.basics import column, title_label
from mlt_desk_ui.widgets.buttons import ProcedureButtons
from mlt_desk_ui.widgets.explanation import CellExplainer
from mlt_desk_ui.widgets.grid import PlainTable, paint_ground
from mlt_desk_ui.widgets.keyed import ROOT, Index
from mlt_desk_ui.widgets.pages import Page, empty_card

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
    return cells | {_LAST: equipment_text(game, member)}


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


class HiringPage(Page):
    key = "hiring"

    @staticmethod
    def chip(desk: Desk) -> str:
        if waiting := len(candidates(desk.document.game)):
            return f"Hiring · {waiting:,}"
        own = desk.document.game.ruleset.procedures()
        return "Hiring" if any(procedure.topic == "hire" for procedure in own) else ""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._leader_id = ""
        self._following = False
        self._title = title_label()
        self.ways, self.offers = ProcedureButtons(desk), ProcedureButtons(desk)
        self.table = CandidateTable(desk)
        self.table.selectionModel().selectionChanged.connect(self._selected)
        self._nobody = empty_card(
            "No candidates are waiting",
            "Those whom a search turns up are shown here side by side, to compare before you hire.",
        )
        parts = (self._title, self.ways, self.table, self._nobody, self.offers)
        self.setLayout(layout := column(*parts, spacing=8))
        layout.setStretch(2, 1)
        layout.setStretch(3, 1)

    def refresh(self) -> None:
        game, leader = self.game, leader_in_view(self.document, self._leader_id)
        self._leader_id = leader.id if leader else ""
        self._title.setText(f"Hiring for {leader.called}" if leader else "No one to hire for yet")
        self._following = True
        model = self.table.candidates
        if model.show(game, secrets=not self.document.players_looking):
            self.table.fit()
        ids = [member.id for member in model.members]
        chosen = [key for key in self.document.selection if key in ids][:1] or ids[:1]
        if chosen and self.table.currentIndex().column() != (place := ids.index(chosen[0])):
            flag = QItemSelectionModel.SelectionFlag
            self.table.selectionModel().setCurrentIndex(
                model.index(0, place), flag.ClearAndSelect | flag.Columns
            )
        self._following = False
        self.table.setVisible(bool(ids))
        self._nobody.setVisible(not ids)
        self._offer(self.ways, [leader.id] if leader else [], lead=not ids)
        self._offer(self.offers, chosen, lead=True)

    def _offer(self, buttons: ProcedureButtons, who: list[str], *, lead: bool) -> None:
        """Every way of hiring that applies to a member, the first of them standing out."""
        game = self.document.gm_game
        ids = [
            each.id
            for each in self.desk.offered(("hire",), who)
            if who and each.applies(game, game.member(who[0]))
        ]
        ids.sort(key=lambda key: key != "market")
        buttons.offer(ids, who, ids[0] if ids and lead else "")

    def _selected(self) -> None:
        if not self._following and (indexes := self.table.selectedIndexes()):
            self.document.select([self.table.candidates.members[indexes[0].column()].id])
