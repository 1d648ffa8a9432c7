import json
from random import Random

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QAbstractItemModel, Qt
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog

from mlt_desk.rules import generate_party, sample_party
from mlt_desk.rules.registry import ruleset_ids
from mlt_desk.storage import party_to_bytes
from mlt_desk_resources import MANUAL_FOLDER
from mlt_desk_ui import theme
from mlt_desk_ui.shell.window import MainWindow
from mlt_desk_ui.shell.workspace import TABS
from mlt_desk_ui.widgets.focus import tab_stops
from tests.driving import click, dialog, fill
from tests.fuzzing import any_value

CONTROL = Qt.KeyboardModifier.ControlModifier


def test_a_printed_party_of_five_takes_six_clicks(window, qtbot, tmp_path, monkeypatch):
    path = tmp_path / "party.pdf"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(path), ""))
    click(window.start_page.cards["mlt"].generate)
    dialog(window).form.editor("pcs").input.stepUp()
    click(dialog(window).ok)
    click(window.workspace.bar.print)
    click(dialog(window).save_button)  # The sixth click is the file dialog's Save.
    qtbot.waitUntil(path.exists, timeout=30_000)
    game = window.document.game
    assert [bool(game.followers(pc.id)) for pc in game.heads()] == [True] * 5
    assert len(PdfReader(path).pages) >= 10


def test_the_title_holds_the_partys_name_and_marks_unsaved_work(window):
    window.files.adopt(sample_party("lantern").evolve(name="Night & Day"))
    assert window.windowTitle() == "Night & Day – MLT Desk"
    click(window.workspace.bar.add_pc)
    assert window.windowTitle() == "Night & Day • – MLT Desk"


def test_typing_is_one_undo_step_and_keeps_the_focus(window):
    window.files.adopt(sample_party("lantern"))
    before, panel = window.document.member.name, window.workspace.panel("character")
    panel.show_step("calling")
    box = panel.form.editor("name").input
    box.setFocus()
    QTest.keyClick(box, Qt.Key.Key_End)
    QTest.keyClicks(box, " the Bold")
    assert (window.document.member.name, window.focusWidget()) == (f"{before} the Bold", box)
    QTest.keyClick(box, Qt.Key.Key_Z, CONTROL)
    assert (window.document.member.name, box.text()) == (before, before)


def test_an_empty_party_can_change_its_game(window):
    click(window.start_page.cards["mlt"].new)
    fill(window.workspace.panel("premise").games, "ruleset", "Tartary")
    assert window.document.party.ruleset == "tartary"
    window.document.undo_stack.undo()
    assert window.document.party.ruleset == "mlt"


def test_a_search_shows_a_follower_under_the_leader(window):
    window.files.adopt(sample_party("mlt"))
    game, company = window.document.game, window.workspace.company
    follower = game.followers(game.heads()[-1].id)[-1]
    company.search.setText(follower.name.upper())
    assert company.rows.keys == [follower.leader, follower.id]
    QTest.keyClick(company.search, Qt.Key.Key_Return)
    assert window.document.selection == (follower.id,)


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_every_control_has_a_name_and_is_reached_by_tab(window, ruleset_id):
    window.files.adopt(sample_party(ruleset_id))
    for place in (*(tab.key for tab in TABS), *window.workspace.panel("character").chips.widgets):
        window.desk.place_wanted.emit(place)
        stops = list(tab_stops(window))
        for stop in stops:
            text = stop.text() if isinstance(stop, QAbstractButton) else ""
            assert stop.accessibleName() or any(map(str.isalpha, text)), (place, stop)
        buttons = (
            b for b in window.findChildren(QAbstractButton) if b.isVisible() and b.isEnabled()
        )
        assert [b for b in buttons if b.text() and b not in stops] == []


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_random_edits_undo_to_the_start(window, ruleset_id):
    random, document, first = Random(5), window.document, sample_party(ruleset_id)
    window.files.adopt(first)
    for tab in TABS:
        window.desk.place_wanted.emit(tab.key)
    ours = [m for m in window.findChildren(QAbstractItemModel) if "mlt_desk" in type(m).__module__]
    warn = QAbstractItemModelTester.FailureReportingMode.Warning
    testers = [QAbstractItemModelTester(model, warn) for model in ours]
    character = window.workspace.panel("character")
    for _ in range(25):
        if members := document.game.members:
            document.select([random.choice(members).id])
        window.desk.place_wanted.emit(random.choice([*character.chips.widgets]))
        sections = character.form.sections.widgets.values()
        editors = [view.editor for each in sections for view in each.views.widgets.values()]
        editor = random.choice(editors) if editors else None
        if editor and editor.field.apply and (value := any_value(editor.field, random)) is not None:
            editor.give(value)
        window.desk.place_wanted.emit(random.choice(TABS).key)
        topics = ("build", "play", "hire", "retinue", "treasure", "time")
        procedure = random.choice(window.desk.offered(topics, document.selection))
        window.desk.run(procedure.id, document.selection[:1])
        QApplication.processEvents()
    assert len(testers) >= 4
    assert document.undo_stack.count() >= 10
    last = document.party
    while document.undo_stack.canUndo():
        window.desk.place_wanted.emit(random.choice(TABS).key)
        document.undo_stack.undo()
    assert document.party == first
    document.undo_stack.setIndex(document.undo_stack.count())
    assert document.party == last


