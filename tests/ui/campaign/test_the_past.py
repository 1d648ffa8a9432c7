"""The company's ledger and chart keep the past of those who have gone."""

import pytest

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
