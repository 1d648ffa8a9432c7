"""Shapes and text for widgets that paint themselves."""

import base64
import math
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPainterPath, QPen, QPixmap

from mlt_desk.party import Member
from mlt_desk_ui import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_SMALLEST = 11
_AT_THE_END, _ONE_LINE = Qt.TextElideMode.ElideRight, int(Qt.TextFlag.TextSingleLine)


def box(
    painter: QPainter,
    area: QRect,
    fill: str = "",
    edge: str = "",
    *,
    width: float = 1,
    radius: float = 8,
    dashed: bool = False,
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    painter.setPen(QPen(QColor(edge), width, style) if edge else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    inset = width / 2 if edge else 0
    painter.drawRoundedRect(QRectF(area).adjusted(inset, inset, -inset, -inset), radius, radius)


def text(
    painter: QPainter,
    area: QRect,
    words: str,
    font: QFont,
    colour: str,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """One line, with an ellipsis if it does not fit."""
    if not words:
        return
    painter.setFont(font)
    painter.setPen(QColor(colour))
    fitted = painter.fontMetrics().elidedText(words, _AT_THE_END, area.width())
    painter.drawText(area, int(align) | _ONE_LINE, fitted)


def cell_words(
    painter: QPainter,
    area: QRect,
    words: str,
    font: QFont,
    colour: str,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """One line, or else two, in smaller letters if the cell is low."""
    if width_of(words, font) <= area.width() or " " not in words:
        text(painter, area, words, font, colour, align)
        return
    size = min(font.pixelSize(), 13 if area.height() >= 32 else 12)
    font, first = theme.font(size, bold=font.bold()), words
    while width_of(first, font) > area.width() and " " in first:
        first = first.rpartition(next(gap for gap in (" · ", " (", " ") if gap in first))[0]
    lines = [line for line in (first, words[len(first) :].strip(" ·")) if line]
    leading = min(size + 3, area.height() // 2 - 1)
    for place, line in enumerate(lines):
        shift = leading * place - (leading + 1) // 2 * (len(lines) - 1)
        fitted = snug(line, area.width(), size, bold=font.bold())
        text(painter, area.translated(0, shift), line, fitted, colour, align)


def width_of(words: str, font: QFont) -> int:
    return QFontMetrics(font).horizontalAdvance(words) + 1


def fitting_serif(words: str, room: int, sizes: Sequence[int]) -> QFont:
    """The first of these sizes at which the words fit on a line, or else the last."""
    fonts = [theme.serif(size) for size in sizes]
    return next((each for each in fonts if width_of(words, each) <= room), fonts[-1])


def snug(words: str, room: int, size: int, *, bold: bool = False) -> QFont:
    """The sans at this size, or a little smaller if that saves the words from being cut."""
    for each in range(size, max(size - 2, _SMALLEST) - 1, -1):
        if width_of(words, font := theme.font(each, bold=bold)) <= room:
            return font
    return theme.font(size, bold=bold)


def badge(painter: QPainter, right: int, middle: int, words: str, fill: str) -> int:
    """A pill that ends at `right`. Returns where it starts."""
    font = theme.font(11, bold=True)
    wide = min(width_of(words, font), 84) + 16
    area = QRect(right - wide, middle - 10, wide, 20)
    box(painter, area, fill, radius=10)
    text(painter, area.adjusted(6, 0, -6, 0), words, font, theme.colours().ink, CENTRE)
    return area.left()


@lru_cache(maxsize=256)
def _portrait(jpeg: str) -> QPixmap:
    picture = QPixmap()
    try:
        picture.loadFromData(base64.b64decode(jpeg))
    except ValueError:
        return picture
    side = min(picture.width(), picture.height())
    square = picture.copy((picture.width() - side) // 2, (picture.height() - side) // 4, side, side)
    smooth = Qt.TransformationMode.SmoothTransformation
    return square.scaledToWidth(192, smooth) if side else picture


def avatar(painter: QPainter, area: QRect, member: Member) -> None:
    """A member's portrait in a circle, or else an initial."""
    c = theme.colours()
    if member.portrait and not (picture := _portrait(member.portrait)).isNull():
        circle = QPainterPath()
        circle.addEllipse(QRectF(area))
        painter.save()
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        painter.setClipPath(circle)
        painter.drawPixmap(area, picture)
        painter.restore()
        return
    leads = member.role == "pc"
    fill = c.accent if leads else theme.mixed(c.side, c.muted, 0.35)
    box(painter, area, fill, radius=area.width() / 2)
    initial = next((letter for letter in member.name if letter.isalpha()), "?").upper()
    font = theme.font(round(area.height() * 0.46), bold=True)
    text(painter, area, initial, font, c.on_accent if leads else c.ink, CENTRE)


def tick(painter: QPainter, area: QRect, colour: str) -> None:
    _stroke(painter, area, colour, (0.12, 0.55), (0.4, 0.82), (0.9, 0.2))


def chevron(painter: QPainter, area: QRect, colour: str, *, down: bool) -> None:
    """It points down, or else to the right."""
    points = ((0.1, 0.3), (0.5, 0.7), (0.9, 0.3))
    _stroke(painter, area, colour, *((x, y) if down else (y, x) for x, y in points))


def _stroke(painter: QPainter, area: QRect, colour: str, *points: tuple[float, float]) -> None:
    stroke = QPainterPath()
    for place, (x, y) in enumerate(points):
        draw = stroke.lineTo if place else stroke.moveTo
        draw(area.x() + x * area.width(), area.y() + y * area.height())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    pen = QPen(QColor(colour), area.width() / 7)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.strokePath(stroke, pen)


def star(painter: QPainter, area: QRect, colour: str) -> None:
    outline, centre = QPainterPath(), QRectF(area).center()
    for point in range(10):
        reach = area.width() * (0.22 if point % 2 else 0.55)
        draw = outline.lineTo if point else outline.moveTo
        angle = point * math.pi / 5
        draw(centre.x() + reach * math.sin(angle), centre.y() - reach * math.cos(angle))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillPath(outline, QColor(colour))
