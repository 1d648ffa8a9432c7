"""The parts of a procedure's dialog: the odds, the table's dice and the result."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QPushButton

from mlt_desk.rules import Action, Odds, Outcome, Outlook, cell_text, counted
from mlt_desk.text import abridged
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.widgets.basics import (
    Growing,
    button,
    caption,
    column,
    heading,
    label,
    row,
    say,
    styled,
    tip,
)
from mlt_desk_ui.widgets.flow import FlowLayout
from mlt_desk_ui.widgets.keyed import KeyedWidgets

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


class _OutlookFigure(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.value = label(look="muted", size=12), heading(size=18)
        self.setLayout(column(self.title, self.value, spacing=0))


class OutlookCard(QFrame):
    """What a procedure foresees, with the remedies at hand."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        styled(self, "card")
        self._desk, self._actions = desk, list[Action]()
        figures, buttons = FlowLayout(spacing=22), row(spacing=6)
        self.figures = KeyedWidgets[int, _OutlookFigure](figures, lambda _: _OutlookFigure())
        self.buttons = KeyedWidgets[int, QPushButton](
            buttons, lambda place: button("", partial(self._act, place))
        )
        self.lines, self.warnings = label(wrap=True), label(look="bad", wrap=True)
        parts = (figures, self.lines, self.warnings, row(buttons, None))
        self.setLayout(column(*parts, spacing=5, margins=(14, 8, 14, 10)))

    def show_outlook(self, outlook: Outlook | None) -> None:
        self.setVisible(outlook is not None)
        tiles, lines, warnings, actions, _ = outlook or Outlook()
        for figure, tile in zip(self.figures.show(range(len(tiles))), tiles, strict=True):
            figure.title.setText(tile.label)
            figure.value.setText(cell_text(tile.value))
        say(self.lines, "\n".join(lines))
        say(self.warnings, " ".join(["!", *warnings]) if warnings else "")
        self._actions = list(actions)
        for widget, action in zip(self.buttons.show(range(len(actions))), actions, strict=True):
            widget.setText(caption(action.label) + "…")

    def _act(self, place: int) -> None:
        self._desk.act(self._actions[place], None)


class DiceBox(QFrame):
    def __init__(self) -> None:
        super().__init__()
        title = label("Dice rolled at the table", "muted", bold=True, size=13)
        self.faces = QLineEdit(placeholderText="Leave empty, and the app rolls")
        self.faces.setAccessibleName(title.text())
        self.advice = label(look="muted", wrap=True, size=13)
        self.totals = QCheckBox("Totals")
        self.totals.setToolTip(tip("Each number is a whole roll, with what it adds: 15 for 2d6+6."))
        self.setLayout(column(title, row(self.faces, self.totals), self.advice, spacing=3))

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
        elif outcome and lines != [line.text for line in outcome.lines]:
            rolls = []  # The players' wording leaves out figures that the dice would give.
        lines = abridged(lines, _MOST_LINES, "… and {} more.")
        bullet = "•  " if len(lines) > 1 else ""
        self.title.setText("Result" if kept else "What will happen")
        say(self.told, "\n".join(bullet + line for line in lines))
        too_many = len(rolls) > _MOST_ROLLS
        say(self._rolls, counted(len(rolls), "roll") if too_many else "\n".join(rolls))
        self.setVisible(bool(lines or rolls))
