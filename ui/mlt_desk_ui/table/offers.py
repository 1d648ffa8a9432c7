"""The roll that has fallen due in a fight, with its Roll and Skip."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QFrame

from mlt_desk.procedures.fight.view import DueRoll
from mlt_desk.rules import Action, counted, dotted
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.widgets.basics import (
    ElidedLabel,
    Growing,
    button,
    column,
    label,
    read_out,
    row,
    say,
    styled,
    tip,
)


class OfferCard(QFrame):
    """It shows the first offer, and counts the rest."""

    def __init__(self, desk: Desk, roll: Callable[[Action, Sequence[str]], object]) -> None:
        super().__init__()
        styled(self, "todo")
        self._desk, self._roll = desk, roll
        self.due: DueRoll | None = None
        self.title, self.text = label(wrap=True, bold=True), label(wrap=True, size=13)
        self.odds = ElidedLabel()
        self.odds.setFont(theme.font(13))
        self.roll = button("Roll", self.take, "primary")
        self.roll.setToolTip("Roll it (R). Shift+R sets its modifiers first.")
        self.skip = button("Skip", self.pass_over)
        self.skip.setToolTip("Pass over it (S)")
        words = column(self.title, self.text, self.odds, spacing=0)
        self.setLayout(row(Growing(words), self.roll, self.skip, spacing=6, margins=(12, 7, 10, 7)))

    def show_due(self, due: Sequence[DueRoll]) -> None:
        before, self.due = self.title.text(), due[0] if due else None
        self.setVisible(bool(due))
        self.title.setText(due[0].title if due else "")
        if not due:
            return
        odds = due[0].odds
        chance = f"{float(odds.chance):.0%}" if odds and odds.chance is not None else ""
        rest = f" ({counted(len(due) - 1, 'other roll')} waiting.)" if len(due) > 1 else ""
        say(self.text, (due[0].text + rest).strip())
        say(self.odds, dotted(chance, odds.text if odds else ""))
        self.odds.setToolTip(tip(self.odds.text()))
        self.roll.setText(due[0].action.label + "…" * due[0].action.ask)
        if due[0].title != before:
            read_out(self, f"{due[0].title} {due[0].text}")

    def take(self, ask: bool = False) -> None:
        if self.due:
            action, procedure = self.due.action, self._desk.procedure(self.due.action.procedure)
            self._roll(action._replace(label=procedure.title, ask=action.ask or ask), self.due.who)

    def pass_over(self) -> None:
        if self.due:
            self._desk.act(self.due.skip, None)
