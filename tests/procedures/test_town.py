"""Living costs, standing sums, payday's terms and the forecast."""

from pathlib import Path

import pytest

from mlt_desk.procedures.clock import wait
from mlt_desk.procedures.forecast import history
from mlt_desk.procedures.wages import payrolls
from mlt_desk.rules import DAY, BadInput, Dice, Game, new_party, perform
from mlt_desk.storage import party_from_bytes
from tests.harness import Company

DR = 48
FROZEN = Path(__file__).parents[1] / "storage" / "frozen" / "format-1"


def fresh(ruleset="mlt"):
    return Company(party=new_party(ruleset))


def test_a_new_party_pays_for_living_and_stabling_and_eats_no_stores():
    company = fresh().add("Kleon", money="1000", items="iron_rations").mule("Mule", "Kleon")
    company.add("Bato", "Kleon", money="10").add(
        "Horse", "Bato", role="animal", kind="Light warhorse"
    )
    company.add("Hound", "Kleon", role="animal", kind="War dog")
    company.do("wait", days=10)
    # A day is 2 dr for him, 1 for the mule and 2½ for the warhorse.
    assert company.money("Kleon", "Bato") == ["945 dr", "10 dr"]
    assert company.left("iron_rations") == 7
    company.do("payday")
    assert company.money("Kleon") == ["820 dr"]


def test_where_stays_until_it_is_changed():
    company = fresh("acks").add("Ada", money="100", items="iron_rations")
    company.do("wait", days=2, where="field")
    company.do("wait", days=1)
    assert (company.left("iron_rations"), company.money("Ada")) == (4, ["100 gp"])
    company.do("living", standard="comfortable")
    company.do("wait", days=30, where="town")
    assert (company.left("iron_rations"), company.money("Ada")) == (4, ["60 gp"])


def test_a_new_party_is_warned_and_then_suffers_hunger():
    company = fresh().add("Kleon")
    outlook = company.prepared("wait", days=4, where="field").call.outlook(company.game)
    assert outlook.warnings[0] == "The food has run out."
    company.do("wait", days=4, where="field")
    assert company["Kleon"].damage == 2
    company.do("wait", days=1, where="town")
    assert (company["Kleon"].damage, company.sheet().status) == (1, "")


def test_the_men_of_a_unit_starve_no_sooner_than_one_man():
    company = fresh().add("Kleon", level=3)
    company.add("Slingers", "Kleon", role="hireling", kind="Slingers", count=12)
    company.do("wait", days=2 + company.value("hp", "Slingers") - 1, where="field")
    assert company["Slingers"].count == 12
    company.do("wait", days=1)
    assert company["Slingers"].count < 12


