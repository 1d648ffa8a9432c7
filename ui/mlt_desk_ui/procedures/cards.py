"""The parts of a procedure's dialog: the odds, the table's dice and the result."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLineEdit

from mlt_desk.rules import Odds, Outcome, counted
from mlt_desk.text import abridged
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.widgets.basics import Growing, column, heading, label, row, say, styled

_MOST_LINES = 300
_MOST_ROLLS = 24


class OddsCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        styled(self, "card")
        self.chance, self._needs = heading(size=26), label(wrap=True)
        self.setLayout(row(self.chance, Growing(self._needs), spacing=14, margins=(14, 4, 14, 4)))

    def show_odds(self, odds: Odds | None) -> None:
        self.setVisible(odds is not None)
        if odds:
            say(self.chance, "" if odds.chance is None else f"{float(odds.chance * 100):.4g}%")
            self._needs.setText(odds.text)


class DiceBox(QFrame):
    def __init__(self) -> None:
        super().__init__()
        title = label("Dice rolled at the table", "muted", bold=True, size=13)
        self.faces = QLineEdit(placeholderText="Leave empty, and the app rolls")
        self.faces.setAccessibleName(title.text())
        self.advice = label(look="muted", wrap=True, size=13)
        self.setLayout(column(title, self.faces, self.advice, spacing=3))

    def conceal(self, concealed: bool) -> None:
        """The faces of a secret roll are typed like a password."""
        mode = QLineEdit.EchoMode.Password if concealed else QLineEdit.EchoMode.Normal
        if mode != self.faces.echoMode():
            self.faces.setEchoMode(mode)


class OutcomeCard(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        styled(self, "card")
        self._desk = desk
        self.title = label(look="accent", bold=True)
        self.told, self._rolls = label(wrap=True), label(look="muted", wrap=True)
        self.told.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(column(self.title, self.told, self._rolls, spacing=5, margins=14))

    def show_outcome(self, outcome: Outcome | None, *, kept: bool) -> None:
        lines = self._desk.told(outcome.lines) if outcome else []
        rolls = [f"{each.label} ({each.text})" for each in outcome.rolls] if outcome else []
        concealed = outcome and outcome.secret and self._desk.document.players_looking
        if concealed or (outcome and len(lines) < len(outcome.lines)):
            lines, rolls = [*lines, "The GM’s part is hidden while players are looking."], []
        lines = abridged(lines, _MOST_LINES, "… and {} more.")
        bullet = "•  " if len(lines) > 1 else ""
        self.title.setText("Result" if kept else "What will happen")
        say(self.told, "\n".join(bullet + line for line in lines))
        too_many = len(rolls) > _MOST_ROLLS
        say(self._rolls, counted(len(rolls), "roll") if too_many else "\n".join(rolls))
        self.setVisible(bool(lines or rolls))
