"""The one line that adds foes, and what it has understood so far."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from mlt_desk.reading.foes import read_foes
from mlt_desk.rules import Combat
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.table.points import QuickBox
from mlt_desk_ui.widgets.basics import column, label, say


class FoeLine(QWidget):
    def __init__(self, desk: Desk, add: Callable[[str], object]) -> None:
        super().__init__()
        self._desk = desk
        self.box = QuickBox("Foes to add. Enter adds them", "", lambda typed: typed and add(typed))
        self.box.textChanged.connect(self._read)
        self.understood, self.faults = (
            label(look="good", wrap=True, size=13),
            label(look="bad", wrap=True, size=13),
        )
        self.setLayout(column(self.box, self.understood, self.faults, spacing=2))
        self.setFocusProxy(self.box)
        self._read("")

    def refresh(self) -> None:
        self.box.setPlaceholderText(f"Add foes: {Combat.of(self._desk.document.game).example}")

    def _read(self, typed: str) -> None:
        entries = read_foes(typed, Combat.of(self._desk.document.game)) if typed else []
        say(self.understood, "   ".join(f"✓ {each.text}" for each in entries if not each.fault))
        say(self.faults, "\n".join(f"! {each.fault}" for each in entries if each.fault))
