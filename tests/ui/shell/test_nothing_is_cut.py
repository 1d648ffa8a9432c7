"""Every page shows its words whole, and keeps the window on the screen."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from mlt_desk.rules import sample_party
from mlt_desk_ui.shell.generate_dialog import generate_dialog
from tests.ui.cuts import cut_text, settle_layouts
from tests.ui.reading import every_page

GAMES = ["mlt", "acks", "tartary", "dreadful"]


@pytest.fixture(autouse=True)
def no_preview(window, monkeypatch):
    monkeypatch.setattr(window.workspace, "_add_preview", lambda: None)


def start_a_fight(window):
    window.workspace.show_place("table")
    window.desk.run("add-foes", inputs={"foes": "Thug 6 hp", "band": "Thugs"})
    window.desk.run("fight", inputs={"band": "Thugs"})


def cuts_in(window):
    return cut_text(window.workspace.tabs.currentWidget())


@pytest.mark.parametrize("ruleset_id", GAMES)
def test_no_page_cuts_a_word_at_1280_by_720(window, ruleset_id):
    window.files.adopt(sample_party(ruleset_id))
    for page in every_page(window, window.document.selection):
        assert cuts_in(window) == [], page
    start_a_fight(window)
    QTest.qWait(5)  # The selection follows the turn.
    for member in window.document.game.members:
        window.document.select([member.id])
        assert cuts_in(window) == [], member.name


@pytest.mark.parametrize("name", ["Chain barding", "Composite bow"])
def test_the_shop_shows_a_long_name_and_who_pays_whole(window, name):
    window.files.adopt(sample_party("mlt"))
    window.resize(1024, 576)
    window.workspace.show_place("equipment")
    window.workspace.panel("equipment").shop.search.setText(name)
    assert cuts_in(window) == []


def test_nothing_is_overprinted_in_what_larger_text_leaves(window):
    window.files.adopt(sample_party("mlt"))
    window.resize(1024, 576)
    for page in every_page(window, window.document.selection):
        assert [each for each in cuts_in(window) if each.startswith("(")] == [], page
    start_a_fight(window)
    for member in window.document.game.members:
        window.document.select([member.id])
        assert [each for each in cuts_in(window) if "crowded" in each] == [], member.name


def test_the_panes_come_back_as_they_were_from_a_narrow_window(window):
    window.files.adopt(sample_party("mlt"))
    workspace, widths = window.workspace, []
    for width in (1280, 1024, 1280):
        window.resize(width, 600)
        workspace.fit_panes()
        settle_layouts()
        widths.append((workspace.company.width(), workspace.tabs.width()))
    assert widths[1][0] < widths[0][0]
    assert widths[2] == pytest.approx(widths[0], abs=3)


def test_the_selected_member_stays_in_sight_as_the_window_shrinks(window, qtbot):
    window.files.adopt(sample_party("mlt"))
    window.document.select([window.document.game.members[-1].id])
    settle_layouts()
    window.resize(1024, 576)
    view = window.workspace.company.view
    qtbot.waitUntil(
        lambda: view.viewport().rect().contains(view.visualRect(view.currentIndex()).center())
    )


def test_a_fight_out_of_sight_does_not_widen_the_window(window):
    window.files.adopt(sample_party("mlt"))
    start_a_fight(window)
    settle_layouts()
    window.workspace.show_place("character")
    settle_layouts()
    assert (window.width(), window.minimumSizeHint().width() <= 1280) == (1280, True)


@pytest.mark.parametrize("ruleset_id", GAMES)
def test_the_generating_dialog_fits_720_and_scrolls_in_less(window, ruleset_id):
    dialog = generate_dialog(window.desk, window.files, ruleset_id)
    dialog.open()
    settle_layouts()
    assert dialog.height() <= 720 - 60  # A title bar and a task bar.
    assert dialog.findChild(QScrollArea).verticalScrollBar().maximum() == 0
    dialog.resize(dialog.width(), 400)
    settle_layouts()
    assert (dialog.height(), dialog.rect().contains(dialog.ok.geometry())) == (400, True)
    dialog.reject()
