"""Fights and bands, driven through the widgets."""

import io

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mlt_desk.printing import PrintJob, render
from mlt_desk.rules import Refusal, generate_party, standing_count
from mlt_desk.rules.registry import ruleset_ids
from tests.driving import button, click, dialog
from tests.harness import Company
from tests.ui.reading import words_in

AMBUSH = "12 peltasts; 2 war dogs; Seuthes 14 hp AC 5"


class Gm:
    """Counts each click and key."""

    def __init__(self, window, party):
        self.window, self.document, self.actions = window, window.document, 0
        window.files.adopt(party)
        window.desk.place_wanted.emit("table")
        self.panel = window.workspace.panel("table")
        self.page = self.panel.fight
        QTest.qWait(1)

    def start(self, foes):
        click(self.panel.play.start)
        dialog(self.window).form.editor("opponents").input.setPlainText(foes)
        asked = dialog(self.window)
        click(asked.go)
        if asked.isVisible():
            asked.accept()
        self.window.activateWindow()
        QTest.qWait(1)
        return self

    def keys(self, text):
        for key in text:
            self.actions += 1
            QTest.keyClick(self.window.focusWidget(), Qt.Key.Key_Return if key == "\n" else key)
            QApplication.processEvents()

    def click_row(self, name, modifier=Qt.KeyboardModifier.NoModifier, twice=False):
        member = self.named(name)
        view = (self.page.theirs if member.band else self.page.ours).list
        view.scrollTo(index := view.rows.index(view.rows.keys.index(member.id), 0))
        press = QTest.mouseDClick if twice else QTest.mouseClick
        press(view.viewport(), Qt.MouseButton.LeftButton, modifier, view.visualRect(index).center())
        self.actions += 1

    def named(self, name):
        return self.document.gm_game.named(name)

    @property
    def last_lines(self):
        return " ".join(line.text for line in self.document.party.journal[-3:])


@pytest.fixture
def duel(window, qtmodeltester):
    """Kleon needs 10+ against AC 0, and has his turn."""
    company = Company().add("Kleon", items="sword").add("Bato", "Kleon", items="sword")
    gm = Gm(window, company.game.party).start("Chief 14 hp AC 5; 4 peltasts 4 hp AC 0")
    gm.click_row("Kleon", twice=True)
    yield gm
    for model in (gm.page.ours.list.rows, gm.page.theirs.list.rows, gm.page.acting.cards.attacks):
        qtmodeltester.check(model)


