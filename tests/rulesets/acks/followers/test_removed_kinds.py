"""Followers whose kind a house rule has removed, or the rules never had."""

import pytest

from mlt_desk.rules.column import column
from tests.rulesets.acks.followers.employer import LEADER, Employer


@pytest.mark.parametrize(
    ("hire", "table", "kind", "wages"),
    [
        ("hire-unit", "troops", "slingers", "600 dr"),
        ("hire-specialist", "specialists", "healer", "125 dr"),
    ],
)
def test_a_hireling_is_still_paid_and_payday_says_why(hire, table, kind, wages):
    company = Employer()
    hired = company.new(hire, kind=kind)
    company.house_rule(table, remove=[kind])
    assert "so the book’s wage stands" in company.do("payday")
    assert company.spent == wages
    assert company.problems() == [f"“{kind}” is not in this party’s rules."]
    assert wages in company.game.page(hired).subtitle


def test_payday_names_a_unit_with_no_known_wage():
    company = Employer().add("Picts", LEADER, role="hireling", kind="Painted men", count=5)
    assert "Picts: “Painted men” is not in this party’s rules, so no wage" in company.do("payday")


def test_an_ox_still_bears_its_load_sets_the_pace_and_eats():
    company = Employer("acks")
    ox = company.new("buy-animal", kind="Ox", use="bare")
    company.edit(lambda draft: draft.choose_for_party(dry_country=True))
    company.house_rule("animals", remove=["ox"])
    assert company.game.page(ox).subtitle == "Ox, 0 of 45 stone"
    assert column(company.game).speed == 60
    assert [each.daily for each in company.game.ruleset.supplies(company.game)] == [1, 1, 1]
    assert len(company.problems()) == 1


def test_cavalry_keep_their_horses():
    company = Employer()
    unit = company.new("hire-unit", kind="Horse archers")
    company.house_rule(
        "animals", remove=list(company.game.ruleset.followers.tables_for("animal")[0])
    )
    assert company.value("speed", unit) == 240


def test_a_cart_and_a_ship_keep_their_loads():
    company = Employer("acks")
    cart = company.new("buy-vehicle", kind="Small cart", team="Mule")
    ship = company.new("buy-vehicle", kind="Small galley")
    loads = [company.sheet(each).carrying for each in (cart, ship)]
    company.house_rule("vehicles", remove=[company[cart].choices.hireling.kind])
    company.house_rule("ships", remove=[company[ship].choices.hireling.kind])
    assert [company.sheet(each).carrying for each in (cart, ship)] == loads
    assert loads[0].bands == ((35, 60), (70, 30))


def test_a_healer_still_heals():
    company = Employer()
    company.do("hire-specialist", kind="Healer")
    company.house_rule("specialists", remove=["healer"])
    company.do("damage", LEADER, amount=5)
    company.do("wait", days=1)
    assert company[LEADER].damage == 3
