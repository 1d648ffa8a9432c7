import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QAccessible, QAccessibleActionInterface
from PySide6.QtWidgets import QFileDialog

from mlt_desk.rules.creation import generate_party
from mlt_desk_ui.files.question import Question
from mlt_desk_ui.printing.dialog import PrintDialog
from mlt_desk_ui.printing.preferences import usual_paper
from tests.driving import button

WAIT = 30_000


def opened(desk):
    dialog = PrintDialog(desk)
    dialog.open()
    return dialog


def press(qtbot, dialog, button):
    with qtbot.waitSignal(dialog.accepted, timeout=WAIT):
        button.click()


@pytest.fixture
def target(tmp_path, monkeypatch):
    """Typed without its suffix."""
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out"), ""))

    return tmp_path / "out.pdf"


def test_save_those_ticked_and_then_only_what_changed(qtbot, desk, target, text_of):
    first, second = desk.document.game.members
    dialog = opened(desk)
    dialog.form.who.rows[second.id].setCheckState(0, Qt.CheckState.Unchecked)
    press(qtbot, dialog, dialog.save_button)
    assert [m.name in text_of(target.read_bytes()) for m in (first, second)] == [True, False]
    assert "remembers this print" in desk.window.toast.message.text()

    dialog = opened(desk)
    dialog.form.options["only_changed"].click()
    press(qtbot, dialog, dialog.save_button)
    assert [m.name in text_of(target.read_bytes()) for m in (first, second)] == [False, True]


def test_a_file_that_cannot_be_written_is_explained(qtbot, desk, target):
    target.mkdir()
    dialog = opened(desk)
    dialog.save_button.click()
    qtbot.waitUntil(lambda: "cannot be written" in dialog.message.text(), timeout=WAIT)
    assert dialog.isVisible()
    assert desk.document.party.printed == {}


def test_a_pdf_for_each_player(qtbot, desk, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    dialog = opened(desk)
    press(qtbot, dialog, dialog.each_button)
    names = {f"{member.name}.pdf" for member in desk.document.game.members}
    assert {path.name for path in tmp_path.iterdir()} == names


def test_a_players_filled_in_pdf_is_replaced_only_if_the_gm_agrees(
    qtbot, desk, tmp_path, monkeypatch
):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    filled = tmp_path / f"{desk.document.game.members[1].name}.pdf"
    filled.write_bytes(b"%PDF-1.7 with a player's notes")
    dialog = opened(desk)
    dialog.each_button.click()
    qtbot.waitUntil(lambda: dialog.findChild(Question) is not None, timeout=WAIT)
    assert {path: path.read_bytes()[-5:] for path in tmp_path.iterdir()} == {filled: b"notes"}
    press(qtbot, dialog, button(dialog, "Replace it"))
    assert b"notes" not in filled.read_bytes()[-5:]


def test_the_players_pdfs_are_saved_all_or_none(qtbot, desk, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    in_the_way = tmp_path / f"{desk.document.game.members[1].name}.pdf"
    in_the_way.mkdir()
    dialog = opened(desk)
    dialog.each_button.click()
    qtbot.waitUntil(lambda: "cannot be written" in dialog.message.text(), timeout=WAIT)
    assert list(tmp_path.iterdir()) == [in_the_way]


def test_a_screen_readers_toggle_changes_the_job(qtbot, desk):
    dialog = opened(desk)
    box = QAccessible.queryAccessibleInterface(dialog.form.options["double_sided"])
    box.actionInterface().doAction(QAccessibleActionInterface.toggleAction())
    qtbot.waitUntil(lambda: dialog.view.page_count == 4, timeout=WAIT)


@pytest.mark.parametrize(("name", "paper"), [("en_US", "letter"), ("en_GB", "a4")])
def test_the_paper_is_the_systems_when_the_environment_names_no_locale(monkeypatch, name, paper):
    for variable in ("LC_ALL", "LC_PAPER", "LANG"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(name))
    assert usual_paper() == paper


def test_a_stopped_job_saves_nothing_and_can_be_run_again(qtbot, desk, target):
    desk.document.open(generate_party("lantern", pcs=9, seed=1))
    dialog = opened(desk)
    dialog.save_button.click()
    dialog.stop_button.click()
    assert "Stopped" in dialog.view.message
    dialog.form.options["double_sided"].click()
    qtbot.waitUntil(lambda: dialog.view.page_count == 18, timeout=WAIT)
    assert not target.exists()


def test_the_overview_is_not_offered_while_players_look(desk):
    desk.document.set_players_looking(True)
    dialog = opened(desk)
    assert dialog.form.layouts.findData("gm") == -1
    dialog.reject()
