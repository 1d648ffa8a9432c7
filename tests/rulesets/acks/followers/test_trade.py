"""Bargains, orders, tack, and the retinue that a generated leader starts with."""

import pytest

from mlt_desk.rules import (
    Dice,
    Draft,
    Game,
    Member,
    RosterRow,
    equipment_listing,
    generate_party,
    new_party,
)
from tests.rulesets.acks.followers.employer import LEADER, Employer


def test_bargaining_takes_a_tenth_off_animals_vehicles_and_what_they_carry():
    company = Employer("acks", Proficiencies="Bargaining")
    mule = company.new("buy-animal", kind="Mule", use="bare")
    assert company.spent == "18 gp"
    company.do("buy-vehicle", kind="Wagon", team="none")
    assert company.spent == "180 gp"
    company.do("buy", mule, item="Tent")
    assert company.spent == "18 gp"
    company.do("sell", mule, item="Tent")
    assert company.spent == "−22 gp"
    company.do("sell-baggage", mule)
    assert company.spent == "−22 gp"


def test_an_animal_wears_the_first_barding_and_saddle_that_it_gets():
    company = Employer("acks")
    horse = company.new("buy-animal", kind="Medium warhorse", use="bare")
    for item in ("Chain barding", "Leather barding", "War saddle"):
        company.do("buy", horse, item=item)
    places = [item.place for item in company.game.member(horse).items]
    assert places == ["worn", "carried", "worn"]
    assert company.values("ac", horse) == [2 + 3]


def test_a_war_galley_can_be_ordered_where_none_is_for_sale():
    company = Employer("acks")
    company.do("stock", faces=[17], market="III", goods="War galley")
    assert "none for sale" in company.told
    company.do("stock", faces=[17], market="III", goods="War galley", commission=True)
    assert "1 to order" in company.told
    assert "120 days" in company.told


def test_the_bonus_of_a_weapon_is_asked_for_only_once_it_has_one():
    company = Employer()
    ruleset = company.game.ruleset
    assert [field.key for field in ruleset.item_options(ruleset.new_item("sword"))] == ["quality"]
    company.do("buy", item="Short sword", quality="good", edge="initiative")
    assert company.spent == "140 dr"
    assert company.game.member(LEADER).items[0].choices.edge == "initiative"


def test_paper_has_period_names_and_the_item_keeps_its_plain_one():
    company = Employer()
    company.do("buy", item="thureos")
    company.do("buy", item="xiphos", quality="good")
    member = company.game.member(LEADER)
    assert [line.cells[0] for line in equipment_listing(company.game, member).lines] == [
        "Medium shield (thureos), worn",
        "Short sword (xiphos), good, in hand",
    ]
    assert [item.name for item in member.items] == ["Medium shield", "Short sword"]


def test_uses_are_counted_in_a_short_word():
    wares = Employer().game.ruleset.shop.wares
    assert wares["arrows"].uses_text(20) == "20 arrows"
    assert wares["torches"].uses_text(5) == "5 torches"
    assert wares["iron_rations"].uses_text(1) == "1 day"


def test_a_wage_in_drachmae_is_from_the_notes():
    company = Employer()
    hired = company.new("hire-henchman", level=1)
    assert [part.origin for part in company.game.sheet(hired).stats["wage"].parts] == ["notes"]


@pytest.mark.parametrize(("premise", "pcs"), [("starting", 40), ("leading", 4)])
def test_every_mlt_leader_has_henchmen_then_hirelings_then_animals(premise, pcs):
    game = Game(generate_party("mlt", premise, pcs, seed=2))
    for leader in game.heads():
        roles = [follower.role for follower in game.followers(leader.id)]
        assert roles[0] == "henchman"
        assert roles == sorted(roles, key=["henchman", "hireling", "animal"].index)


def test_a_roster_with_no_role_column_still_puts_the_barding_on_the_horse():
    game = Employer("acks").game
    ruleset = game.ruleset
    items = (
        ruleset.new_item("sword").evolve(id="a", place="hand"),
        ruleset.new_item("plate_barding").evolve(id="b"),
    )
    horse = Member(id="h", role="henchman", items=items, choices=ruleset.member_choices())
    horse = ruleset.read_row(horse, RosterRow({"Class": "Heavy warhorse"}))
    assert [item.place for item in horse.items] == ["carried", "worn"]
    assert ruleset.derive(horse).number("ac") == 2 + 5


def test_an_advanced_character_pays_for_experience_and_for_six_months_of_hirelings():
    draft = Draft(Game(new_party("acks", "conqueror")), Dice(4))
    ruleset, leader = draft.ruleset, draft.ruleset.new_member(draft, "pc").id
    ruleset.complete(draft, leader)
    # One who has an animal already buys no more.
    draft.add("animal", leader)
    before = draft.member(leader).money
    ruleset.recruit(draft, leader)
    cost = 0
    for follower in draft.followers(leader):
        sheet = draft.sheet(follower.id)
        months = 6 if follower.role == "hireling" else 1
        cost += months * sheet.number("wage") + 100 * sheet.number("xp")
    assert {"henchman", "hireling"} < {follower.role for follower in draft.followers(leader)}
    assert before - draft.member(leader).money == cost


def test_a_sale_of_loot_says_what_bargaining_adds():
    company = Employer("acks", Proficiencies="Bargaining")
    company.do("add-loot", loot="an idol 200 gp")
    _, fields, _ = company.prepared("sell-loot")
    assert fields[-1].help.startswith("Bargaining adds 20 gp.")
    assert "Sold for 220 gp" in company.do("sell-loot")
