import errno
import os
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from filelock import FileLock

from mlt_desk.errors import BadInput
from mlt_desk.party import Member
from mlt_desk.rules import new_party
from mlt_desk.storage import (
    ChangedOutside,
    PartyFile,
    app_folder,
    disk,
    earlier,
    party_file,
    party_to_bytes,
    read_file,
)
from mlt_desk.storage.disk import path_key
from mlt_desk.storage.earlier import earlier_saves, keep_earlier_save
from mlt_desk.storage.recovery import Recovery, abandoned_work

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork, links and modes")


def party(name):
    return new_party("lantern", name=name)


def kept(path):
    return [PartyFile(save.path).read().name for save in earlier_saves(path)]


@pytest.fixture
def file(tmp_path):
    file = PartyFile(tmp_path / "watch.mltparty")
    file.save(party("old"))
    return file


@pytest.mark.parametrize(
    ("step", "code", "cause"),
    [("fsync", errno.ENOSPC, "disk is full"), ("replace", errno.EACCES, "read-only")],
)
def test_a_failed_save_leaves_the_old_file_whole(file, monkeypatch, step, code, cause):
    def fail(*arguments):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patch:
        patch.setattr(os, step, fail)
        patch.setattr(disk.time, "sleep", lambda seconds: None)
        with pytest.raises(BadInput, match=cause):
            file.save(party("new"))
    assert PartyFile(file.path).read().name == "old"
    assert list(file.path.parent.iterdir()) == [file.path]
    file.save(party("new"))
    assert PartyFile(file.path).read().name == "new"


