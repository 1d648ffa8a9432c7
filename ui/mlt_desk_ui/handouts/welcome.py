"""The first page of an invitation."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit

from mlt_desk.party.limits import LONGEST_NAME
from mlt_desk.rules import Draft, dotted
from mlt_desk_ui.desk import Desk, DeskPanel
from mlt_desk_ui.widgets.basics import Growing, button, column, frame, heading, label, row, say

_STEPS = (
    "Make your character, step by step. The app can roll or choose anything that you leave.",
    "{second}",
    "Press Send back, and give the file to your GM.",
)


class InvitationPage(DeskPanel):
    begun = Signal()
    """The player's character has been added, and is selected."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._title, self._game = (
            heading(size=30, wrap=True),
            label(look="accent", bold=True, wrap=True),
        )
        self._premise = label(look="muted", wrap=True)
        self._steps = [label(wrap=True, size=15) for _ in _STEPS]
        self.name = QLineEdit(
            placeholderText="So that the GM knows whose it is", maxLength=LONGEST_NAME
        )
        self.name.setAccessibleName("Your own name")
        self.name.returnPressed.connect(self._begin)
        self.begin = button("Make my character", self._begin, "primary")
        numbered = (
            row(heading(str(number), 20), Growing(step), spacing=14)
            for number, step in enumerate(self._steps, 1)
        )
        card = frame(
            column(
                column(self._title, self._game, self._premise, spacing=4),
                column(*numbered, spacing=6),
                column(label("Your own name", bold=True), row(self.name, self.begin), spacing=4),
                spacing=22,
                margins=32,
            ),
            "card",
        )
        card.setFixedWidth(700)
        self.setLayout(column(None, row(None, card, None), None, None))

    def refresh(self) -> None:
        game = self.document.game
        ruleset, premise = game.ruleset, game.ruleset.premise
        self._title.setText(f"You are invited to join {game.party.name or 'a new party'}")
        self._game.setText(dotted(ruleset.name, premise.name, premise.badge))
        say(self._premise, premise.summary)
        followers = ruleset.roles.get("henchman", ("", ""))[1]
        second = f"Shop for gear{f', and add {followers} if you want them' if followers else ''}."
        for step, text in zip(self._steps, _STEPS, strict=True):
            step.setText(text.format(second=second))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.name.setFocus()

    def _begin(self) -> None:
        draft = Draft(self.document.gm_game, why="Make my character")
        member = draft.ruleset.new_member(draft, "pc")
        draft.change(member.id, player=self.name.text().strip())
        self.document.commit(draft.why, draft.finish(), select=[member.id])
        self.begun.emit()
