"""The dead and the fallen do nothing unless the GM insists, and the bedridden go slowly."""

import pytest

from mlt_desk.errors import CannotAct, Refusal
from mlt_desk.rules.column import column
from tests.harness import Company


def fallen_cleric(*, dead=False):
    company = Company("acks").add("Una", level=6, kind="Cleric", money="9000 gp", HP=20)
    company.add("Ulf", money="100 gp").mule("Mule", "Una")
    company.do("damage", "Una", amount=40)
    if dead:
        company.do("mortal-wounds", "Una", faces=[1, 1])
    return company


@pytest.mark.parametrize("state", ["down", "dead"])
@pytest.mark.parametrize(
    ("procedure", "who"),
    [
        *((each, "Una") for each in ("hire-henchman", "hire-unit", "hire-specialist", "market")),
        *((each, "Una") for each in ("buy-animal", "buy-vehicle", "reaction")),
        *((each, "Una") for each in ("attack", "cast", "turn-undead")),
        ("sell-baggage", "Mule"),
    ],
)
def test_it_is_refused_unless_the_gm_insists(procedure, who, state):
    company = fallen_cleric(dead=state == "dead")
    with pytest.raises(CannotAct, match=f"Una is {state}"):
        company.do(procedure, who)
    assert company.do(procedure, who, insist=True)


@pytest.mark.parametrize("procedure", ["offer", "take-on"])
def test_an_employer_who_is_down_hires_no_candidate(procedure):
    company = fallen_cleric()
    company.do("market", "Ulf", seeking="level_0", meet=1)
    with pytest.raises(CannotAct, match="Una is down"):
        company.do(procedure, company.outcome.added[0], leader="Una")


def test_a_henchman_who_died_and_was_dismissed_is_not_for_hire():
    company = Company("acks").add("Ulf", level=2, money="100 gp").add("Boy", "Ulf", HP=4)
    company.do("damage", "Boy", amount=9)
    company.do("mortal-wounds", "Boy", faces=[1, 1])
    company.edit(lambda draft: draft.release("Boy", "dismissed"))
    with pytest.raises(Refusal, match="who is dead"):
        company.do("take-on", "Boy")


def test_a_healer_who_is_down_is_passed_over_and_treats_only_if_the_gm_insists():
    company = Company("mlt").add("Odo", level=5, items="comfrey*2")
    company.add("Doc", "Odo", role="hireling", kind="Chirurgeon").add(
        "Aide", Proficiencies="Healing"
    )
    company.do("damage", "Odo", "Doc", amount=10)
    assert company.prepared("treat", "Odo").call.healer.name == "Aide"
    with pytest.raises(CannotAct, match="Doc is down"):
        company.do("treat", "Odo", healer="Doc")
    assert "Doc cures" in company.do("treat", "Odo", healer="Doc", faces=[20], insist=True)


def test_the_fallen_make_saves_but_no_other_throws():
    company = fallen_cleric()
    assert "succeeds" in company.do("throw", "Una", stat="save_poison", faces=[20])
    with pytest.raises(CannotAct):
        company.do("throw", "Una", stat="brute_force")


def put_to_bed(company, name):
    """In shock: awake with 1 hit point, and a week of bed rest."""
    company.do("damage", name, amount=company.value("hp", name))
    company.do("mortal-wounds", name, faces=[10, 6])
    assert company.sheet(name).status == "Bed rest"


@pytest.mark.parametrize("ruleset", ["acks", "mlt"])
@pytest.mark.parametrize("patient", ["Odo", "Doc", "Mule"])
def test_bed_rest_halves_the_columns_pace_until_it_is_over(ruleset, patient):
    company = Company(ruleset).add("Odo").mule("Mule", "Odo")
    company.add("Doc", "Odo", role="hireling", kind="Sage")
    put_to_bed(company, patient)
    assert column(company.game) == (60, [company[patient]])
    company.do("wait", days=7)
    assert column(company.game).speed == 120


def test_one_on_bed_rest_who_rides_slows_no_one():
    company = Company("acks").add("Odo").mule("Mule", "Odo")
    put_to_bed(company, "Odo")
    company.do("ride", "Odo", on="Mule")
    assert column(company.game).speed == 120


def test_a_cart_goes_no_better_than_its_team():
    company = Company("acks").add("Odo").mule("Mule", "Odo")
    company.add("Cart", "Odo", role="vehicle", kind="Small cart").load("Cart", 10)
    company.do("ride", "Mule", on="Cart")
    put_to_bed(company, "Mule")
    assert column(company.game).speed == 30
    company.do("damage", "Mule", amount=5)
    assert column(company.game).speed == 0
