"""The Loot page, from a typed line to the shares."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from mlt_desk import rules as r
from tests.driving import click, dialog, fill, type_into
from tests.fuzzing import check_ledger
from tests.harness import Company
from tests.ui.gm import Gm


@pytest.fixture
def page(window, qtbot, qtmodeltester):
    company = Company("mlt").add("Kleon").add("Bato").mule("Xanthos", "Kleon")
    window.files.adopt(company.game.party)
    page = Gm(window, qtbot).page("campaign", "loot")
    yield page
    qtmodeltester.check(page.table.rows)
    check_ledger(window.document.party)


def add(page, line):
    type_into(page.line.input, line)
    QTest.keyClick(page.line.input, Qt.Key.Key_Return)


def rows(page):
    model = page.table.rows
    return [[model.index(at, col).data() for col in range(4)] for at in range(len(model.keys))]


def give(page, place, name):
    page.table.selectRow(place)
    menu = page.give_to.menu()
    menu.aboutToShow.emit()
    next(entry for entry in menu.actions() if entry.text().startswith(name)).trigger()


def test_what_is_typed_is_shown_as_understood_and_a_fault_keeps_the_line(page):
    type_into(page.line.input, "2 minae; 3 silver cups 40 dr")
    assert "200 dr in coin" in page.line.understood.text()
    assert "Silver cup × 3 · worth 40 dr each" in page.line.understood.text()
    add(page, "0 swords")
    assert page.line.understood.text().startswith("! There cannot be 0")
    assert (page.line.input.text(), rows(page)) == ("0 swords", [])


def test_a_hoard_is_handed_out_sold_and_split(page, window):
    add(page, "1,200 dr; 3 silver cups 40 dr; a good sword")
    assert "without slowing" in page.carrying.text()
    give(page, 0, "Xanthos")
    give(page, 0, "Kleon")
    assert rows(page) == [
        ["Silver cup × 3", "Carried by Xanthos", "1/2", "120 dr"],
        ["Sword (good)", "Kept by Kleon", "1/6", "200 dr"],
    ]
    click(page.sell)
    click(dialog(window).go)
    click(page.split)
    fill(dialog(window).form, "count_kept", True)
    click(dialog(window).go)
    assert Company(party=window.document.party).money("Kleon", "Bato") == ["560 dr", "760 dr"]
    assert rows(page) == []


def test_a_thing_is_given_a_worth_put_back_and_left(page, window):
    add(page, "an idol")
    page.table.selectRow(0)
    click(page.edit)
    fill(dialog(window).form, "worth", "1 mina")
    click(dialog(window).ok)
    give(page, 0, "Bato")
    page.table.selectRow(0)
    click(page.put_back)
    assert rows(page) == [["Idol", "On the pile", "1/6", "100 dr"]]
    page.table.selectRow(0)
    QTest.keyClick(page.table, Qt.Key.Key_Delete)
    assert rows(page) == []


def test_players_see_only_what_a_thing_seems_to_be(page, window):
    idol = r.Item(name="Idol", truth=r.Item(name="Eye of Doom"))
    window.document.edit("Find", lambda draft: r.add_to_pile(draft, [idol]))
    assert rows(page)[0][0] == "Idol · GM only: Eye of Doom"
    window.document.set_players_looking(True)
    assert rows(page)[0][0] == "Idol"


def test_what_is_unidentified_is_not_sold_unless_it_is_ticked(page, window):
    staff = r.Item(name="Staff", price=48, truth=r.Item(name="Staff of kings"))
    window.document.edit("Find", lambda draft: r.add_to_pile(draft, [staff]))
    add(page, "a cup 5 dr")
    click(page.sell)
    click(dialog(window).go)
    assert [item.name for item in window.document.game.pile.items] == ["Staff"]


def test_a_game_without_money_only_hands_its_loot_out(window, qtbot):
    window.files.adopt(Company("tartary").add("Anya", kind="").game.party)
    page = Gm(window, qtbot).page("campaign", "loot")
    add(page, "2 jade idols")
    assert not any(each.isVisible() for each in (page.sell, page.split, page.figures))
    give(page, 0, "Anya")
    assert (Company(party=window.document.party).gear(), rows(page)) == ({"Jade idol": 2}, [])


def test_a_click_on_a_page_takes_the_focus_off_the_last_ones_chip(window, page, qtbot):
    chips = window.workspace.panel("campaign").chips.widgets
    chips["calendar"].click()
    chips["calendar"].setFocus()
    qtbot.waitUntil(chips["calendar"].hasFocus)
    chips["ledger"].click()
    assert not chips["calendar"].hasFocus()
    chips["loot"].click()
    assert page.line.input.hasFocus()
