"""Getting a party back: from its earlier saves, or from work that a crash left."""

import os
from functools import partial
from pathlib import Path

from mlt_desk.errors import DeskError
from mlt_desk.rules import Game
from mlt_desk.storage import PartyFile
from mlt_desk.storage.earlier import SaveKind, earlier_saves
from mlt_desk.storage.recovery import Abandoned, abandoned_work
from mlt_desk.text import abridged, dotted, listed
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files import recent
from mlt_desk_ui.files.question import Answer, Question
from mlt_desk_ui.files.session import PartySession
from mlt_desk_ui.files.versions_dialog import SavedVersion, VersionsDialog

_KINDS: dict[SaveKind, str] = {"saved": "Saved", "replaced": "Replaced", "unsaved": "Discarded"}
_TOPIC = "recovery"
_MOST_NAMED = 3


class SaveHistory:
    def __init__(self, desk: Desk, session: PartySession) -> None:
        self._desk, self._session = desk, session

    # Earlier saves

    def browse(self, path: Path | None) -> None:
        versions = self._earlier_versions(path)
        if not versions:
            self._desk.notify("There are no earlier saves yet. A copy is kept of each save.")
            return
        whose = f"“{path.name}”" if path else "parties that were never saved"
        text = f"Copies of {whose}. Restoring one changes no file until you save."
        VersionsDialog(self._desk, "Earlier saves", text, versions).open()

    def _earlier_versions(self, path: Path | None) -> list[SavedVersion]:
        restore = partial(self._restore_save, path)
        saves = earlier_saves(path)
        return [
            SavedVersion(save.saved, _KINDS[save.kind], "", save.path, restore) for save in saves
        ]

    def _restore_save(self, path: Path | None, game: Game) -> None:
        def restore_here() -> None:
            self._desk.document.commit("Restore an earlier save", game.party)
            self._desk.notify("The earlier save is restored. Undo goes back.")

        if path and path == self._session.path:
            self._session.set_aside(restore_here)
        else:
            file = PartyFile(path) if path else None
            self._session.when_free(
                partial(self._session.adopt, game.party, saved=False, file=file)
            )

    def explain_unopened(self, path: Path, fault: DeskError) -> None:
        answers = []
        if path in recent.paths() and not os.access(path, os.F_OK):
            answers.append(Answer("Remove from recent", partial(recent.forget, path)))
        if has_copies := bool(earlier_saves(path)):
            answers.append(Answer("Earlier saves…", partial(self.browse, path)))
        window, title = self._desk.window, "The party cannot be opened"
        Question(window, title, str(fault), answers, cancel_is_default=not has_copies).open()

    # Work left by a crash

    def tell_of_abandoned(self) -> None:
        found = self._abandoned()
        if found:
            names = dict.fromkeys(work.party.called[:60] for work in found)
            whose = listed(abridged(names, _MOST_NAMED, "{} others"))
            at_once = [Answer("Restore", partial(self._restore_only, found[0].path))]
            self._session.notices.post(
                _TOPIC,
                f"MLT Desk was stopped before the changes to {whose} were saved.",
                [*(at_once if len(found) == 1 else []), Answer("Look at them…", self.recover)],
                dismiss="Later",
            )

    def _abandoned(self) -> list[Abandoned]:
        found, faults = abandoned_work()
        if faults:
            text = "\n".join(["Some unsaved work cannot be recovered.", *faults])
            self._session.notices.post("damaged recovery", text)
        return found

    def _restore_only(self, path: Path) -> None:
        """It is read again, as another window may have restored it since."""
        if work := next((each for each in self._abandoned() if each.path == path), None):
            self._restore_work(work)
        else:
            self.recover()

    def recover(self) -> None:
        self._session.notices.withdraw(_TOPIC)
        versions = [
            SavedVersion(
                work.kept,
                "Interrupted",
                dotted(work.party.called, work.file.path.name if work.file else "never saved"),
                work.path,
                partial(self._restore_work, work),
                work.discard,
            )
            for work in self._abandoned()
        ]
        versions += self._earlier_versions(None)
        if versions:
            text = "Changes that were never saved. What you discard goes to Earlier saves."
            VersionsDialog(self._desk, "Unsaved work", text, versions).open()
        else:
            self._desk.notify("No unsaved work was left behind.")

    def _restore_work(self, work: Abandoned, _game: Game | None = None) -> None:
        self._session.when_free(partial(self.take_up, work))

    def take_up(self, work: Abandoned) -> None:
        """The recovery file goes only once this window has one of its own."""
        self._session.adopt(work.party, saved=False, file=work.file)
        self._session.notices.withdraw(_TOPIC)
        if self._session.backup.write():
            work.remove()
