"""The load on a bar, marked where the speed drops."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from mlt_desk.rules import Carrying, Number, Sheet, Tile, plain, weight_text
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.views.figures import FigureBox
from mlt_desk_ui.widgets import painting


class LoadGauge(FigureBox):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._carrying = Carrying(0, ())
        self._words, self._speeds = "", list[str]()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_load(self, member_id: str, sheet: Sheet, unit: str) -> None:
        load, speed = sheet.stats["load"], sheet.stats.get("speed")
        self._carrying = Carrying(load.value, sheet.carrying.bands if sheet.carrying else ())
        self._words = f"{weight_text(load.value)} {unit}"
        self._speeds = [speed.style(band.speed) if speed else "" for band in self._carrying.bands]
        self.show_tile(member_id, Tile(load.label, load))

    def sizeHint(self) -> QSize:
        return QSize(240, 58)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, (load, bands) = theme.colours(), self._carrying
        most = bands[-1].limit if bands else 0
        over = bool(bands) and load > most
        wide = max(104, painting.width_of(self._words, theme.serif(19)) + 6)
        with QPainter(self) as painter:
            edge = c.accent if self.hasFocus() or self.underMouse() else c.line
            painting.box(painter, self.rect(), c.card, edge, width=1 + self.hasFocus())
            title, ink = ("! Overloaded", c.bad) if over else ("Load", c.muted)
            painting.text(painter, QRect(12, 6, wide, 18), title, theme.font(13), ink)
            painting.text(painter, QRect(12, 23, wide, 28), self._words, theme.serif(19), c.ink)
            if most:
                bar = QRect(wide + 18, 24, self.width() - wide - 34, 10)
                self._paint_bar(painter, bar, most, c.bad if over else c.accent)

    def _paint_bar(self, painter: QPainter, bar: QRect, most: Number, fill: str) -> None:
        c, (load, bands) = theme.colours(), self._carrying

        def across(weight: Number) -> int:
            return round(bar.width() * min(1, weight / most))

        painting.box(painter, bar, c.window, c.line, radius=4)
        if load > 0:
            filled = QRect(bar.left(), bar.top(), max(4, across(load)), bar.height())
            painting.box(painter, filled, fill, radius=4)
        now, start = next((band for band in bands if load <= band.limit), None), bar.left()
        for band, speed in zip(bands, self._speeds, strict=True):
            end = bar.left() + across(band.limit)
            if band.limit < most:
                painter.fillRect(end, bar.top() - 3, 1, bar.height() + 6, c.muted)
            for words, area, is_now in (
                (speed, QRect(start, 5, end - start, 16), band is now),
                (plain(band.limit), QRect(end - 15, 38, 30, 16), False),
            ):
                font = theme.font(12, bold=is_now)
                area = area.adjusted(-10, 0, 10, 0) if len(bands) == 1 else area
                if painting.width_of(words, font) <= area.width():
                    ink = c.accent if is_now else c.muted
                    painting.text(painter, area, words, font, ink, painting.CENTRE)
            start = end
