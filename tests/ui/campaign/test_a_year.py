"""Twelve months of a company of forty, through the window, and all of it undone."""

from mlt_desk.rules import MONTH
from tests.harness import Company
from tests.ui.gm import Gm

DR = 48
LEADERS = ("Kleitos", "Elissa", "Hanno", "Artystone", "Kotys", "Tabita", "Syphax", "Petta")


def company_of_forty():
    """Each leader has three henchmen at 125 dr a month, a mule, and three months' wages."""
    company = Company()
    for leader in LEADERS:
        company.add(leader, level=3, money="1125").mule(f"{leader} mule", leader)
        for number in (1, 2, 3):
            company.add(f"{leader} {number}", leader)
    return company.game.party


def pass_months(gm, months):
    page = gm.page("campaign", "calendar")
    for _ in range(months):
        page.to_payday.click()
        gm.do(page.buttons, "payday")


def money(gm, name):
    return gm.game.member(name).money / DR


def test_a_year_of_a_company_of_forty_is_undone_to_the_first_party(window, qtbot):
    first, gm = company_of_forty(), Gm(window, qtbot)
    window.document.open(first)
    assert len(gm.game.members) == 40

    pass_months(gm, 3)
    assert [money(gm, name) for name in LEADERS] == [0] * 8
    pass_months(gm, 1)
    assert gm.game.member("Petta 3").arrears == 125 * DR

    gm.do(gm.page("campaign", "treasure").shared, "loot", amount="100,000", fund=20)
    # Each retinue has 10,000, in parts of 100 for the leader and 15 for each of three henchmen.
    assert (money(gm, "Kleitos"), money(gm, "Kleitos 1")) == (6_896, 1_034)
    pass_months(gm, 1)
    assert (money(gm, "Petta"), gm.game.member("Petta 3").arrears) == (6_896 - 750, 0)

    window.document.select(["Elissa"])
    gm.do(gm.page("retinue", "hiring").ways, "hire-unit", kind="slingers", count=5)
    pass_months(gm, 3)

    page = gm.page("retinue", "followers")
    page.everyone.click()
    gm.pick(page.table, "Kleitos")
    gm.do(page.buttons, "dismiss", as_="dead", heir="Hanno", goods="Hanno")
    gm.pick(page.table, "Kotys 2")
    gm.do(page.buttons, "promote")
    pass_months(gm, 4)

    assert gm.game.clock == 12 * MONTH
    assert gm.game.member("Kleitos").standing == "dead"
    assert gm.game.member("Kotys 2").role == "pc"
    assert len(gm.game.followers("Hanno")) == 8
    after_eight = 6_896 - 750 - 3 * 375
    assert money(gm, "Petta") == after_eight - 4 * 375
    assert money(gm, "Kotys") == after_eight - 4 * 250
    assert money(gm, "Hanno") == 2 * after_eight - 4 * 750
    assert money(gm, "Elissa") == money(gm, "Petta") - 8 * 150
    held = gm.game.fund + sum(member.money for member in gm.game.members)
    assert held == sum(line.money for line in gm.game.party.ledger)
    assert gm.page("campaign", "ledger").lines.statement.opening == 0

    gm.page("campaign", "calendar")
    last, stack = window.document.party, window.document.undo_stack
    while stack.canUndo():
        stack.undo()
    assert window.document.party == first
    stack.setIndex(stack.count())
    assert window.document.party == last
