import pytest

from mlt_desk.procedures.accounts import company_accounts, statement
from mlt_desk.rules import BadInput, Refusal
from tests.procedures.company import Company


@pytest.fixture
def company():
    company = Company().add("Kleitos", level=3).add("Timon", "Kleitos", 2).add("Bato", "Kleitos")
    return company.add("Elissa", level=3).mule("Mule", "Elissa")


def test_each_henchman_gets_15_percent_of_his_leaders_share(company):
    company.do("loot", amount="2000")
    assert company.money("Kleitos", "Timon", "Bato") == ["700 dr", "150 dr", "150 dr"]
    assert company.money("Elissa", "Mule") == ["1,000 dr", "0 dr"]


def test_the_fund_is_filled_first_and_shares_can_be_changed(company):
    company.do("set-share", "Timon", share=50)
    company.do("loot", amount="2500", fund=20)
    assert company.game.fund == 500 * 48
    assert company.money("Kleitos", "Timon", "Bato") == ["350 dr", "500 dr", "150 dr"]


def test_a_henchmans_henchman_takes_from_the_henchmans_cut(company):
    company.do("set-leader", "Bato", leader="Timon")
    company.do("loot", amount="2000", among="Kleitos")
    assert company.money("Kleitos", "Timon", "Bato") == ["1,700 dr", "255 dr", "45 dr"]


def test_those_at_base_take_no_share(company):
    company.do("leave-at-base", "Timon", "Elissa")
    company.do("loot", amount="1000")
    assert company.money("Kleitos", "Timon", "Bato") == ["850 dr", "0 dr", "150 dr"]


def test_henchmen_in_the_field_keep_their_cut_while_their_leader_is_at_base(company):
    company.do("leave-at-base", "Kleitos")
    company.do("loot", amount="1300")
    assert company.money("Kleitos", "Timon", "Elissa") == ["0 dr", "150 dr", "1,000 dr"]


def test_cuts_of_more_than_the_whole_are_scaled_down(company):
    company.do("set-share", "Timon", "Bato", share=80)
    company.do("loot", amount="1000", among="Kleitos")
    assert company.money("Kleitos", "Timon", "Bato") == ["0 dr", "500 dr", "500 dr"]


@pytest.mark.parametrize("chalkoi", [1, 2, 7, 101, 99_991])
def test_loot_is_split_to_the_last_coin(company, chalkoi):
    company.do("loot", amount=f"{chalkoi} ch", fund=7)
    assert company.game.fund + sum(m.money for m in company.game.members) == chalkoi


def test_the_fund_can_be_drawn_on_spent_and_shared_out(company):
    company.do("fund-add", amount="500", why="A patron")
    company.do("draw", "Elissa", amount="50")
    company.do("fund-spend", amount="250")
    company.do("share-fund")
    assert company.money("Elissa", "Kleitos") == ["150 dr", "70 dr"]
    with pytest.raises(Refusal, match="empty"):
        company.do("share-fund")


def test_taking_a_henchmans_money_is_a_calamity_but_a_gift_is_not(company):
    company.do("receive", "Timon", amount="100")
    company.do("give", "Timon", amount="10", to="kleitos", taken="no")
    assert not company["Timon"].morale_history
    company.do("give", "Timon", amount="10", to="kleitos")
    assert [event.amount for event in company["Timon"].morale_history] == [-1]
    assert company.money("Timon", "Kleitos") == ["80 dr", "20 dr"]


@pytest.mark.parametrize("procedure", ["spend", "withdraw", "bank", "draw"])
def test_no_one_pays_what_they_do_not_have(company, procedure):
    with pytest.raises(Refusal):
        company.do(procedure, "Kleitos", amount="1")
    for amount in ("-5", "0", "lots"):
        with pytest.raises(BadInput):
            company.do(procedure, "Kleitos", amount=amount)


def test_exchanging_1_ep_1_sp_and_1_cp_is_still_61_cp():
    company = Company("acks").add("Osk")
    company.do("receive", "Osk", amount="1 ep 1 sp 1 cp", purse="yes")
    assert company["Osk"].purse == {50: 1, 10: 1, 1: 1}
    company.do("exchange", "Osk")
    assert company["Osk"].purse == {10: 6, 1: 1}


def test_the_very_coins_named_go_between_purse_and_safe_keeping():
    company = Company("acks").add("Osk", money="10 gp")
    company.do("withdraw", "Osk", amount="2 gp 30 sp")
    company.do("bank", "Osk", amount="20 sp")
    assert (company["Osk"].safe, company["Osk"].purse) == (700, {100: 2, 10: 10})
    company.do("bank", "Osk")
    assert (company["Osk"].safe, company["Osk"].purse) == (1000, {})


def test_buying_and_selling_by_name(company):
    company.do("receive", "Kleitos", amount="500")
    company.do("buy", "Timon", item="quilted armor", quality="good", payer="leader")
    assert company.money("Kleitos") == ["100 dr"]
    company.do("sell", "Timon", item="Quilted armour", price="120")
    assert (company.money("Timon"), company.gear("Timon")) == (["120 dr"], {})


def test_a_full_bag_arrives_on_the_mule_with_its_contents_and_both_loads_change(company):
    company.add("Hanno", items="backpack")
    company.load("Hanno", 3)
    bag, bale = company["Hanno"].items
    company.edit(lambda draft: draft.holdings.move("Hanno", bale.id, container=bag.id))
    before = company.game.sheet("Hanno").stats["load"].value
    company.do("give-item", "Hanno", item="backpack", to="Mule")
    bag, bale = company["Mule"].items
    assert bale.container == bag.id
    assert [company.game.sheet(n).stats["load"].value for n in ("Hanno", "Mule")] == [0, before]
    assert before >= 3


def test_gear_saved_as_a_kit_can_be_given_to_many(company):
    company.add("Hanno", items="quilted dagger*2")
    company.do("save-kit", "Hanno", name="Skirmisher")
    company.do("fund-add", amount="300")
    company.do("give-kit", "Timon", "Bato", kit="skirmisher", payer="fund")
    assert company.gear("Timon") == company.gear("Bato") == {"quilted": 1, "dagger": 2}
    assert company.game.fund == (300 - 2 * (100 + 2 * 15)) * 48
    company.do("forget-kit", kit="Skirmisher")
    assert not company.game.kits


def test_a_statement_runs_to_what_is_held_even_without_its_early_lines(company):
    company.do("receive", "Elissa", amount="10")
    company.game = type(company.game)(company.game.party.evolve(ledger=()))
    company.do("spend", "Elissa", amount="4")
    account = statement(company.game, company_accounts(company.game))
    assert (account.opening, account.balances) == (480, [288])
