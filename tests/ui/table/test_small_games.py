"""The small games in the window: a fight with no order, gear, experience and veiled foes."""

import pytest
from PySide6.QtWidgets import QApplication

from mlt_desk.rules import generate_party
from mlt_desk.rules.registry import ruleset_ids
from mlt_desk_ui.views.figures import FigureBox
from tests.driving import click, dialog
from tests.harness import Company
from tests.ui.reading import words_in
from tests.ui.table.test_fight import Gm


def companions():
    return Company("tartary").add_roster("Name,Class,HP,XP\nLeyla,Scholar,10,4\nBerke,Mamluk,10,0")


def test_next_goes_down_both_sides_past_those_who_have_fought(window):
    gm = Gm(window, companions().game.party).start("Timur 90 hp; Ulugh 90 hp")
    gm.click_row("Timur")
    gm.keys("d5 5\n")
    seen = []
    for _ in range(3):
        gm.keys(" ")
        QApplication.processEvents()
        seen.append((gm.document.game.fight.round, gm.document.member.name))
    assert seen == [(1, "Berke"), (1, "Ulugh"), (2, "Leyla")]


def test_rolling_gear_keeps_the_selection_when_an_animal_comes(window):
    window.files.adopt(companions().game.party)
    leyla = window.document.game.named("Leyla").id
    window.document.select([leyla])
    outcome = window.desk.run("roll-equipment", [leyla], faces="3 1 2 3 4 6")
    assert (len(outcome.added), window.document.member.id) == (1, leyla)


def test_a_price_in_xp_offers_to_spend_it(window):
    window.files.adopt(companions().game.party)
    window.desk.place_wanted.emit("character")
    panel = window.workspace.panel("character")
    panel.show_step("experience")
    boxes = panel.findChildren(FigureBox)
    click(next(box for box in boxes if (box.tile.label, box.tile.aside) == ("Fight", "4 XP")))
    click(dialog(window).go)
    sheet = window.document.game.sheet(window.document.member.id)
    assert (sheet.number("skill_fight"), sheet.number("xp")) == (4, 0)


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_a_dialog_about_a_foe_opens_while_players_look_and_shows_no_figure(window, ruleset_id):
    gm = Gm(window, generate_party(ruleset_id, pcs=1, seed=1)).start("Timur 7373 hp damage 5151")
    ours, theirs = gm.document.game.members[0].id, gm.named("Timur").id
    gm.document.set_players_looking(True)
    for procedure, who, inputs in (
        ("attack", ours, {"target": theirs}),
        ("attack", theirs, {"target": ours}),
        ("hit", theirs, {"target": ours, "amount": "2"}),
        ("damage", theirs, {"amount": 3}),
    ):
        window.desk.ask(procedure, [who], inputs)
        asked = dialog(window)
        # A picker holds a member's id, whose digits are random.
        words = (each for each in words_in(asked) if each not in gm.document.gm_game)
        shown = " ".join(words).replace(",", "")
        assert asked.go.isEnabled()
        assert "737" not in shown
        assert "5151" not in shown
        asked.reject()
