import pytest

from mlt_desk.party import FUND, LedgerLine
from mlt_desk.procedures.accounts import company_statement, statement
from mlt_desk.rules import DAY, BadInput, Game, Refusal, new_party
from tests.harness import Company


@pytest.fixture
def company():
    company = Company().add("Kleitos", level=3).add("Timon", "Kleitos", 2).add("Bato", "Kleitos")
    return company.add("Elissa", level=3).mule("Mule", "Elissa")


def test_each_henchman_gets_15_percent_of_what_his_leader_keeps(company):
    company.do("loot", amount="2600")
    assert company.money("Kleitos", "Timon", "Bato") == ["1,000 dr", "150 dr", "150 dr"]
    assert company.money("Elissa", "Mule") == ["1,300 dr", "0 dr"]


def test_the_fund_is_filled_first_and_shares_can_be_changed(company):
    company.do("set-share", "Timon", share=50)
    company.do("loot", amount="4125", fund=20)
    assert company.game.fund == 825 * 48
    assert company.money("Kleitos", "Timon", "Bato") == ["1,000 dr", "500 dr", "150 dr"]


def test_a_henchmans_henchman_takes_from_the_henchmans_cut(company):
    company.do("set-leader", "Bato", leader="Timon")
    company.do("loot", amount="2645", among="Kleitos")
    assert company.money("Kleitos", "Timon", "Bato") == ["2,300 dr", "300 dr", "45 dr"]


def test_those_at_base_take_no_share(company):
    company.do("leave-at-base", "Timon", "Elissa")
    company.do("loot", amount="1150")
    assert company.money("Kleitos", "Timon", "Bato") == ["1,000 dr", "0 dr", "150 dr"]


def test_henchmen_in_the_field_keep_their_cut_while_their_leader_is_at_base(company):
    company.do("leave-at-base", "Kleitos")
    company.do("loot", amount="1600")
    assert company.money("Kleitos", "Timon", "Elissa") == ["0 dr", "150 dr", "1,300 dr"]


def test_a_leader_of_seven_henchmen_still_gets_most():
    company = Company("acks").add("Osk", level=5)
    for name in "ABCDEFG":
        company.add(name, "Osk")
    company.do("loot", amount="2050")
    assert company.money("Osk", *"ABCDEFG") == ["1,000 gp", *["150 gp"] * 7]


def test_shares_round_down_to_the_everyday_coin_and_the_fund_gets_the_rest(company):
    company.do("loot", amount="100 dr 3 ob", among="Kleitos")
    assert company.money("Kleitos", "Timon", "Bato") == ["77 dr", "11 dr", "11 dr"]
    assert company.game.fund == 48 + 3 * 8


@pytest.mark.parametrize("leaving", ["dead", "retired", "dismissed", "struck off"])
def test_the_companys_past_stays_when_a_member_leaves(company, leaving):
    company.do("receive", "Elissa", "Kleitos", amount="100")
    company.do("wait", days=1)
    past = company_statement(company.game)
    if leaving == "struck off":
        company.do("strike-off", "Elissa")
    else:
        company.do("dismiss", "Elissa", as_=leaving)
    now = company_statement(company.game)
    assert now.lines[: len(past.lines)] == past.lines
    assert now.balance_by_time() == {0: 200 * 48, DAY: 100 * 48}


def test_money_comes_back_with_one_who_is_hired_again(company):
    company.do("receive", "Elissa", amount="100")
    company.do("dismiss", "Elissa")
    company.do("give", "Elissa", amount="30", to="fund")
    company.do("rehire", "Elissa")
    assert company_statement(company.game).balances[-4:] == [4800, 0, 30 * 48, 4800]
    assert statement(company.game, {"Elissa"}).balances == [4800, 70 * 48]


@pytest.mark.parametrize("chalkoi", [1, 2, 7, 101, 99_991])
def test_loot_is_split_to_the_last_coin(company, chalkoi):
    company.do("loot", amount=f"{chalkoi} ch", fund=7)
    assert company.game.fund + sum(m.money for m in company.game.members) == chalkoi


def test_the_fund_can_be_drawn_on_spent_and_shared_out(company):
    company.do("fund-add", amount="500", why="A patron")
    company.do("draw", "Elissa", amount="50")
    company.do("fund-spend", amount="250")
    company.do("share-fund")
    assert company.money("Elissa", "Kleitos") == ["150 dr", "76 dr"]  # 100 ÷ 1.3
    assert company.game.fund == (100 - 76 - 11 - 11) * 48
    company.do("fund-spend", amount="2")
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
    account = company_statement(company.game)
    assert (account.opening, account.balances) == (480, [288])


def test_a_statement_that_is_kept_follows_edits_and_their_undoing():
    def game_with(*sums):
        ledger = [LedgerLine(account=FUND, text="Toll", money=each) for each in sums]
        outsider = LedgerLine(account="x", text="Joins", money=99, outside=True)
        return Game(new_party("mlt").evolve(fund=sum(sums), ledger=[*ledger, outsider]))

    kept = company_statement(game_with(5, -2))
    assert kept.read(game_with(5, -2, 4)).balances == [5, 3, 7]
    assert kept.read(game_with(5)).balances == [5]
    assert kept.read(game_with(6, 1)).balances == [6, 7]
