import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from mlt_desk.errors import BadInput
from mlt_desk.party import Member
from mlt_desk.rules import new_party
from mlt_desk.storage import ChangedOutside, PartyFile, app_folder, party_file, read_file
from mlt_desk.storage.disk import path_key
from mlt_desk.storage.earlier import earlier_saves
from mlt_desk.storage.recovery import Recovery, abandoned_work

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork, links and modes")


def party(name):
    return new_party("lantern", name=name)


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
    assert file.changed_outside()
    with pytest.raises(ChangedOutside):
        file.save(party("ours"))
    assert other.read().name == "theirs"
    file.save(party("ours"), overwrite=True)
    assert not file.changed_outside()
    assert PartyFile(earlier_saves(file.path)[0].path).read().name == "theirs"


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


def test_the_latest_saves_are_kept_and_one_from_each_earlier_day(file):
    noon = 1_700_049_600
    for name, time in [("a", noon), ("b", noon + 1), *((n, noon + 10**6 + n) for n in range(25))]:
        file.save(party(str(name)))
        os.utime(file.path, (time, time))
    kept = [PartyFile(save.path).read().name for save in earlier_saves(file.path)]
    assert set(map(str, range(5, 24))) | {"b"} <= set(kept)
    assert not {"a", "0"} & set(kept)


def test_work_is_offered_only_once_its_window_is_gone(file):
    recovery = Recovery()
    recovery.keep(party("unsaved"), file)
    assert abandoned_work() == ([], [])
    del recovery
    (work,), faults = abandoned_work()
    assert (work.party.name, work.file.path, work.file.seen) == ("unsaved", file.path, file.seen)
    assert not faults
    work.discard()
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
