"""Keeping unsaved work within seconds of each edit, and saying how the party stands."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from mlt_desk.errors import DeskError
from mlt_desk_ui.desk import Desk

if TYPE_CHECKING:
    from mlt_desk.storage.recovery import Recovery
    from mlt_desk_ui.files.controller import Files

_DELAY_MS = 1500


class Backup(QObject):
    def __init__(self, desk: Desk, files: "Files") -> None:
        super().__init__(files)
        self._desk, self._files = desk, files
        self._recovery: Recovery | None = None
        self._failing = False
        self.due = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self.due.timeout.connect(self.write)
        desk.document.edited.connect(self.schedule)
        desk.document.undo_stack.cleanChanged.connect(self.schedule)

    def schedule(self) -> None:
        # It is not restarted, so a long run of edits cannot put it off.
        if not self.due.isActive():
            self.due.start()
        self._tell("Unsaved changes")

    def write(self) -> bool:
        """Whether the party as it stands is now on disk, in its file or in a recovery file."""
        self.due.stop()
        if not self._files.unsaved:
            self.clear()
            self._tell("")
            return True
        if self._recovery is None:
            from mlt_desk.storage.recovery import Recovery

            self._recovery = Recovery()
        try:
            self._recovery.keep(self._desk.document.party, self._files.file)
        except DeskError as fault:
            if not self._failing:
                self._desk.refuse(f"Unsaved changes cannot be backed up. {fault}")
            self._failing = True
        else:
            self._failing = False
        self._tell("Unsaved changes are NOT backed up" if self._failing else "Changes backed up")
        return not self._failing

    def clear(self) -> None:
        self.due.stop()
        if self._recovery:
            self._recovery.clear()

    def _tell(self, if_unsaved: str) -> None:
        path = self._files.path
        saved = f"Saved in {path.name[:40]}" if path else ""
        self._files.status_changed.emit(if_unsaved if self._files.unsaved else saved)
