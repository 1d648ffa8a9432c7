"""The file behind the open party. What is seldom needed is imported when it is."""

import sys
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from mlt_desk.errors import DeskError
from mlt_desk.exchange.sources import is_pdf, is_roster, open_for_change
from mlt_desk.party import Party
from mlt_desk.rules.absent import game_even_without_rules
from mlt_desk.storage import SUFFIX, ChangedOutside, PartyFile, app_folder
from mlt_desk.storage.disk import path_key
from mlt_desk_ui.desk import Command, Desk
from mlt_desk_ui.files import recent
from mlt_desk_ui.files.backup import Backup
from mlt_desk_ui.files.notices import NoticeBar
from mlt_desk_ui.files.question import Answer, Question
from mlt_desk_ui.files.watcher import Watcher

if TYPE_CHECKING:
    from mlt_desk_ui.files.history import History
    from mlt_desk_ui.files.transfer import Transfer


class Files(QObject):
    status_changed = Signal(str)
    """For the status bar."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk, self._document = desk, desk.document
        self.file: PartyFile | None = None
        self.notices = NoticeBar(desk.window)
        self.backup = Backup(desk, self)
        self._watcher = Watcher(desk, self)
        self._error_shown: Question | None = None

    @cached_property
    def transfer(self) -> "Transfer":
        from mlt_desk_ui.files.transfer import Transfer

        return Transfer(self._desk, self)

    @cached_property
    def history(self) -> "History":
        from mlt_desk_ui.files.history import History

        return History(self._desk, self)

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def unsaved(self) -> bool:
        return self._document.is_open and not self._document.undo_stack.isClean()

    def after_start(self) -> None:
        """Once the window is up: catch errors, and offer work left by a crash."""
        sys.excepthook = self._unexpected
        if any(app_folder("recovery").glob(f"*{SUFFIX}")):
            self.history.offer_abandoned()

    def _unexpected(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        from mlt_desk.storage.error_log import log_error

        kept = self.backup.write()
        if isinstance(error, KeyboardInterrupt):
            sys.exit(130)
        if isinstance(error, DeskError):
            self._desk.refuse(str(error))
            return
        text = log_error(error)
        if self._document.is_open:
            text += "\n\nThe party is still open" + (", and it is backed up." if kept else ".")
        if self._error_shown is None:  # An error in painting comes again and again.
            self._error_shown = shown = Question(self._desk.window, "Something went wrong", text)
            shown.finished.connect(lambda: setattr(self, "_error_shown", None))
            QTimer.singleShot(0, shown, shown.open)

    # Leaving a party

    def when_free(self, then: Callable[[], object]) -> None:
        """Call `then` once no unsaved work stands in the way, asking if there is some."""
        if not self.unsaved:
            then()
            return
        self.backup.write()
        Question(
            self._desk.window,
            "Save the changes?",
            f"{self._document.party.called} has changes that are not saved.",
            [Answer("Don’t save", then), Answer("Save", partial(self.save, then))],
        ).open()

    def may_close(self) -> bool:
        if self.unsaved:
            self.when_free(self._close_anyway)
            return False
        self.backup.clear()
        self._watcher.watch(None)
        return True

    def _close_anyway(self) -> None:
        self._document.undo_stack.setClean()
        self._desk.window.close()

    def adopt(
        self, party: Party | None, *, saved: bool = True, file: PartyFile | None = None
    ) -> None:
        """Start on another party. `saved` means that there is nothing to lose."""
        self._document.open(party, saved=saved)
        self._belongs_to(file)

    def _belongs_to(self, file: PartyFile | None) -> None:
        self.file = file
        self._watcher.watch(self.path)
        if file:
            recent.remember(file.path)
        self.backup.clear()
        self.backup.schedule()

    # Opening

    def open(self) -> None:
        from mlt_desk_ui.files import places

        if path := places.ask_to_open(self._desk.window, "Open", places.ANYTHING):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        if is_roster(path) or is_pdf(path):
            # The window may not be up yet.
            QTimer.singleShot(0, self, partial(self.transfer.import_path, path))
        else:
            self.when_free(partial(self._open_party, path.absolute()))

    def _open_party(self, path: Path) -> None:
        try:
            file, game = open_for_change(path, game_even_without_rules)
            self.adopt(game.party, file=file)
        except DeskError as fault:
            if not self._desk.window.isVisible():
                print(fault, file=sys.stderr)
            QTimer.singleShot(0, self, partial(self.history.explain_unopened, path, fault))

    def drop(self, paths: Sequence[Path]) -> None:
        """Files dropped on the window."""
        if len(paths) > 1:
            self._desk.refuse("Drop one file at a time.")
        elif paths:
            self.transfer.dropped(paths[0])

    def import_roster(self) -> None:
        from mlt_desk_ui.files import places

        if path := places.ask_to_open(self._desk.window, "Import", places.IMPORTS):
            self.transfer.import_path(path)

    # Saving

    def save(self, then: Callable[[], object] | None = None) -> None:
        """Save, asking where if need be. `then` is called only if it worked."""
        if self.file:
            self._write(self.file, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        from mlt_desk_ui.files import places

        name = self.path.stem if self.path else self._document.party.called
        chosen = places.ask_to_save(self._desk.window, "Save the party", name, places.PARTIES)
        if chosen is None:
            return
        if self.file and path_key(chosen.path) == path_key(self.file.path):
            self._write(self.file, then)
        else:
            self._write(PartyFile(chosen.path), then, overwrite=chosen.may_replace)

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

    # Menus

    def file_commands(self) -> list[Command | None]:
        """The File menu after Open and Open recent. None is a line."""
        return [
            Command("&Save", self.save, "Ctrl+S"),
            Command("Save &as…", self.save_as, "Ctrl+Shift+S"),
            Command("Ear&lier saves…", lambda: self.history.browse(self.path)),
            Command("Reco&ver unsaved work…", lambda: self.history.recover(), needs_party=False),
            None,
            Command(
                "&Import a roster or a sheet…", self.import_roster, "Ctrl+I", needs_party=False
            ),
            Command("&Export a roster…", lambda: self.transfer.export_roster(), "Ctrl+E"),
            Command("Export Mar&kdown…", lambda: self.transfer.export_markdown()),
        ]

    def edit_commands(self) -> list[Command | None]:
        """The Edit menu after Undo and Redo."""
        return [
            Command("&Copy members", lambda: self.transfer.copy(), "Ctrl+C"),
            Command(
                "&Paste members or rows", lambda: self.transfer.paste(), "Ctrl+V", needs_party=False
            ),
            Command("Copy &to another party…", lambda: self.transfer.copy_to_party()),
        ]
