"""Asking for a party, finishing one, and rolling a background."""

import pytest

from mlt_desk import rules as r
from mlt_desk_ui.shell import starting
from tests import driving


@pytest.mark.parametrize("ruleset", ["mlt", "acks", "tartary", "dreadful", "lantern"])
def test_enter_on_the_dialog_makes_a_party_of_four(window, ruleset):
    starting.ask_to_generate(window.desk, window.files, ruleset)
    driving.dialog(window).accept()
    assert sum(member.role == "pc" for member in window.document.party.members) == 4


def test_the_dialog_asks_for_classes_a_level_a_people_and_options(window):
    starting.ask_to_generate(window.desk, window.files, "mlt")
    dialog = driving.dialog(window)
    wanted = {"class": ("bard",), "level": 2, "people": "kelt", "retinues": False, "pcs": 2}
    for key, value in (wanted | {"kind": "ships_crew", "options": ("prophecy",)}).items():
        dialog.form.editor(key).give(value)
    dialog.accept()
    party = window.document.party
    assert [(m.choices.level, m.choices.people) for m in party.members] == [(2, "kelt")] * 2
    assert party.members[0].choices.class_id == "bard"
    assert (party.choices.kind, party.choices.prophecy) == ("ships_crew", True)


def test_finish_the_party_offers_retinues_and_then_goes(window, qtbot):
    window.files.adopt(r.new_party("mlt"))
    bar = window.workspace.bar
    bar.add_pc.click()
    qtbot.waitUntil(lambda: bar.finish.text() == "Finish the party")
    bar.finish.click()
    dialog = driving.dialog(window)
    assert dialog.form.editor("retinues").field.value is True
    dialog.go.click()
    assert len(window.document.party.members) > 1
    qtbot.waitUntil(lambda: not bar.finish.isVisible())
