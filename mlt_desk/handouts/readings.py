"""A PDF's boxes. Each is a reading of a figure, and is never added to anything."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from mlt_desk.errors import DeskError
from mlt_desk.handouts.changes import Change, Reading, Task
from mlt_desk.handouts.comparison import Comparison
from mlt_desk.handouts.dealings import BOTH_SIDES
from mlt_desk.party.identity import derived_id
from mlt_desk.rules import Draft, Game

_STRUCK_OFF = "To take this, bring the member back, and then bring in the PDF again."


class Boxes:
    def __init__(
        self, compared: Comparison, readings: Sequence[Reading], why_gone: Callable[[str], str]
    ) -> None:
        self._compared, self._why_gone = compared, why_gone
        self.changes: list[Change] = []
        self.tasks: list[Task] = []
        self._readings: dict[str, Reading] = {}
        for reading in readings:
            key = derived_id(compared.copy_id, reading.member_id, reading.figure, reading.text)
            if change := self._change(key, reading):
                self.changes.append(change)
                self.tasks.append(Task(key, partial(_enter, reading)))
                self._readings[key] = reading

    def _change(self, key: str, reading: Reading) -> Change | None:
        game, source, member_id = self._compared.game, self._compared.source, reading.member_id
        taken = self._compared.receipt.boxes.get(member_id, {})
        struck_off = member_id in self._compared.struck_off
        is_known = member_id in self._compared.base and (struck_off or member_id in game)
        if not is_known or key in taken:
            return None
        handed_out = reading.shown(source, member_id)
        here = "" if struck_off else reading.shown(game, member_id)
        change = Change(key, member_id, reading.label, handed_out, here, reading.text)
        try:
            reading.enter(filled := Draft(source), member_id)
        except DeskError as fault:
            return change._replace(verdict="conflict", reason=str(fault), possible=False)
        theirs = reading.text if reading.adds else reading.shown(filled, member_id)
        if not reading.adds and theirs in (handed_out, here):
            return None
        change = change._replace(theirs=theirs, becomes=reading.outcome if reading.adds else theirs)
        if struck_off:
            return change._replace(verdict="conflict", reason=_STRUCK_OFF, possible=False)
        agreed = taken.get(reading.figure, derived_id(handed_out))
        if gone := self._why_gone(member_id):
            return change._replace(verdict="conflict", reason=gone)
        if not reading.adds and derived_id(here) != agreed:
            return change._replace(verdict="conflict", reason=f"{BOTH_SIDES} Tick to take theirs.")
        if reading.unruled:
            return change._replace(verdict="no-rule", reason=reading.unruled)
        if key in self._compared.receipt.known:
            return change._replace(verdict="offered", reason="It was not taken last time.")
        return change

    def marks(self, draft: Draft, taken: Collection[str]) -> dict[str, dict[str, str]]:
        """For the receipt: each text that was taken, and the figure that came of it."""
        marks: dict[str, dict[str, str]] = {}
        for key, reading in self._readings.items():
            if key in taken:
                figure = derived_id(reading.shown(draft, reading.member_id))
                marks.setdefault(reading.member_id, {}).update({key: "", reading.figure: figure})
        return marks


def _enter(reading: Reading, draft: Draft) -> None:
    reading.enter(Draft(Game(draft.party, draft)), reading.member_id)  # It may fail half-way.
    reading.enter(draft, reading.member_id)
