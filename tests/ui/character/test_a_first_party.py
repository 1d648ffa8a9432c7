"""Where a new GM, or a careless one, would stumble."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mlt_desk.rules import new_party, sample_party
from tests.driving import button, click, dialog
from tests.harness import Company
from tests.ui.cuts import cut_text

ENTER = Qt.Key.Key_Return


def begin(window, ruleset_id, class_name=""):
    window.files.adopt(new_party(ruleset_id))
    click(window.workspace.bar.add_pc)
    panel = window.workspace.panel("character")
    if class_name:
        panel.show_step("class")
        click(button(panel, class_name))
    return panel


def test_enter_twice_after_a_name_rolls_nothing_again(window, qtbot):
    window.files.adopt(sample_party("mlt"))
    before, name = window.document.party, window.workspace.panel("character").name
    name.setFocus()
    qtbot.waitUntil(name.hasFocus)
    for _ in range(2):
        QTest.keyClick(QApplication.focusWidget(), ENTER)
    assert window.document.party is before


def test_what_a_class_brings_below_the_fold_is_named_and_one_click_away(window, qtbot):
    panel = begin(window, "acks", "Mage")
    qtbot.waitUntil(lambda: "Ready-made · Advancement" in panel.more.text())
    click(panel.more)
    view, take = panel._scroll.viewport(), button(panel, "Take the Magical Scholar template")
    assert view.rect().contains(take.mapTo(view, QPoint()))
    panel.show_step("wealth")
    qtbot.waitUntil(panel.more.isHidden)


def test_a_long_list_of_things_to_do_is_counted_and_not_cut(window):
    panel = begin(window, "mlt", "Warlord")
    assert panel.todo.text() == "To do: Choose what Persuasion gives. And 1 more."
    assert cut_text(panel) == []


def test_scores_that_are_rolled_are_only_to_be_assigned(window):
    click(button(panel := begin(window, "dreadful"), "Roll"))
    assert panel.todo.text() == "To do: Assign the abilities."


@pytest.mark.parametrize(("ruleset_id", "step"), [("mlt", "wealth"), ("dreadful", "station")])
def test_the_shop_points_to_the_money_that_is_not_yet_taken(window, ruleset_id, step):
    character = begin(window, ruleset_id)
    window.workspace.go_to("equipment")
    click(fund := window.workspace.panel("equipment").fund)
    assert (character.isVisible(), character.step_id) == (True, step)
    click(character.finish)
    window.workspace.go_to("equipment")
    assert not fund.isVisible()


def test_coming_back_to_the_shop_types_over_the_last_search(window, qtbot):
    window.files.adopt(sample_party("mlt"))
    for tab, typed in (("equipment", "linen"), ("character", ""), ("equipment", "aspis")):
        window.workspace.go_to(tab)
        QTest.qWait(1)
        QTest.keyClicks(window.focusWidget(), typed)
    assert window.workspace.panel("equipment").shop.search.text() == "aspis"


def test_a_camel_is_bought_from_the_shops_search(window):
    window.files.adopt(sample_party("mlt"))
    window.workspace.go_to("equipment")
    QTest.keyClicks(search := window.workspace.panel("equipment").shop.search, "camel")
    QTest.keyClick(search, ENTER)
    click(dialog(window).go)
    assert "(Camel)" in window.document.party.journal[-1].text


@pytest.mark.parametrize(
    ("typed", "kind"), [("camel", "Camel"), ("buy mule", "Mule"), ("hire sling", "Slinger")]
)
def test_the_finder_hires_and_buys_by_kind(window, typed, kind):
    window.files.adopt(sample_party("mlt"))
    found, _ = window.workspace.bar.finder.gather().search(typed)
    found[0].open()
    assert dialog(window).form.editor("kind").input.currentText().startswith(kind)


def test_no_one_can_be_sent_away_until_there_are_candidates(window):
    window.files.adopt(Company("mlt").add("Odo").game.party)
    assert "send-away" not in [each.id for each in window.desk.possible(window.document.selection)]


def test_a_kit_that_suits_is_chosen_already(window):
    window.files.adopt(sample_party("dreadful"))
    window.desk.ask("give-kit", window.document.selection)
    assert dialog(window).form.editor("kit").input.currentText().startswith("Professional’s outfit")


def test_an_empty_retinue_has_no_button_to_dismiss_its_leader(window):
    begin(window, "mlt")
    window.workspace.go_to("retinue")
    assert not window.workspace.panel("retinue").page.buttons.isVisible()


def test_a_lamps_uses_are_flasks():
    wares = Company("tartary").game.ruleset.shop.wares.values()
    counts = {ware.uses_text(2) for ware in wares if ware.bundle > 1}
    assert {"2 flasks", "2 dirhams", "2 arrows"} <= counts
