"""Marches, towns and what is due, through the window."""

import re

import pytest
from PySide6.QtWidgets import QFileDialog

from mlt_desk.rules import DAY, new_party, sample_party
from tests import driving
from tests.harness import Company
from tests.ui.gm import Gm
from tests.ui.reading import every_page, words_in

DR = 48


@pytest.fixture
def gm(window, qtbot):
    company = Company(party=new_party()).add("Kleon", level=3, money="1000")
    company.add("Bato", "Kleon").mule("Mule", "Kleon").add("Elissa", level=3, money="300")
    window.document.open(company.game.party)
    return Gm(window, qtbot)


def due_line(gm, kind):
    driving.click(gm.window.workspace.today.count)
    lines = gm.window.workspace.panel("campaign").page.now.lines.widgets
    return next((line for key, line in lines.items() if key.startswith(kind)), None)


def march(gm, **inputs):
    """Buying supplies from the march's own dialog."""
    gm.page("campaign", "calendar").buttons.buttons.widgets["march"].click()
    gm.fill(town=True, **inputs)
    dialog = gm.dialog
    assert "The food" in dialog.outlook.warnings.text()
    driving.click(driving.button(dialog, "Buy supplies…"))
    gm.dialog.go.click()
    assert dialog.outlook.warnings.isHidden()
    foreseen = [each.value.text() for each in dialog.outlook.figures.widgets.values()]
    dialog.go.click()
    assert "The company sets out" in dialog.outcome.told.text()
    dialog.go.click()
    assert not dialog.isVisible()
    return foreseen


def pay_for(gm, months):
    for _ in range(months):
        gm.page("campaign", "calendar").to_payday.click()
        due_line(gm, "payday").go.click()


def holdings(gm):
    """Kleon's, Elissa's and the fund's drachmae, and the rations."""
    game = gm.game
    money = (game.member("Kleon").money, game.member("Elissa").money, game.fund)
    return (*(each / DR for each in money), sum(game.ruleset.supplies(game)[0].held.values()))


def test_a_year_of_marches_towns_contracts_and_lean_months(gm):
    first, today = gm.document.party, gm.window.workspace.today
    gm.do(gm.page("campaign", "calendar").buttons, "set-date", date="1 Artemisios")
    standing = gm.page("campaign", "standing").buttons
    gm.do(standing, "add-standing", why="Contract", amount="200", times=6)
    gm.do(standing, "add-standing", why="Rent", amount="10", kind="cost", for_="Elissa")

    # In town a day costs Kleon 3 dr with the mule, and Elissa 2. Bato's wage is 125.
    pay_for(gm, 1)
    assert holdings(gm) == (1000 - 90 - 125, 300 - 60 - 10, 200, 0)

    # Three mouths for 11 days: Kleon buys four weeks' rations at 5 dr, and Elissa one.
    foreseen = march(gm, miles=150, terrain="hills", stop=4)
    assert foreseen == ["11 days", "12 Daisios, 300 BC", "35 / 33"]
    assert (today.date.text(), today.where.text()) == ("5 Daisios, 300 BC", "in the field")
    due_line(gm, "march").go.click()
    gm.dialog.go.click()
    gm.dialog.go.click()
    assert (today.date.text(), today.where.text()) == ("12 Daisios, 300 BC", "in town")
    assert holdings(gm) == (765, 225, 200, 2)
    pay_for(gm, 2)
    assert holdings(gm) == (765 - 49 * 3 - 250, 225 - 49 * 2 - 20, 600, 2)

    # Eight days of road and one of rest, on three more weeks of Kleon's and one of Elissa's.
    assert march(gm, miles=288, terrain="road") == ["9 days", "10 Loios, 300 BC", "30 / 27"]
    pay_for(gm, 1)
    assert holdings(gm) == (368 - 15 - 63 - 125, 107 - 5 - 42 - 10, 800, 3)
    assert gm.page("campaign", "calendar").warning.text().startswith("Elissa runs out of money")

    # The lean months: the fund makes up 50 dr, and then pays all of six wages.
    pay_for(gm, 7)
    assert holdings(gm) == (0, 0, 1200 - 50 - 6 * 125, 3)
    gm.do(gm.page("campaign", "treasure").shared, "fund-spend", amount="350")
    calendar = gm.page("campaign", "calendar")
    calendar.to_payday.click()
    gm.do(calendar.buttons, "payday", from_="fund", part=True)

    assert (gm.game.clock, today.date.text()) == (360 * DAY, "1 Artemisios, 299 BC")
    assert (holdings(gm), gm.game.member("Bato").arrears) == ((0, 0, 0, 3), 75 * DR)
    assert due_line(gm, "debt").text.text() == "Elissa owes 80 dr: Rent."
    assert sum(line.money for line in gm.game.party.ledger) == 0
    gm.document.undo_stack.setIndex(0)
    assert gm.document.party == first


