"""In MLT, henchmen of levels 0, 1 and 2 are paid 60, 125 and 250 dr a month."""

import pytest

from mlt_desk.procedures.accounts import company_statement
from mlt_desk.procedures.wages import days_to_payday, payroll
from mlt_desk.rules import DAY, BadInput
from tests.harness import Company


def household(money):
    company = Company().add("Kleitos", level=3, money=money)
    company.add("Timon", "Kleitos", 2).add("Zopyra", "Kleitos", 1)
    return company.add("Bato", "Kleitos", 0, kind="Normal Man")


def test_wages_leave_the_party():
    company = household("1000")
    company.do("payday")
    assert company.money("Kleitos", "Timon", "Bato") == ["565 dr", "0 dr", "0 dr"]


def test_each_gets_all_or_nothing_and_then_the_next_is_tried():
    company = household("320")
    company.do("payday")
    assert company.owed("Timon", "Zopyra", "Bato") == ["0 dr", "125 dr", "0 dr"]
    assert company.money("Kleitos") == ["10 dr"]
    assert "cannot pay Zopyra" in company.told


def test_arrears_are_paid_with_the_month_or_not_at_all():
    company = household("0")
    company.do("payday")
    company.do("receive", "Kleitos", amount="499")
    company.do("payday")
    assert company.owed("Timon", "Zopyra", "Bato") == ["500 dr", "0 dr", "0 dr"]
    assert company.money("Kleitos") == ["129 dr"]


def test_the_roster_is_the_order_of_pay():
    company = household("250")
    company.do("reorder", "Timon", move="last")
    company.do("payday")
    assert company.owed("Timon", "Zopyra", "Bato") == ["250 dr", "0 dr", "0 dr"]


def test_a_henchman_pays_his_own_and_those_at_base_are_paid():
    company = Company().add("Kleitos", level=3, money="250")
    company.add("Timon", "Kleitos", 2, "200", at_base=True).add("Zopyra", "Timon", 1)
    company.do("payday")
    assert company.money("Kleitos", "Timon") == ["0 dr", "75 dr"]


def test_the_dead_are_not_paid():
    company = household("1000")
    company.do("dismiss", "Timon", as_="dead")
    company.do("payday")
    assert company.money("Kleitos") == ["815 dr"]


def test_a_12_gp_wage_from_50_gp_5_sp_leaves_38_gp_5_sp():
    company = Company("acks").add("Osk", purse={100: 50, 10: 5})
    company.add("Wren", "Osk", 0, kind="Normal Man")
    company.do("payday")
    assert company["Osk"].purse == {100: 38, 10: 5}


def test_safe_keeping_pays_first_and_the_purse_makes_change():
    company = Company("acks").add("Osk", money="11 gp 5 sp", purse={500: 1})
    company.add("Wren", "Osk", 0, kind="Normal Man")
    company.do("payday")
    assert (company["Osk"].safe, company["Osk"].purse) == (0, {100: 4, 10: 5})


@pytest.mark.parametrize(("money", "months"), [("434", 0), ("435", 1), ("1304", 2), ("1305", 3)])
def test_months_that_an_employer_can_last(money, months):
    assert payroll(household(money).game, "Kleitos").months == months


def test_arrears_shorten_what_an_employer_can_last():
    company = household("0")
    company.do("payday")
    company.do("receive", "Kleitos", amount="1304")
    assert payroll(company.game, "Kleitos").months == 1


def test_waiting_says_when_payday_is_due_and_pays_nothing_unasked():
    company = household("1000")
    company.do("wait", days=29)
    assert "Payday" not in company.told
    company.do("wait", days=1)
    assert "Payday is due" in company.told
    assert company.money("Kleitos") == ["1,000 dr"]


def test_waiting_can_pay_each_month_on_its_day():
    company = household("1000")
    company.do("wait", days=95, pay="yes")
    assert company.game.clock == 95 * DAY
    assert days_to_payday(company.game) == 25
    paid = company_statement(company.game).wages_by_month()
    assert paid == {1: 435 * 48, 2: 435 * 48, 3: 125 * 48}


def test_a_late_payday_pays_one_month_and_keeps_the_rhythm():
    company = household("1000")
    company.do("wait", days=65)
    assert "2 paydays are due" in company.told
    company.do("payday")
    assert days_to_payday(company.game) == -5
    company.do("payday")
    assert days_to_payday(company.game) == 25


def test_months_with_no_one_to_pay_are_not_owed_later():
    company = Company().add("Kleitos", level=3)
    company.do("wait", days=100)
    company.add("Timon", "Kleitos")
    assert days_to_payday(company.game) == 30


@pytest.mark.parametrize("inputs", [{}, {"days": -1}, {"days": "soon"}, {"weeks": 1}])
def test_waiting_needs_a_span(inputs):
    with pytest.raises(BadInput):
        household("0").do("wait", **inputs)


def test_arrears_can_be_paid_between_paydays():
    company = household("0")
    company.do("payday")
    company.do("wait", days=10)
    company.do("receive", "Kleitos", amount="320")
    company.do("pay-arrears")
    assert company.owed("Timon", "Zopyra", "Bato") == ["0 dr", "125 dr", "0 dr"]
    assert (company.money("Kleitos"), days_to_payday(company.game)) == (["10 dr"], 20)
