"""Wages, limits, markets and offers."""

from fractions import Fraction

import pytest

from mlt_desk.procedures import procedure_named
from mlt_desk.rules import BadInput, Refusal, RosterRow, prepare
from mlt_desk.rulesets.acks.followers.dealings.market import found_within
from tests.rulesets.acks.followers.employer import LEADER, Employer

MERCENARIES = {
    "Light infantry": 30,
    "Slingers": 30,
    "Archers": 30,
    "Medium infantry": 45,
    "Heavy infantry": 60,
    "Elite archers": 75,
    "Light cavalry": 150,
    "Horse archers": 225,
    "Medium cavalry": 225,
    "Heavy cavalry": 300,
    "Cataphracts": 375,
}


def test_henchmens_wages():
    acks, mlt = (Employer(each).game.ruleset.followers for each in ("acks", "mlt"))
    gold = [12, 25, 50, 100, 200, 400, 800, 1600, 3000, 7250, 12000, 32000, 50000, 135000, 350000]
    assert [acks.wage_at(level) / 100 for level in range(15)] == gold
    assert [mlt.wage_at(level) / 48 for level in range(5)] == [60, 125, 250, 500, 1000]


def test_hiring_costs_the_first_month_and_a_later_henchman_brings_no_cash():
    company = Employer()
    hired = company.new("hire-henchman", level=2, founder=False, class_="Explorer")
    assert (company.spent, company.sheet(hired).stats["wage"].text) == ("250 dr", "250 dr")
    assert company.game.sheet(hired).title == "Explorer 2"
    assert company.values("money arrears", hired) == [0, 0]
    assert company.game.member(hired).items


def test_mercenaries_and_healers_wages():
    company = Employer()
    for kind, wage in MERCENARIES.items():
        company.do("hire-unit", kind=kind, count=2)
        assert company.spent == f"{2 * wage} dr"
    for kind, wage in ("Healer", 125), ("Physicker", 250), ("Chirurgeon", 500), ("Armourer", 375):
        company.do("hire-specialist", kind=kind)
        assert company.spent == f"{wage} dr"
    assert company.problems() == []


def test_a_unit_is_one_row_of_normal_men_in_their_kit():
    company = Employer("acks")
    unit = company.new("hire-unit", kind="Heavy infantry", count=20)
    assert company.game.sheet(unit).title == "20 heavy infantry"
    assert company.values("level ac attack_melee speed wage", unit) == [0, 6, 11, 60, 24_000]
    company.do("casualties", unit, lost=5)
    assert company.sheet(unit).stats["wage"].text == "180 gp"
    with pytest.raises(BadInput):
        company.do("casualties", unit, lost=16)


def test_medium_infantry_and_cavalry():
    company = Employer()
    foot = company.new("hire-unit", kind="Medium infantry")
    assert company.values("hp ac ac_missile", foot) == [4, 5, 6]
    assert company.values("speed", company.new("hire-unit", kind="Horse archers")) == [240]


def test_armour_that_goes_round_replaces_the_kit():
    company = Employer()
    unit = company.new("hire-unit", kind="Archers", count=3)
    company.do("buy", unit, item="Linen corselet", quantity=3, payer="leader")
    assert company.values("ac", unit) == [3]


def test_limits_on_number_and_level():
    company = Employer(CHA=8, level=2)
    for _ in range(3):
        company.do("hire-henchman", level=0)
    company.do("hire-unit")
    assert company.problems() == []
    company.do("hire-henchman", level=2)
    too_many, too_high = company.problems()
    assert "has 4 henchmen, and may have 3" in too_many
    assert "must join below the leader’s level" in too_high


def test_catching_up_in_service_breaks_no_rule():
    company = Employer(level=2)
    hired = company.new("hire-henchman", level=1)
    company.do("level-up", hired)
    assert "has caught up" in company.told
    assert (company.values("morale", hired), company.problems()) == ([1], [])
    company.do("level-up", hired)
    assert "roll for loyalty" in company.told


def test_people_turn_up_over_three_weeks():
    assert [found_within(weeks, 22) for weeks in (1, 2, 3)] == [11, 16, 22]
    assert [found_within(weeks, 2) for weeks in (1, 2, 3)] == [1, 2, 2]
    assert found_within(2, 0) == 0


