import pytest
from PySide6.QtWidgets import QDialog, QFileDialog, QLabel, QPushButton

from mlt_desk.rules import generate_party
from mlt_desk.storage import PartyFile


@pytest.fixture
def path(tmp_path):
    """A saved party of two."""
    path = tmp_path / "watch.mltparty"
    PartyFile(path).save(generate_party("lantern", pcs=2, name="Watch", seed=1))
    return path


@pytest.fixture
def dialog(window, qtbot):
    """Waits for a dialog, and returns it. With a button's text, presses that button."""

    def shown():
        return [each for each in window.findChildren(QDialog) if each.isVisible()]

    def wait(press=None):
        qtbot.waitUntil(lambda: bool(shown()))
        top = shown()[-1]
        if press:
            next(each for each in top.findChildren(QPushButton) if each.text() == press).click()
        return top

    return wait


@pytest.fixture
def choose(monkeypatch):
    """Makes the system's file dialogs answer with a path."""

    def answer(path):
        for name in ("getSaveFileName", "getOpenFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *arguments: (str(path), ""))

    return answer


@pytest.fixture
def notice(window, qtbot):
    """Waits for a notice, and returns its words. With a button's text, presses that button."""

    def shown(kind):
        return [each for each in window.files.notices.findChildren(kind) if each.isVisible()]

    def wait(press=None):
        qtbot.waitUntil(lambda: bool(shown(QLabel)))
        words = " ".join(each.text() for each in shown(QLabel))
        if press:
            next(each for each in shown(QPushButton) if each.text() == press).click()
        return words

    window.files.watcher.timer.setInterval(5)
    return wait
