import errno
import os
import shutil
import sys

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from mlt_desk.rules import new_party
from mlt_desk.storage import PartyFile, app_folder
from mlt_desk.storage.earlier import earlier_saves
from mlt_desk.storage.recovery import Recovery, abandoned_work
from mlt_desk_ui import app
from mlt_desk_ui.files import recent
from mlt_desk_ui.files.versions_dialog import VersionsDialog
from mlt_desk_ui.files.watcher import LOOKS_OF_GRACE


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


def test_work_left_by_a_crash_is_offered_and_belongs_to_its_file(window, start, notice, path):
    file = PartyFile(path)
    Recovery().keep(file.read().evolve(name="Unsaved"), file)
    start()
    assert not QApplication.activeModalWidget()
    assert "the changes to Unsaved" in notice("Restore")
    assert (window.document.party.name, window.files.unsaved) == ("Unsaved", True)
    assert abandoned_work() == ([], [])
    window.files.save()
    assert saved_name(path) == "Unsaved"


def test_damaged_files_of_the_apps_own_do_not_stop_it(window, start, notice):
    for folder, name in (("recovery", "torn.mltparty"), ("settings", "window.ini")):
        app_folder(folder).mkdir(exist_ok=True)
        (app_folder(folder) / name).write_bytes(b"[General]\nrecent=@Rect(1 2 3 4)\n\xff\x00[")
    start()
    assert "torn.mltparty" in notice()
    assert recent.paths() == []


def test_an_outside_change_is_loaded_as_an_undo_step(opened, qtbot, path):
    rename_outside(path, "Theirs")
    qtbot.waitUntil(lambda: opened.document.party.name == "Theirs")
    assert not opened.files.unsaved
    path.write_bytes(path.read_bytes().replace(b"Theirs", b"In place"))
    qtbot.waitUntil(lambda: opened.document.party.name == "In place")
    opened.document.undo_stack.undo()
    assert (opened.document.party.name, opened.files.unsaved) == ("Theirs", True)


def test_with_unsaved_work_an_outside_change_is_asked_about_twice(opened, notice, dialog, path):
    rename(opened, "Ours")
    rename_outside(path, "Theirs")
    notice("Keep mine")
    opened.files.save()
    dialog("Cancel")
    assert (opened.document.party.name, saved_name(path)) == ("Ours", "Theirs")
    opened.files.save()
    dialog("Replace it")
    assert kept(path)[:2] == [("saved", "Ours"), ("saved", "Theirs")]


def test_a_file_that_vanishes_leaves_the_party_unsaved(opened, notice, path):
    path.unlink()
    assert "moved or deleted" in notice()
    assert opened.files.unsaved
    notice("Save")
    assert saved_name(path) == "Watch"


def test_an_earlier_save_is_restored_as_an_undo_step(opened, dialog):
    rename(opened, "Later")
    opened.files.save()
    opened.menus.actions["Earlier saves…"].trigger()
    dialog().list.setCurrentItem(dialog().list.topLevelItem(1))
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
    assert (window.document.party.name, window.files.path) == ("Later", path)


def test_an_unexpected_error_keeps_the_work_and_says_where_the_log_is(opened, start, notice):
    start()
    rename(opened, "Changed")
    sys.excepthook(KeyError, KeyError("oops"), None)
    (log,) = app_folder("logs").iterdir()
    assert str(log) in notice()
    assert not QApplication.activeModalWidget()
    assert [saved_name(each) for each in app_folder("recovery").glob("*.mltparty")] == ["Changed"]


def test_each_earlier_save_says_where_the_game_stood(opened, qtbot):
    opened.desk.run("wait", (), {"days": 3})
    opened.files.save()
    rename(opened, "Later")
    opened.files.save()
    opened.menus.actions["Earlier saves…"].trigger()
    saves = opened.findChild(VersionsDialog).list
    qtbot.waitUntil(lambda: bool(saves.topLevelItem(2).text(2)))
    assert [saves.topLevelItem(place).text(2)[:13] for place in range(3)] == [
        "Later · Day 4",
        "Watch · Day 4",
        "Watch · Day 1",
    ]


def kept(path):
    return [(save.kind, saved_name(save.path)) for save in earlier_saves(path)]


