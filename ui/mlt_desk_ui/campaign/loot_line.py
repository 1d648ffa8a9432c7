"""The box that loot is typed into, which shows what it understands."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from mlt_desk.errors import DeskError
from mlt_desk.procedures.finds import Find, add_loot, example_loot, read_loot
from mlt_desk.rules import perform
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.widgets.basics import Growing, button, column, label, row, say, styled

_MOST_SHOWN = 7


def _lines(finds: Sequence[Find]) -> list[str]:
    """Of a long line, what is in doubt and what was typed last."""
    by_need = sorted(range(len(finds)), key=lambda at: (finds[at].sure, -at))
    shown = (finds[at] for at in sorted(by_need[:_MOST_SHOWN]))
    lines = [f"{'✓' if each.sure else '?'}  {each.text}" for each in shown]
    return [f"{len(finds) - len(lines):,} more, and:", *lines] if len(finds) > len(lines) else lines


class LootLine(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.input = QLineEdit()
        self.input.setAccessibleName("Loot to add")
        self.input.textChanged.connect(self.refresh)
        self.input.returnPressed.connect(self._add)
        self.add = button("Add to the pile", self._add)
        self.understood = label(wrap=True, size=13)
        self.understood.setIndent(4)
        self.setLayout(column(row(Growing(self.input), self.add), self.understood, spacing=4))
        desk.document.opened.connect(self.input.clear)

    def refresh(self) -> None:
        if not self._desk.document.is_open:
            return
        game = self._desk.document.game
        self.input.setPlaceholderText(example_loot(game))
        try:
            finds = read_loot(game, self.input.text())
        except DeskError as fault:
            say(styled(self.understood, "bad"), f"! {fault}")
            self.add.setEnabled(False)
        else:
            say(styled(self.understood, "muted"), "\n".join(_lines(finds)))
            self.add.setEnabled(bool(finds))

    def _add(self) -> None:
        """With no message, which would only repeat the page and cover its buttons."""
        if not self.add.isEnabled():
            return
        desk, adding = self._desk, self._desk.procedure(add_loot)
        try:
            desk.keep(
                adding, perform(desk.document.gm_game, adding, (), {"loot": self.input.text()})
            )
        except DeskError as fault:
            desk.refuse(str(fault))
        else:
            self.input.clear()
