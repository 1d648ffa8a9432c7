"""Keeping unsaved work within seconds of each edit."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject, QTimer, Signal

from mlt_desk.errors import DeskError
from mlt_desk.party import Party
from mlt_desk.storage import PartyFile
from mlt_desk.storage.recovery import Recovery

_DELAY_MS = 1500


class Backup(QObject):
    written = Signal()
    failed = Signal(str)
    """Once, until it has worked again."""

    def __init__(
        self, parent: QObject, unsaved_work: Callable[[], tuple[Party, PartyFile | None] | None]
    ) -> None:
        super().__init__(parent)
        self._unsaved_work = unsaved_work
        self._recovery = Recovery()
        self._failing = False
        self.due = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self.due.timeout.connect(self.write)

    @property
    def status(self) -> str:
        if self._failing:
            return "Unsaved changes are NOT backed up"
        return "Unsaved changes" if self.due.isActive() else "Changes backed up"

    def prepare(self, party: Party) -> Iterator[None]:
        return self._recovery.prepare(party)

    def schedule(self) -> None:
        # It is not restarted, so a long run of edits cannot put it off.
        if not self.due.isActive():
            self.due.start()

    def write(self) -> bool:
        """Whether the party as it stands is now on disk, in its file or in a recovery file."""
        self.due.stop()
        was_failing, self._failing = self._failing, False
        try:
            if work := self._unsaved_work():
                self._recovery.keep(*work)
            else:
                self._recovery.clear()
        except DeskError as fault:
            self._failing = True
            if not was_failing:
                self.failed.emit(f"Unsaved changes cannot be backed up. {fault}")
        self.written.emit()
        return not self._failing

    def clear(self) -> None:
        self.due.stop()
        self._recovery.clear()
