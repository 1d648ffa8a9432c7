"""Painting and editing the cells of a table of members."""

from PySide6.QtCore import QAbstractItemModel, QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from mlt_desk.rules import Game, Member
from mlt_desk_ui import theme
from mlt_desk_ui.members.columns import subtitle
from mlt_desk_ui.members.model import MemberModel
from mlt_desk_ui.views.figures import starred
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.grid import paint_ground
from mlt_desk_ui.widgets.keyed import Index

PAD = 6
_INDENT = 16


class MemberCells(QStyledItemDelegate):
    def __init__(self, model: MemberModel) -> None:
        super().__init__(model)
        self._model = model

    def bar_colour(self, fullness: float) -> str:
        return theme.colours().bad if fullness > 1 else theme.colours().accent

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, c = self._model, theme.colours()
        if (game := model.game) is None:
            return
        paint_ground(painter, option)
        member, column = model.member(index), model.columns[index.column()]
        area = option.rect.adjusted(PAD, 0, -PAD, 0)
        if not index.column():
            depth = model.depths.get(member.id, 0) if model.sort_column < 0 else 0
            paint_name(painter, area.adjusted(_INDENT * min(depth, 3), 0, 0, 0), game, member)
            return
        cell = column.cell(game, member)

        alarm = column.alarm(game, member)
        ink = c.bad if alarm else c.ink
        if (fullness := column.fullness(game, member)) is not None:
            bar = QRect(area.left(), area.bottom() - 11, area.width(), 5)
            painting.box(painter, bar, theme.mixed(c.card, c.line, 0.6), radius=2)
            bar.setWidth(round(bar.width() * min(1, fullness)))
            painting.box(painter, bar, self.bar_colour(fullness), radius=2)
            area.adjust(0, 0, 0, -10)
        words = " ".join(starred(cell).split())
        align = painting.LEFT if column.wide else painting.CENTRE
        painting.cell_words(painter, area, words, theme.font(bold=alarm), ink, align)

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        area = option.rect.adjusted(1, 5, -1, -6)
        area.setLeft(min(area.left(), area.right() - 110))
        editor.setGeometry(area)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        """Only what was typed is stored: opening and leaving a cell changes nothing."""
        if isinstance(editor, QLineEdit) and editor.isModified():
            editor.setModified(False)
            model.setData(index, editor.text())


def name_width(game: Game, member: Member, depth: int) -> int:
    """What `paint_name` needs of a column."""
    name = painting.width_of(member.called, theme.font(bold=member.role == "pc"))
    below = painting.width_of(subtitle(game, member), theme.font(12))
    return max(name, below) + _INDENT * min(depth, 3) + 2 * PAD + 40


def paint_name(painter: QPainter, area: QRect, game: Game, member: Member) -> None:
    c, sheet, middle = theme.colours(), game.sheet(member.id), area.center().y()
    face = QRect(area.left() + 2, middle - 13, 26, 26)
    painting.avatar(painter, face, member)
    right = area.right()
    if sheet.problems:
        right = painting.badge(painter, right, middle, "!", c.problem) - 4
    name = QRect(face.right() + 9, middle - 18, right - face.right() - 9, 19)
    ink = c.ink if sheet.alive and not member.at_base else c.muted
    for line, words, size, bold, colour in (
        (name, member.called, 14, member.role == "pc", ink),
        (name.translated(0, 17), subtitle(game, member), 12, False, c.muted),
    ):
        font = painting.snug(words, line.width(), size, bold=bold)
        painting.text(painter, line, words, font, colour)
