"""While players are looking, no marker planted in a secret is anywhere in the window."""

import re
from functools import partial

import pytest
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QWidget

from mlt_desk.party.member import Override
from mlt_desk.rules import Draft, Game, cell_text, generate_party
from mlt_desk.rules.registry import ruleset_ids
from mlt_desk.rules.stats import cell_stats
from mlt_desk.storage import PartyFile
from mlt_desk_ui.shell.workspace import TABS
from mlt_desk_ui.views.explanation import CellExplainer
from mlt_desk_ui.views.figures import FigureBox
from tests.driving import click, dialog

MARKER = re.compile(r"HUSH\w+|7,7\d\d")
PROPERTIES = ("text", "plainText", "toolTip", "accessibleName", "accessibleDescription")
ROLES = ("DisplayRole", "ToolTipRole", "AccessibleTextRole", "UserRole")


def planted(ruleset_id):
    draft = Draft(Game(generate_party(ruleset_id, pcs=1, seed=3)))
    leader = draft.members[0]
    follower = draft.ruleset.new_member(draft, "henchman", leader.id)
    draft.ruleset.complete(draft, follower.id)
    draft.change_party(gm_notes="HUSHparty")
    draft.shift_morale(follower.id, "HUSHhistory", 7750)
    for member in draft.members:
        keys = draft.sheet(member.id).stats
        overrides = {key: Override(amount=0, reason="HUSHreason") for key in keys}
        member = draft.change(member.id, gm_notes="HUSHnotes", overrides=overrides)
        draft.put(member.model_copy(update={"unknown_column": "HUSHunknown"}))
    draft.log("HUSHjournal", secret=True)
    return draft.finish(), [leader.id, follower.id]


def explained(cell):
    stats = cell_stats(cell)
    return [cell_text(cell), *(f"{s.note} {part.label}" for s in stats for part in s.parts)]


def cells(model, parent):
    for row in range(model.rowCount(parent)):
        first = model.index(row, 0, parent)
        column = 0
        while (index := first.siblingAtColumn(column)).isValid():
            yield index
            column += 1
        if not model.inherits("QAbstractTableModel") and not model.inherits("QAbstractListModel"):
            yield from cells(model, first)


def words_in(window):
    for widget in window.findChildren(QWidget):
        if not widget.isVisible():
            continue
        yield from (widget.property(name) for name in PROPERTIES)
        if isinstance(widget, FigureBox):
            yield from explained(widget.tile.value)
        if isinstance(widget, QAbstractItemView) and not isinstance(widget, QHeaderView):
            explainer = widget.findChild(CellExplainer)
            for index in cells(widget.model(), QModelIndex()):
                yield from (index.data(Qt.ItemDataRole[role]) for role in ROLES)
                if found := explainer and explainer._cell_at(index):
                    yield from explained(found[1])


def markers_on_show(window, member_ids):
    """In every tab, and on every step or page of it."""
    found = set()
    for tab in TABS:
        window.desk.place_wanted.emit(tab.key)
        panel = window.workspace.panel(tab.key)
        for member_id in member_ids:
            window.document.select([member_id])
            chips = list(panel.chips.widgets.values()) if hasattr(panel, "chips") else [None]
            for chip in chips:
                if chip:
                    chip.click()
                found.update(MARKER.findall(" ".join(map(str, words_in(window)))))
    return found


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_no_secret_shows_while_players_are_looking(window, monkeypatch, ruleset_id):
    monkeypatch.setattr(window.workspace, "_add_preview", lambda: None)
    party, member_ids = planted(ruleset_id)
    window.files.adopt(party)
    assert {"HUSHnotes", "HUSHjournal", "HUSHreason"} <= markers_on_show(window, member_ids[1:])
    window.desk.notify("HUSHtoast")
    click(window.workspace.bar.looking)
    assert markers_on_show(window, member_ids) == set()
    assert window.document.party == party


@pytest.mark.parametrize("ruleset_id", ["mlt", "tartary"])
def test_no_dialog_shows_a_secret_while_players_are_looking(window, tmp_path, ruleset_id):
    party, (leader, follower) = planted(ruleset_id)
    desk, file = window.desk, PartyFile(tmp_path / "ours.mltparty")
    file.save(party)
    window.files.open_path(file.path)
    window.document.edit("Tell", lambda draft: draft.change(follower, gm_notes="HUSHnewer"))
    window.document.edit("Tell", lambda draft: draft.shift_morale(follower, "HUSHmore", 30))
    window.files.save()
    other = PartyFile(tmp_path / "theirs.mltparty")
    other.save(party)
    window.document.set_players_looking(True)
    openers = [
        partial(desk.ask, procedure.id, [who])
        for procedure in desk.procedures().values()
        for who in ([leader] if procedure.who == "party" else [leader, follower])
        if desk.can_run(procedure, [who])
    ]
    openers += [
        partial(window.files.history.browse, file.path),
        partial(window.files.transfer.import_path, other.path),
    ]
    for opener in openers:
        opener()
        shown = dialog(window)
        assert MARKER.findall(" ".join(map(str, words_in(shown)))) == [], shown.windowTitle()
        shown.reject()
    window.document.select([leader, follower])
    window.files.transfer.copy()
    copied = QGuiApplication.clipboard().mimeData()
    assert not any(b"HUSH" in bytes(copied.data(kind).data()) for kind in copied.formats())
    QGuiApplication.clipboard().clear()
