import sys

import pytest

import system_libraries
from environment import ROOT, SetupError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux needs them")


@pytest.fixture
def lacking(monkeypatch):
    """The files missing from a Debian desktop whose user may not install anything."""
    files = set()
    monkeypatch.setattr(system_libraries, "is_present", lambda file: file not in files)
    monkeypatch.setattr(system_libraries, "install", lambda packages: None)
    monkeypatch.setattr(system_libraries.shutil, "which", lambda name: name)
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    return files


def test_the_missing_library_is_named_with_the_command_that_installs_it(lacking):
    lacking.add("libxcb-icccm.so.4")
    with pytest.raises(SetupError, match=r"(?s)libxcb-icccm\.so\.4.*install -y libxcb-icccm4$"):
        system_libraries.provide_for_window()


def test_the_window_opens_without_what_it_can_spare(lacking, capsys):
    lacking.update({"libcups.so.2", "libwayland-cursor.so.0"})
    system_libraries.provide_for_window()
    assert "install -y libwayland-cursor0 libcups2" in capsys.readouterr().err


def test_only_what_is_missing_is_installed(lacking, monkeypatch, capsys):
    installed = []
    lacking.update({"libEGL.so.1", "xdotool"})
    monkeypatch.setattr(
        system_libraries, "install", lambda packages: installed.extend(packages) or lacking.clear()
    )
    system_libraries.provide_for_tests()
    assert installed == ["libegl1", "xdotool"]
    assert capsys.readouterr().err == ""


def test_the_manual_lists_every_package():
    words = (ROOT / "docs" / "installing.md").read_text(encoding="utf-8").split()
    assert set(system_libraries.WINDOW.values()) <= set(words)
