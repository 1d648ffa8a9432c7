"""A card to pick: a class, a premise, an array of scores."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from mlt_desk.rules import Option, dotted
from mlt_desk_ui import theme
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.basics import arrow_moves_focus, is_enter, show_checked, tip

_PAD = 12
_TICK = 14
_WRAP = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop


class OptionCard(QAbstractButton):
    def __init__(self, *, figures: bool = False) -> None:
        """With `figures`, the summary is a row of large numbers."""
        super().__init__()
        self._figures = figures
        self.option = Option("", "")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_option(self, option: Option, chosen: bool) -> None:
        show_checked(self, chosen)
        if option != self.option:
            self.option = option
            self.setAccessibleName(option.label)
            self.setAccessibleDescription(f"{option.summary} {option.badge} {option.barred}")
            self.setToolTip(tip(option.barred and f"{option.barred} You may still choose it."))
            self.updateGeometry()
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and not self.isChecked():
            self.click()
        elif not arrow_moves_focus(self, event):
            super().keyPressEvent(event)

    def _paragraphs(self, room: int) -> list[tuple[str, QFont, str]]:
        c, option = theme.colours(), self.option
        if self._figures:
            lines = [
                (dotted(option.label, option.badge), theme.font(12), c.muted),
                (
                    option.summary,
                    painting.fitting_serif(option.summary, room, range(18, 13, -1)),
                    c.ink,
                ),
            ]
        else:
            title = painting.fitting_serif(option.label, room - _TICK, (18, 17, 16))
            lines = [
                (option.label, title, c.muted if option.barred else c.ink),
                (option.badge, theme.font(12, bold=True), c.accent),
                (option.summary, theme.font(13), c.muted),
            ]
        lines.append((option.barred and f"! {option.barred}", theme.font(12), c.bad))
        return [line for line in lines if line[0]]

    def _laid_out(self, width: int) -> list[tuple[QRect, str, QFont, str]]:
        laid: list[tuple[QRect, str, QFont, str]] = []
        y = _PAD - (7 if self._figures else 4)
        for words, font, colour in self._paragraphs(width - 2 * _PAD):
            # The first line leaves room for the tick.
            room = QRect(_PAD, y, width - 2 * _PAD - (0 if laid else _TICK), 10_000)
            metrics = QFontMetrics(font)
            room.setHeight(metrics.boundingRect(room, _WRAP, words).height())
            # The serif face is generous above and below its letters.
            slack = max(0, metrics.height() - round(font.pixelSize() * 1.25)) // 2
            laid.append((room.translated(0, -slack), words, font, colour))
            y += room.height() - 2 * slack + 2
        return laid

    def heightForWidth(self, width: int) -> int:
        bottom = max((area.bottom() for area, *_ in self._laid_out(width)), default=0)
        return bottom + (2 if self._figures else _PAD - 2)

    def sizeHint(self) -> QSize:
        return QSize(180, self.heightForWidth(180))

    def paintEvent(self, event: QPaintEvent) -> None:
        c, chosen = theme.colours(), self.isChecked()
        edge = c.accent if chosen or self.underMouse() or self.hasFocus() else c.edge
        with QPainter(self) as painter:
            fill = c.wash if self.hasFocus() else c.card
            painting.box(painter, self.rect(), fill, edge, width=2 if chosen else 1)
            for area, words, font, colour in self._laid_out(self.width()):
                painter.setFont(font)
                painter.setPen(QColor(colour))
                painter.drawText(area, _WRAP, words)
            if chosen:
                painting.tick(
                    painter,
                    QRect(self.width() - 25, 10 - 4 * self._figures, _TICK, _TICK),
                    c.accent,
                )
