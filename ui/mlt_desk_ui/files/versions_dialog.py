"""A list of versions of a party, to look into and restore."""

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QTreeWidgetItem

from mlt_desk.errors import DeskError
from mlt_desk.exchange.sources import open_game
from mlt_desk.rules import Game
from mlt_desk.text import abridged, counted, dotted, listed
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files.lists import listing
from mlt_desk_ui.widgets.basics import Dialog, button, column, heading, label, row, styled

_MOST_NAMED = 8
_MOST_GLIMPSED = 500_000
"""In bytes. A larger file would hold up the list."""


class SavedVersion(NamedTuple):
    time: datetime
    kind: str
    about: str
    """If it is empty, the file is read to say where the game stood."""
    path: Path
    restore: Callable[[Game], object]
    discard: Callable[[], object] | None = None


class VersionsDialog(Dialog):
    """Versions of a party, to look into and restore."""

    def __init__(self, desk: Desk, title: str, text: str, versions: Sequence[SavedVersion]) -> None:
        super().__init__(desk.window, title)
        self._versions = list(versions)
        self._game: Game | None = None
        self.list = listing(title, ("When", "Kind", "What"), (200, 100))
        for version in versions:
            when = f"{version.time:%a} {version.time.day} {version.time:%b %Y, %H:%M:%S}"
            self.list.addTopLevelItem(QTreeWidgetItem([when, version.kind, version.about]))
        self.about = label(wrap=True)
        self.about.setMinimumHeight(3 * self.about.fontMetrics().lineSpacing())
        self.restore = button("Restore", self._restore, "primary")
        self.restore.setDefault(True)
        self.discard = button("Discard", self._discard)
        buttons = row(self.discard, None, button("Close", self.reject), self.restore)
        top = (heading(title, 22), label(text, "muted", wrap=True))
        self.setLayout(column(*top, self.list, self.about, buttons, spacing=10, margins=20))
        self.resize(820, 360 if len(versions) < 5 else 500)
        self.list.currentItemChanged.connect(self._describe)
        self.list.itemDoubleClicked.connect(self.restore.click)
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        self._unread = [version for version in versions if not version.about]
        self._reading = QTimer(self, interval=0)
        self._reading.timeout.connect(self._read_one)
        self._reading.start()

    def _read_one(self) -> None:
        """One at a time, so that the list can be used meanwhile."""
        if not self._unread:
            self._reading.stop()
            return
        version = self._unread.pop(0)
        if item := self.list.topLevelItem(self._versions.index(version)):
            item.setText(2, _glimpse(version.path))

    def _describe(self) -> None:
        place = self.list.currentIndex().row()
        if not 0 <= place < len(self._versions):
            return
        self.discard.setVisible(self._versions[place].discard is not None)
        try:
            self._game = open_game(self._versions[place].path)
            styled(self.about, "").setText(_described(self._game))
        except DeskError as fault:
            self._game = None
            styled(self.about, "bad").setText(str(fault))
        self.restore.setEnabled(self._game is not None)

    def _restore(self) -> None:
        if self._game:
            self.accept()
            self._versions[self.list.currentIndex().row()].restore(self._game)

    def _discard(self) -> None:
        place = self.list.currentIndex().row()
        try:
            if discard := self._versions[place].discard:
                discard()
        except DeskError as fault:
            styled(self.about, "bad").setText(
                f"It is not discarded, as no copy can be kept. {fault}"
            )
            return
        del self._versions[place]
        with QSignalBlocker(self.list):
            self.list.takeTopLevelItem(place)
        if self._versions:
            self._describe()
        else:
            self.reject()


def _glimpse(path: Path) -> str:
    try:
        if path.stat().st_size > _MOST_GLIMPSED:
            return ""
        game = open_game(path)
    except (DeskError, OSError):
        return "It cannot be read"
    size = counted(len(game.members), "member")
    return dotted(
        game.party.called[:40],
        game.ruleset.timekeeping.clock_text(game.clock),
        size,
        _last_line(game)[:200],
    )


def _last_line(game: Game) -> str:
    last = next((line.text for line in reversed(game.party.journal) if not line.secret), "")
    return " ".join(last.split())


def _described(game: Game) -> str:
    party = game.party
    heads = abridged((member.called for member in game.heads()), _MOST_NAMED, "{} others")
    last, size = _last_line(game), counted(len(game.members), "member")
    lines = (
        dotted(party.called, size, game.ruleset.timekeeping.clock_text(party.clock)),
        f"Led by {listed(heads)}" if heads else "",
        last and f"Last in the journal: {last}",
    )
    return "\n".join(line[:200] for line in lines if line)
