"""Entering the pencil sheets by the keyboard."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from mlt_desk.rules import generate_party
from tests import driving
from tests.harness import Company

KEYS = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return, "\b": Qt.Key.Key_Delete, "^": Qt.Key.Key_Up}


def press(text):
    for each in text:
        QTest.keyClick(QApplication.focusWidget(), KEYS.get(each, each))


def opened(window, qtbot, party):
    window.files.adopt(party)
    window.menus.actions["After the game…"].trigger()
    dialog = driving.dialog(window)
    dialog.activateWindow()
    qtbot.waitUntil(dialog.grid.hasFocus)
    return dialog


@pytest.fixture
def grid(window, qtbot):
    company = Company().add("Kleon", level=3, items="rope arrows iron_rations", HP=20)
    company.add("Amage", HP=8).mule("Sterros", "Kleon").add("Bato", "Kleon", HP=6)
    return opened(window, qtbot, company.game.party)


def test_rows_are_in_the_order_of_the_packets(grid):
    assert [each.name for each in grid.sheets.members] == ["Kleon", "Bato", "Sterros", "Amage"]
    assert grid.sheets.headings[1:] == [
        *("Hit points", "Ammunition", "Rations", "Purse", "Gained or lost")
    ]


def test_each_figure_costs_its_digits_and_one_key_and_all_is_one_undo_step(window, grid):
    before = window.document.party
    press("12\t-2\t3\t+30\t+ silver cup 40 dr; - rope\n5\n\n7\n")
    grid.ok.click()
    after = Company(party=window.document.party)
    assert [after.value("hp_now", name) for name in ("Kleon", "Bato", "Amage")] == [12, 5, 7]
    assert (after.left("arrows"), after.left("iron_rations")) == (18, 3)
    assert after.money("Kleon") == ["30 dr"]
    assert after.game.party.ledger[-1].items == {"Silver cup": 1, "Rope": -1}
    offer = driving.dialog(window)
    assert "Hit points from 6 to 5." in [each.text() for each in offer.findChildren(QLabel)]
    offer.boxes["Amage"].setChecked(False)
    offer.ok.click()
    assert driving.dialog(window).form.who.ticked == ("Kleon", "Bato")
    driving.dialog(window).reject()
    window.document.undo_stack.undo()
    assert window.document.party == before


def test_tab_passes_over_what_a_member_does_not_have(grid):
    press("\n\t")
    assert grid.sheets.key(grid.grid.currentIndex()) == "rations"


def test_a_faulty_entry_is_named_and_nothing_is_recorded_until_it_is_mended(window, grid):
    press("99\n4\n")
    grid.ok.click()
    assert grid.message.text() == "Kleon. Hit points: 99 is above the most, which is 20."
    assert window.document.undo_stack.count() == 0
    press("\b")
    assert grid.ok.text() == "Record 1 sheet"


def test_escape_does_not_lose_what_was_typed(window, grid):
    press("3\n")
    QTest.keyClick(grid.grid, Qt.Key.Key_Escape)
    QTest.keyClick(driving.dialog(window), Qt.Key.Key_Return)
    assert grid.isVisible()
    grid.accept()


@pytest.mark.parametrize("game", ["acks", "tartary", "dreadful", "lantern"])
def test_every_game_has_the_grid(window, qtbot, game):
    dialog = opened(window, qtbot, generate_party(game, pcs=2, seed=4))
    assert ("Experience" in dialog.sheets.headings) == (game == "acks")
    press("1\n")
    dialog.ok.click()
    assert Company(party=window.document.party).value("hp_now") == 1