def test_a_search_for_troops():
    company = Employer("acks")
    faces = [8, 8, 6, 1, 8]
    company.do("market", faces=faces, market="III", seeking="Heavy infantry", weeks=2)
    (found,) = company.candidates()
    assert (found.count, company.spent) == (16, "19 gp")
    company.do("take-on", found.id, count=10)
    assert (company.game.followers(LEADER)[0].count, company.spent) == (10, "120 gp")


@pytest.mark.parametrize(("roll", "found"), [(65, 1), (66, 0)])
def test_a_sage_is_a_matter_of_chance(roll, found):
    company = Employer()
    company.do("market", faces=[roll, 1], market="III", seeking="Sage")
    assert (len(company.candidates()), company.spent) == (found, "30 dr")


@pytest.mark.parametrize(
    ("kind", "seeking", "dice"),
    [
        ("Fighter", "Slingers", "2d10"),
        ("Warlord", "Slingers", "4d10"),
        ("Expert", "Slingers", "2d10"),
        ("Expert", "Healer", "2d6"),
    ],
)
def test_some_classes_hire_as_in_a_better_market(kind, seeking, dice):
    company = Employer(kind=kind)
    company.do("market", market="III", seeking=seeking)
    assert company.outcome.rolls[0].dice == dice


def test_candidates_are_whole_characters_until_the_next_town():
    company = Employer()
    company.do("market", faces=[6, 6], market="II", seeking="level_1", meet=3)
    assert len(company.game.members) == 1
    sheets = [company.game.sheet(each.id) for each in company.candidates()]
    assert [(sheet.number("level"), sheet.todo) for sheet in sheets] == [(1, ())] * 3
    company.do("market", faces=[100], market="VI", seeking="level_1")
    assert company.candidates() == []


@pytest.mark.parametrize(
    ("faces", "standing", "morale"),
    [
        ((1, 1), None, 0),
        ((2, 3), None, 0),
        ((3, 3), "candidate", 0),
        ((4, 4), "candidate", 0),
        ((4, 5), "active", 0),
        ((5, 6), "active", 0),
        ((6, 6), "active", 1),
    ],
)
def test_each_reaction_to_an_offer(faces, standing, morale):
    company = Employer()
    found = company.new("market", seeking="level_0", meet=1)
    company.do("offer", found, faces=faces)
    assert (found in company.game and company.game.member(found).standing) == (standing or False)
    assert company.spent == ("60 dr" if standing == "active" else "0 dr")
    if standing:
        assert company.values("morale", found) == [morale]


def test_charisma_and_slander_change_the_odds():
    company = Employer(CHA=13)
    company.do("market", faces=[8] * 4, seeking="level_0", meet=2)
    first, second = (each.id for each in company.candidates())

    def chance():
        offer = procedure_named(company.game, "offer")
        return offer.odds(company.game, prepare(company.game, offer, [second], {}).call).chance

    assert chance() == Fraction(15, 36)
    company.do("offer", first, faces=(1, 1), terms=-1)
    assert chance() == Fraction(10, 36)


def test_an_empty_purse_hires_no_one():
    company = Employer()
    company.edit(lambda draft: draft.change(LEADER, safe=0))
    with pytest.raises(Refusal, match="cannot pay 600 dr"):
        company.do("hire-unit", kind="Slingers", count=20)
    assert company.new("hire-unit", pay=False)


@pytest.mark.parametrize(
    ("goods", "faces", "said"),
    [
        ("Torches", (), "260"),
        ("Sword", (), "15"),
        ("Plate armour", (), "2"),
        ("Medium warhorse", (), "1"),
        ("River boat", (25,), "1"),
        ("War galley", (42,), "none"),
    ],
)
def test_goods_in_a_class_three_market(goods, faces, said):
    company = Employer("acks")
    company.do("stock", faces=faces, market="III", goods=goods)
    assert company.told.startswith(f"{goods}: {said} for sale")


@pytest.mark.parametrize(
    ("text", "role", "kind"),
    [
        ("slinger", "hireling", "Slingers"),
        ("Mules", "animal", "Mule"),
        ("Trireme", "vehicle", "Large galley"),
    ],
)
def test_a_rosters_class_gives_the_role(text, role, kind):
    game = Employer().game
    member = game.members[0].evolve(role="henchman")
    member = game.ruleset.read_row(member, RosterRow({"Class": text, "HP": "7"}))
    cells = game.ruleset.write_row(member)
    assert (member.role, cells["Class"], cells["HP"]) == (role, kind, "7")