def test_a_reload_keeps_what_it_discards(opened, notice, path):
    rename(opened, "Ours")
    rename_outside(path, "Theirs")
    notice("Load the file")
    assert (opened.document.party.name, opened.files.unsaved) == ("Theirs", False)
    assert kept(path)[0] == ("unsaved", "Ours")
    assert not opened.files.notices.isVisible()


def test_not_saving_keeps_a_copy(opened, dialog, path):
    rename(opened, "Ours")
    opened.close()
    dialog("Don’t save")
    assert not opened.isVisible()
    assert (saved_name(path), kept(path)[0]) == ("Watch", ("unsaved", "Ours"))


def test_a_party_that_was_never_saved_can_be_got_back(window, dialog):
    window.files.adopt(new_party("lantern", name="Nameless"), saved=False)
    window.menus.actions["Close party"].trigger()
    dialog("Don’t save")
    window.menus.actions["Recover unsaved work…"].trigger()
    dialog("Restore")
    assert (window.document.party.name, window.files.unsaved) == ("Nameless", True)


def test_nothing_is_discarded_unasked_if_no_copy_can_be_kept(opened, dialog):
    shutil.rmtree(app_folder("earlier-saves"))
    app_folder("earlier-saves").write_text("in the way")
    rename(opened, "Ours")
    opened.close()
    dialog("Don’t save")
    assert "will be lost" in dialog("Cancel").text.text()
    assert opened.isVisible()


@pytest.mark.parametrize("copy", ["recovery", "earlier save"])
def test_a_copy_opened_directly_is_unsaved_work_of_its_party(window, dialog, path, copy):
    file = PartyFile(path)
    Recovery().keep(file.read().evolve(name="Unsaved"), file)
    (left,) = app_folder("recovery").glob("*.mltparty")
    window.files.open_path(left if copy == "recovery" else earlier_saves(path)[0].path)
    assert (window.files.path, window.files.unsaved) == (path, True)
    assert recent.paths() == [path]
    rename(window, "Edited")
    window.files.save()
    if copy == "earlier save":
        dialog("Replace it")
    assert (saved_name(path), left.exists()) == ("Edited", copy != "recovery")


def test_a_deleted_party_stays_recent_and_comes_back_from_its_only_save(opened, dialog, path):
    opened.files.adopt(None)
    path.unlink()
    opened.files.open_path(path)
    dialog("Earlier saves…")
    assert recent.paths() == [path]
    dialog("Restore")
    opened.files.save()
    assert saved_name(path) == "Watch"


@pytest.mark.parametrize("looks", [2, LOOKS_OF_GRACE + 1])
def test_a_file_that_comes_back_is_saved_again(opened, path, looks):
    away = path.rename(path.with_suffix(".syncing"))
    for _ in range(looks):
        opened.files.watcher.look()
    assert opened.files.unsaved == opened.files.notices.isVisible() == (looks > LOOKS_OF_GRACE)
    away.rename(path)
    opened.files.watcher.look()
    assert not opened.files.unsaved
    assert not opened.files.notices.isVisible()


def test_a_file_is_still_watched_after_its_folder_is_replaced(window, qtbot, path, tmp_path):
    (folder := tmp_path / "synced").mkdir()
    window.files.open_path(inner := path.rename(folder / path.name))
    folder.rename(tmp_path / "old")
    window.files.watcher.look()
    shutil.copytree(tmp_path / "old", folder)
    rename_outside(inner, "Theirs")
    qtbot.waitUntil(lambda: window.document.party.name == "Theirs")


def test_macos_does_not_open_the_launcher_as_a_party(window, path, tmp_path, monkeypatch):
    (launcher := tmp_path / "mlt-desk").write_text("#!/usr/bin/python")
    monkeypatch.setattr(sys, "argv", [str(launcher)])
    monkeypatch.setattr(sys, "orig_argv", ["python", str(launcher), "a.mltparty"])
    assert app.qt_arguments()[1:] == [str(launcher), "a.mltparty"]
    monkeypatch.setattr(window.files, "open_path", (asked := []).append)
    for each in (launcher, path):
        app.FileOpenFilter(window).eventFilter(window, QFileOpenEvent(QUrl.fromLocalFile(each)))
    assert asked == [path]
