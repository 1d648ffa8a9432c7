"""Painting how each member is faring."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyleOptionViewItem

from mlt_desk.rules import Game, Member
from mlt_desk_ui import theme
from mlt_desk_ui.members.cells import PAD, MemberCells
from mlt_desk_ui.table.states import states
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.grid import paint_ground
from mlt_desk_ui.widgets.keyed import Index

_PILL = 18
_AMBER = "#d69a1e"


def health(game: Game, member: Member) -> float:
    sheet = game.sheet(member.id)
    return max(0, min(1, sheet.number("hp_now") / max(1, sheet.number("hp"))))


def health_colour(fullness: float) -> str:
    c = theme.colours()
    return c.good if fullness > 2 / 3 else _AMBER if fullness > 1 / 3 else c.bad


class StateCells(MemberCells):
    """Health runs from green to red, states are pills, and ammunition can take two lines."""

    def bar_colour(self, fullness: float) -> str:
        return health_colour(fullness)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        game, key = self._model.game, self._model.columns[index.column()].key
        if game is None or key not in ("state", "ammunition"):
            super().paint(painter, option, index)
            return
        paint_ground(painter, option)
        area = option.rect.adjusted(PAD, 0, -PAD, 0)
        if key == "state":
            _paint_states(painter, area, game, self._model.member(index))
        else:
            painting.cell_words(painter, area, index.data(), theme.font(13), theme.colours().ink)


def _paint_states(painter: QPainter, area: QRect, game: Game, member: Member) -> None:
    """On two lines at most. The last pill counts those that there is no room for."""
    c, font, words = theme.colours(), theme.font(12, bold=True), list(states(game, member))
    pills: list[tuple[str, QRect]] = []
    x = y = 0
    for place, word in enumerate(words):
        wide = painting.width_of(word, font) + 14
        if x and x + wide > area.width():
            if y:
                _, last = pills[-1]
                last.setRight(min(last.right(), area.width() - 34))
                pills.append((f"+{len(words) - place}", QRect(last.right() + 4, y, 30, _PILL)))
                break
            x, y = 0, _PILL + 1
        pills.append((word, QRect(x, y, min(wide, area.width()), _PILL)))
        x += wide + 3
    fill = c.todo if game.can_act(member) else c.problem
    for word, pill in pills:
        pill.translate(area.left(), area.center().y() - (y + _PILL) // 2)
        painting.box(painter, pill, fill, radius=_PILL / 2)
        painting.text(painter, pill.adjusted(6, 0, -6, 0), word, font, c.ink, painting.CENTRE)
