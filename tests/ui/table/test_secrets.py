"""While players are looking, no marker planted in a secret is anywhere in the window."""

import re
from functools import partial

import pytest
from PySide6.QtGui import QGuiApplication

from mlt_desk.party.member import Override
from mlt_desk.rules import Draft, Game, generate_party
from mlt_desk.rules.registry import ruleset_ids
from mlt_desk.storage import PartyFile
from tests.driving import click, dialog
from tests.ui.reading import every_page, words_in

MARKER = re.compile(r"HUSH\w+|7,7\d\d")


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


def markers_on_show(window, member_ids):
    pages = (" ".join(words_in(window)) for _ in every_page(window, member_ids))
    return set(MARKER.findall(" ".join(pages)))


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
        assert MARKER.findall(" ".join(words_in(shown))) == [], shown.windowTitle()
        shown.reject()
    window.document.select([leader, follower])
    window.files.transfer.copy()
    copied = QGuiApplication.clipboard().mimeData()
    assert not any(b"HUSH" in bytes(copied.data(kind).data()) for kind in copied.formats())
    QGuiApplication.clipboard().clear()
