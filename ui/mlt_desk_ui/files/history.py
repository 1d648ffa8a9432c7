"""Getting a party back: from its earlier saves, or from work that a crash left."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from mlt_desk.errors import DeskError
from mlt_desk.rules import Game
from mlt_desk.storage import PartyFile
from mlt_desk.storage.earlier import earlier_saves
from mlt_desk.storage.recovery import Abandoned, abandoned_work
from mlt_desk.text import dotted
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files import recent
from mlt_desk_ui.files.question import Answer, Question
from mlt_desk_ui.files.versions_dialog import Version, VersionsDialog

if TYPE_CHECKING:
    from mlt_desk_ui.files.controller import Files


class History:
    def __init__(self, desk: Desk, files: "Files") -> None:
        self._desk, self._files = desk, files

    def browse(self, path: Path | None) -> None:
        saves = earlier_saves(path) if path else []
        if not path or not saves:
            self._desk.notify("There are no earlier saves yet. Each save keeps the one before it.")
            return
        restore = partial(self._restore_save, path)
        versions = [Version(save.saved, "", save.path, restore) for save in saves]
        text = f"What “{path.name}” held before. Restoring one changes no file until you save."
        VersionsDialog(self._desk, "Earlier saves", text, versions).open()

    def _restore_save(self, path: Path, game: Game) -> None:
        if path == self._files.path:
            self._desk.document.commit("Restore an earlier save", game.party)
            self._desk.notify("The earlier save is restored. Undo goes back.")
        else:
            adopt = partial(self._files.adopt, game.party, saved=False, file=PartyFile(path))
            self._files.when_free(adopt)

    def explain_unopened(self, path: Path, fault: DeskError) -> None:
        if not os.access(path, os.F_OK):
            recent.forget(path)
        answers = [Answer("Earlier saves…", partial(self.browse, path))]
        title = "The party cannot be opened"
        Question(
            self._desk.window, title, str(fault), answers if earlier_saves(path) else ()
        ).open()

    def recover(self) -> None:
        if not self.offer_abandoned():
            self._desk.notify("No unsaved work was left behind.")

    def offer_abandoned(self) -> bool:
        """Whether there was anything to tell of."""
        found, faults = abandoned_work()
        if found:
            versions = [
                Version(
                    work.kept,
                    dotted(work.party.called, work.file.path.name if work.file else "never saved"),
                    work.path,
                    partial(self._restore_work, work),
                    work.discard,
                )
                for work in found
            ]
            text = "MLT Desk was stopped before these changes were saved."
            VersionsDialog(self._desk, "Unsaved work", "\n".join([text, *faults]), versions).open()
        elif faults:
            self._desk.refuse("\n".join(["Some unsaved work cannot be recovered.", *faults]))
        return bool(found or faults)

    def _restore_work(self, work: Abandoned, game: Game) -> None:
        def adopt() -> None:
            self._files.adopt(game.party, saved=False, file=work.file)
            if self._files.backup.write():
                work.discard()

        self._files.when_free(adopt)
