"""The open party and its file: saving it, and leaving it without losing anything."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from mlt_desk.errors import DeskError
from mlt_desk.party import Party
from mlt_desk.storage import ChangedOutside, PartyFile, party_to_bytes
from mlt_desk.storage.disk import path_key
from mlt_desk.storage.earlier import SaveKind, keep_earlier_save
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files import places, recent
from mlt_desk_ui.files.backup import Backup
from mlt_desk_ui.files.notices import NoticeBar
from mlt_desk_ui.files.question import Answer, Question


class PartySession(QObject):
    status_changed = Signal(str)
    """For the status bar."""
    file_settled = Signal()
    """Another file was taken up, or this one was read or written."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk, self._document = desk, desk.document
        self.file: PartyFile | None = None
        self._file_differs = False
        self.notices = NoticeBar(desk.window)
        self.backup = Backup(self, self._unsaved_work)
        self.backup.written.connect(self._tell_status)
        self.backup.failed.connect(desk.refuse)
        self._document.edited.connect(self._changed)
        self._document.undo_stack.cleanChanged.connect(self._changed)

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def edited(self) -> bool:
        return self._document.is_open and not self._document.undo_stack.isClean()

    @property
    def unsaved(self) -> bool:
        return self.edited or self._file_differs

    def set_file_differs(self, differs: bool) -> None:
        """Whether the file has stopped holding what was last read or written."""
        if differs != self._file_differs:
            self._file_differs = differs
            self._changed()

    def _unsaved_work(self) -> tuple[Party, PartyFile | None] | None:
        return (self._document.party, self.file) if self.unsaved else None

    def _changed(self) -> None:
        self.backup.schedule()
        self._tell_status()

    def _tell_status(self) -> None:
        saved = f"Saved in {self.path.name[:40]}" if self.path else ""
        self.status_changed.emit(self.backup.status if self.unsaved else saved)

    # Leaving a party

    def when_free(self, then: Callable[[], object]) -> None:
        """Call `then` once no unsaved work stands in the way, asking if there is some."""
        if not self.unsaved:
            if self.file and not self.file.is_as_seen():  # The watcher has not yet noticed.
                self.set_aside(then)
            else:
                then()
            return
        self.backup.write()
        where = "Earlier saves" if self.file else "Recover unsaved work"
        Question(
            self._desk.window,
            "Save the changes?",
            f"{self._document.party.called} has changes that are not saved. "
            f"If you don’t save them, a copy stays under File > {where}.",
            [
                Answer("Don’t save", partial(self.set_aside, then)),
                Answer("Save", partial(self.save, then)),
            ],
        ).open()

    def set_aside(self, then: Callable[[], object]) -> None:
        """Put the party as it stands among the earlier saves, before `then` discards it."""
        try:
            kind: SaveKind = "unsaved" if self.edited else "replaced"
            keep_earlier_save(self.path, party_to_bytes(self._document.party), kind)
        except DeskError as fault:
            if self.edited:
                text = f"{fault}\n\nIf you go on, the changes that are not saved will be lost."
                answers = [Answer("Lose the changes", then)]
                title = "No copy can be kept"
                Question(self._desk.window, title, text, answers, cancel_is_default=True).open()
                return
        then()

    def may_close(self) -> bool:
        if self.unsaved:
            self.when_free(self._close_anyway)
            return False
        self.when_free(self.backup.clear)
        return True

    def _close_anyway(self) -> None:
        self._document.undo_stack.setClean()
        self._belongs_to(None)
        self._desk.window.close()

    def adopt(
        self, party: Party | None, *, saved: bool = True, file: PartyFile | None = None
    ) -> None:
        """Start on another party. `saved` means that there is nothing to lose."""
        self._document.open(party, saved=saved)
        self._belongs_to(file)

    def reload(self, file: PartyFile, party: Party) -> None:
        """Take what the file now holds, as a step that can be undone."""
        self._document.commit("Change from outside", party)
        self._document.undo_stack.setClean()
        self._belongs_to(file)

    def _belongs_to(self, file: PartyFile | None) -> None:
        self.file, self._file_differs = file, False
        if file:
            recent.remember(file.path)
        self.backup.clear()
        self._changed()
        self.file_settled.emit()

    # Saving

    def save(self, then: Callable[[], object] | None = None) -> None:
        """Save, asking where if need be. `then` is called only if it worked."""
        if self.file:
            self._write(self.file, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        name = self.path.stem if self.path else self._document.party.called
        chosen = places.ask_to_save(self._desk.window, "Save the party", name, places.PARTIES)
        if chosen is None:
            return
        if self.file and path_key(chosen.path) == path_key(self.file.path):
            self._write(self.file, then)
        else:
            self._write(PartyFile(chosen.path), then, overwrite=chosen.may_replace)

    def save_in(self, path: Path, then: Callable[[], object]) -> None:
        """Make this the party's file, once it has been agreed that what is there may go."""
        self._write(PartyFile(path), then, overwrite=True)

    def _write(
        self, file: PartyFile, then: Callable[[], object] | None, overwrite: bool = False
    ) -> None:
        elsewhere = Answer("Save elsewhere…", partial(self.save_as, then))
        try:
            file.save(self._document.party, overwrite=overwrite)
        except ChangedOutside as fault:
            replace = Answer("Replace it", partial(self._write, file, then, True))
            text = f"{fault}\n\nIf you replace it, what it holds now stays in Earlier saves."
            Question(self._desk.window, "Replace the file?", text, [replace, elsewhere]).open()
        except DeskError as fault:
            text = f"{fault}\n\nNothing is lost: the party is still open."
            Question(self._desk.window, "The party was not saved", text, [elsewhere]).open()
        else:
            self._document.undo_stack.setClean()
            self._belongs_to(file)
            if then:
                then()
