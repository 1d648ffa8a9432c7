import pytest

from mlt_desk.procedures import available
from mlt_desk.rules import Game, sample_party
from mlt_desk.rules.registry import ruleset_ids
from tests.driving import click, dialog, fill, type_into


@pytest.fixture
def dare(window):
    """The example game's roll: d6 + a trait, needing 6. This member's Brawn is +2."""
    window.files.adopt(sample_party("lantern"))
    member = window.document.member
    window.document.edit("Set up", lambda draft: draft.choose(member.id, scores=(2, 3, 1)))
    window.desk.ask("dare", [member.id])
    return dialog(window)


def journal(window):
    return [line.text for line in window.document.party.journal]


def test_the_chance_comes_first_and_the_roll_stays_hidden(dare, window):
    assert (dare.odds.chance.text(), dare.go.text(), dare.outcome.told.text()) == (
        "50%",
        "Roll",
        "",
    )
    fill(dare.form, "trait", "Wits")
    assert dare.odds.chance.text() == "33.33%"
    assert journal(window) == []


def test_the_tables_dice_are_previewed_and_then_kept(dare, window):
    type_into(dare.dice.faces, "4")
    preview = dare.outcome.told.text()
    assert preview.endswith("dares with 6, and wins.")
    click(dare.go)
    assert journal(window) == [preview]


def test_an_impossible_face_is_refused(dare):
    type_into(dare.dice.faces, "7")
    assert dare.fault.text() == "A d6 cannot show 7 (Dare)."
    assert not dare.go.isEnabled()


def test_a_roll_is_kept_as_shown_and_redo_never_rolls_again(dare, window):
    click(dare.go)
    shown = dare.outcome.told.text()
    assert journal(window) == [shown]
    click(dare.undo)
    assert journal(window) == []
    window.document.undo_stack.redo()
    assert journal(window) == [shown]


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_every_procedure_has_a_dialog_that_changes_nothing_until_told(window, ruleset_id):
    party = sample_party(ruleset_id)
    window.files.adopt(party)
    game = Game(party)
    for procedure in available(game).values():
        who = [member.id for member in game.everyone if procedure.applies(game, member)][:1]
        window.desk.ask(procedure.id, who)
        asked = dialog(window)
        assert asked.width() <= 640, procedure.id
        click(asked.cancel)
    assert window.document.party is party


def test_a_change_made_under_the_dialog_is_not_lost(dare, window):
    type_into(dare.dice.faces, "4")
    window.document.edit("Rename", lambda draft: draft.change_party(name="Later"))
    click(dare.go)
    assert dare.isVisible()
    click(dare.go)
    assert window.document.party.name == "Later"
    assert window.document.undo_stack.undoText() == window.desk.procedures()["dare"].title
