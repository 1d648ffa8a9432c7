"""Totals for dice, the picker that stays open, and the template."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from mlt_desk.rules import new_party
from tests.driving import button, click, dialog


def begin(window, ruleset_id):
    window.files.adopt(new_party(ruleset_id))
    click(window.workspace.bar.add_pc)
    return window.workspace.panel("character")


def type_dice(panel, window, typed, *, totals=False):
    click(button(panel, "Type my dice"))
    asking = dialog(window)
    asking.dice.faces.setText(typed)
    if totals:
        asking.dice.totals.click()
    asking.go.click()
    return list(panel.form.editor("scores").field.pool)


@pytest.mark.parametrize(
    ("ruleset_id", "typed", "scores"),
    [
        ("mlt", "15 14 9 11 5 12 8", [15, 14, 12, 11, 9, 8]),
        ("acks", "5 6 4 12 9 10", [5, 6, 4, 12, 9, 10]),
        ("acks", "5 6 4 =12 =9 =10 =3 =18", [15, 12, 9, 10, 3, 18]),
        ("dreadful", "18 15 3 12 9 10", [18, 15, 3, 12, 9, 10]),
    ],
)
def test_type_my_dice_takes_totals(window, ruleset_id, typed, scores):
    assert sorted(type_dice(begin(window, ruleset_id), window, typed)) == sorted(scores)


def test_totals_that_could_be_faces_are_told_apart_by_a_tick(window):
    panel = begin(window, "acks")
    assert type_dice(panel, window, "3 4 5 6 5 4", totals=True) == [3, 4, 5, 6, 5, 4]


def test_the_picker_stays_open_while_slots_remain(window):
    panel = begin(window, "mlt")
    panel.show_step("class")
    click(button(panel, "Fighter"))
    panel.show_step("proficiencies")
    slots = panel.form.editor("class_proficiencies")
    assert slots.field.size > 1
    slots.choose()
    picker, wanted = (
        dialog(window),
        ["Blind Fighting", "Combat Reflexes", "Precise Shooting", "Running", "Skirmishing"],
    )
    for name in wanted[: slots.field.size]:
        assert picker.isVisible()
        QTest.keyClicks(picker.search, name)
        QTest.keyClick(picker.search, Qt.Key.Key_Return)
    assert not picker.isVisible()
    assert [slots.field.option(p.id).label for p in slots.field.value] == wanted[: slots.field.size]


def test_the_template_is_offered_with_the_class_and_goes_once_taken(window):
    panel = begin(window, "acks")
    panel.show_step("class")
    click(button(panel, "Fighter"))
    links = panel.form.findChildren(QPushButton)
    click(next(link for link in links if link.text().endswith(" template")))
    assert window.document.member.items
    assert "template" not in [editor.field.key for editor in panel.form.editors()]
