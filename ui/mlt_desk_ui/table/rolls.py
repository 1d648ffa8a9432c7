"""Every roll that a member's page names, each as something to click."""

from collections.abc import Iterator, Sequence
from statistics import median_high
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, QObject, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from mlt_desk.rules import (
    Action,
    Block,
    Cell,
    Game,
    Group,
    Joined,
    Line,
    Listing,
    Sheet,
    Stat,
    Tiles,
    Track,
    cell_text,
    dotted,
)
from mlt_desk.rules.stats import cell_stats
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.basics import styled, tip
from mlt_desk_ui.widgets.explanation import CellExplainer
from mlt_desk_ui.widgets.keyed import ROOT, Index, KeyedModel

_HEIGHT, _NARROWEST, _SCROLL_BAR = 32, 150, 16


class Entry(NamedTuple):
    """A roll. Without one it is a heading, or a line of boxes such as the spells of a day."""

    label: str
    roll: Action | None = None
    figure: Cell = ""
    about: str = ""
    is_heading: bool = False


def entries(game: Game, member_id: str) -> list[Entry]:
    """The first table with rolls leads: it has the attacks, which are rolled most."""
    sheet = game.sheet(member_id)
    found = [(block, list(_within(sheet, block))) for block in game.page(member_id).blocks()]
    found = [(block, within) for block, within in found if any(each.roll for each in within)]
    arms = next((block for block, _ in found if isinstance(block, Listing)), None)
    return [
        entry
        for block, within in sorted(found, key=lambda pair: pair[0] is not arms)
        for entry in (Entry(getattr(block, "title", "Scores"), is_heading=True), *within)
    ]


def _within(sheet: Sheet, block: Block) -> Iterator[Entry]:
    if isinstance(block, Tiles | Group):
        for tile in block.tiles:
            yield from _rolls_of(tile.label, cell_stats(Joined((tile.value, tile.aside))))
    elif isinstance(block, Track):
        yield from _rolls_of(block.title, cell_stats(block.value))
    elif isinstance(block, Listing):
        for line in block.lines:
            yield from _of_line(sheet, line)


def _rolls_of(label: str, stats: Sequence[Stat]) -> list[Entry]:
    rolled = [stat for stat in stats if stat.roll]
    return [Entry(label if len(rolled) == 1 else s.label, s.roll, s) for s in rolled]


def _of_line(sheet: Sheet, line: Line) -> Iterator[Entry]:
    name, rest = cell_text(line.cells[0]), line.cells[1:]
    figures = tuple(cell for cell in rest if cell_stats(cell))[:2]
    about = dotted(*(cell_text(cell) for cell in rest if cell not in figures))
    boxes = f"{line.boxes - line.ticked} of {line.boxes} left" if line.boxes else ""
    # A list of followers has their numbers, which are not this member's to roll.
    own = [stat for stat in cell_stats(Joined(rest)) if stat is sheet.stats.get(stat.key)]
    if line.roll:
        shown = Joined((*figures, boxes) if boxes else figures, " · ")
        yield Entry(name, line.roll, shown, about)
    elif rolls := _rolls_of(name, own):
        yield from (entry._replace(about=about) for entry in rolls)
    elif boxes:
        yield Entry(name, figure=boxes)


class RollsModel(KeyedModel[int]):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.entries: list[Entry] = []

    def show(self, shown: list[Entry]) -> None:
        self.set_keys(self.keys[: len(shown)])
        self.entries = shown
        self.set_keys(list(range(len(shown))))

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 1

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
            return tip(f"{entry.label}\n{entry.about}".strip())
        return None


class _Buttons(QStyledItemDelegate):
    def __init__(self, view: "RollsView") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        entry = self._view.rolls.entries[index.row()]
        return QSize(self._view.width_for(index.row()), _HEIGHT - 4 * (entry.roll is None))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        c, entry = theme.colours(), self._view.rolls.entries[index.row()]
        area, figure = option.rect.adjusted(0, 2, -4, -2), cell_text(entry.figure)
        if entry.is_heading:
            painting.text(painter, area.adjusted(1, 3, 0, 0), entry.label, theme.serif(16), c.ink)
            return
        if entry.roll:
            focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
            lit = focused or bool(option.state & QStyle.StateFlag.State_MouseOver)
            fill, edge = (c.wash, c.accent) if lit else (c.card, c.line)
            painting.box(painter, area, fill, edge, width=1 + focused, radius=6)
        area.adjust(9, 0, -9, 0)
        wide = min(painting.width_of(figure, theme.font(bold=True)), area.width() * 3 // 5)
        right = QRect(area.right() - wide, area.top(), wide + 1, area.height())
        painting.text(painter, right, figure, theme.font(bold=True), c.accent, painting.RIGHT)
        ink = c.ink if entry.roll else c.muted
        area.adjust(0, 0, -wide - 5, 0)
        # The end of a name tells a thrown spear from one in hand.
        name = option.fontMetrics.elidedText(
            entry.label, Qt.TextElideMode.ElideMiddle, area.width()
        )
        painting.text(painter, area, name, theme.font(), ink)


class RollsView(QListView):
    """A click asks for modifiers and shows the chance. With Shift, it rolls at once."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._member_id = desk, ""
        self._needs: list[int] = []
        """For each entry, the least width that it should have."""
        self.rolls = RollsModel(self)
        styled(self, "bare")
        self.setAccessibleName("Rolls")
        self.setModel(self.rolls)
        self.setItemDelegate(_Buttons(self))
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

    def show_rolls(self, member_id: str, shown: list[Entry]) -> None:
        self._member_id, self._needs = member_id, _needs(shown)
        self.rolls.show(shown)
        self.scheduleDelayedItemsLayout()

    def width_for(self, place: int) -> int:
        room = self.width() - _SCROLL_BAR
        entry = self.rolls.entries[place]
        if entry.roll is None or place >= len(self._needs):
            return room
        return room // max(1, room // self._needs[place])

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


def _needs(shown: Sequence[Entry]) -> list[int]:
    groups: list[list[int]] = []
    for entry in shown:
        if entry.is_heading:
            groups.append([])
        words = f"{entry.label}{cell_text(entry.figure)}" if entry.roll else ""
        groups[-1].append(max(_NARROWEST, painting.width_of(words, theme.font()) + 32))
    return [max(need, median_high(group)) for group in groups for need in group]
