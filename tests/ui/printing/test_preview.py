import pypdfium2
import pytest

from mlt_desk_ui.printing.preview import PreviewPane

WAIT = 30_000


@pytest.fixture
def pane(qtbot, desk):
    qtbot.waitUntil(lambda: desk.window.findChild(PreviewPane) is not None)
    pane = desk.window.findChild(PreviewPane)
    qtbot.waitUntil(lambda: bool(pane.view.pdf), timeout=WAIT)
    return pane


def test_it_follows_edits_selection_and_paper(qtbot, desk, pane, text_of):
    first, second = desk.document.game.members
    assert first.name in text_of(pane.view.pdf)

    pane.view.zoom(3)
    pane.view.verticalScrollBar().setValue(40)
    old = pane.view.pdf
    desk.document.edit("Notes", lambda draft: draft.change(first.id, notes="Owls\U00013000"))
    assert pane.view.pdf == old
    qtbot.waitUntil(lambda: "Owls□" in text_of(pane.view.pdf), timeout=WAIT)
    assert pane.view.verticalScrollBar().value() == 40
    assert "U+13000" in pane.warning.text()

    desk.document.select([second.id])
    qtbot.waitUntil(lambda: second.name in text_of(pane.view.pdf), timeout=WAIT)
    assert pane.view.verticalScrollBar().value() == 0

    old = pane.view.pdf
    pane.paper_button.click()
    qtbot.waitUntil(lambda: pane.view.pdf != old, timeout=WAIT)
    widths = {round(pypdfium2.PdfDocument(pdf)[0].get_width()) for pdf in (old, pane.view.pdf)}
    assert widths == {595, 612}


def test_it_turns_to_the_selected_follower(qtbot, desk, pane):
    leader, other = desk.document.game.members
    desk.document.edit(
        "Follow", lambda draft: draft.change(other.id, leader=leader.id, role="henchman")
    )
    desk.document.select([other.id])
    qtbot.waitUntil(lambda: pane.view.position == "page 2 of 2", timeout=WAIT)


def test_an_empty_party_gets_a_hint(qtbot, desk, pane):
    desk.document.open(desk.document.party.evolve(members=()))
    qtbot.waitUntil(lambda: "Add a character" in pane.view.message)


def test_the_preview_comes_back_after_its_process_is_killed(window, desk, qtbot, text_of):
    qtbot.waitUntil(lambda: window.workspace.preview is not None)
    pane = window.workspace.preview
    qtbot.waitUntil(lambda: bool(pane.view.pdf), timeout=30_000)
    pane._worker._process.kill()
    qtbot.waitUntil(lambda: pane._worker._process is None)
    member_id = desk.document.member.id
    desk.document.edit("Rename", lambda draft: draft.change(member_id, name="Returned"))
    qtbot.waitUntil(lambda: "Returned" in text_of(pane.view.pdf), timeout=30_000)
