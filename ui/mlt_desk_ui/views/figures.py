"""Large derived numbers, each of which explains itself."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QEnterEvent, QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from mlt_desk.rules import Cell, Joined, Tile, cell_text
from mlt_desk.rules.stats import cell_stats
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.views.explanation import explain
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.basics import is_enter
from mlt_desk_ui.widgets.flow import FlowLayout
from mlt_desk_ui.widgets.keyed import KeyedWidgets

_BY_KEYBOARD = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


def starred(cell: Cell) -> str:
    """Its text, with a star after each number that the GM has changed."""
    if isinstance(cell, Joined):
        return cell.separator.join(map(starred, cell.cells))
    changed = any(part.origin == "house" for stat in cell_stats(cell) for part in stat.parts)
    return f"{cell_text(cell)}*" if changed else cell_text(cell)


class FigureBox(QAbstractButton):
    """One number in a box. Pointing at it, or focusing it, shows its sum."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._member_id = desk, ""
        self.tile = Tile("", "")
        self._linger = QTimer(self, singleShot=True, interval=280)
        self._linger.timeout.connect(self.explain)
        self.clicked.connect(self._chosen)

    def show_tile(self, member_id: str, tile: Tile) -> None:
        self._member_id, self.tile = member_id, tile
        self.setAccessibleName(f"{tile.label} {cell_text(tile.value)} {cell_text(tile.aside)}")
        self.update()

    def explain(self, *, focus: bool = False) -> None:
        cell = Joined((self.tile.value, self.tile.aside))
        if (card := explain(self._desk, self, self.rect(), self._member_id, cell)) and focus:
            card.take_focus()

    def _chosen(self) -> None:
        if self.tile.action:
            self._linger.stop()
            self._desk.act(self.tile.action, self._member_id)
        else:
            self.explain(focus=not self.underMouse())

    def sizeHint(self) -> QSize:
        return QSize(92, 56)

    def enterEvent(self, event: QEnterEvent) -> None:
        self._linger.start()
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._linger.stop()
        self.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in _BY_KEYBOARD:
            self._linger.start()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._linger.stop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and self.tile.action:
            self._chosen()
        elif is_enter(event):
            self.explain(focus=True)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, tile = theme.colours(), self.tile
        stats = cell_stats(tile.value)
        edge = c.accent if self.hasFocus() or (stats and self.underMouse()) else c.line
        value, aside = starred(tile.value), cell_text(tile.aside)
        aside_font = theme.font(14, bold=True)
        aside_width = painting.width_of(aside, aside_font) + 6 if aside else 0
        room = self.width() - 12 - aside_width
        font = painting.fitting_serif(value, room, (25, 21, 18, 15, 13, 12))
        wide = min(room, painting.width_of(value, font))
        left = (self.width() - wide - aside_width) // 2
        with QPainter(self) as painter:
            painting.box(painter, self.rect(), c.card, edge, width=2 if self.hasFocus() else 1)
            title = QRect(4, 5, self.width() - 8, 17)
            painting.text(painter, title, tile.label, theme.font(13), c.muted, painting.CENTRE)
            painting.text(painter, QRect(left, 20, wide, 33), value, font, c.ink)
            beside = QRect(left + wide, 22, aside_width, 33)
            painting.text(painter, beside, aside, aside_font, c.accent, painting.RIGHT)


class FigureStrip(QWidget):
    def __init__(self, desk: Desk, cell: int = 88) -> None:
        super().__init__()
        self._document = desk.document
        self.setLayout(flow := FlowLayout(cell=cell))
        self.figures: KeyedWidgets[int, FigureBox] = KeyedWidgets(flow, lambda _: FigureBox(desk))

    def show_tiles(self, member_id: str, tiles: Sequence[Tile]) -> None:
        tiles = [t for t in tiles if not self._document.hides(Joined((t.value, t.aside)))]
        for figure, tile in zip(self.figures.show(range(len(tiles))), tiles, strict=True):
            figure.show_tile(member_id, tile)
