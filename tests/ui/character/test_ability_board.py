import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mlt_desk.rules import new_party
from mlt_desk_ui.forms.ability_board import in_tray
from tests.driving import click, drag
from tests.ui.pointer import needs_a_pointer, printed_by


@pytest.fixture
def board(window):
    """The example game's board: 3, 2 and 1 for three traits."""
    window.files.adopt(new_party("lantern"))
    click(window.workspace.bar.add_pc)
    QApplication.processEvents()
    return window.workspace.panel("character").form.editor("scores")


def test_dragging_assigns_swaps_and_clears(board, window):
    slots = board.slots.widgets
    drag(board.tokens.widgets[0], slots[1])
    drag(board.tokens.widgets[0], slots[0])
    assert board.scores == [2, 3, None]
    drag(slots[0], slots[1])
    assert board.scores == [3, 2, None]
    drag(slots[1], board.tray)
    assert board.scores == [3, None, None]
    assert window.workspace.bar.undo.text() == "Undo: Clear Speed"


def test_the_keyboard_does_all_of_that(board, window):
    def press(key, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(window.focusWidget(), key, modifier)

    board.slots.widgets[0].setFocus()
    press("1")
    press("3")
    assert board.scores == [1, 3, None]
    board.tokens.widgets[0].setFocus()
    press(Qt.Key.Key_Space)
    press(Qt.Key.Key_Space)
    assert board.scores == [1, 3, 2]
    press(Qt.Key.Key_Left, Qt.KeyboardModifier.ShiftModifier)
    assert board.scores == [1, 2, 3]
    press(Qt.Key.Key_Delete)
    assert board.scores == [1, None, 3]


def test_a_score_that_was_not_rolled_is_refused(board, window):
    QTest.keyClick(board.slots.widgets[0], "9")
    assert board.scores == [None] * 3
    assert window.toast.message.text() == "9 is not one of the scores to assign."


def test_the_tray_counts_equal_scores_apart():
    assert in_tray([14, 12, 12], [12, None, None]) == [14, 12]


@needs_a_pointer
def test_a_real_pointer_assigns_two_scores_and_swaps_them():
    assert printed_by("tests.ui.character.pointer_drag") == [[17, None], [17, 15], [15, 17]]
