"""The company's money and its wages over time, and where they are heading."""

from itertools import groupby

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from mlt_desk.procedures.forecast import History, Steps
from mlt_desk.rules import MONTH, capital
from mlt_desk_ui import theme
from mlt_desk_ui.widgets import painting

_LONGEST_NAME = 24


def round_step(span: int, most: int) -> int:
    """The least of 1, 2, 5, 10, 20… that covers the span in at most so many steps."""
    scale = 1
    while True:
        for step in (scale, 2 * scale, 5 * scale):
            if step * most >= span:
                return step
        scale *= 10


def _abbreviated(month: str) -> str:
    last = month.rpartition(" ")[2]
    return last if last.isdecimal() else month[:3]


class MoneyChart(QWidget):
    """Pointing at a month gives its figures."""

    def __init__(self) -> None:
        super().__init__()
        self.history: History | None = None
        self._month: int | None = None
        self._plot, self._top = QRect(), 1
        self.setMouseTracking(True)
        self.setMinimumHeight(150)
        self.setAccessibleName("Chart of money and wages by month")

    def show_history(self, shown: History) -> None:
        self.history = shown
        self.setAccessibleDescription(shown.describe(shown.now // MONTH))
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        share = (event.position().x() - self._plot.left()) / max(1, self._plot.width())
        inside = self.history and 0 <= share < 1
        self._month = int(share * self.history.months) if self.history and inside else None
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._month = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, shown = theme.colours(), self.history
        if shown is None:
            return
        with QPainter(self) as painter:
            painting.box(painter, self.rect(), c.card, c.line)
            self._axes(painter, shown)
            if self._month is not None:
                band = self._bar(shown, self._month, 0, self._top, 0)
                painter.fillRect(band, QColor(theme.mixed(c.card, c.line, 0.3)))
            self._money(painter, shown)
            self._wages(painter, shown)
            self._shortfall(painter, shown)
            self._legend(painter, shown)

    def _point(self, shown: History, time: float, amount: int) -> QPointF:
        plot = QRectF(self._plot)
        x = plot.left() + plot.width() * time / (shown.months * MONTH)
        return QPointF(x, plot.bottom() - plot.height() * max(0, amount) / self._top)

    def _bar(self, shown: History, month: int, low: int, high: int, gap: float) -> QRectF:
        corner = self._point(shown, (month + gap) * MONTH, high)
        return QRectF(corner, self._point(shown, (month + 1 - gap) * MONTH, low))

    def _axes(self, painter: QPainter, shown: History) -> None:
        c, font, unit = theme.colours(), theme.font(12), shown.currency.main.worth
        most = max(
            *(held for _, held in shown.money + shown.money_ahead), *shown.wages.values(), unit
        )
        step = round_step(-(-most // unit), 4 if self.height() > 170 else 3) * unit
        self._top = -(-most // step) * step
        marks = {amount: shown.currency.format(amount) for amount in range(0, self._top + 1, step)}
        left = max(painting.width_of(words, font) for words in marks.values()) + 18
        self._plot = plot = self.rect().adjusted(left, 38, -16, -26)
        for amount, words in marks.items():
            y = round(self._point(shown, 0, amount).y())
            rule = theme.mixed(c.card, c.line, 0.5) if amount else c.muted
            painter.fillRect(QRect(plot.left(), y, plot.width(), 1), QColor(rule))
            painting.text(
                painter, QRect(0, y - 9, left - 7, 18), words, font, c.muted, painting.RIGHT
            )
        # Months are named in full where there is room, and thinned out where there is not.
        names = [shown.month_name(month) for month in range(min(shown.months, 24))]
        room = plot.width() / shown.months
        short = max(painting.width_of(name, font) for name in names) + 6 > room
        every = round_step(shown.months, max(1, plot.width() // 34))
        for month in range(every - 1, shown.months, every):
            name = shown.month_name(month)
            x = round(self._point(shown, (month + 0.5) * MONTH, 0).x())
            place = QRect(x - 60, plot.bottom() + 5, 120, 18)
            words = _abbreviated(name) if short else name
            painting.text(painter, place, words, font, c.muted, painting.CENTRE)

    def _stairs(self, shown: History, steps: Steps, end: int) -> list[QPointF]:
        ends = [*(time for time, _ in steps[1:]), end]
        return [
            self._point(shown, moment, held)
            for (time, held), until in zip(steps, ends, strict=True)
            for moment in (time, until)
        ]

    def _money(self, painter: QPainter, shown: History) -> None:
        c = theme.colours()
        line = self._stairs(shown, shown.money, shown.now)
        under = QColor(c.accent)
        under.setAlpha(30)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(under)
        floor = [self._point(shown, shown.now, 0), self._point(shown, 0, 0)]
        painter.drawPolygon(QPolygonF(line + floor))
        painter.setPen(QPen(QColor(c.accent), 2))
        painter.drawPolyline(QPolygonF(line))
        if len(shown.money_ahead) > 1:
            painter.setPen(QPen(QColor(c.accent), 1.5, Qt.PenStyle.DashLine))
            ahead = self._stairs(shown, shown.money_ahead, shown.months * MONTH)
            painter.drawPolyline(QPolygonF(ahead))
        painter.setPen(QPen(QColor(c.card), 1.5))
        painter.setBrush(QColor(c.accent))
        painter.drawEllipse(line[-1], 4.5, 4.5)

    def _wages(self, painter: QPainter, shown: History) -> None:
        muted = QColor(theme.colours().muted)
        for month, paid in shown.wages.items():
            painter.fillRect(self._bar(shown, month, 0, paid, 0.28), muted)
        painter.setPen(QPen(muted, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for month, due in shown.wages_ahead.items():
            paid = shown.wages.get(month, 0)
            if due:
                painter.drawRect(self._bar(shown, month, paid, min(self._top, paid + due), 0.28))

    def _shortfall(self, painter: QPainter, shown: History) -> None:
        """Each one who runs out is marked, and named where there is room."""
        c, font, plot, free = theme.colours(), theme.font(11, bold=True), self._plot, 0
        for time, group in groupby(shown.shortfalls, lambda each: each.time):
            first, *others = group
            x = round(self._point(shown, time, 0).x())
            painter.setPen(QPen(QColor(c.bad), 1, Qt.PenStyle.DotLine))
            painter.drawLine(x, plot.top(), x, plot.bottom())
            name = capital(first.name[:_LONGEST_NAME] + ("…" if first.name[_LONGEST_NAME:] else ""))
            words = f"{name} and {len(others)} more run out" if others else f"{name} runs out"
            width = painting.width_of(words, font) + 16
            right = min(x + width + 2, plot.right())
            if right - width >= free:
                area = QRect(right - width, plot.top() - 8, width, 20)
                painting.box(painter, area, c.problem, radius=10)
                painting.text(painter, area, words, font, c.ink, painting.CENTRE)
                free = right + 4

    def _legend(self, painter: QPainter, shown: History) -> None:
        c, font = theme.colours(), theme.font(13)
        area = QRect(14, 8, self.width() - 28, 20)
        if self._month is not None:
            painting.text(painter, area, shown.describe(self._month), font, c.ink)
            return
        keys = [("The company’s money", Qt.PenStyle.SolidLine)]
        keys += [("As things stand", Qt.PenStyle.DashLine)] if shown.money_ahead[1:] else []
        for words, style in keys:
            painter.setPen(QPen(QColor(c.accent), 2, style))
            painter.drawLine(area.left(), 18, area.left() + 20, 18)
            painting.text(painter, area.adjusted(27, 0, 0, 0), words, font, c.ink)
            area.setLeft(area.left() + painting.width_of(words, font) + 45)
        if shown.wages or shown.wages_ahead:
            painter.fillRect(QRect(area.left(), 12, 11, 12), QColor(c.muted))
            painting.text(painter, area.adjusted(18, 0, 0, 0), "Wages", font, c.ink)
