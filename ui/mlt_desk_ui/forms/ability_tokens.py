"""The pieces of the ability board. They draw themselves, and tell the board what the GM does."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from mlt_desk.rules import Ability, plain
from mlt_desk_ui import theme
from mlt_desk_ui.widgets import painting

if TYPE_CHECKING:
    from mlt_desk_ui.forms.ability_board import BoardEditor

_TOKEN = 52
_KEYS = (
    "Type a score to put it here. Space picks a score up and puts it down; "
    "Shift and an arrow key swap it along; Delete clears it."
)


def _paint_token(painter: QPainter, area: QRect, score: str, *, lifted: bool) -> None:
    c = theme.colours()
    painting.box(painter, area, c.accent if lifted else c.ink, radius=9)
    font = theme.font(round(area.height() * 0.48), bold=True)
    painting.text(painter, area, score, font, c.on_accent, painting.CENTRE)


class Holder(QWidget):
    """Somewhere that a token can be picked up from."""

    def __init__(self, board: "BoardEditor", ability: int | None) -> None:
        super().__init__()
        self.board, self.ability = board, ability
        self.score: int | None = None
        self._pressed: QPoint | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_score(self, score: int | None) -> None:
        self.score = score
        shape = Qt.CursorShape.ArrowCursor if score is None else Qt.CursorShape.OpenHandCursor
        self.setCursor(shape)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        left = event.button() == Qt.MouseButton.LeftButton
        self._pressed = event.position().toPoint() if left else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or self.score is None:
            return
        point = event.position().toPoint()
        far = (point - self._pressed).manhattanLength() >= QApplication.startDragDistance()
        if far or self.board.dragging:
            self.board.drag(self, self.mapTo(self.board, point))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        self._pressed = None
        if self.board.dragging:
            self.board.drop(self.mapTo(self.board, event.position().toPoint()))
        else:
            self.board.tap(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.board.tap(self)
        elif key == Qt.Key.Key_Escape and self.board.lifted:
            self._pressed = None
            self.board.lift(None)
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            carry = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.board.step(self, 1 if key == Qt.Key.Key_Right else -1, carry=carry)
        else:
            super().keyPressEvent(event)


class TrayToken(Holder):
    def __init__(self, board: "BoardEditor") -> None:
        super().__init__(board, None)
        self.setFixedSize(50, 50)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, lifted = theme.colours(), self.board.lifted is self
        area = self.rect().adjusted(4, 4, -4, -4)
        with QPainter(self) as painter:
            if self.hasFocus():
                painting.box(painter, self.rect(), edge=c.accent, width=2, radius=12)
            if lifted and self.board.dragging:
                painting.box(painter, area, edge=c.muted, dashed=True)
            else:
                _paint_token(painter, area, plain(self.score or 0), lifted=lifted)


class AbilitySlot(Holder):
    def __init__(self, board: "BoardEditor", ability: int) -> None:
        super().__init__(board, ability)
        self.about = Ability("", "")
        self._typed = ""
        self._pause = QTimer(self, singleShot=True, interval=900)
        self._pause.timeout.connect(self._enter_typed)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(_TOKEN + 10)
        self.setAccessibleDescription(_KEYS)

    def sizeHint(self) -> QSize:
        return QSize(96, 110 + 12 * any(each.note for each in self.board.field.abilities))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typed = event.text()
        if typed and typed in "-0123456789":
            self._typed += typed
            longer = (str(s) for s in self.board.typable() if len(str(s)) > len(self._typed))
            if any(score.startswith(self._typed) for score in longer):
                self._pause.start()
                self.update()
            else:
                self._enter_typed()
        elif self._typed:
            self._enter_typed()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.board.move_score(self, None)
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        self._enter_typed()
        return super().focusNextPrevChild(forward)

    def _enter_typed(self) -> None:
        typed, self._typed = self._typed, ""
        self._pause.stop()
        self.update()
        if typed:
            self.board.type_score(self, typed)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, about, board = theme.colours(), self.about, self.board
        aimed, lifted = board.aimed is self, board.lifted is self
        marked = aimed or self.hasFocus()
        wide = self.width()
        seat = QRect((wide - _TOKEN) // 2, 29, _TOKEN, _TOKEN)
        with QPainter(self) as painter:
            fill, edge = c.wash if aimed else c.card, c.accent if marked else c.line
            painting.box(painter, self.rect(), fill, edge, width=1 + marked, dashed=aimed)
            name = theme.font(14 if wide > 96 else 12, bold=True)
            painting.text(
                painter, QRect(2, 6, wide - 4, 20), about.label, name, c.ink, painting.CENTRE
            )
            if about.prime:
                painting.star(painter, QRect(wide - 18, 89, 11, 11), c.accent)
            if self._typed:
                _paint_token(painter, seat, self._typed, lifted=True)
            elif self.score is None or (lifted and board.dragging):
                painting.box(painter, seat, edge=c.faint, radius=9, dashed=True)
            else:
                _paint_token(painter, seat, plain(self.score), lifted=lifted)
            for top, words, font, colour in (
                (84, about.modifier, theme.font(17, bold=True), c.accent),
                (100, about.note, theme.font(11), c.muted),
            ):
                painting.text(
                    painter, QRect(2, top, wide - 4, 22), words, font, colour, painting.CENTRE
                )


class Ghost(QWidget):
    """The token under the pointer."""

    def __init__(self, window: QWidget, score: int) -> None:
        super().__init__(window)
        self._score = score
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(_TOKEN, _TOKEN)
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _paint_token(painter, self.rect(), plain(self._score), lifted=True)
