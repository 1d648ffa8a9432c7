"""Members from a PDF, a party or the clipboard, with how those already here differ."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QAbstractItemView, QRadioButton, QTreeWidgetItem

from mlt_desk.exchange.arrivals import Arrival, Decision, merge, warnings
from mlt_desk.rules import Game
from mlt_desk.text import counted
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files.lists import listing
from mlt_desk_ui.widgets.basics import Dialog, button, column, heading, label, row, tip

_CHOICES: dict[Decision, str] = {
    "keep": "Leave out",
    "replace": "Replace the one here",
    "copy": "Add as a new member",
}


class ArrivalsDialog(Dialog):
    def __init__(
        self,
        desk: Desk,
        source: Game,
        name: str,
        coming: Sequence[Arrival],
        as_new: Callable[[], object],
        *,
        duplicates: bool,
    ) -> None:
        """With `duplicates`, one who is already here is added again."""
        super().__init__(desk.window, "Bring in members")
        self._desk, self._source, self._coming = desk, source, coming
        self._decisions: dict[str, Decision] = {
            each.member.id: "copy" if each.is_new or (duplicates and each.existing) else "keep"
            for each in coming
        }
        self.members = listing("Members", ("Member", "In this party", "What to do"), (190, 115))
        self.members.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self._rows = [QTreeWidgetItem([each.member.called, _standing(each)]) for each in coming]
        self.members.addTopLevelItems(self._rows)
        self.differences = listing("Differences", ("Difference", "Here", "Coming in"), (170, 140))
        self.differences.setWordWrap(True)
        self.choices = {decision: QRadioButton(text) for decision, text in _CHOICES.items()}
        for decision, choice in self.choices.items():
            choice.toggled.connect(partial(self._decide, decision))
        self.ok = button("", self._merge, "primary")
        self.ok.setDefault(True)
        about = [
            f"From {name}. Replacing a member undoes what has happened to them since, money and "
            "wounds included. Your secrets and your overrides stay.",
            *warnings(desk.document.gm_game, source),
        ]
        new = button("Open as a new party", partial(self._instead, as_new))
        self.setLayout(
            column(
                heading(f"Bring members into {desk.document.party.called[:50]}", 22),
                label(" ".join(about), "muted", wrap=True),
                row(self.members, self.differences, spacing=12),
                row(label("The selected:"), *self.choices.values(), None, spacing=14),
                row(new, None, button("Cancel", self.reject), self.ok),
                spacing=12,
                margins=20,
            )
        )
        self.resize(980, 520)
        self.members.itemSelectionChanged.connect(self._show)
        first = next((at for at, each in enumerate(coming) if each.differences), 0)
        self.members.setCurrentItem(self._rows[first])

    def _selected(self) -> list[Arrival]:
        return [self._coming[index.row()] for index in self.members.selectionModel().selectedRows()]

    def _decide(self, decision: Decision, checked: bool) -> None:
        if not checked:
            return
        for arrival in self._selected():
            if arrival.existing or decision != "replace":
                self._decisions[arrival.member.id] = decision
        self._show()

    def _show(self) -> None:
        for item, arrival in zip(self._rows, self._coming, strict=True):
            item.setText(2, _CHOICES[self._decisions[arrival.member.id]])
        taken = sum(decision != "keep" for decision in self._decisions.values())
        self.ok.setText(f"Bring in {counted(taken, 'member')}")
        self.ok.setEnabled(taken > 0)
        selected = self._selected()
        self.choices["replace"].setEnabled(any(arrival.existing for arrival in selected))
        self.differences.clear()
        for arrival in selected[:1]:
            choice = self.choices[self._decisions[arrival.member.id]]
            with QSignalBlocker(choice):
                choice.setChecked(True)
            for difference in arrival.differences:
                item = QTreeWidgetItem(self.differences, list(difference))
                for place, text in enumerate(difference):
                    item.setToolTip(place, tip(text))

    def _instead(self, as_new: Callable[[], object]) -> None:
        self.accept()
        as_new()

    def _merge(self) -> None:
        if self._desk.document.edit(
            "Bring in members",
            lambda draft: merge(draft, self._source, self._coming, self._decisions),
        ):
            self.accept()
            self._desk.notify(self._desk.document.party.journal[-1].text)


def _standing(arrival: Arrival) -> str:
    if arrival.is_new:
        return "not yet"
    if not arrival.existing:
        return "struck off"
    if arrival.differences:
        return counted(len(arrival.differences), "difference")
    return "the same"
