import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mlt_desk.rules import Option, Problem, new_party
from mlt_desk_ui.views.figures import starred
from mlt_desk_ui.widgets.card import OptionCard
from tests.driving import button, click, dialog, type_into


@pytest.fixture
def panel(window):
    window.files.adopt(new_party("mlt"))
    click(window.workspace.bar.add_pc)
    QApplication.processEvents()
    return window.workspace.panel("character")


def press(window, key):
    QTest.keyClick(window.focusWidget(), key)
    QApplication.processEvents()


def test_a_new_character_is_named_by_typing_at_once(panel, window):
    QTest.keyClicks(window.focusWidget(), "Hanno son of Mago")
    assert window.document.member.name == "Hanno son of Mago"
    window.document.undo_stack.undo()
    assert panel.name.text() == ""
    assert window.document.member is not None


def test_a_link_keeps_the_focus_when_it_adds_fields(panel, window):
    roll = button(panel, "Roll mine")
    roll.setFocus()
    press(window, Qt.Key.Key_Return)
    assert panel.form.editor("array").isVisible()
    assert window.focusWidget() is roll


def test_the_focus_stays_in_the_form_when_its_control_goes(panel, window):
    panel.form.editor("scores").slots.widgets[0].setFocus()
    click(panel.chips.widgets["class"])
    press(window, Qt.Key.Key_Space)
    assert window.document.undo_stack.count() == 1
    press(window, Qt.Key.Key_Tab)
    assert panel.form.isAncestorOf(window.focusWidget())


def test_keys_move_along_the_steps(panel, window):
    panel.chips.widgets["abilities"].setFocus()
    press(window, Qt.Key.Key_Right)
    assert window.focusWidget() is panel.chips.widgets[panel.step_id]
    assert panel.step_id == "class"
    window.menus.actions["Next step"].trigger()
    assert panel.step_id == "proficiencies"


def test_the_figures_are_pinned_only_in_a_short_window(panel, window):
    assert panel.pinned.editor("from_scores").isVisible()
    window.resize(1280, 1000)
    QApplication.processEvents()
    assert panel.form.editor("from_scores").isVisible()
    assert not panel.pinned.isVisible()


def test_every_broken_rule_can_be_shown(panel):
    problems = [Problem("class", f"Rule {number} is broken.") for number in range(5)]
    panel.problems.show_problems(problems, "abilities")
    click(button(panel, "Show all 5 broken rules"))
    assert [problem for problem, _ in panel.problems.lines.widgets] == problems


def test_enter_on_cancel_cancels(panel, window):
    click(button(panel, "Type my dice"))
    QTest.keyClick(dialog(window).cancel, Qt.Key.Key_Return)
    assert window.document.undo_stack.count() == 1


def test_typed_dice_are_added_up_and_checked_as_they_are_typed(panel, window):
    click(button(panel, "Type my dice"))
    asking = dialog(window)
    QTest.keyClicks(asking.focusWidget(), "6 3 4 1")
    assert asking.dice.advice.text().startswith("So far: 18, 13.")
    QTest.keyClicks(asking.focusWidget(), "5")
    assert "cannot show 15" in asking.fault.text()


def test_a_dialog_waits_for_the_gm_before_finding_fault(panel, window):
    window.desk.ask("add-condition", window.document.selection)
    asking = dialog(window)
    assert asking.fault.isHidden()
    QTest.keyClicks(asking.focusWidget(), " ")
    assert asking.fault.text() == "Name the condition."


def test_the_highest_array_fits_on_one_line_of_its_card(panel):
    def height(summary):
        card = OptionCard(figures=True)
        card.show_option(Option("", "Roll", summary), chosen=False)
        return card.heightForWidth(195)

    assert height("18  18  18  18  18  18") <= height("9")


@pytest.fixture
def armour_class(panel):
    return panel.pinned.editor("from_scores").figures.figures.widgets[1]


def test_an_override_grows_for_its_fault_and_stars_the_right_number(armour_class, window):
    armour_class.explain(focus=True)
    press(window, Qt.Key.Key_Return)
    asking = dialog(window)
    before = asking.height()
    type_into(box := asking.focusWidget(), "lots")
    click(asking.ok)
    assert asking.height() > before
    type_into(box, "3")
    click(asking.ok)
    assert starred(armour_class.tile.value) == "3* / 0"


def test_a_sum_that_closes_gives_the_focus_back(armour_class, window):
    armour_class.explain(focus=True)
    window.document.changed.emit()
    assert window.focusWidget() is armour_class


def test_a_message_does_not_take_a_click(panel, window):
    window.desk.notify("One\nTwo\nThree")
    under = window.childAt(window.toast.geometry().center())
    assert not window.toast.isAncestorOf(under)