@posix_only
def test_200_kills_each_leave_the_old_party_or_the_new(tmp_path):
    path, script = tmp_path / "watch.mltparty", Path(__file__).with_name("kill_while_saving.py")
    done = subprocess.run([sys.executable, script, path], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert len(done.stdout.split()) == 200
    assert set(done.stdout.split()) <= {"old", "new"}
    PartyFile(path).save(party("after"), overwrite=True)  # Nothing is left locked.
    assert list(tmp_path.iterdir()) == [path]


def test_an_outside_change_is_never_overwritten_unasked(file):
    other = PartyFile(file.path)
    other.save(other.read().evolve(name="theirs"))
    assert not file.is_as_seen()
    with pytest.raises(ChangedOutside):
        file.save(party("ours"))
    assert other.read().name == "theirs"
    file.save(party("ours"), overwrite=True)
    assert file.is_as_seen()
    assert kept(file.path) == ["ours", "theirs", "old"]


def test_one_writer_at_a_time(file, monkeypatch):
    monkeypatch.setattr(party_file, "_LOCK_WAIT_SECONDS", 0)
    lock = FileLock(app_folder("locks") / f"{path_key(file.path)}.lock")
    with lock, pytest.raises(BadInput, match="being saved by another program"):
        file.save(party("new"))


def test_a_party_that_would_not_open_is_not_saved(file):
    unsound = party("new").model_copy(update={"members": (Member(id="a", leader="gone"),)})
    with pytest.raises(BadInput, match="would not open"):
        file.save(unsound)
    assert file.read().name == "old"


def test_saving_works_without_the_apps_own_folder(file, monkeypatch):
    monkeypatch.setenv("MLT_DESK_HOME", str(file.path / "not a folder"))
    file.save(party("new"))
    assert file.read().name == "new"


@posix_only
def test_a_save_keeps_a_link_and_the_files_permissions(file, tmp_path):
    file.path.chmod(0o600)
    link = tmp_path / "link.mltparty"
    link.symlink_to(file.path)
    PartyFile(link).save(party("new"), overwrite=True)
    assert link.is_symlink()
    assert (file.read().name, file.path.stat().st_mode & 0o777) == ("new", 0o600)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    path = tmp_path / "huge.mltparty"
    with path.open("wb") as huge:
        huge.truncate(50_000_001)
    with pytest.raises(BadInput, match="50 MB"):
        read_file(path)


def test_every_save_is_kept_the_last_one_too(file):
    assert kept(file.path) == ["old"]
    for number in range(30):
        file.save(party(str(number)))
    file.path.unlink()
    assert kept(file.path) == [*map(str, range(29, -1, -1)), "old"]


def test_what_another_program_wrote_is_kept_when_it_is_replaced(file):
    file.path.write_bytes(party_to_bytes(party("by hand")))
    file.save(party("new"), overwrite=True)
    assert set(kept(file.path)) == {"new", "by hand", "old"}


def test_thinning_spares_the_latest_each_days_last_and_discarded_work(tmp_path, monkeypatch):
    monkeypatch.setattr(earlier, "ROOM_BYTES", 1)
    path, noon = tmp_path / "a.mltparty", datetime(2023, 11, 15, 12).astimezone(UTC)
    keep_earlier_save(path, party_to_bytes(party("discarded")), "unsaved", noon)
    for name, seconds in [("a", 1), ("b", 2), *((n, 10**6 + n) for n in range(25))]:
        when = noon + timedelta(seconds=seconds)
        keep_earlier_save(path, party_to_bytes(party(str(name))), "saved", when)
    assert kept(path) == [*map(str, range(24, 4, -1)), "b", "discarded"]


def test_the_first_releases_earlier_saves_are_still_listed(file):
    old = earlier_saves(file.path)[0].path.with_name("2024-01-02 03.04.05.000006+0000.mltparty")
    old.write_bytes(party_to_bytes(party("long ago")))
    assert kept(file.path) == ["old", "long ago"]


def test_a_save_outlasts_a_scanner_that_holds_the_file(file, monkeypatch):
    replace, refusals = os.replace, [PermissionError(errno.EACCES, "in use")] * 3

    def held(source, target):
        if refusals and Path(target).name == file.path.name:
            raise refusals.pop()
        replace(source, target)

    monkeypatch.setattr(os, "replace", held)
    file.save(party("new"))
    assert (refusals, PartyFile(file.path).read().name) == ([], "new")


def test_nothing_is_saved_among_the_apps_own_copies(file):
    copy = PartyFile(earlier_saves(file.path)[0].path)
    with pytest.raises(BadInput, match="another folder"):
        copy.save(copy.read().evolve(name="would be thinned out"))


def test_work_is_offered_only_once_its_window_is_gone(file):
    recovery = Recovery()
    recovery.keep(party("unsaved"), file)
    assert abandoned_work() == ([], [])
    del recovery
    (work,), faults = abandoned_work()
    assert (work.party.name, work.file.path, work.file.seen) == ("unsaved", file.path, file.seen)
    assert not faults
    work.discard()
    assert kept(file.path) == ["unsaved", "old"]
    assert not list(app_folder("recovery").iterdir())


def test_a_damaged_recovery_file_is_named_once_and_kept():
    app_folder("recovery").mkdir()
    (app_folder("recovery") / "torn.mltparty").write_text('{"format": 1, "na')
    found, (fault,) = abandoned_work()
    assert not found
    assert "torn.mltparty" in fault
    assert abandoned_work() == ([], [])
    assert (app_folder("recovery") / "torn.mltparty.damaged").exists()


def test_a_party_moved_to_another_computer_is_whole(file, tmp_path, monkeypatch):
    members = (Member(id="a", portrait="cGljdHVyZQ=="), Member(id="b", leader="a"))
    rules = {"callings": {"rows": {"clerk": {"hp": 40}}}}
    file.save(party("far").evolve(members=members, house_rules=rules))
    monkeypatch.setenv("MLT_DESK_HOME", str(tmp_path / "another home"))
    moved = PartyFile(file.path.rename(tmp_path / "moved.mltparty")).read()
    assert moved.members == members
    assert moved.house_rules["callings"].rows == {"clerk": {"hp": 40}}
