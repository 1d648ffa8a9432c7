"""Painting one member of the company."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from mlt_desk.rules import Sheet, dotted
from mlt_desk_ui import theme
from mlt_desk_ui.company.model import CompanyModel, shown_name
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.keyed import Index

ROW_HEIGHT = 43
FOLD_WIDTH = 26
_INDENT = 20
_MOST_LINES = 4
_WRAP = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop


class MemberRow(QStyledItemDelegate):
    def __init__(self, model: CompanyModel) -> None:
        super().__init__(model)
        self._model = model
        self.aimed = ""
        """The member that a drag is over."""
        self._heights: dict[str, int] = {}
        """Of rows whose words wrap. Each is measured when painted, as that needs its sheet."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(120, self._heights.get(self._model.keys[index.row()], ROW_HEIGHT))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        game, c = self._model.game, theme.colours()
        if game is None:
            return
        member = game.member(self._model.keys[index.row()])
        sheet = game.sheet(member.id)
        area = option.rect.adjusted(7, 1, -5, -1)
        if member.id == self.aimed:
            painting.box(painter, area, c.wash, c.accent, width=2, dashed=True)
        elif option.state & QStyle.StateFlag.State_Selected:
            focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
            painting.box(painter, area, c.card, c.accent, width=1 + focused)
        elif option.state & QStyle.StateFlag.State_MouseOver:
            painting.box(painter, area, theme.mixed(c.side, c.card, 0.6))

        depth, middle = self._model.depths[member.id], area.center().y() + 1
        size = 26 if depth else 32
        face = QRect(area.left() + 7 + _INDENT * min(depth, 4), middle - size // 2, size, size)
        painting.avatar(painter, face, member)
        right = area.right() - 6
        if followers := game.followers(member.id):
            folded = member.id in self._model.folded
            painting.chevron(
                painter, QRect(right - 15, middle - 6, 12, 12), c.muted, down=not folded
            )
            right -= FOLD_WIDTH - 4
            if folded:
                right = painting.badge(painter, right, middle, f"+{len(followers)}", c.desk) - 4
        words, fill = _badge(sheet)
        right = painting.badge(painter, right, middle, words, fill) - 4 if words else right
        away = "at base" if member.at_base else "standing in" if member.stands_in_for else ""
        ink = c.ink if sheet.alive and member.name else c.muted
        top = below = area.top() + 5
        for words, font, colour in (
            (shown_name(game, member), theme.font(14, bold=not depth), ink),
            (dotted(sheet.title, sheet.status, away), theme.font(12), c.muted),
        ):
            room = QRect(QPoint(face.right() + 10, below), QPoint(right, below))
            below += _paint_wrapped(painter, room, words, font, colour)
        high = max(ROW_HEIGHT, below - top + 11)
        if high != self._heights.get(member.id, ROW_HEIGHT):
            self._heights[member.id] = high
            self.sizeHintChanged.emit(index)


def _paint_wrapped(painter: QPainter, room: QRect, words: str, font: QFont, colour: str) -> int:
    """Returns the height that the words take."""
    metrics = QFontMetrics(font)
    fitted = metrics.elidedText(words, Qt.TextElideMode.ElideRight, room.width() * _MOST_LINES)
    flags = _WRAP
    if metrics.boundingRect(room, flags, fitted).width() > room.width():
        flags = Qt.TextFlag.TextWrapAnywhere | Qt.AlignmentFlag.AlignTop
    room.setHeight(metrics.boundingRect(room, flags, fitted).height())
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(room, flags, fitted)
    return room.height()


def _badge(sheet: Sheet) -> tuple[str, str]:
    c = theme.colours()
    if len(sheet.problems) > 1:
        return f"! {len(sheet.problems)} rules", c.problem
    if sheet.problems:
        return f"! {sheet.problems[0].badge or 'rule'}", c.problem
    return (f"{len(sheet.todo)} to do", c.todo) if sheet.todo else ("", "")
