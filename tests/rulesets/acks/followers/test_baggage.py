"""Animals, carts and ships under load."""

import pytest

from mlt_desk.rules.column import column
from tests.rulesets.acks.followers.employer import LEADER, Employer


@pytest.mark.parametrize(
    ("kind", "price", "speed", "load"),
    [
        ("Camel", 100, 150, 30),
        ("Donkey", 8, 120, 8),
        ("Heavy draught horse", 40, 120, 40),
        ("Light riding horse", 75, 240, 20),
        ("Medium warhorse", 250, 180, 30),
        ("Mule", 20, 120, 20),
        ("Ox", 40, 60, 45),
    ],
)
def test_an_animal_slows_past_its_load_and_stops_past_twice_that(kind, price, speed, load):
    company = Employer("acks")
    animal = company.new("buy-animal", kind=kind, use="bare")
    assert company.spent == f"{price} gp"
    for more, pace in (load, speed), ("1/6", speed // 2), (f"{6 * load - 1}/6", speed // 2), (1, 0):
        company.load(animal, more)
        assert company.values("speed", animal) == [pace]
    assert "cannot move" in company.problems()[0]


def test_a_rider_weighs_fifteen_stone_and_his_load():
    company = Employer("acks", items="plate")
    horse = company.new("buy-animal", kind="Light warhorse", use="ride")
    assert company.spent == "175 gp"
    assert company.values("load speed", horse) == [15 + 6 + 1, 120]
    assert column(company.game).speed == 120


def test_barding():
    company = Employer("acks")
    horse = company.new("buy-animal", kind="Medium warhorse", use="bare")

    def bard(draft):
        draft.holdings.acquire(horse, draft.ruleset.new_item("chain_barding").evolve(place="worn"))

    company.edit(bard)
    assert company.values("ac load", horse) == [5, 3]


@pytest.mark.parametrize(
    ("kind", "team", "full", "beasts", "load"),
    [
        ("Small cart", "Mule", False, 1, 35),
        ("Small cart", "Mule", True, 2, 80),
        ("Large cart", "Heavy draught horse", False, 1, 80),
        ("Large cart", "Mule", True, 4, 120),
        ("Wagon", "Heavy draught horse", False, 2, 160),
        ("Wagon", "Heavy draught horse", True, 4, 320),
    ],
)
def test_carts_follow_the_table_of_loads(kind, team, full, beasts, load):
    company = Employer("acks")
    cart = company.new("buy-vehicle", kind=kind, team=team, full=full)
    assert company.game.passengers(cart)[0].count == beasts
    assert company.game.sheet(cart).carrying.bands == ((load, 60), (2 * load, 30))


def test_a_cart_with_no_team_holds_up_the_column_only_when_loaded():
    company = Employer()
    cart = company.new("buy-vehicle", kind="Small cart", team="none")
    assert (column(company.game).speed, company.game.sheet(cart).status) == (120, "No team")
    company.load(cart, 5)
    assert column(company.game).speed == 0


def test_a_ship_comes_with_a_crew_who_are_not_cargo():
    company = Employer("acks")
    ship = company.new("buy-vehicle", kind="Small galley")
    assert company.spent == f"{10_000 + 100 + 10 * 6 + 60 * 3:,} gp"
    assert [each.count for each in company.game.passengers(ship)] == [1, 10, 60]
    company.do("ride", on=ship)
    assert company.values("load", ship)[0] < 40
    assert column(company.game).pace(company.game) == "moves 90 miles a day"


def test_selling_keeps_the_load():
    company = Employer()
    mule = company.new("buy-animal", kind="Mule", use="bare")
    company.load(mule, 3)
    company.do("sell-baggage", mule)
    assert (mule in company.game, company.spent) == (False, "−100 dr")
    assert [(i.name, i.place) for i in company.game.member(LEADER).items] == [("Bale", "stored")]


@pytest.mark.parametrize("ruleset", ["acks", "mlt"])
def test_every_kind_has_a_sheet_a_page_and_a_form(ruleset):
    company = Employer(ruleset)

    def add_all(draft):
        for role in ("hireling", "animal", "vehicle"):
            draft.add(role, LEADER)
            tables = draft.ruleset.followers.tables_for(role)
            for kind in [kind for table in tables for kind in table]:
                member = draft.add(role, LEADER)
                draft.choose(member.id, hireling=member.choices.hireling.evolve(kind=kind))

    company.edit(add_all)
    game = company.game
    for member in game.members[1:]:
        assert game.page(member.id).brief
        assert game.ruleset.form(game, member)[0].sections()
        company.edit(lambda draft, key=member.id: draft.ruleset.complete(draft, key))
        assert not company.game.sheet(member.id).todo
    assert company.problems() == []
