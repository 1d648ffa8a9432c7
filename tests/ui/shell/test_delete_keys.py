"""A Mac's keyboard has Backspace, and no Delete."""

from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import mlt_desk_ui
from mlt_desk.rules import sample_party
from mlt_desk_ui.company.view import CompanyView


@pytest.mark.parametrize("key", [Qt.Key.Key_Delete, Qt.Key.Key_Backspace])
def test_either_key_strikes_off_the_selected_member(window, key):
    window.files.adopt(party := sample_party("lantern"))
    window.document.select([party.members[-1].id])
    QTest.keyClick(window.findChild(CompanyView), key)
    assert party.members[-1].id not in window.document.game


def test_whatever_heeds_delete_heeds_backspace():
    for path in Path(mlt_desk_ui.__file__).parent.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        assert "Key_Delete" not in source or "Key_Backspace" in source, path
