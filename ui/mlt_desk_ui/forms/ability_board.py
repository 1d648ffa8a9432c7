"""Scores as tokens: drag one to an ability, onto another to swap, or back to clear it."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QSizePolicy, QWidget

from mlt_desk.rules import Ability, AbilityBoard, plain
from mlt_desk_ui import theme
from mlt_desk_ui.forms.editor import Editor
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.basics import Growing, column, frame, label, row, tip
from mlt_desk_ui.widgets.keyed import KeyedWidgets

_TOKEN = 40
_KEYS = (
    "Type a score to put it here. Space picks a score up and puts it down; "
    "Shift and an arrow key swap it along; Delete clears it."
)


def _paint_token(painter: QPainter, area: QRect, score: str, *, lifted: bool) -> None:
    c = theme.colours()
    painting.box(painter, area, c.accent if lifted else c.ink, radius=9)
    font = theme.font(round(area.height() * 0.48), bold=True)
    painting.text(painter, area, score, font, c.on_accent, painting.CENTRE)


class TokenHolder(QAbstractButton):
    """Somewhere that a token can be picked up from. A screen reader presses it as Space does."""

    def __init__(self, board: "BoardEditor", ability: int | None) -> None:
        super().__init__()
        self.board, self.ability = board, ability
        self.score: int | None = None
        self._pressed: QPoint | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.clicked.connect(lambda: board.tap(self))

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


class TrayToken(TokenHolder):
    def __init__(self, board: "BoardEditor") -> None:
        super().__init__(board, None)
        self.setFixedSize(42, 42)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, lifted = theme.colours(), self.board.lifted is self
        area = self.rect().adjusted(3, 3, -3, -3)
        with QPainter(self) as painter:
            if self.hasFocus():
                painting.box(painter, self.rect(), edge=c.accent, width=2, radius=12)
            if lifted and self.board.dragging:
                painting.box(painter, area, edge=c.muted, dashed=True)
            else:
                _paint_token(painter, area, plain(self.score or 0), lifted=lifted)


class AbilitySlot(TokenHolder):
    def __init__(self, board: "BoardEditor", ability: int) -> None:
        super().__init__(board, ability)
        self.about = Ability("", "")
        self._typed = ""
        self._pause = QTimer(self, singleShot=True, interval=900)
        self._pause.timeout.connect(self._enter_typed)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(_TOKEN + 22)
        self.setAccessibleDescription(_KEYS)

    def sizeHint(self) -> QSize:
        return QSize(96, 88 + 12 * any(each.note for each in self.board.field.abilities))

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

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._enter_typed(move_on=False)
        super().focusOutEvent(event)

    def _enter_typed(self, *, move_on: bool = True) -> None:
        typed, self._typed = self._typed, ""
        self._pause.stop()
        self.update()
        if typed and self.board.type_score(self, typed) and move_on:
            self.board.step(self, 1, carry=False)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, about, board = theme.colours(), self.about, self.board
        aimed, lifted = board.aimed is self, board.lifted is self
        marked = aimed or self.hasFocus()
        wide = self.width()
        seat = QRect((wide - _TOKEN) // 2, 24, _TOKEN, _TOKEN)
        with QPainter(self) as painter:
            fill, edge = c.wash if aimed else c.card, c.accent if marked else c.edge
            painting.box(painter, self.rect(), fill, edge, width=1 + marked, dashed=aimed)
            name = theme.font(14 if wide > 96 else 12, bold=True)
            painting.text(
                painter, QRect(2, 3, wide - 4, 20), about.label, name, c.ink, painting.CENTRE
            )
            if about.prime:
                painting.star(painter, QRect(wide - 18, 69, 11, 11), c.accent)
            if self._typed:
                _paint_token(painter, seat, self._typed, lifted=True)
            elif self.score is None or (lifted and board.dragging):
                painting.box(painter, seat, edge=c.faint, radius=9, dashed=True)
            else:
                _paint_token(painter, seat, plain(self.score), lifted=lifted)
            for top, words, font, colour in (
                (64, about.modifier, theme.font(17, bold=True), c.accent),
                (79, about.note, theme.font(11), c.muted),
            ):
                painting.text(
                    painter, QRect(2, top, wide - 4, 22), words, font, colour, painting.CENTRE
                )


class DraggedToken(QWidget):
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


def in_tray(pool: Sequence[int], scores: Sequence[int | None]) -> list[int]:
    """The tokens not yet on an ability. A typed score takes the place of a low one."""
    spare = Counter(pool) - Counter(score for score in scores if score is not None)
    return sorted(spare.elements(), reverse=True)[: scores.count(None)]


class BoardEditor(Editor[AbilityBoard]):
    def build(self) -> None:
        self.lifted: TokenHolder | None = None
        self.aimed: AbilitySlot | None = None
        self._ghost: DraggedToken | None = None
        tokens, slots = row(spacing=2), row()
        self.tokens = KeyedWidgets[int, TrayToken](tokens, lambda _: TrayToken(self))
        self.slots = KeyedWidgets[int, AbilitySlot](slots, lambda place: AbilitySlot(self, place))
        self._advice = label(look="muted", wrap=True, size=13)
        self.tray = frame(row(tokens, Growing(self._advice), spacing=10))
        self.setLayout(column(slots, self.tray, spacing=4))

    @property
    def scores(self) -> list[int | None]:
        return [*self.field.value, *[None] * (len(self.field.abilities) - len(self.field.value))]

    @property
    def dragging(self) -> bool:
        return self._ghost is not None

    def show_field(self) -> None:
        self.lift(None)
        scores, abilities = self.scores, self.field.abilities
        slots = self.slots.show(range(len(abilities)))
        for slot, about, score in zip(slots, abilities, scores, strict=True):
            slot.about = about
            slot.show_score(score)
            shown = "empty" if score is None else score
            slot.setAccessibleName(f"{about.label}: {shown}{', prime' if about.prime else ''}")
            slot.setToolTip(
                tip("The star marks the scores that matter most." if about.prime else "")
            )
            slot.updateGeometry()
        spare = in_tray(self.field.pool, scores)
        for token, score in zip(self.tokens.show(range(len(spare))), spare, strict=True):
            token.show_score(score)
            token.setAccessibleName(f"Unassigned score {score}")
        self._advice.setText(self._what_next(spare))

    def _what_next(self, spare: Sequence[int]) -> str:
        if spare:
            return "Drag each up to an ability, or type it there."
        if self.field.pool or any(score is not None for score in self.scores):
            return "Drop one score on another to swap them, or drag it off to clear it."
        return "Roll first, or type a score on each ability." if self.field.typed else "Roll first."

    def lift(self, holder: TokenHolder | None) -> None:
        self.lifted, self.aimed = holder, None
        if self._ghost:
            self._ghost.hide()
            self._ghost.deleteLater()
            self._ghost = None
        self.update()

    def drag(self, holder: TokenHolder, point: QPoint) -> None:
        if self._ghost is None:
            self.lift(holder)
            self._ghost = DraggedToken(self.window(), holder.score or 0)
        self._ghost.move(self.mapTo(self.window(), point) - self._ghost.rect().center())
        if (aimed := self._slot_at(point)) is not self.aimed:
            self.aimed = aimed
            self.update()

    def drop(self, point: QPoint) -> None:
        slot = self._slot_at(point)
        self._put_down(slot.ability if slot else None)

    def tap(self, holder: TokenHolder) -> None:
        """A click or Space picks a token up, and the next puts it down."""
        if self.lifted and (holder.ability is not None or self.lifted.ability is not None):
            self._put_down(holder.ability)
        elif holder.score is not None:
            self.lift(None if holder is self.lifted else holder)
            empty = [slot for slot in self.slots.widgets.values() if slot.score is None]
            if self.lifted and holder.ability is None and empty:
                empty[0].setFocus()

    def step(self, holder: TokenHolder, by: int, *, carry: bool) -> None:
        line: list[TokenHolder] = [
            *(self.tokens if holder.ability is None else self.slots).widgets.values()
        ]
        neighbour = line[(line.index(holder) + by) % len(line)]
        neighbour.setFocus()
        if carry:
            self.move_score(holder, neighbour.ability)

    def typable(self) -> list[int]:
        low, high = self.field.typed or (0, -1)
        return [*self.field.pool, *range(low, high + 1)]

    def type_score(self, slot: AbilitySlot, typed: str) -> bool:
        """Whether it was a score."""
        scores = self.scores
        score = next((each for each in self.typable() if str(each) == typed), None)
        if score is None:
            low, high = self.field.typed or (None, None)
            self.desk.refuse(
                f"{typed} is not one of the scores to assign."
                if low is None
                else f"A score is from {low} to {high}, not {typed}."
            )
            return False
        must_swap = not self.field.typed and score not in in_tray(self.field.pool, scores)
        if score != slot.score:
            taken_from = scores.index(score) if must_swap and score in scores else None
            self._place(score, taken_from, slot.ability)
        return True

    def move_score(self, holder: TokenHolder, ability: int | None) -> None:
        if holder.score is not None:
            self._place(holder.score, holder.ability, ability)

    def _place(self, score: int, source: int | None, target: int | None) -> None:
        """Each is an ability's place, or None for the tray."""
        if target == source:
            return
        scores, names = self.scores, [each.label for each in self.field.abilities]
        if source is not None:
            scores[source] = None if target is None else scores[target]
        if target is None:
            self.give(tuple(scores), f"Clear {names[source or 0]}")
        else:
            scores[target] = score
            self.give(tuple(scores), f"Assign {names[target]}")

    def _put_down(self, ability: int | None) -> None:
        holder = self.lifted
        self.lift(None)
        if holder and holder.score is not None:
            if ability is not None:
                self.slots.widgets[ability].setFocus()
            self.move_score(holder, ability)

    def _slot_at(self, point: QPoint) -> AbilitySlot | None:
        for slot in self.slots.widgets.values():
            if slot.geometry().adjusted(-4, 0, 4, 0).contains(point):
                return slot
        return None
