"""The file behind the open party."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from mlt_desk.errors import DeskError
from mlt_desk.party import Party
from mlt_desk.storage import PartyFile
from mlt_desk_ui.desk import Command, Desk


class Files(QObject):
    status_changed = Signal(str)
    """For the status bar: `Unsaved changes are backed up`."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self.path: Path | None = None

    def after_start(self) -> None:
        """Once the window is up: offer work left by a crash."""

    def when_free(self, then: Callable[[], object]) -> None:
        """Call `then` once no unsaved work stands in the way, asking if there is some."""
        then()

    def may_close(self) -> bool:
        return True

    def adopt(self, party: Party | None, *, saved: bool = True) -> None:
        """Start on a party that has no file. `saved` means that there is nothing to lose."""
        self.path = None
        self._desk.document.open(party, saved=saved)

    def open(self) -> None:
        """Ask for a file, and open it."""

    def open_path(self, path: Path) -> None:
        try:
            self._desk.document.open(PartyFile(path).read())
        except DeskError as error:
            self._desk.refuse(str(error))

    def drop(self, paths: Sequence[Path]) -> None:
        """Files dropped on the window."""

    def save(self) -> None:
        """Save, asking where if need be."""

    def import_roster(self) -> None:
        """Ask for a roster or a PDF, and bring it in."""

    def recent(self) -> list[Path]:
        return []

    def file_commands(self) -> list[Command | None]:
        """The File menu after Open and Open recent. None is a line."""
        return [Command("&Save", self.save, "Ctrl+S")]

    def edit_commands(self) -> list[Command | None]:
        """The Edit menu after Undo and Redo: copy and paste."""
        return []