def test_an_ambush_takes_two_actions_an_attack_and_three_a_row(window):
    party = generate_party("mlt", pcs=5, seed=3)
    gm = Gm(window, party).start(AMBUSH)
    page, rows, attacks = gm.page, len(gm.document.game.fight.order), 0
    lists = (page.ours.list, page.theirs.list)
    assert (
        sum(min(v.rows.rowCount(), v.viewport().height() // v.sizeHintForRow(0)) for v in lists)
        >= 16
    )
    assert not window.workspace.company.isVisible()
    while (game := gm.document.game).fight.round == 1:
        actor, before = gm.document.member, gm.actions
        side = (page.ours if actor.band else page.theirs).list.rows
        standing = [game.member(k) for k in side.keys if standing_count(game, game.member(k))]
        if standing and page.acting.cards.current:
            if not side.target:
                gm.click_row(max(standing, key=lambda member: member.count).id)
            told = len(game.party.journal)
            gm.keys("1")
            assert actor.called in gm.document.party.journal[told].text
            assert gm.actions - before <= 2
            attacks += 1
        gm.keys(" ")
    assert gm.actions <= 3 * rows
    assert attacks > rows / 2
    gm.document.undo_stack.setIndex(0)
    assert gm.document.party == party
    assert (page.isVisible(), window.workspace.company.isVisible()) == (False, True)


def test_a_card_shows_what_is_needed_and_real_dice_can_be_typed(duel):
    duel.click_row("Chief")
    card = duel.page.acting.cards.current
    assert (card.needs, card.outlook) == ("needs 15+", "30%")
    duel.keys("d15 3\n")
    assert duel.named("Chief").damage == 3 + 1  # A Fighter of level 1 adds 1.
    duel.keys("d14\n")
    assert duel.named("Chief").damage == 4


def test_the_same_target_takes_one_key_in_a_later_round(duel):
    duel.click_row("Chief")
    duel.keys("d2\n")
    duel.window.desk.run("next-round")
    QApplication.processEvents()
    duel.click_row("Kleon", twice=True)
    told = len(duel.document.party.journal)
    duel.keys("1")
    assert "the chief" in duel.document.party.journal[told].text


def test_a_players_hit_fells_one_of_a_group_and_a_cleave_is_offered(duel):
    duel.click_row("Peltasts")
    duel.keys("h9\n")
    assert duel.named("Peltasts").count == 3
    offers = []
    while duel.page.offer.isVisible():
        offers.append(duel.page.offer.due.action.procedure)
        duel.keys("s")
    assert "attack" in offers
    assert any("morale" in each for each in offers)


def test_a_target_that_falls_is_struck_again_only_if_it_is_clicked_again(duel):
    duel.click_row("Chief")
    duel.keys("h14\n")
    assert duel.page.theirs.list.rows.target == duel.named("Peltasts").id
    duel.click_row("Chief")
    assert duel.page.theirs.list.rows.target == duel.named("Chief").id


def test_the_box_wounds_heals_sets_and_rolls_for_the_row_last_clicked(duel):
    duel.click_row("Chief")
    for typed, damage in (("-5", 5), ("+2", 3), ("=4", 10), ("-1d1+1", 12)):
        duel.keys(f"{typed}\n")
        assert (duel.named("Chief").damage, duel.named("Kleon").damage) == (damage, 0)


def test_a_selection_attacks_as_one_step(duel):
    duel.click_row("Bato", Qt.KeyboardModifier.ControlModifier)
    duel.click_row("Chief")
    steps = duel.document.undo_stack.count()
    duel.keys("d2 3\n")
    assert duel.document.undo_stack.count() == steps + 1
    assert "Kleon" in duel.last_lines
    assert "Bato" in duel.last_lines


def test_players_see_no_figure_of_a_foe(duel):
    duel.click_row("Chief")
    assert "15+" in " ".join(words_in(duel.page.acting.cards))
    duel.document.set_players_looking(True)
    assert "15+" not in " ".join(words_in(duel.page.acting.cards))
    assert "14" not in " ".join(words_in(duel.page.theirs))


def test_foes_join_from_one_line_and_a_fault_is_pointed_out(duel):
    duel.keys("f2 war dogs; 3 wolves AC")
    line = duel.page.foe_line
    assert "2 × War dogs" in line.understood.text()
    assert "“AC” has no figure" in line.faults.text()
    duel.keys("\n")
    assert len(duel.document.game.others) == 2
    duel.keys(" 4\n")
    assert duel.page.theirs.list.rows.rowCount() == 4
    assert not line.isVisible()


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_every_game_prepares_a_band_and_fights_it(window, ruleset_id):
    gm = Gm(window, generate_party(ruleset_id, pcs=2, seed=1))
    play = gm.panel.play
    click(play.show_bands)
    play.bands.setFocus()
    gm.keys("Ogre 90 hp\n")
    assert not window.toast.isVisible()
    click(play.bands.fight)
    asked = dialog(window)
    click(asked.go)
    if asked.isVisible():
        asked.accept()
    window.activateWindow()
    QTest.qWait(1)
    gm.click_row(gm.document.game.members[0].id, twice=True)
    told = len(gm.document.party.journal)
    gm.keys("1")
    assert "ogre" in " ".join(line.text.lower() for line in gm.document.party.journal[told:])
    click(gm.page.end)
    click(dialog(window).go)
    assert play.isVisible()
    gm.document.set_players_looking(True)
    assert not play.bands.isVisible()


def test_a_band_prints_for_the_gm_and_never_in_a_players_layout(window):
    company = Company().add("Kleon")
    company.do("add-foes", foes=AMBUSH, band="Raiders")
    pdf = PdfReader(io.BytesIO(render(company.game.party, PrintJob(layout="bands")).pdf))
    text = "".join(page.extract_text() for page in pdf.pages)
    assert all(name in text for name in ("Raiders", "Peltasts", "War dogs", "Seuthes"))
    assert "Kleon" not in text
    assert not pdf.attachments
    with pytest.raises(Refusal, match="not of the company"):
        render(company.game.party, PrintJob((company["Seuthes"].id,)))
    play = Gm(window, company.game.party).panel.play
    click(play.show_bands)
    click(button(play.bands, "Print…"))
    assert dialog(window).form.job[:2] == (tuple(m.id for m in company.game.others), "bands")
    dialog(window).reject()
