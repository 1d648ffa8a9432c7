"""Contrast, larger text, roles, and what must fit at 1280 × 720."""

import os
import re
from functools import partial

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAccessible, QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

from mlt_desk.rules import Game, generate_party, new_party, sample_party
from mlt_desk.rules.registry import ruleset_ids
from mlt_desk_resources import FOLDER
from mlt_desk_ui import theme
from mlt_desk_ui.company.rows import ROW_HEIGHT
from mlt_desk_ui.forms.editor import ComboBox
from mlt_desk_ui.shell import text_size
from tests.driving import button, click
from tests.harness import Company
from tests.ui.cuts import settle_layouts
from tests.ui.reading import every_page

ALT = Qt.KeyboardModifier.AltModifier


@pytest.fixture(autouse=True)
def no_preview(window, monkeypatch):
    monkeypatch.setattr(window.workspace, "_add_preview", lambda: None)


def contrast(*pair):
    def luminance(colour):
        channels = QColor(colour).getRgbF()[:3]
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, pair))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("dark", [False, True])
def test_text_has_a_contrast_of_4_5_and_borders_of_3(dark):
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)
    accents = [Game(new_party(key)).ruleset.accent for key in ruleset_ids()]
    for accent in (*accents, theme.HOUSE_ACCENT, "#ffff00", "#0000ff", "#ffffff", "#000000"):
        c = theme.colours_for(accent, dark)
        plain = (c.window, c.side, c.card, c.wash)
        grounds = (*plain, c.desk, c.todo, c.problem, theme.mixed(c.card, c.accent, 0.15))
        inks = (c.ink, c.muted, c.accent, c.good, c.bad, c.rival)
        text = [(ink, ground) for ink in inks for ground in grounds]
        text += [(c.faint, ground) for ground in plain[:3]]
        text += [(c.on_accent, g) for g in (c.accent, c.ink, theme.mixed(c.accent, c.ink, 0.2))]
        text += [(c.ink, theme.mixed(c.card, c.accent, 0.25)), (c.card, c.ink)]
        assert [pair for pair in text if contrast(*pair) < 4.5] == [], accent
        assert min(contrast(c.edge, ground) for ground in plain) >= 3, accent


def test_fields_are_drawn_with_that_border():
    sheet = (FOLDER / "window.qss").read_text(encoding="utf-8")
    assert re.search(r"QLineEdit, QAbstractSpinBox, QComboBox[^}]*solid \$edge", sheet)


def test_larger_text_applies_at_once_and_loses_nothing(window, qtbot, monkeypatch):
    monkeypatch.delenv("QT_SCALE_FACTOR", raising=False)
    monkeypatch.setattr(text_size, "LEAST_ROOM", QSize(400, 300))  # The tests' screen is small.
    window.files.adopt(sample_party("mlt"))
    document, tabs = window.document, window.workspace.tabs
    window.desk.run("wait", inputs={"days": 1})
    document.select([document.game.members[2].id])
    window.workspace.go_to("equipment")
    QTest.keyClicks(search := window.workspace.panel("equipment").shop.search, "rope")

    def state():
        return document.party, document.undo_text, document.selection, tabs.currentIndex()

    def press(key):
        qtbot.waitUntil(search.hasFocus)
        QTest.keyClick(search, key, Qt.KeyboardModifier.ControlModifier)
        return round(window.devicePixelRatio() * 100)

    before = state()
    try:
        assert [press(key) for key in "+=-+"] == [110, 125, 110, 125]
        assert (state(), search.text(), window.isVisible()) == (before, "rope", True)
        assert window.screen().availableGeometry().contains(window.frameGeometry().topLeft())
        with text_size.scaled_as_remembered():
            assert os.environ["QT_SCALE_FACTOR"] == "1.25"
        assert "QT_SCALE_FACTOR" not in os.environ
        monkeypatch.setattr(text_size, "LEAST_ROOM", window.screen().availableSize())
        assert (press("+"), "would not fit" in window.toast.message.text()) == (125, True)
        assert press("0") == 100
    finally:
        window.menus.actions["Normal text (100%)"].trigger()


def test_where_qt_cannot_rescale_larger_text_waits_for_the_next_opening(window, monkeypatch):
    monkeypatch.setattr(text_size, "LEAST_ROOM", QSize(400, 300))
    monkeypatch.setattr(text_size, "_LIBRARY_AND_SETTER", {})
    window.menus.actions["Larger text (125%)"].trigger()
    assert (text_size.remembered(), window.devicePixelRatio()) == (125, 1)
    assert "next time" in window.toast.message.text()


