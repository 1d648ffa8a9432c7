"""Noticing when something else changes the open party's file."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer
from PySide6.QtWidgets import QApplication

from mlt_desk.errors import DeskError
from mlt_desk.exchange.sources import open_for_change
from mlt_desk.rules.absent import game_even_without_rules
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files.question import Answer, Question
from mlt_desk_ui.widgets.basics import finish_typing

if TYPE_CHECKING:
    from mlt_desk_ui.files.controller import Files

_SETTLE_MS = 300
_GONE = "gone"


def is_busy() -> bool:
    """Whether a dialog or a menu is open, which would go on working on the party as it was."""
    return bool(QApplication.activeModalWidget() or QApplication.activePopupWidget())


class Watcher(QObject):
    def __init__(self, desk: Desk, files: "Files") -> None:
        super().__init__(files)
        self._desk, self._files = desk, files
        self._noticed: str | None = None
        """The last change that the GM was told of."""
        self._due = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._due.timeout.connect(self._look)
        self._system = QFileSystemWatcher(self)
        self._system.directoryChanged.connect(self._stirred)
        self._system.fileChanged.connect(self._stirred)

    def watch(self, path: Path | None) -> None:
        self._noticed = None
        self._due.stop()
        self._subscribe(path)

    def _subscribe(self, path: Path | None) -> None:
        """The folder tells of a file that is replaced, and the file of being written in place."""
        if watched := [*self._system.files(), *self._system.directories()]:
            self._system.removePaths(watched)
        if path:
            real = Path(os.path.realpath(path))
            for each in (real.parent, real):
                if os.access(each, os.R_OK):
                    self._system.addPath(str(each))

    def _stirred(self) -> None:
        if not self._due.isActive():
            self._due.start()

    def _look(self) -> None:
        file = self._files.file
        if file is None:
            return
        if is_busy():
            self._due.start()
            return
        self._subscribe(file.path)
        change = file.changed_outside() if os.access(file.path, os.F_OK) else _GONE
        noticed, self._noticed = self._noticed, change
        if change in (None, noticed):
            return
        finish_typing(self._desk.window)
        if change == _GONE:
            self._keep_ours(f"“{file.path.name}” was moved or deleted.")
        elif self._files.unsaved:
            self._ask(file.path)
        else:
            self._load(file.path)

    def _ask(self, path: Path) -> None:
        Question(
            self._desk.window,
            "The file has changed",
            f"Something else changed “{path.name}”, and you have unsaved changes here.\n\n"
            "If you load the file, Undo brings your version back.",
            [
                Answer("Save mine elsewhere…", self._files.save_as),
                Answer("Load the file", partial(self._load, path)),
            ],
        ).open()

    def _load(self, path: Path) -> None:
        try:
            file, game = open_for_change(path, game_even_without_rules)
        except DeskError as fault:
            self._keep_ours(f"Something else changed the file. {fault}")
            return
        self._files.file = file
        self._desk.document.commit("Change from outside", game.party)
        self._desk.document.undo_stack.setClean()
        self._desk.notify(f"“{path.name}” was changed from outside, and has been loaded again.")

    def _keep_ours(self, why: str) -> None:
        self._desk.document.undo_stack.resetClean()
        self._desk.refuse(f"{why} The party is still open here: save it to keep it.")
