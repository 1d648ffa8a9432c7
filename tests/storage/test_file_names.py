import errno
from functools import partial
from pathlib import Path, PureWindowsPath

import pytest

from mlt_desk.cli import main
from mlt_desk.errors import BadInput
from mlt_desk.file_names import name_fault
from mlt_desk.storage import disk, write_file


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("con.pdf", "“con” for a device"),
        (r"C:\games\NUL.mltparty", "“NUL” for a device"),
        ("aux .tar.csv", "“aux” for a device"),
        ("com¹.md", "“com¹” for a device"),
        ("CONOUT$.pdf", "“CONOUT$” for a device"),
        ("lpt1/sheets.pdf", "“lpt1” for a device"),
        ("Session 3: the cave.pdf", "allow “:”"),  # Or it would be a hidden part of “Session 3”.
        ("who?.pdf", "allow “?”"),
    ],
)
def test_a_name_that_windows_forbids_is_explained_there_alone(name, cause):
    assert cause in name_fault(PureWindowsPath(name), "win32")
    assert name_fault(PureWindowsPath(name), "linux") == ""


@pytest.mark.parametrize(
    "name",
    [
        "conan.pdf",
        "com10.pdf",
        r"C:\José Müller\a.con",
        r"\\?\C:\a.pdf",
        r"\\pc\c$\a.pdf",
        "C:a.md",
    ],
)
def test_ordinary_names_pass(name):
    assert name_fault(PureWindowsPath(name), "win32") == ""


@pytest.fixture
def on_windows(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(disk, "name_fault", partial(name_fault, system="win32"))


@pytest.mark.parametrize(
    "line",
    [
        "generate -o con.pdf",
        "generate --force -o nul.mltparty",
        "export a.mltparty -o con.pdf",
        "show aux.mltparty",
        "do prn.mltparty payday",
        "import con.csv -o a.mltparty",
    ],
)
def test_each_command_names_the_cause_and_writes_nothing(on_windows, capsys, line):
    assert main(line.split()) == 2
    assert "for a device." in capsys.readouterr().err
    assert list(Path().iterdir()) == []


def test_an_error_from_windows_about_such_a_name_is_explained(on_windows):
    assert "for a device" in disk.reason(OSError(errno.EBADF, "Invalid handle", "C:/a/con.pdf"))


def test_the_window_cannot_write_there_either(on_windows):
    with pytest.raises(BadInput, match="for a device"):
        write_file(Path("con.pdf"), b"%PDF")