def test_the_layout_and_theme_are_kept_between_runs(window, qtbot):
    window.files.adopt(sample_party("lantern"))
    window.menus.actions["Dark"].trigger()
    window.menus.actions["Show the sheet"].trigger()
    window.close()
    again = MainWindow()
    qtbot.addWidget(again)
    again.files.adopt(sample_party("lantern"))
    assert theme.is_dark()
    assert not again.workspace.preview_shown


def test_help_opens_every_page_of_the_manual(window):
    window.menus.actions["Manual"].trigger()
    page = dialog(window).page
    contents = page.toHtml()
    for path in MANUAL_FOLDER.rglob("*.md"):
        link = path.relative_to(MANUAL_FOLDER).as_posix()
        assert link == "README.md" or f'href="{link}"' in contents


def test_a_party_whose_ruleset_is_missing_opens_and_saves_whole(window, tmp_path):
    saved = party_to_bytes(sample_party("mlt")).replace(b'"choices": {},', b"")
    written = json.loads(saved) | {"ruleset": "zork"}
    path = tmp_path / "zork.mltparty"
    path.write_text(json.dumps(written))
    window.files.open_path(path)
    for looking in (True, False):
        window.document.set_players_looking(looking)
        for tab in TABS:
            window.desk.place_wanted.emit(tab.key)
            window.grab()
    assert "“zork” is not installed" in next(window.document.game.problems())[1]
    window.document.edit("Rename", lambda draft: draft.change_party(name="Kept"))
    window.files.save()
    assert json.loads(path.read_bytes()) == written | {"name": "Kept"}


def test_a_first_window_that_fills_the_screen_is_maximised(qtbot):
    window = MainWindow()
    qtbot.addWidget(window)
    window.resize(window.screen().availableSize())
    window.show()
    assert window.isMaximized()


def test_pcs_with_no_names_yet_are_told_apart(window):
    click(window.start_page.cards["mlt"].new)
    for _ in range(2):
        click(window.workspace.bar.add_pc)
    rows = window.workspace.company.rows
    assert [rows.index(row, 0).data() for row in range(2)] == ["Player 1’s PC", "Player 2’s PC"]


def test_a_ruleset_that_fails_on_an_edit_leaves_the_party_as_it_was(window, monkeypatch):
    document = window.document
    document.open(before := generate_party("lantern", pcs=1, seed=1))
    renamed = before.evolve(members=(before.members[0].evolve(name="Other"),))
    with monkeypatch.context() as patch:
        patch.setattr(type(document.game.ruleset), "derive", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            document.commit("Rename", renamed)
    assert (document.party, document.undo_stack.count()) == (before, 0)


def test_one_who_has_gone_cannot_be_selected(window):
    window.document.open(party := generate_party("lantern", pcs=1, seed=1))
    window.document.select(["gone"])
    assert window.document.selection == (party.members[0].id,)
