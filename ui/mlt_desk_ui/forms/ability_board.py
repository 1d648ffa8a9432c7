"""Scores as tokens: drag one to an ability, onto another to swap, or back to clear it."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QPoint

from mlt_desk.rules import AbilityBoard
from mlt_desk_ui.forms.ability_tokens import AbilitySlot, Ghost, Holder, TrayToken
from mlt_desk_ui.forms.editor import Editor
from mlt_desk_ui.widgets.basics import Growing, column, frame, label, row, tip
from mlt_desk_ui.widgets.keyed import KeyedWidgets


def in_tray(pool: Sequence[int], scores: Sequence[int | None]) -> list[int]:
    """The tokens not yet on an ability. A typed score takes the place of a low one."""
    spare = Counter(pool) - Counter(score for score in scores if score is not None)
    return sorted(spare.elements(), reverse=True)[: scores.count(None)]


class BoardEditor(Editor[AbilityBoard]):
    def build(self) -> None:
        self.lifted: Holder | None = None
        self.aimed: AbilitySlot | None = None
        self._ghost: Ghost | None = None
        tokens, slots = row(spacing=2), row()
        self.tokens = KeyedWidgets[int, TrayToken](tokens, lambda _: TrayToken(self))
        self.slots = KeyedWidgets[int, AbilitySlot](slots, lambda place: AbilitySlot(self, place))
        self._advice = label(look="muted", wrap=True, size=13)
        self.tray = frame(row(tokens, Growing(self._advice), spacing=10))
        self.setLayout(column(slots, self.tray))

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
            slot.setAccessibleName(f"{about.label}: {shown}" + ", prime" * about.prime)
            slot.setToolTip(tip("The star marks what the class needs most." * about.prime))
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

    def lift(self, holder: Holder | None) -> None:
        self.lifted, self.aimed = holder, None
        if self._ghost:
            self._ghost.hide()
            self._ghost.deleteLater()
            self._ghost = None
        self.update()

    def drag(self, holder: Holder, point: QPoint) -> None:
        if self._ghost is None:
            self.lift(holder)
            self._ghost = Ghost(self.window(), holder.score or 0)
        self._ghost.move(self.mapTo(self.window(), point) - self._ghost.rect().center())
        if (aimed := self._slot_at(point)) is not self.aimed:
            self.aimed = aimed
            self.update()

    def drop(self, point: QPoint) -> None:
        slot = self._slot_at(point)
        self._put_down(slot.ability if slot else None)

    def tap(self, holder: Holder) -> None:
        """A click or Space picks a token up, and the next puts it down."""
        if self.lifted and (holder.ability is not None or self.lifted.ability is not None):
            self._put_down(holder.ability)
        elif holder.score is not None:
            self.lift(None if holder is self.lifted else holder)
            empty = [slot for slot in self.slots.widgets.values() if slot.score is None]
            if self.lifted and holder.ability is None and empty:
                empty[0].setFocus()

    def step(self, holder: Holder, by: int, *, carry: bool) -> None:
        line: list[Holder] = [
            *(self.tokens if holder.ability is None else self.slots).widgets.values()
        ]
        neighbour = line[(line.index(holder) + by) % len(line)]
        neighbour.setFocus()
        if carry:
            self.move_score(holder, neighbour.ability)

    def typable(self) -> list[int]:
        low, high = self.field.typed or (0, -1)
        return [*self.field.pool, *range(low, high + 1)]

    def type_score(self, slot: AbilitySlot, typed: str) -> None:
        scores = self.scores
        score = next((each for each in self.typable() if str(each) == typed), None)
        if score is None:
            low, high = self.field.typed or (None, None)
            self.desk.refuse(
                f"{typed} is not one of the scores to assign."
                if low is None
                else f"A score is from {low} to {high}, not {typed}."
            )
            return
        must_swap = not self.field.typed and score not in in_tray(self.field.pool, scores)
        if score != slot.score:
            taken_from = scores.index(score) if must_swap and score in scores else None
            self._place(score, taken_from, slot.ability)
        self.step(slot, 1, carry=False)

    def move_score(self, holder: Holder, ability: int | None) -> None:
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
