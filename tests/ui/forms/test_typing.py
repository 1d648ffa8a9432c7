"""What is typed, dictated or ticked reaches the party as it was meant."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QProgressDialog

from mlt_desk.party.limits import LONGEST_NAME
from mlt_desk.rules import (
    FlagField,
    MoneyField,
    NumberField,
    Option,
    PickMany,
    PickOne,
    TextField,
    sample_party,
)
from mlt_desk_ui.forms.field_dialog import FieldDialog
from mlt_desk_ui.forms.form import PartyForm
from mlt_desk_ui.widgets import progress
from mlt_desk_ui.widgets.basics import finish_typing
from tests.driving import button, click

_OPTIONS = [Option("oak", "Oak"), Option("ash", "Ash")]


@pytest.fixture
def window(window):
    window.files.adopt(sample_party("lantern"))
    return window


def answer(window, field, act):
    """The value that a dialog of one field gives, after something is done to its editor."""
    answers = {}
    asked = FieldDialog(window.desk, "Ask", [field], answers.update)
    asked.open()
    act(asked.form.editor(field.key))
    click(asked.ok)
    return answers[field.key]


def toggle(widget):
    """As a screen reader does."""
    actions = QAccessible.queryAccessibleInterface(widget).actionInterface()
    assert "Toggle" in actions.actionNames()
    actions.doAction("Toggle")


def dictate(box, text):
    QAccessible.queryAccessibleInterface(box).setText(QAccessible.Text.Value, text)


@pytest.mark.parametrize("suffix", ["", "days"])
@pytest.mark.parametrize("optional", [True, False])
def test_a_number_box_showing_a_dash_takes_typing_after_a_click(window, suffix, optional):
    def act(editor):
        assert editor.input.text() == "—"
        click(editor.input.lineEdit())
        editor.input.lineEdit().deselect()
        QTest.keyClicks(editor.input, "14")

    assert answer(window, NumberField(key="n", optional=optional, suffix=suffix), act) == 14


@pytest.mark.parametrize("suffix", ["", "days"])
def test_an_optional_number_can_be_emptied(window, suffix):
    def act(editor):
        editor.input.selectAll()
        QTest.keyClick(editor.input, Qt.Key.Key_Delete)

    assert answer(window, NumberField(key="n", value=5, optional=True, suffix=suffix), act) is None


@pytest.mark.parametrize(
    ("field", "name", "wanted"),
    [
        (FlagField(key="f", label="Lit"), "Lit", True),
        (FlagField(key="f", label="Lit", value=True), "Lit", False),
        (PickMany(key="f", options=_OPTIONS, value=("oak",)), "Ash", ("oak", "ash")),
        (PickMany(key="f", options=_OPTIONS, value=("oak",)), "Oak", ()),
        (PickOne(key="f", options=_OPTIONS, value="oak", style="cards"), "Ash", "ash"),
    ],
)
def test_a_screen_readers_toggle_answers_a_field(window, field, name, wanted):
    assert answer(window, field, lambda editor: toggle(button(editor, name))) == wanted


def test_the_chosen_card_stays_chosen_when_it_is_toggled_or_clicked(window):
    def act(editor):
        for press in (toggle, click):
            press(button(editor, "Oak"))
            assert [c.isChecked() for c in editor.findChildren(QAbstractButton)] == [True, False]

    field = PickOne(key="f", options=_OPTIONS, value="oak", style="cards")
    assert answer(window, field, act) == "oak"


def test_a_screen_readers_toggle_hides_the_secrets(window):
    window.document.edit("Note", lambda draft: draft.change_party(gm_notes="A traitor"))
    toggle(window.workspace.bar.looking)
    assert window.document.game.party.gm_notes == ""
    toggle(window.workspace.bar.looking)
    assert window.document.game.party.gm_notes == "A traitor"


def test_a_screen_readers_toggle_turns_to_a_step_or_a_page(window):
    character = window.workspace.panel("character")
    toggle(character.chips.widgets["calling"])
    assert character.step_id == "calling"
    window.workspace.show_place("campaign")
    campaign = window.workspace.panel("campaign")
    toggle(campaign.chips.widgets["ledger"])
    assert campaign.page.key == "ledger"
    assert [key for key, chip in campaign.chips.widgets.items() if chip.isChecked()] == ["ledger"]


def test_dictated_text_is_kept(window):
    dictate(window.workspace.panel("character").name, "Maud")
    assert window.document.member.name == "Maud"
    assert answer(window, TextField(key="t"), lambda e: dictate(e.input, "Oak")) == "Oak"
    money = MoneyField(key="m", currency=window.document.game.ruleset.currency)
    assert answer(window, money, lambda editor: dictate(editor.input, "3 cr")) == 30


def test_a_suggestion_is_taken_only_when_it_is_picked(window):
    def typed(*keys):
        def act(editor):
            QTest.keyClicks(editor.input, "Bolt")
            popup = editor.input.completer().popup()
            assert popup.isVisible()
            for key in keys:
                QTest.keyClick(popup, key)
            popup.hide()

        return answer(window, TextField(key="t", suggestions=["Aetheric bolt"]), act)

    assert typed(Qt.Key.Key_Tab) == "Bolt"
    assert typed(Qt.Key.Key_Down, Qt.Key.Key_Tab) == "Aetheric bolt"


def test_a_half_typed_score_is_kept_before_a_save(window):
    window.files.adopt(sample_party("dreadful"))
    window.desk.run("add-pc")
    window.desk.run("roll-abilities", window.document.selection)
    panel = window.workspace.panel("character")
    board = next(each for each in panel.form.editors() if hasattr(each, "slots"))
    board.field.typed = (1, 18)
    board.field.apply = lambda draft, scores: draft.change_party(name=f"Score {scores[0]}")
    board.slots.widgets[0].setFocus()
    QTest.keyClicks(board.slots.widgets[0], "1")
    finish_typing(window)
    assert window.document.party.name == "Score 1"


def test_typing_does_not_cancel_work_whose_progress_appears(window, monkeypatch):
    monkeypatch.setattr(progress, "_PATIENCE", 0)
    with progress.Progress(window, "Working") as work:
        work.tick()
        shown = window.findChild(QProgressDialog)
        for key in (Qt.Key.Key_Space, Qt.Key.Key_Return):
            QTest.keyClick(QApplication.focusWidget() or shown, key)
        assert not shown.wasCanceled()
        QTest.keyClick(shown, Qt.Key.Key_Escape)
        assert shown.wasCanceled()


def test_a_name_past_the_limit_is_refused_and_the_box_shows_the_name_that_is_kept(window):
    too_long = "n" * (LONGEST_NAME + 1)
    box, name = window.workspace.panel("character").name, window.document.member.name
    dictate(box, too_long)
    assert (box.text(), window.document.member.name) == (name, name)
    assert str(LONGEST_NAME) in window.toast.message.text()
    dictate(box, too_long[1:])
    assert window.document.member.name == too_long[1:]
    window.workspace.show_place("premise")
    box, name = (
        window.workspace.panel("premise").form.editor("name").input,
        window.document.party.name,
    )
    dictate(box, too_long)
    assert (box.text(), window.document.party.name) == (name, name)


def test_a_typed_power_is_not_turned_into_one_from_the_book(window):
    window.files.adopt(sample_party("dreadful"))
    panel = window.workspace.panel("character")
    panel.show_step("talents")
    powers = panel.form.editor("powers")
    powers.add.click()
    box = list(powers.rows.widgets.values())[-1].cells[0].input
    QTest.keyClicks(box, "Bolt")
    box.completer().popup().hide()
    assert powers.field.value[-1]["name"] == "Bolt"


def test_what_else_an_edit_changes_is_announced(window):
    def apply(draft, lit):
        draft.change_party(name="Lit")
        draft.log("The moths gather.")

    form = PartyForm(window.desk)
    form.show_fields([FlagField(key="lit", apply=apply)])
    form.editor("lit").input.click()
    assert window.toast.message.text() == "The moths gather."
