import errno
import os
import sys

import pytest

from mlt_desk.rules import new_party
from mlt_desk.storage import PartyFile, app_folder
from mlt_desk.storage.recovery import Recovery, abandoned_work
from mlt_desk_ui.files import recent
from mlt_desk_ui.files.versions_dialog import VersionsDialog


@pytest.fixture
def opened(window, path):
    window.files.open_path(path)
    return window


@pytest.fixture
def start(window, monkeypatch):
    """Does what the window does once it is up, and puts the tests' error hook back afterwards."""
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    return window.files.after_start


def rename(window, name):
    window.document.edit("Rename", lambda draft: draft.change_party(name=name))


def rename_outside(path, name):
    file = PartyFile(path)
    file.save(file.read().evolve(name=name))


def saved_name(path):
    return PartyFile(path).read().name


def test_a_new_party_is_saved_where_chosen_and_becomes_recent(window, choose, tmp_path):
    window.files.adopt(new_party("lantern", name="New"), saved=False)
    choose(tmp_path / "St. Mary")
    window.menus.actions["Save"].trigger()
    assert recent.paths() == [tmp_path / "St. Mary.mltparty"]
    assert saved_name(window.files.path) == "New"
    assert not window.files.unsaved


def test_an_added_suffix_never_replaces_a_file_unasked(window, choose, dialog, path):
    window.files.adopt(new_party("lantern", name="New"), saved=False)
    choose(path.with_suffix(""))
    window.files.save()
    assert saved_name(path) == "Watch"
    dialog("Replace it")
    assert saved_name(path) == "New"


def test_closing_asks_first(opened, dialog, path):
    rename(opened, "Changed")
    assert not opened.close()
    dialog("Cancel")
    assert opened.isVisible()
    opened.close()
    dialog("Save")
    assert not opened.isVisible()
    assert saved_name(path) == "Changed"
    assert not list(app_folder("recovery").iterdir())


def test_a_full_disk_leaves_the_work_open(opened, dialog, path, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "")

    rename(opened, "Changed")
    monkeypatch.setattr(os, "fsync", full)
    opened.close()
    dialog("Save")
    assert "disk is full" in dialog("Cancel").text.text()
    assert opened.isVisible()
    assert opened.files.unsaved
    assert saved_name(path) == "Watch"


def test_an_edit_is_backed_up_until_it_is_saved(opened, qtbot):
    opened.files.backup.due.setInterval(1)
    rename(opened, "Changed")
    qtbot.waitUntil(lambda: any(app_folder("recovery").glob("*.mltparty")))
    assert [saved_name(each) for each in app_folder("recovery").glob("*.mltparty")] == ["Changed"]
    opened.files.save()
    assert not list(app_folder("recovery").iterdir())


def test_work_left_by_a_crash_is_offered_and_belongs_to_its_file(window, start, dialog, path):
    file = PartyFile(path)
    Recovery().keep(file.read().evolve(name="Unsaved"), file)
    start()
    dialog("Restore")
    assert (window.document.party.name, window.files.unsaved) == ("Unsaved", True)
    assert abandoned_work() == ([], [])
    window.files.save()
    assert saved_name(path) == "Unsaved"


def test_damaged_files_of_the_apps_own_do_not_stop_it(window, start):
    for folder, name in (("recovery", "torn.mltparty"), ("settings", "window.ini")):
        app_folder(folder).mkdir(exist_ok=True)
        (app_folder(folder) / name).write_bytes(b"[General]\nrecent=@Rect(1 2 3 4)\n\xff\x00[")
    start()
    assert "torn.mltparty" in window.toast.message.text()
    assert recent.paths() == []


def test_an_outside_change_is_loaded_as_an_undo_step(opened, qtbot, path):
    rename_outside(path, "Theirs")
    qtbot.waitUntil(lambda: opened.document.party.name == "Theirs")
    assert not opened.files.unsaved
    path.write_bytes(path.read_bytes().replace(b"Theirs", b"In place"))
    qtbot.waitUntil(lambda: opened.document.party.name == "In place")
    opened.document.undo_stack.undo()
    assert (opened.document.party.name, opened.files.unsaved) == ("Theirs", True)


def test_with_unsaved_work_an_outside_change_is_asked_about_twice(opened, dialog, path):
    rename(opened, "Ours")
    rename_outside(path, "Theirs")
    dialog("Cancel")
    opened.files.save()
    dialog("Cancel")
    assert (opened.document.party.name, saved_name(path)) == ("Ours", "Theirs")


def test_a_file_that_vanishes_leaves_the_party_unsaved(opened, qtbot, path):
    path.unlink()
    qtbot.waitUntil(lambda: opened.files.unsaved)
    opened.files.save()
    assert saved_name(path) == "Watch"


def test_an_earlier_save_is_restored_as_an_undo_step(opened, dialog):
    rename(opened, "Later")
    opened.files.save()
    opened.menus.actions["Earlier saves…"].trigger()
    assert "Watch · 2 members" in dialog("Restore").about.text()
    assert opened.document.party.name == "Watch"
    opened.document.undo_stack.undo()
    assert opened.document.party.name == "Later"


def test_a_damaged_party_offers_its_earlier_saves(window, dialog, path):
    rename_outside(path, "Later")
    path.write_bytes(b'{"form')
    window.files.open_path(path)
    assert path.name in dialog("Earlier saves…").text.text()
    dialog("Restore")
    assert (window.document.party.name, window.files.path) == ("Watch", path)


def test_an_unexpected_error_keeps_the_work_and_says_where_the_log_is(opened, start, dialog):
    start()
    rename(opened, "Changed")
    sys.excepthook(KeyError, KeyError("oops"), None)
    (log,) = app_folder("logs").iterdir()
    assert str(log) in dialog("Close").text.text()
    assert [saved_name(each) for each in app_folder("recovery").glob("*.mltparty")] == ["Changed"]


def test_each_earlier_save_says_where_the_game_stood(opened, qtbot):
    opened.desk.run("wait", (), {"days": 3})
    opened.files.save()
    rename(opened, "Later")
    opened.files.save()
    opened.menus.actions["Earlier saves…"].trigger()
    saves = opened.findChild(VersionsDialog).list
    qtbot.waitUntil(lambda: bool(saves.topLevelItem(1).text(1)))
    assert [saves.topLevelItem(place).text(1)[:5] for place in (0, 1)] == ["Day 4", "Day 1"]
