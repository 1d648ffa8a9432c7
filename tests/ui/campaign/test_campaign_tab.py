import pytest

from mlt_desk.procedures.forecast import history
from mlt_desk.procedures.wages import payrolls
from mlt_desk.rules import DAY, MONTH, Draft, Game, generate_party, new_party
from mlt_desk_ui.campaign.chart import round_step
from mlt_desk_ui.campaign.status import status_text
from tests.harness import Company
from tests.ui.gm import Gm


@pytest.fixture
def company():
    company = Company().add("Kleitos", level=3, money="600").add("Timon", "Kleitos", 2)
    company.mule("Mule", "Kleitos").load("Timon", 1, quantity=7)
    return company


@pytest.fixture
def gm(window, qtbot, company):
    window.document.open(company.game.party)
    return Gm(window, qtbot)


def test_the_status_line(company):
    assert status_text(company.game) == (
        "1 PC · 1 henchman · 1 animal · wages 250 dr a month"
        " · the column moves 18 miles a day (slowest: Timon)"
    )


def test_the_calendar_runs_to_payday_and_previews_it(gm):
    page = gm.page("campaign", "calendar")
    page.week.click()
    assert "Payday is in 23 days" in page.due.text()
    page.to_payday.click()
    assert (gm.game.clock, page.due.text()) == (30 * DAY, "Payday is due. It comes to 250 dr.")
    page.buttons.buttons.widgets["payday"].click()
    assert "Kleitos pays 250 dr to Timon" in gm.dialog.outcome.told.text()
    assert gm.game.member("Kleitos").money == 600 * 48
    gm.dialog.go.click()
    figures = [page.table.rows.index(0, place).data() for place in range(5)]
    assert figures == ["Kleitos", "350 dr", "250 dr", "", "1 month"]


def test_the_chart_has_what_was_paid_and_what_can_still_be(company):
    company.do("wait", days=30, pay="yes")
    shown = history(company.game, payrolls(company.game))
    assert shown.money == [(0, 600 * 48), (MONTH, 350 * 48)]
    assert shown.describe(1) == "Apellaios · holding 350 dr · wages 250 dr"
    assert shown.describe(2) == "Audnaios, forecast · holding 100 dr · wages 250 dr"
    assert (
        shown.describe(3)
        == "Peritios, forecast · holding 0 dr · wages 100 dr · out of money: Kleitos"
    )
    assert shown.shortfalls == [(3 * MONTH, "Kleitos", "Kleitos", "wages")]
    assert [round_step(span, 4) for span in (1, 8, 9, 350, 401)] == [1, 2, 5, 100, 200]


def test_the_ledger_adds_up_and_can_be_searched(gm, qtmodeltester):
    gm.do(gm.page("campaign", "treasure").shared, "loot", amount="1000", why="A ransom")
    page = gm.page("campaign", "ledger")
    qtmodeltester.check(page.lines)
    assert page.total.text().endswith("which come to 1,600 dr.")
    gm.document.select(["Timon"])
    page.scope.setCurrentIndex(2)
    page.search.setText("RANSOM")
    assert page.lines.rowCount() == 1
    # 15 parts in 115, rounded down.
    assert [page.lines.index(0, place).data() for place in (2, 3)] == ["+130 dr", "130 dr"]
    gm.document.undo_stack.undo()
    assert page.lines.rowCount() == 0


def test_repack_proposes_before_it_moves(gm):
    page = gm.page("campaign", "baggage")
    assert page.table.rows.keys[0] == "Timon"
    page.buttons.buttons.widgets["repack"].click()
    assert "Timon to Mule: Bale × 2." in gm.dialog.outcome.told.text()
    assert page.pace.text() == "The column moves 18 miles a day"
    gm.dialog.go.click()
    assert page.pace.text() == "The column moves 24 miles a day"


@pytest.mark.parametrize("tab", ["retinue", "campaign"])
def test_every_page_fits_beside_the_sheet_as_the_game_changes(gm, tab):
    parties = [generate_party(key, pcs=2, seed=1) for key in ("acks", "tartary", "dreadful")]
    for party in (gm.document.party, new_party("mlt"), *parties, new_party("lantern")):
        gm.document.open(party)
        gm.window.workspace.show_place(tab)
        panel = gm.window.workspace.panel(tab)
        for key in list(panel.chips.widgets):
            gm.page(tab, key).grab()
            least = panel.minimumSizeHint()
            assert (least.width() <= 660, least.height() <= 580) == (True, True), key


def test_supplies_explain_themselves_and_catch_up_in_a_large_company(gm, qtbot):
    draft = Draft(Game(new_party("mlt")))
    first, *_ = [draft.add("pc", name=f"Hoplite {number}") for number in range(70)]
    gm.document.open(draft.finish())
    page = gm.page("campaign", "baggage")
    rations = gm.document.game.ruleset.new_item("iron_rations", 20)
    gm.document.edit("Find food", lambda draft: draft.holdings.acquire(first.id, rations))
    figure = page.supplies.figures.widgets[0]
    qtbot.waitUntil(lambda: figure.tile.value.text == "2 days")
    assert figure.tile.value.parts[0].label == "140 rations, at 70 a day"
    assert figure.tile.value.note == "Held by Hoplite 0 (140)."