@pytest.mark.parametrize("ruleset", ["mlt", "acks"])
def test_a_party_from_the_first_release_goes_on_in_the_field(ruleset):
    company = Company(party=party_from_bytes((FROZEN / f"{ruleset}.mltparty").read_bytes()))
    game = company.game
    assert (game.where, game.today) == ("field", game.clock // DAY)
    assert not game.ruleset.choices.hunger_harms
    [food] = game.ruleset.supplies(game)
    company.do("wait", days=1)
    [after] = company.game.ruleset.supplies(company.game)
    assert sum(after.held.values()) == max(0, sum(food.held.values()) - food.daily)
    assert [m.money for m in company.game.members] == [m.money for m in game.members]


def standing(company, why, amount, **more):
    company.do("add-standing", why=why, amount=amount, **more)


def test_standing_sums_come_round_end_and_run_up_debts():
    company = Company().add("Kleon", money="25")
    standing(company, "Contract", "500", times=2)
    standing(company, "Rent", "10", kind="cost", for_="Kleon", every=7, first=0)
    assert company.money("Kleon") == ["15 dr"]
    company.do("wait", days=90)
    [rent] = company.game.standing_sums
    assert (company.game.fund, rent.owed) == (1000 * DR, (13 * 10 - 25) * DR)
    company.do("draw", amount="200")
    company.do("pay-standing")
    company.do("end-standing", which="Rent")
    company.do("wait", days=30)
    assert company.money("Kleon") == ["95 dr"]


def test_a_standing_sum_lapses_with_its_owner():
    company = Company().add("Kleon").add("Elissa")
    standing(company, "Estate", "50", for_="Elissa")
    company.edit(lambda draft: draft.delete("Elissa"))
    assert "Estate ends" in company.do("wait", days=30)
    assert not company.game.standing_sums


def test_a_wait_of_too_many_payments_is_refused_at_once():
    company = Company().add("Kleon")
    standing(company, "Toll", "1", every=1)
    with pytest.raises(BadInput, match="at most 2,000 times"):
        company.do("wait", days=36_000)


def busy_company(ruleset):
    company = fresh(ruleset).add("Kleon", level=3, money="300", items="iron_rations*9")
    company.add("Elissa", level=3, purse={100: 30, 1: 7} if ruleset == "acks" else {48: 70})
    company.add("Bato", "Kleon", items="standard_rations*2").mule("Mule", "Elissa")
    company.equip("Mule", "iron_rations*25")
    company.add("Spears", "Kleon", role="hireling", kind="Slingers", count=1)
    standing(company, "Contract", "40", for_="Kleon", every=17)
    standing(company, "Rent", "9", kind="cost", for_="Elissa", every=7, first=3)
    company.do("remind", text="The fleet sails", days=40)
    company.do("wait", hours=5)
    return company


def state(company):
    return company.game.party.model_dump(exclude={"id", "journal", "ledger"})


@pytest.mark.parametrize("ruleset", ["mlt", "acks"])
@pytest.mark.parametrize("where", ["town", "field"])
@pytest.mark.parametrize("pay", ["yes", "no"])
def test_ninety_days_at_once_equal_ninety_single_days(ruleset, where, pay):
    """In the field the food runs out on the 64th day, so hunger takes its toll too."""
    at_once = busy_company(ruleset)
    # Without a roll to fall on, the two runs need not use their dice in step.
    at_once.house_rule("play_figures", days_without_food={"value": 24})
    singly = Company(party=at_once.game.party)
    at_once.do("wait", days=90, where=where, pay=pay)
    for _ in range(90):
        singly.do("wait", days=1, where=where, pay=pay)
    assert state(at_once) == state(singly)
    assert bool(at_once["Kleon"].damage) == (where == "field")


def short_leader():
    """Kleon owes 250 dr a month, and has 100. Elissa owes 125, and has 225."""
    company = Company().add("Kleon", level=3, money="100").add("Elissa", level=3, money="225")
    company.add("Bato", "Kleon").add("Timon", "Kleon").add("Hanno", "Elissa")
    company.do("fund-add", amount="60")
    return company


@pytest.mark.parametrize(
    ("terms", "money", "fund", "owed"),
    [
        ({}, ["100 dr", "100 dr"], 60, ["125 dr", "125 dr"]),
        ({"part": "yes"}, ["0 dr", "100 dr"], 60, ["75 dr", "75 dr"]),
        ({"from_": "fund"}, ["35 dr", "100 dr"], 0, ["0 dr", "125 dr"]),
        ({"from_": "Elissa", "part": "yes"}, ["0 dr", "0 dr"], 60, ["25 dr", "25 dr"]),
        ({"from_": "company"}, ["0 dr", "10 dr"], 0, ["0 dr", "0 dr"]),
    ],
)
def test_payday_draws_on_others_or_pays_in_part_only_when_asked(terms, money, fund, owed):
    company = short_leader()
    company.do("payday", **terms)
    assert (company.money("Kleon", "Elissa"), company.game.fund) == (money, fund * DR)
    assert company.owed("Bato", "Timon", "Hanno") == [*owed, "0 dr"]


def test_the_forecast_has_standing_sums_and_says_whose_money_runs_out():
    company = fresh().add("Kleon", level=3, money="400").add("Bato", "Kleon")
    company.add("Elissa", money="5600")
    standing(company, "Estate", "100", for_="Elissa")
    forecast = history(company.game, payrolls(company.game))
    # Two months take 370 of his 400, and the last 30 last 15 days.
    assert forecast.warning().startswith("Kleon runs out of money on 17 Audnaios, 300 BC (living).")
    company.do("wait", days=330, pay="yes", part="yes")
    held = sum(member.money for member in company.game.members)
    assert forecast.money_ahead[-1] == (330 * DAY, held) == (330 * DAY, (5600 + 11 * 40) * DR)


@pytest.mark.parametrize("ruleset", ["mlt", "acks"])
def test_with_the_same_dice_even_starving_to_death_is_the_same_at_once_or_singly(ruleset):
    def after(spans):
        game, dice = start, Dice(7)
        for days in spans:
            inputs = {"days": days, "where": "field"}
            game = Game(perform(game, wait, (), inputs, dice).party, game)
        return Company(party=game.party)

    start = busy_company(ruleset).game
    at_once = after([90])
    assert state(at_once) == state(after([1] * 90))
    assert not at_once.game.is_alive(at_once["Kleon"])
