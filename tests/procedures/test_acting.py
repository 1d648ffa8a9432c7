"""One rule says who can act."""

import pytest

from mlt_desk.rules import CannotAct
from mlt_desk.rules.column import column
from tests.harness import Company


@pytest.fixture
def company():
    company = Company().add("Kleitos", level=3, money="500", items="sword").add("Bato", "Kleitos")
    company.mule("Mule", "Kleitos").do("damage", "Kleitos", amount=16)
    return company


@pytest.mark.parametrize(
    ("procedure", "who", "inputs"),
    [
        ("buy", "Kleitos", {"item": "dagger"}),
        ("buy", "Mule", {"item": "dagger"}),
        ("buy", "Bato", {"item": "dagger", "payer": "leader"}),
        ("sell", "Kleitos", {"item": "sword"}),
        ("spend", "Kleitos", {"amount": "1"}),
        ("add-henchman", "Kleitos", {}),
    ],
)
def test_one_who_is_down_cannot_deal_unless_the_gm_insists(company, procedure, who, inputs):
    before = company.game.party
    assert "Kleitos is" in company.prepared(procedure, who, **inputs).warning
    with pytest.raises(CannotAct, match="cannot act"):
        company.do(procedure, who, **inputs)
    company.do(procedure, who, insist=True, **inputs)
    assert company.game.party != before


def test_others_can_still_act_for_one_who_is_down(company):
    company.do("buy", "Kleitos", item="dagger", payer="free")
    company.do("give-item", "Kleitos", item="sword", to="Bato")
    assert company.gear("Bato") == {"sword": 1}


def test_one_who_is_down_stops_the_column_until_put_on_a_mount(company):
    assert column(company.game).speed == 0
    company.do("ride", "Kleitos", on="Mule")
    assert column(company.game).speed > 0


def test_one_dismissed_as_dead_is_not_alive(company):
    company.do("dismiss", "Bato", as_="dead")
    assert (company.sheet("Bato").alive, company.sheet("Bato").status) == (False, "dead")
