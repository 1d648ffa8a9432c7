"""Sharing out an adventure's experience."""

from mlt_desk.procedures import available
from tests.rulesets.acks.play.table import Table


def experience(table, names):
    return [table.value(name, "xp") for name in names.split()]


def test_henchmen_have_half_shares_rounded_down():
    table = Table().add("Odo").add("Ulf").add("Boy", leader="Odo").add("Lad", leader="Odo")
    table.do("settle", xp=950)
    assert experience(table, "Odo Ulf Boy Lad") == [316, 316, 158, 158]


def test_the_lowest_prime_requisite_sets_the_bonus():
    table = Table().add("Una", "Cleric", WIS=16).add("Ulf", "Explorer", STR=18, DEX=13)
    table.do("settle", xp=2400)
    assert experience(table, "Una Ulf") == [1320, 1260]


def test_no_one_earns_two_levels_and_none_is_raised():
    table = Table().add("Ael", "Elven Spellsword").add("Boy", "Normal Man", 0, leader="Ael")
    assert "enough for level 2" in table.do("settle", xp=90_000)
    assert experience(table, "Ael Boy") == [7999, 1999]
    assert table.value("Ael", "level") == 1


def test_only_the_living_or_the_named_share():
    table = Table().add("Odo", HP=5).add("Ulf").add("Sly")
    table.do("damage", "Odo", amount=20)
    table.do("mortal-wounds", "Odo", [1, 1])
    table.do("settle", xp=100)
    table.do("settle", "Sly", xp=30)
    assert experience(table, "Odo Ulf Sly") == [0, 50, 80]


def test_addled_wits_earn_a_tenth_less():
    table = Table().add("Odo")
    table.do("add-wound", "Odo", wound="addled")
    table.do("settle", xp=1000)
    assert experience(table, "Odo") == [900]


def test_mlt_has_it_only_as_an_option_on_the_fighters_table():
    assert available(Table("mlt").game)["settle"].topic == "hidden"
    table = Table("mlt", experience=True).add("Ion", "Bard")
    table.do("settle", xp=10_000)
    assert experience(table, "Ion") == [3999]


def test_one_left_at_base_shares_only_when_named():
    table = Table().add("Ari").add("Bo")
    table.do("leave-at-base", "Bo")
    table.do("settle", xp=100)
    assert [table.value(name, "xp") for name in ("Ari", "Bo")] == [100, 0]
    table.do("settle", "Ari Bo", xp=100)
    assert [table.value(name, "xp") for name in ("Ari", "Bo")] == [150, 50]


def test_each_adventure_may_pay_for_a_level_though_the_last_was_not_yet_taken():
    table = Table().add("Ari")
    assert "3,999, enough for level 2" in table.do("settle", xp=50_000)
    assert "7,999, enough for level 3" in table.do("settle", xp=50_000)
