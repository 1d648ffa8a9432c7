"""The pile of loot, from a typed line to the shares."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from mlt_desk.errors import BadInput, Refusal
from mlt_desk.procedures import procedure_named
from mlt_desk.procedures.spoils import burden, burden_text, spoils
from mlt_desk.rules import Game, add_to_pile, generate_party
from tests.fuzzing import check_ledger, perform_anyhow
from tests.harness import Company

HOARD = "1,200 dr; 3 silver cups 40 dr; a good sword"


@pytest.fixture
def company():
    made = Company("mlt", experience=True).add("Kleon").add("Bato").mule("Xanthos", "Kleon")
    yield made
    check_ledger(made.game.party)


def on_pile(company):
    ware_of = company.game.ruleset.ware_of
    return {ware_of(item).name: item.quantity for item in company.game.pile.items}


def coins(company):
    return company.game.ruleset.currency.format(company.game.pile.money)


def test_a_typed_line_becomes_coins_valuables_and_gear(company):
    company.do("add-loot", loot=HOARD)
    assert coins(company) == "1,200 dr"
    assert on_pile(company) == {"Silver cup": 3, "Sword (good)": 1}
    assert "3 · worth 40 dr each" in company.told


def test_what_is_sold_joins_the_coins_and_is_split(company):
    company.do("add-loot", loot=HOARD)
    company.do("sell-loot")  # 120 for the cups, and 4 × 50 for the sword.
    assert (coins(company), on_pile(company)) == ("1,520 dr", {})
    company.do("split-pile")
    assert company.money("Kleon", "Bato") == ["760 dr", "760 dr"]
    assert coins(company) == "0 dr"


def test_a_sale_can_be_of_some_things_at_a_part_of_their_worth(company):
    company.do("add-loot", loot=HOARD)
    company.do("sell-loot", things="silver cup", percent=50)
    assert (coins(company), on_pile(company)) == ("1,260 dr", {"Sword (good)": 1})


@pytest.mark.parametrize(("counted", "shares"), [(True, [500, 700]), (False, [600, 600])])
def test_a_kept_thing_counts_against_a_share_if_the_gm_wishes(company, counted, shares):
    company.do("add-loot", loot="1,200 dr; a good sword")
    company.do("take-loot", "Kleon", things="Sword")
    company.do("split-pile", count_kept=counted)
    assert company.money("Kleon", "Bato") == [f"{share} dr" for share in shares]
    assert spoils(company.game) == []


def test_one_who_keeps_more_than_a_share_gets_no_coins_and_owes_none(company):
    company.add("Timon")
    company.do("add-loot", loot="300 dr; a crown 1,000 dr")
    company.do("take-loot", "Kleon", things="crown")
    company.do("split-pile", count_kept=True)
    assert company.money("Kleon", "Bato", "Timon") == ["0 dr", "150 dr", "150 dr"]


def test_what_a_mule_carries_is_still_the_companys_to_sell(company):
    company.do("add-loot", loot=HOARD)
    company.do("take-loot", "Xanthos", things="Silver cup", quantity=2)
    assert company.gear("Xanthos") == {"Silver cup": 2}
    company.do("split-pile")
    company.do("sell-loot")
    assert (coins(company), company.gear("Xanthos")) == ("320 dr", {})


def test_what_is_put_back_leaves_the_takers_own_behind(company):
    company.equip("Kleon", "spear dagger*2")
    company.do("add-loot", loot="3 daggers")
    company.do("take-loot", "Kleon", things="Dagger")
    assert company.gear("Kleon")["dagger"] == 5
    company.do("return-loot", things="Dagger")
    assert (company.gear("Kleon")["dagger"], on_pile(company)) == (2, {"Dagger": 3})


def test_an_animal_that_is_taken_joins_the_company(company):
    company.do("add-loot", loot="2 mules; ransom of Seuthes 500 dr")
    company.do("take-loot", "Bato", things="Mule", quantity=1)
    (mule,) = company.game.followers("Bato")
    assert (mule.role, company.sheet(mule.id).kind) == ("animal", "Mule")
    assert burden(company.game).things == 0
    company.do("sell-loot")
    assert coins(company) == "600 dr"


def test_nothing_is_tallied_where_experience_is_off():
    company = Company("mlt").add("Kleon")
    company.do("loot", amount="100 dr")
    assert not company.game.party.xp_tally


def test_the_pile_is_weighed_against_the_columns_room():
    company = Company("acks").add("Kleon")
    for loot, weight, verdict in (
        ("4,000 sp; a rope", Fraction(25, 6), "without slowing"),
        ("6,000 cp", Fraction(61, 6), "but slower"),
        ("2 plate armour", Fraction(133, 6), "2 1/6 stone too much"),
    ):
        company.do("add-loot", loot=loot)
        load = burden(company.game)
        assert (load.weight, load.room, load.most) == (weight, 5, 20)
        assert verdict in burden_text(company.game, load)
    company.do("leave-loot", amount="60 gp")
    assert company.game.pile.coins == {10: 4000}


def test_refusals_name_their_cause(company):
    with pytest.raises(Refusal, match="no coins on the pile"):
        company.do("split-pile")
    with pytest.raises(BadInput, match="Say what was found"):
        company.do("add-loot", loot=" ")
    with pytest.raises(BadInput, match="cannot be 0"):
        company.do("add-loot", loot="10 dr; 0 swords")
    assert company.game.pile.money == 0


@pytest.mark.parametrize(
    ("game", "loot", "share"),
    [("dreadful", "£3; a gold watch £2 10s", "£2 15s"), ("lantern", "7 cr; 2 lanterns", "5 cr")],
)
def test_the_pile_serves_other_games(game, loot, share):
    company = Company(game).add_blank().add_blank()
    company.do("add-loot", loot=loot)
    company.do("sell-loot")
    company.do("split-pile")
    assert company.money(None) == [share]
    check_ledger(company.game.party)


def test_treasure_is_tallied_once_and_kept_gear_never(company):
    company.do("add-loot", loot=HOARD)
    company.do("take-loot", "Kleon", things="Silver cup; Sword")
    company.do("split-pile", fund=50)
    company.do("share-fund")
    company.do("loot", amount="100 dr")
    assert [line.amount for line in company.game.party.xp_tally] == [(1200 + 120) // 5, 100 // 5]


def test_a_wand_that_was_used_before_its_sale_earns_no_experience():
    company = Company("acks").add("Kleon")
    shop = company.game.ruleset.shop
    wand = shop.new_item(shop.named("Wand of fear").id).evolve(uses=10, used=1, price=50_000)
    company.edit(lambda draft: add_to_pile(draft, [wand], {100: 30}))
    company.do("sell-loot")
    company.do("split-pile")
    assert company.money("Kleon") == ["530 gp"]
    assert [line.amount for line in company.game.party.xp_tally] == [30]


@pytest.mark.parametrize("game", ["mlt", "acks", "dreadful"])
def test_the_ledger_balances_whatever_is_done_with_the_loot(game):
    random, company = Random(7), Company(party=generate_party(game, pcs=2, seed=7))
    doings = "take-loot take-loot return-loot sell-loot leave-loot split-pile give-item edit-item"
    done = set()
    for step in range(150):
        if step % 15 == 0:
            coin = company.game.ruleset.currency.main
            company.do(
                "add-loot", loot=f"{coin.format(99)}; 5 cups {coin.format(3)}; 2 mules; rope"
            )
        procedure = procedure_named(company.game, random.choice(doings.split()))
        with suppress(BadInput, Refusal):
            company.game = Game(perform_anyhow(company.game, procedure, random).party, company.game)
            done.add(procedure.id)
            check_ledger(company.game.party)
            ids = [each.item.id for each in spoils(company.game)]
            assert len(ids) == len(set(ids))
    assert done >= set(doings.split()) - {"edit-item"}