@pytest.mark.parametrize("ruleset_id", ["mlt", "dreadful"])
def test_every_page_fits_in_what_larger_text_leaves_of_a_small_screen(window, ruleset_id):
    window.files.adopt(sample_party(ruleset_id))
    window.resize(1150, 600)
    for page in every_page(window, window.document.selection):
        settle_layouts()
        least = window.minimumSizeHint()
        assert least.boundedTo(text_size.LEAST_ROOM) == least, page
    window.desk.run("add-foes", inputs={"foes": "Thug 6 hp", "band": "Thugs"})
    for show in (
        button(window, "Foes and NPCs").click,
        partial(window.desk.run, "fight", inputs={"band": "Thugs"}),
    ):
        show()
        QTest.qWait(20)
        settle_layouts()
        assert window.minimumSizeHint().expandedTo(text_size.LEAST_ROOM) == text_size.LEAST_ROOM


def test_slots_are_buttons_and_cards_and_steps_are_radio_buttons(window):
    window.files.adopt(sample_party("mlt"))
    panel, role = window.workspace.panel("character"), QAccessible.Role
    slots = [*panel.form.editor("scores").slots.widgets.values()]
    cards = [*panel.form.editor("array").cards.widgets.values(), *panel.chips.widgets.values()]
    for widgets, wanted in ((slots, role.Button), (cards, role.RadioButton)):
        assert {QAccessible.queryAccessibleInterface(each).role() for each in widgets} == {wanted}
    first, second = slots[0].score, slots[1].score
    for slot in slots[:2]:
        slot.click()  # As a screen reader presses it.
    assert (slots[0].score, slots[1].score) == (second, first)
    cards[1].toggle()
    assert [card.isChecked() for card in cards[:3]] == [False, True, False]


@pytest.mark.parametrize("ruleset_id", ["mlt", "acks", "tartary", "dreadful"])
def test_the_abilities_step_needs_no_scrolling(window, ruleset_id):
    window.files.adopt(generate_party(ruleset_id, pcs=4, seed=2))
    panel = window.workspace.panel("character")
    roll = "Roll mine" if ruleset_id == "mlt" else "Roll"
    for press in (None, window.workspace.bar.add_pc.text(), roll):
        if press:
            click(button(window, press))
        settle_layouts()
        assert panel._scroll.verticalScrollBar().maximum() == 0


def test_a_long_line_in_the_companys_list_wraps(window, qtbot):
    long_name = "Apollodoros son of Pasion, of Acharnai"
    window.files.adopt(Company("mlt").add("Odo").add(long_name).game.party)
    view = window.workspace.company.view
    short, long = (view.model().index(row, 0) for row in (0, 1))
    qtbot.waitUntil(lambda: view.visualRect(long).height() > ROW_HEIGHT)
    assert view.visualRect(short).height() == ROW_HEIGHT


def test_every_drop_down_list_is_one_that_fits_its_words(window):
    window.files.adopt(sample_party("mlt"))
    for _ in every_page(window, window.document.selection):
        assert all(isinstance(box, ComboBox) for box in window.findChildren(QComboBox))


def test_alt_down_opens_a_focused_list_and_elsewhere_selects_the_next_member(window, qtbot):
    window.files.adopt(sample_party("mlt"))
    qtbot.waitUntil(window.workspace.company.view.hasFocus)
    first = window.document.selection
    box = window.workspace.panel("character").form.editor("move_source").input
    box.addItem(words := "A very long entry, " * 4)
    box.setFocus()
    QTest.keyClick(box, Qt.Key.Key_Down, ALT)
    assert (box.view().isVisible(), window.document.selection) == (True, first)
    assert box.view().viewport().width() > box.view().fontMetrics().horizontalAdvance(words)
    box.hidePopup()
    window.activateWindow()
    window.workspace.company.view.setFocus()
    qtbot.waitUntil(window.workspace.company.view.hasFocus)
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Down, ALT)
    assert window.document.selection != first


@pytest.mark.parametrize("text", ["Saved.", "word " * 2000, "/folder" * 60, "a line\n" * 80])
def test_a_message_stays_inside_the_window_and_off_the_focus(window, qtbot, text):
    window.files.adopt(sample_party("mlt"))
    window.desk.place_wanted.emit("equipment")
    settle_layouts()
    buy, toast = window.workspace.panel("equipment").shop.buy, window.toast
    buy.setFocus()
    window.desk.notify(text)
    assert not toast.geometry().contains(buy.mapTo(window, buy.rect().center()))
    window.resize(1100, 600)
    settle_layouts()
    assert window.rect().contains(toast.geometry())
    assert toast.message.heightForWidth(toast.message.width()) <= toast.message.height()
