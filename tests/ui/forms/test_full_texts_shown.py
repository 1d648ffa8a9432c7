"""The fuller text of a rule, where the window shows it."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mlt_desk.rules import RuleRef
from mlt_desk_ui.house_rules import open_rules
from tests.driving import dialog
from tests.harness import Company
from tests.ui.cuts import settle_layouts


def form_at(window, company, step):
    window.files.adopt(company.game.party)
    window.workspace.show_member(company.game.members[0].id)
    panel = window.workspace.panel("character")
    panel.show_step(step)
    QApplication.processEvents()
    return panel.form


def test_a_rule_found_by_a_few_letters_is_shown_in_full(window):
    window.files.adopt(Company("dreadful").add("Ada", kind="Adept").game.party)
    box = window.workspace.bar.finder
    box.begin()
    QApplication.processEvents()
    QTest.keyClicks(box, "mesmer")
    QTest.keyClick(box, Qt.Key.Key_Return)
    browser = dialog(window)
    assert "within 3 yards" in browser.in_full.text()
    browser.grid.selectRow(0)
    assert browser.in_full.text().startswith("Cure Light Wounds. ")


def test_a_long_text_does_not_hide_its_row(window):
    window.files.adopt(Company("acks").game.party)
    browser = open_rules(window.desk, RuleRef("spells", "magic_jar"))
    QApplication.processEvents()
    grid = browser.grid
    assert "Range: 30′" in browser.in_full.text()
    assert grid.visualRect(grid.currentIndex()).bottom() <= grid.viewport().height()


def test_the_chosen_card_is_described_under_the_cards(window):
    cards = form_at(window, Company("tartary").add("Aziz", kind="Nomad"), "class").editor("class")
    assert "Shoot +5" in cards.about.text()
    cards.give("scholar")
    assert "technomagic" in cards.about.text()


def test_a_written_skill_is_described_whole_under_its_row(window):
    company = Company("dreadful").add("Ada", kind="Adept", Skills="Appraisal")
    row = form_at(window, company, "talents").editor("skills").rows.widgets[0]
    box = row.cells[-1].input
    assert box.text() == "Telling plate from silver, and paste from gems."
    settle_layouts()
    assert box.fontMetrics().horizontalAdvance(box.text()) + 20 < box.width()
    assert row.about.isHidden()
    box.setText(longer := box.text() * 3)
    assert (row.about.isHidden(), row.about.text()) == (False, longer)
