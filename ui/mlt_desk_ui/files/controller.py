"""The File menu: opening whatever is given, and catching what goes wrong."""

import sys
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from mlt_desk.errors import DeskError
from mlt_desk.exchange.sources import is_pdf, is_roster, open_for_change
from mlt_desk.party import Party
from mlt_desk.printing.portraits import PICTURE_SUFFIXES
from mlt_desk.rules.absent import game_even_without_rules
from mlt_desk.storage import SUFFIX, PartyFile, app_folder
from mlt_desk.storage.disk import is_kept_in
from mlt_desk.storage.earlier import party_path_of
from mlt_desk.storage.error_log import log_error
from mlt_desk.storage.recovery import recovered
from mlt_desk_ui.desk import Command, Desk
from mlt_desk_ui.files import places
from mlt_desk_ui.files.session import PartySession
from mlt_desk_ui.files.watcher import FileWatcher

if TYPE_CHECKING:
    from mlt_desk_ui.files.history import SaveHistory
    from mlt_desk_ui.files.transfer import Transfer

_ERROR_TOPIC = "error"


class Files(PartySession):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.watcher = FileWatcher(desk, self)

    @cached_property
    def history(self) -> "SaveHistory":
        from mlt_desk_ui.files.history import SaveHistory  # 3 ms of start-up.

        return SaveHistory(self._desk, self)

    @cached_property
    def transfer(self) -> "Transfer":
        from mlt_desk_ui.files.transfer import Transfer  # 20 ms of start-up.

        return Transfer(self._desk, self, self._open_party)

    def after_start(self) -> None:
        """Once the window is up: catch errors, and offer work left by a crash."""
        sys.excepthook = self._unexpected
        if any(app_folder("recovery").glob(f"*{SUFFIX}")):
            self.history.tell_of_abandoned()

    def _unexpected(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        kept = self.backup.write()
        if isinstance(error, KeyboardInterrupt):
            sys.exit(130)
        if isinstance(error, DeskError):
            self._desk.refuse(str(error))
            return
        text = log_error(error)
        if self._document.is_open:
            text += "\nThe party is still open" + (", and it is backed up." if kept else ".")
        # Not at once, as the error may have come in painting. Then it comes again and again.
        QTimer.singleShot(0, self, partial(self._tell_of_error, text))

    def _tell_of_error(self, text: str) -> None:
        if _ERROR_TOPIC not in self.notices:
            self.notices.post(_ERROR_TOPIC, text)

    # Opening

    def open(self) -> None:
        if path := places.ask_to_open(self._desk.window, "Open", places.ANYTHING):
            self.open_path(path)

    def open_path(self, path: Path, *, dropped: bool = False) -> None:
        if is_roster(path) or is_pdf(path):
            # The window may not be up yet.
            QTimer.singleShot(0, self, partial(self.transfer.import_path, path))
        elif self._document.is_open and self.transfer.brings_changes(path, dropped=dropped):
            self.transfer.review_paths([path])
        else:
            self.when_free(partial(self._open_party, path.absolute()))

    def _open_party(self, path: Path) -> None:
        try:
            file, game = open_for_change(path, game_even_without_rules)
            self._take_up(file, game.party)
        except DeskError as fault:
            if not self._desk.window.isVisible():
                print(fault, file=sys.stderr)
            QTimer.singleShot(0, self, partial(self.history.explain_unopened, path, fault))

    def _take_up(self, file: PartyFile, party: Party) -> None:
        """A copy from the app's own folder opens as unsaved work of the party that it is of."""
        path = file.path.resolve()
        if is_kept_in("recovery", path):
            self.history.take_up(recovered(path, party))
        elif is_kept_in("earlier-saves", path):
            real = party_path_of(path)
            self.adopt(party, saved=False, file=PartyFile(real) if real else None)
        elif party.handout and party.handout.kind == "invitation" and not party.handout.number:
            self.adopt(party)  # Other players may open the same file, so it is never saved over.
        else:
            self.adopt(party, file=file)

    def drop(self, paths: Sequence[Path]) -> None:
        """Files dropped on the window."""
        if any(path.suffix.lower() in PICTURE_SUFFIXES for path in paths):
            self._desk.refuse("To use a picture as a portrait, drop it on a member.")
        elif len(paths) == 1:
            self.open_path(paths[0], dropped=True)
        elif any(map(is_roster, paths)):
            self._desk.refuse("Drop one roster at a time.")
        elif paths and not self._document.is_open:
            self._desk.refuse("First open your party. Then drop the players’ files on it.")
        elif paths:
            self.transfer.review_paths(paths)

    def take_back(self) -> None:
        window = self._desk.window
        if paths := places.ask_to_open_several(window, "Take changes from", places.RETURNS):
            self.transfer.review_paths(paths)

    def import_roster(self) -> None:
        if path := places.ask_to_open(self._desk.window, "Import", places.IMPORTS):
            self.transfer.import_path(path)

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
