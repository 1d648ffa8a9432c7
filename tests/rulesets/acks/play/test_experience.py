"""Sharing out an adventure's experience."""

from mlt_desk.procedures import available
from tests.harness import Company


def experience(company, names):
    return [company.value("xp", name) for name in names.split()]


def test_henchmen_have_half_shares_rounded_down():
    company = (
        Company("acks").add("Odo").add("Ulf").add("Boy", leader="Odo").add("Lad", leader="Odo")
    )
    company.do("settle", xp=950)
    assert experience(company, "Odo Ulf Boy Lad") == [316, 316, 158, 158]


def test_the_lowest_prime_requisite_sets_the_bonus():
    company = (
        Company("acks")
        .add("Una", kind="Cleric", WIS=16)
        .add("Ulf", kind="Explorer", STR=18, DEX=13)
    )
    company.do("settle", xp=2400)
    assert experience(company, "Una Ulf") == [1320, 1260]


def test_no_one_earns_two_levels_and_none_is_raised():
    company = (
        Company("acks")
        .add("Ael", kind="Elven Spellsword")
        .add("Boy", kind="Normal Man", level=0, leader="Ael")
    )
    assert "enough for level 2" in company.do("settle", xp=90_000)
    assert experience(company, "Ael Boy") == [7999, 1999]
    assert company.value("level", "Ael") == 1


def test_only_the_living_or_the_named_share():
    company = Company("acks").add("Odo", HP=5).add("Ulf").add("Sly")
    company.do("damage", "Odo", amount=20)
    company.do("mortal-wounds", "Odo", faces=[1, 1])
    company.do("settle", xp=100)
    company.do("settle", "Sly", xp=30)
    assert experience(company, "Odo Ulf Sly") == [0, 50, 80]


def test_addled_wits_earn_a_tenth_less():
    company = Company("acks").add("Odo")
    company.do("add-wound", "Odo", wound="addled")
    company.do("settle", xp=1000)
    assert experience(company, "Odo") == [900]


def test_mlt_has_it_only_as_an_option_on_the_fighters_table():
    assert available(Company("mlt").game)["settle"].topic == "hidden"
    company = Company("mlt", experience=True).add("Ion", kind="Bard")
    company.do("settle", xp=10_000)
    assert experience(company, "Ion") == [3999]


def test_one_left_at_base_shares_only_when_named():
    company = Company("acks").add("Ari").add("Bo")
    company.do("leave-at-base", "Bo")
    company.do("settle", xp=100)
    assert [company.value("xp", name) for name in ("Ari", "Bo")] == [100, 0]
    company.do("settle", "Ari", "Bo", xp=100)
    assert [company.value("xp", name) for name in ("Ari", "Bo")] == [150, 50]


def test_each_adventure_may_pay_for_a_level_though_the_last_was_not_yet_taken():
    company = Company("acks").add("Ari")
    assert "3,999, enough for level 2" in company.do("settle", xp=50_000)
    assert "7,999, enough for level 3" in company.do("settle", xp=50_000)