def test_the_count_follows_and_hides_secrets_at_once(gm, qtbot):
    count = gm.window.workspace.today.count
    qtbot.waitUntil(lambda: count.text() != "Due")
    before = int(count.text().split()[0])
    gm.do(gm.page("campaign", "calendar").buttons, "remind", text="A spy", days=0)
    qtbot.waitUntil(lambda: count.text() == f"{before + 1} due")
    assert due_line(gm, "reminder").text.text() == "A spy"
    gm.document.set_players_looking(True)
    assert (count.text(), due_line(gm, "reminder")) == (f"{before} due", None)
    assert "spy" not in count.toolTip()
    gm.document.set_players_looking(False)
    due_line(gm, "reminder").wave.click()
    assert not gm.game.reminders


def test_skipping_days_warns_of_hunger_first(gm):
    calendar = gm.page("campaign", "calendar")
    calendar.places["field"].click()
    calendar.week.click()
    assert gm.game.clock == 0
    assert "The food has run out." in gm.dialog.outlook.warnings.text()


def test_a_column_that_cannot_move_says_why_and_offers_to_repack(gm):
    company = Company(party=gm.document.party)
    company.load("Bato", 1, quantity=22)
    gm.document.open(company.game.party)
    gm.page("campaign", "calendar").buttons.buttons.widgets["march"].click()
    gm.fill(miles=10)
    dialog = gm.dialog
    assert "Bato has 22 stone to carry" in dialog.outlook.warnings.text()
    assert not dialog.go.isEnabled()
    driving.click(driving.button(dialog, "Repack…"))
    gm.dialog.go.click()
    assert dialog.go.isEnabled()


def test_the_loyalty_page_shows_what_is_due(gm):
    gm.page("campaign", "calendar")
    gm.window.desk.run("wait", inputs={"days": 60})
    page = gm.page("retinue", "loyalty")
    gm.pick(page.table, "Bato")
    assert "a month unpaid" in gm.words(page)
    assert "Nothing has happened" not in gm.words(page)


def test_level_up_starts_on_the_one_selected(gm):
    gm.window.desk.ask("level-up", ["Elissa"])
    assert gm.dialog.form.editor("__who").field.value == "Elissa"


def test_the_report_is_saved_and_the_next_starts_after_it(gm, tmp_path, monkeypatch):
    path = tmp_path / "report.md"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    gm.page("campaign", "calendar").week.click()
    gm.page("campaign", "journal").report.click()
    gm.dialog.markdown.click()
    assert "Living in town costs 35 dr." in path.read_text(encoding="utf-8")
    assert gm.document.party.reported.time == 7 * DAY


def test_nothing_is_offered_that_the_options_have_switched_off(window):
    window.files.adopt(sample_party("mlt"))
    off = re.compile(r"\b(experience|XP|prophecy|soothsaying|wound points|fodder)\b", re.IGNORECASE)
    for tab, page, _ in every_page(window, window.document.selection):
        if tab not in ("premise", "equipment"):  # Where the options are, and the whole shop.
            assert [(tab, page, w) for w in words_in(window) if off.search(w)] == []
