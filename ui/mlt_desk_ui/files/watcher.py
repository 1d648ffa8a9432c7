"""Noticing when something else changes the open party's file."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from mlt_desk.errors import DeskError
from mlt_desk.exchange.sources import open_for_change
from mlt_desk.party import Party
from mlt_desk.rules.absent import game_even_without_rules
from mlt_desk.storage import PartyFile
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files.question import Answer
from mlt_desk_ui.files.session import PartySession
from mlt_desk_ui.widgets.basics import finish_typing

_LOOK_EVERY_MS = 400
LOOKS_OF_GRACE = 8
"""A sync client may take a file away, or leave it half written, for a second or two."""
_TOPIC = "file"

_Stamp = tuple[int, ...]


def is_busy() -> bool:
    """Whether a dialog or a menu is open, which would go on working on the party as it was."""
    return bool(QApplication.activeModalWidget() or QApplication.activePopupWidget())


class FileWatcher(QObject):
    """It polls, as the system's own watches are lost with a folder and miss network drives."""

    def __init__(self, desk: Desk, session: PartySession) -> None:
        super().__init__(session)
        self._desk, self._session = desk, session
        self._stamp: _Stamp | None = None
        self._fault = ""
        self._looks_at_fault = 0
        self.timer = QTimer(self, interval=_LOOK_EVERY_MS)
        self.timer.timeout.connect(self.look)
        session.file_settled.connect(self._start_afresh)

    def _start_afresh(self) -> None:
        self._all_is_well()
        file = self._session.file
        # With a file that was never read, there is nothing that it could have changed from.
        self._stamp = _stamp_of(file.path) if file and not file.seen else None
        if file:
            self.timer.start()
        else:
            self.timer.stop()

    def _all_is_well(self) -> None:
        self._fault, self._looks_at_fault = "", 0
        self._session.set_file_differs(False)
        self._session.notices.withdraw(_TOPIC)

    def look(self) -> None:
        file = self._session.file
        if file is None or is_busy() or not self._desk.window.isVisible():
            return
        stamp = _stamp_of(file.path)
        if stamp != self._stamp:
            self._stamp = stamp
            self._examine(file)
        if self._fault:
            self._looks_at_fault += 1
            if self._looks_at_fault == LOOKS_OF_GRACE:
                self._tell_of_fault()

    def _examine(self, file: PartyFile) -> None:
        if file.is_as_seen():
            self._all_is_well()
        elif found := self._read(file.path):
            if not self._session.edited:
                finish_typing(self._desk.window)  # A half-typed box is work too.
            if self._session.edited:
                self._tell_of_conflict(file.path)
            else:
                self._take(*found)

    def _read(self, path: Path) -> tuple[PartyFile, Party] | None:
        try:
            file, game = open_for_change(path, game_even_without_rules)
        except DeskError as fault:
            changed = f"Something else changed the file. {fault}"
            self._fault = changed if _stamp_of(path) else f"“{path.name}” was moved or deleted."
            return None
        self._fault, self._looks_at_fault = "", 0
        return file, game.party

    def _tell_of_conflict(self, path: Path) -> None:
        self._session.set_file_differs(True)
        self._session.notices.post(
            _TOPIC,
            f"Something else changed “{path.name}”, and you have unsaved changes here. "
            "If you load the file, your version goes to Earlier saves.",
            [
                Answer("Load the file", partial(self._load, path)),
                Answer("Save mine elsewhere…", self._session.save_as),
            ],
            dismiss="Keep mine",
        )

    def _tell_of_fault(self) -> None:
        self._session.set_file_differs(True)
        self._session.notices.post(
            _TOPIC,
            f"{self._fault} The party is still open here: save it to keep it.",
            [Answer("Save", self._session.save), Answer("Save elsewhere…", self._session.save_as)],
        )

    def _load(self, path: Path) -> None:
        if found := self._read(path):
            self._take(*found)
        else:
            self._tell_of_fault()

    def _take(self, file: PartyFile, party: Party) -> None:
        def reload() -> None:
            self._session.reload(file, party)
            self._desk.notify(f"“{file.path.name}” was changed from outside, and has been loaded.")

        self._session.set_aside(reload)


def _stamp_of(path: Path) -> _Stamp:
    """What changes whenever a file does. It is empty if the file is not there."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
