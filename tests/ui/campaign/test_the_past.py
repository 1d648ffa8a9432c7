"""The company's ledger and chart keep the past of those who have gone."""

import pytest

from mlt_desk.party import FUND, LedgerLine
from mlt_desk.rules import sample_party
from tests.ui.gm import Gm


def rows(model):
    oldest_first = reversed(range(model.rowCount()))
    return [[model.index(row, column).data() for column in (1, 2, 3)] for row in oldest_first]


@pytest.mark.parametrize(
    ("procedure_id", "inputs"),
    [("dismiss", {"as": "dead"}), ("dismiss", {"as": "retired"}), ("strike-off", {})],
)
def test_a_departure_changes_no_line_and_no_day_before_it(window, qtbot, procedure_id, inputs):
    gm = Gm(window, qtbot)
    window.files.adopt(sample_party("lantern"))
    who = window.document.selection
    window.desk.run("receive", who, {"amount": "50"})
    window.desk.run("wait", (), {"days": 40})
    lines = rows(gm.page("campaign", "ledger").lines)
    today = gm.game.clock
    money = [
        step for step in gm.page("campaign", "calendar").chart.history.money if step[0] < today
    ]
    assert window.desk.run(procedure_id, who, inputs)
    assert rows(gm.page("campaign", "ledger").lines)[: len(lines)] == lines
    assert gm.page("campaign", "calendar").chart.history.money[: len(money)] == money != []


def test_a_long_campaign_is_read_while_the_window_is_idle_and_adds_up_after_an_edit(window, qtbot):
    gm, party = Gm(window, qtbot), sample_party("lantern")
    tolls = [LedgerLine(account=FUND, text="Toll", money=3) for _ in range(7000)]
    window.files.adopt(party.evolve(fund=party.fund + 21_000, ledger=(*party.ledger, *tolls)))
    statement = window.desk.statement
    qtbot.waitUntil(lambda: not window.reading_ahead.timer.isActive())
    assert len(statement.lines) >= 5000
    window.desk.run("fund-add", (), {"amount": "1"})
    gm.page("campaign", "calendar")
    assert len(statement.lines) == len(gm.game.party.ledger) == len(party.ledger) + 7001
    assert statement.opening == 0
