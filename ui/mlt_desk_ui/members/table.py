"""A table of members whose selection is the document's, and whose numbers explain themselves."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from PySide6.QtCore import QItemSelectionModel, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView

from mlt_desk.rules import Cell, Game, Member, cell_text
from mlt_desk.rules.procedure import Topic
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.members.cells import PAD, MemberCells, name_width
from mlt_desk_ui.members.columns import MemberColumn
from mlt_desk_ui.members.model import MemberModel
from mlt_desk_ui.views.explanation import CellExplainer
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.basics import is_enter
from mlt_desk_ui.widgets.grid import PlainTable
from mlt_desk_ui.widgets.keyed import Index
from mlt_desk_ui.widgets.menus import passing_menu

_ROW_HEIGHT = 42
_LEAST_NAME, _MOST_NAME, _LEAST_TEXT, _MOST_FIGURE, _MOST_SLACK = 176, 300, 90, 210, 44


def tree(game: Game, tops: Iterable[Member], depth: int = 0) -> dict[str, int]:
    """These members, each followed by their retinue, with how deep each is."""
    depths = {}
    for member in tops:
        depths[member.id] = depth
        if followers := game.followers(member.id):
            depths.update(tree(game, followers, depth + 1))
    return depths


@lru_cache(maxsize=1)
def whole_tree(game: Game) -> Mapping[str, int]:
    """Kept, since each change of selection asks for it again."""
    return tree(game, game.heads())


def flat(members: Iterable[Member]) -> dict[str, int]:
    return {member.id: 0 for member in members}


@lru_cache(maxsize=2048)
def _width(text: str) -> int:
    return painting.width_of(text, theme.font(bold=True)) + 2 * PAD + 4


class MemberTable(PlainTable):
    def __init__(self, desk: Desk, name: str, topics: Sequence[Topic] = ("retinue",)) -> None:
        """`topics` fill the menu of a right click."""
        super().__init__(name, _ROW_HEIGHT)
        self._desk, self._topics = desk, topics
        self._following = False
        self._needs: dict[str, int] = {}
        """The widest that each column has had to be."""
        self._name_wants = 0
        """What the names in sight need to be whole. They have first claim on spare room."""
        self._shown: tuple[object, ...] = ()
        self.rows = MemberModel(self)
        self.setModel(self.rows)
        self.setItemDelegate(MemberCells(self.rows))
        self.setEditTriggers(
            QAbstractItemView.EditTrigger.DoubleClicked
            | QAbstractItemView.EditTrigger.EditKeyPressed
        )
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        self.setSortingEnabled(True)
        self.explainer = CellExplainer(desk, self, self._cell_at)
        self.rows.typed.connect(self._typed)
        self.rows.layoutChanged.connect(self._fit)
        self.verticalScrollBar().valueChanged.connect(self._fit)
        self.selectionModel().selectionChanged.connect(self._selected)

    @property
    def chosen(self) -> list[str]:
        """The selected members who are listed here."""
        return [key for key in self._desk.document.selection if key in self.rows.depths]

    def show_members(self, columns: Sequence[MemberColumn], depths: Mapping[str, int]) -> None:
        game = self._desk.document.game
        shown = (game, [(each.key, each.heading, each.yields) for each in columns], depths)
        self._following = True
        if shown != self._shown:
            if shown[1:2] != self._shown[1:2]:
                self._needs.clear()
                self.clearSelection()
            self._shown = shown
            self.rows.show(game, list(map(self._without_secrets, columns)), depths)
            self._show_sorting()
            self._fit()
        self._show_selection()
        self._following = False

    def _without_secrets(self, column: MemberColumn) -> MemberColumn:
        document = self._desk.document

        def cell(game: Game, member: Member) -> Cell:
            shown = column.cell(game, member)
            return "" if document.hides(shown) else shown

        return column._replace(cell=cell) if document.players_looking else column

    def _show_sorting(self) -> None:
        descending = self.rows.sorted_by is not None and self.rows.sorted_by[1]
        order = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        with QSignalBlocker(self.horizontalHeader()):
            self.horizontalHeader().setSortIndicator(self.rows.sort_column, order)

    def _in_view(self) -> list[str]:
        return self.rows.keys_in(self.selectionModel().selection())

    def _show_selection(self) -> None:
        wanted, rows = set(self.chosen), self.rows
        if wanted == set(self._in_view()):
            return
        ranges, flag = rows.rows_of(wanted), QItemSelectionModel.SelectionFlag
        self.selectionModel().select(ranges, flag.ClearAndSelect)
        if wanted and not ranges.contains(self.currentIndex()):
            self.selectionModel().setCurrentIndex(ranges.first().topLeft(), flag.NoUpdate)

    def _selected(self) -> None:
        if not self._following and (chosen := self._in_view()):
            self._desk.document.reselect(chosen)

    def _cell_at(self, index: Index) -> tuple[str, Cell]:
        return self.rows.member(index).id, self.rows.cell(index)

    def _typed(self, column: MemberColumn, member_id: str, text: str) -> None:
        """What is typed in one selected row goes into them all, but for a name."""
        together = member_id in self.chosen and column.key != "name"
        self._desk.document.edit(*column.edit(self.chosen if together else [member_id], text))

    def _fit(self) -> None:
        """Widen the columns for the rows in sight."""
        rows, game = self.rows, self.rows.game
        if game is None:
            return
        first = max(0, self.rowAt(0))
        keys = rows.keys[first : first + self.viewport().height() // _ROW_HEIGHT + 2]
        members = [game.member(key) for key in keys if key in game]
        for place, column in enumerate(rows.columns):
            if column.wide:
                self._needs[column.key] = _LEAST_TEXT if place else _LEAST_NAME
                continue
            texts = (column.heading, *(cell_text(column.cell(game, each)) for each in members))
            need = min(_MOST_FIGURE, max(map(_width, texts)))
            self._needs[column.key] = max(need, self._needs.get(column.key, 0))
        widths = (name_width(game, each, rows.depths.get(each.id, 0)) for each in members)
        self._name_wants = min(_MOST_NAME, max((self._name_wants, *widths)))
        self._share_out(rows.columns)

    def _share_out(self, columns: list[MemberColumn]) -> None:
        spare = self.viewport().width() - sum(self._needs[column.key] for column in columns)
        shown = sorted(columns, key=lambda column: column.yields)
        while spare < 0 and shown and shown[-1].yields:
            spare += self._needs[shown.pop().key]
        spare, wide = max(0, spare), sum(column.wide for column in shown)
        for_names = min(spare, max(0, self._name_wants - _LEAST_NAME))
        spare -= for_names
        figures = sum(not column.wide for column in shown)
        slack = min(_MOST_SLACK, spare // (figures + 2 * wide + 2))
        share = (spare - slack * figures) // max(1, wide)
        for place, column in enumerate(columns):
            self.setColumnHidden(place, column not in shown)
            extra = share * column.wide if column.wide else slack
            self.setColumnWidth(
                place, self._needs[column.key] + extra + (0 if place else for_names)
            )

    def showEvent(self, event: QShowEvent) -> None:
        """Qt does not scroll to a row that was selected while the table was hidden."""
        super().showEvent(event)
        QTimer.singleShot(0, self, lambda: self.scrollTo(self.currentIndex()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() == QAbstractItemView.State.EditingState
        if not is_enter(event) or editing:
            super().keyPressEvent(event)
        elif self.rows.flags(self.currentIndex()) & Qt.ItemFlag.ItemIsEditable:
            self.edit(self.currentIndex())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.chosen:
            menu = passing_menu(self)
            self._desk.fill_menu(menu, self._topics, self.chosen)
            menu.popup(event.globalPos())
