import pypdfium2
import pytest
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QFileDialog

from mlt_desk.rules.creation import generate_party
from mlt_desk_ui.printing.dialog import PrintDialog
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
    dialog.save_button.click()
    press(qtbot, dialog, button(dialog, "Replace it"))
    assert [m.name in text_of(target.read_bytes()) for m in (first, second)] == [False, True]


def test_a_file_that_cannot_be_written_is_explained(qtbot, desk, target):
    target.mkdir()
    dialog = opened(desk)
    dialog.save_button.click()
    button(dialog, "Replace it").click()
    qtbot.waitUntil(lambda: "cannot be written" in dialog.message.text(), timeout=WAIT)
    assert dialog.isVisible()
    assert desk.document.party.printed == {}


def test_a_pdf_for_each_player(qtbot, desk, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    dialog = opened(desk)
    press(qtbot, dialog, dialog.each_button)
    names = {f"{member.name}.pdf" for member in desk.document.game.members}
    assert {path.name for path in tmp_path.iterdir()} == names


def test_printing_sends_every_page(qtbot, desk, tmp_path, monkeypatch):
    def to_a_file(system_dialog):
        system_dialog.printer().setOutputFileName(str(tmp_path / "spool.pdf"))
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", to_a_file)
    dialog = opened(desk)
    press(qtbot, dialog, dialog.print_button)
    spool = pypdfium2.PdfDocument(tmp_path / "spool.pdf")
    assert len(spool) == len(desk.document.party.printed) == 2
    darkest, lightest = spool[1].render(grayscale=True).to_pil().convert("L").getextrema()
    assert darkest < 60 < 250 < lightest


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
