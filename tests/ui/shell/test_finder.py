"""Ctrl+K, by the keyboard alone."""

import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from mlt_desk.handouts import handout
from mlt_desk.party import Item
from mlt_desk.rules import Game, sample_party
from mlt_desk.rules.registry import ruleset_ids
from mlt_desk_ui.finder.matching import Findable, best_matches
from tests.driving import dialog
from tests.harness import Company


def find(window, typed):
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
    box = window.workspace.bar.finder
    assert box.hasFocus()
    QTest.keyClicks(box, typed)
    return [(each.kind, each.title) for each in box.results.found]


def go(window, typed):
    find(window, typed)
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    assert not window.workspace.bar.finder.results.isVisible()


@pytest.fixture
def crows(window, qtbot):
    company = Company("mlt").add("Odo", items="spear").add("Bérénice", money="500 dr")
    window.files.adopt(company.add("Hor", leader="Odo", items="sling").game.party)
    qtbot.waitUntil(window.workspace.company.view.hasFocus)
    return window


def test_starts_of_words_and_initials_find_a_thing_and_the_closest_comes_first():
    titles = ("Overheal", "Lay on healing hands", "Heal the sick", "Heal", "Take into the company")
    things = [Findable("Action", title, print) for title in titles]
    assert [each.title for each in best_matches(things, "HEAL")] == list(titles[3::-1])
    for typed in ("comp take", "titc"):
        assert best_matches(things, typed) == things[-1:]


def test_many_of_one_kind_crowd_nothing_out():
    things = [*[Findable("Item", "Spear", print)] * 400, Findable("Rule", "Spear", print)]
    assert [each.kind for each in best_matches(things, "spear")] == ["Item"] * 8 + ["Rule"]


def test_a_member_is_selected_and_a_procedure_then_runs_for_them(crows):
    go(crows, "bere")
    assert crows.document.selection == ("Bérénice",)
    go(crows, "dama")
    dialog(crows).form.editor("amount").give(2)
    dialog(crows).go.click()
    assert [member.damage for member in crows.document.party.members] == [0, 2, 0]


def test_an_item_is_shown_on_its_owner(crows):
    go(crows, "sling hor")
    inventory = crows.workspace.panel("equipment").inventory
    assert crows.document.selection == ("Hor",)
    assert inventory.isVisible()
    assert inventory.item_ids == [crows.document.member.items[0].id]


def test_a_ware_is_one_enter_from_being_bought(crows):
    go(crows, "bere")
    go(crows, "buy helmet")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    assert [item.name for item in crows.document.member.items] == ["Helmet"]


def test_a_rule_a_page_and_a_command_are_opened(crows):
    go(crows, "ledger")
    assert crows.workspace.panel("campaign").page.key == "ledger"
    go(crows, "players are look")
    assert crows.document.players_looking
    go(crows, "combat reflexes")
    browser = dialog(crows)
    assert browser.rows.rows[browser.grid.currentIndex().row()].name == "Combat Reflexes"


def test_a_fights_procedures_are_found_only_in_a_fight(crows):
    assert ("Action", "Start a fight…") in find(crows, "fight")
    assert ("Action", "End the fight…") not in find(crows, "fight")
    assert ("Action", "Rename a band…") not in find(crows, "band")
    crows.desk.run("fight", inputs={"opponents": "Seuthes 14 hp AC 5"})
    assert ("Action", "End the fight…") in find(crows, "fight")
    assert ("Action", "Rename a band…") in find(crows, "band")
    assert ("Action", "Take prisoner…") not in find(crows, "prisoner")
    go(crows, "seuthes")
    assert ("Action", "Take prisoner…") in find(crows, "prisoner")


def test_escape_hands_the_keyboard_back_even_to_a_text_box(crows):
    name = crows.workspace.panel("character").name
    name.setFocus()
    name.home(False)
    find(crows, "zzzz")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Escape)
    assert (name.hasFocus(), name.text()) == (True, "Odo")
    assert crows.document.undo_stack.count() == 0


def test_nothing_secret_is_found_while_players_look(crows):
    crows.desk.run("add-foes", inputs={"foes": "Hushman 14 hp AC 5", "band": "Hushband"})
    foe = crows.document.game.others[0].id
    crows.document.edit("Arm", lambda draft: draft.holdings.acquire(foe, Item(name="Hushblade")))
    assert find(crows, "hush") == [("Member", "Hushman"), ("Item", "Hushblade")]
    crows.document.set_players_looking(True)
    box = crows.workspace.bar.finder
    assert (box.text(), box.results.isVisible()) == ("", False)
    assert find(crows, "hush") == []
    assert ("Action", "Rename a band…") not in find(crows, "band")


def test_a_players_file_offers_nothing_of_the_gms(crows):
    crows.files.adopt(handout(crows.document.gm_game, ["Odo", "Hor"]))
    for typed in ("foes", "start a fight", "ledger", "hand out", "house rules", "bere", "premise"):
        titles = [title for kind, title in find(crows, typed) if kind != "Shop"]
        assert not [title for title in titles if typed in title.lower()]
    assert ("Command", "Send back…") in find(crows, "send")


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_every_action_on_offer_opens(window, qtbot, ruleset_id):
    window.files.adopt(sample_party(ruleset_id))
    qtbot.waitUntil(window.workspace.company.view.hasFocus)
    find(window, "")
    hidden = {
        f"{each.title}…" for each in window.desk.procedures().values() if each.topic == "hidden"
    }
    actions = [each for each in window.workspace.bar.finder.results.found if each.title in hidden]
    assert actions
    for each in actions:
        each.open()
        assert dialog(window).windowTitle() == each.title.rstrip("…")
        dialog(window).reject()


def test_a_search_works_out_no_sheet_but_for_what_it_shows(crows, monkeypatch):
    find(crows, "x")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Escape)
    read, sheet = set(), Game.sheet
    monkeypatch.setattr(Game, "sheet", lambda game, key: read.add(key) or sheet(game, key))
    find(crows, "zz")
    assert "Bérénice" not in read


def test_a_members_menu_has_what_is_common_and_leads_to_the_rest(crows):
    crows.document.select(["Hor"])
    crows.workspace.company.fill_menu(menu := QMenu(crows))
    entries = [entry for entry in menu.actions() if entry.text()]
    assert {"Damage…", "Dismiss…"} <= {entry.text() for entry in entries}
    assert len(entries) <= 12
    entries[-1].trigger()
    assert crows.workspace.bar.finder.results.isVisible()


def test_a_launch_loads_none_of_it():
    code = "import sys, mlt_desk_ui.app; print(*(m for m in sys.modules if '.finder.' in m))"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert loaded.stdout.split() == ["mlt_desk_ui.finder.box"]
