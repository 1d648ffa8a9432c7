import sys

import pytest

import desktop


@pytest.mark.skipif(sys.platform != "linux", reason="Desktop entries are for Linux")
def test_the_entry_file_type_and_icon_are_installed_for_the_user(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    desktop.install(["/opt/my games/mlt-desk"])
    entry = (tmp_path / "applications/mlt-desk.desktop").read_text().splitlines()
    assert 'Exec="/opt/my games/mlt-desk" --windowed %f' in entry
    assert "*.mltparty" in (tmp_path / "mime/packages/mlt-desk.xml").read_text()
    assert (tmp_path / "icons/hicolor/scalable/apps/mlt-desk.svg").is_file()


def test_reserved_characters_in_a_path_are_escaped():
    assert desktop.quoted(r"100% $a\b") == r'"100%% \\$a\\\\b"'
