"""Whatever happens in whatever order, typed text is in the file, an earlier save or recovery."""

import re
import shutil
import sys
from random import Random

import pytest
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QPushButton, QTreeWidget

from mlt_desk import cli
from mlt_desk.rules import generate_party
from mlt_desk.storage import PartyFile, app_folder, party_to_bytes
from mlt_desk_ui import app
from mlt_desk_ui.files.watcher import LOOKS_OF_GRACE

WORD = re.compile(rb"word\d+x")


def showing(root, kind):
    return [each for each in root.findChildren(kind) if each.isVisible()]


class Evening:
    """A GM at the window, with a sync client, a script and a failing power supply."""

    def __init__(self, path, random):
        self.path, self.random = path, random
        self.typed, self.steps, self.count = set(), [], 0
        self.versions = [path.read_bytes()]
        self.hero = PartyFile(path).read().members[0].id
        self.start()

    def start(self):
        self.window = app.start(self.random.choice([*[self.path] * 5, None]))
        self.window.files.watcher.timer.setInterval(10**6)  # Time passes only in `wait`.
        self.window.files.backup.due.setInterval(10**6)
        self.window.activateWindow()
        QApplication.processEvents()

    def new_word(self):
        self.count += 1
        return f"word{self.count}x"

    def notes(self):
        self.window.desk.place_wanted.emit("player-and-notes")
        boxes = showing(self.window, QPlainTextEdit)
        return next(box for box in boxes if box.accessibleName() == "Notes")

    def in_window(self):
        document = self.window.document
        return set(WORD.findall(party_to_bytes(document.party))) if document.is_open else set()

    def on_disk(self):
        files = [
            *self.path.parent.glob("*.mltparty"),
            *app_folder("earlier-saves").rglob("*.mltparty"),
            *app_folder("recovery").glob("*.mltparty"),
        ]
        return {word for file in files for word in WORD.findall(file.read_bytes())}

    # The GM

    def type(self):
        if self.window.document.is_open:
            QTest.keyClicks(self.notes(), f" {(word := self.new_word())} ")
            assert word.encode() in self.in_window()
            self.typed.add(word.encode())

    def undo(self):
        before = self.in_window()
        self.window.document.undo_stack.undo()
        self.typed -= before - self.in_window()  # The GM took these back.

    def menu(self):
        names = ["Save", "Save", "Save as…", "Earlier saves…", "Close party", "Quit"]
        name = self.random.choice([*names, "Recover unsaved work…"])
        self.steps.append(name)
        self.window.menus.actions[name].trigger()

    def open(self):
        copies = sorted(app_folder("recovery").glob("*.mltparty"), key=lambda p: p.stat().st_mtime)
        self.window.files.open_path(self.random.choice([self.path, *copies[-1:]]))

    def new_party(self):
        files = self.window.files
        files.when_free(lambda: files.adopt(generate_party("lantern", pcs=1, seed=1), saved=False))

    def answer(self):
        asking = (showing(self.window, QDialog) or [self.window.files.notices])[-1]
        for view in showing(asking, QTreeWidget):
            view.setCurrentItem(view.topLevelItem(self.random.randrange(view.topLevelItemCount())))
        if buttons := [each for each in showing(asking, QPushButton) if each.isEnabled()]:
            self.steps.append((button := self.random.choice(buttons)).text())
            button.click()

    # Everything else

    def script(self):
        word = self.new_word()
        command = ["do", str(self.path), "add-condition", f"name={word}", "--who", self.hero]
        if cli.main(command) == 0:
            self.typed.add(word.encode())
            self.versions.append(self.path.read_bytes())
        if self.random.random() < 0.8:
            self.wait()

    def sync(self):
        mishap = self.random.choice(["old version", "old version", "deleted", "torn", "new folder"])
        self.steps.append(mishap)
        if mishap == "deleted":
            self.path.unlink(missing_ok=True)
        elif mishap == "new folder":
            old = self.path.parent.rename(self.path.parent.with_name("old"))
            shutil.copytree(old, self.path.parent)
            shutil.rmtree(old)
        else:
            data = self.random.choice(self.versions)
            self.path.write_bytes(data[:50] if mishap == "torn" else data)

    def wait(self):
        """Some seconds pass. What comes up meanwhile must leave the keyboard where it is."""
        dialogs, focus = showing(self.window, QDialog), self.window.focusWidget()
        for _ in range(LOOKS_OF_GRACE):
            self.window.files.watcher.look()
        if self.window.files.backup.due.isActive():
            self.window.files.backup.due.stop()
            self.window.files.backup.due.timeout.emit()
        QApplication.processEvents()
        assert showing(self.window, QDialog) == dialogs
        assert self.window.focusWidget() is focus or not focus.isVisible()

    def kill(self):
        self.wait()
        self.end()
        self.start()

    def end(self):
        """As when the process dies: none of the window's code runs, and its lock is let go."""
        for timer in self.window.findChildren(QTimer):
            timer.stop()
        if lock := self.window.files.backup._recovery._lock:
            lock.release()
        self.window.document.undo_stack.blockSignals(True)
        self.window.hide()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def step(self):
        weights = {self.script: 4, self.sync: 1, self.wait: 2, self.kill: 2}
        if showing(self.window, QDialog):
            weights[self.answer] = 60
        else:
            weights |= {self.type: 12, self.menu: 3, self.new_party: 0.5, self.undo: 1}
            weights[self.answer] = 20 if self.window.files.notices.isVisible() else 0
            weights[self.open] = 0.5 if self.window.files.path == self.path else 8
        (act,) = self.random.choices(list(weights), list(weights.values()))
        self.steps.append(act.__name__)
        act()
        QApplication.processEvents()
        if not self.window.isVisible():
            self.end()
            self.start()
        # The last moments' typing may be in the window alone, while its backup is on the way.
        pending = self.in_window() if self.window.files.backup.due.isActive() else set()
        assert not self.typed - self.on_disk() - pending, ", ".join(self.steps)


@pytest.mark.parametrize("seed", range(4))
def test_no_sequence_of_events_loses_typed_text(qapp, path, choose, monkeypatch, seed):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    (folder := path.with_name("parties")).mkdir()
    choose(folder / "elsewhere.mltparty")
    evening = Evening(path.rename(folder / path.name), Random(seed))
    try:
        for _ in range(150):
            evening.step()
    finally:
        evening.end()
    assert len(evening.typed) > 5
    assert not app_folder("logs").exists()


def test_typing_goes_on_while_the_file_changes(window, notice, path):
    window.files.open_path(path)
    window.desk.place_wanted.emit("player-and-notes")
    box = next(b for b in showing(window, QPlainTextEdit) if b.accessibleName() == "Notes")
    box.setFocus()
    QTest.keyClicks(box, "Owes the")
    assert cli.main(["do", str(path), "wait", "days=1"]) == 0
    assert "Something else changed" in notice()
    QTest.keyClicks(QApplication.focusWidget(), " miller a goat")
    assert window.document.member.notes == "Owes the miller a goat"
    notice("Load the file")
    window.document.undo_stack.undo()
    assert window.document.member.notes == "Owes the miller a goat"
