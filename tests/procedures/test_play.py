import pytest

from mlt_desk.rules import BadInput, Game, Refusal, generate_party
from tests.harness import Company


@pytest.fixture
def watch():
    company = Company("lantern")
    company.game = Game(generate_party("lantern", pcs=1, seed=1))
    return company


@pytest.fixture
def company():
    return Company().add("Kleitos", level=3).add("Timon", "Kleitos").mule("Mule", "Kleitos")


def order(company):
    return [(company[f.member].name, f.initiative) for f in company.game.fight.order]


def acting(company):
    return order(company)[company.game.fight.turn][0]


def test_healing_stops_at_full_health(watch):
    watch.do("damage", amount=5)
    watch.do("heal", amount=2)
    assert watch.game.members[0].damage == 3
    watch.do("heal", amount=50)
    assert watch.game.members[0].damage == 0
    with pytest.raises(BadInput, match="negative"):
        watch.do("damage", amount=-1)


def test_a_condition_ends_when_its_time_is_up_or_it_is_removed(watch):
    watch.do("add-condition", name="Dazed", lasts=2, unit="minutes")
    watch.do("add-condition", name="Cursed")
    watch.do("wait", seconds=119)
    assert len(watch.game.members[0].conditions) == 2
    watch.do("wait", seconds=1)
    assert [each.name for each in watch.game.members[0].conditions] == ["Cursed"]
    watch.do("remove-condition", conditions="cursed")
    assert not watch.game.members[0].conditions


def test_a_fight_runs_from_the_highest_count_and_rolls_anew_each_round(company):
    company.do("fight", opponents="Bandits; Their chief +2", faces=[3, 6, 1, 2])
    assert order(company) == [("Timon", 6), ("Their chief", 4), ("Kleitos", 3), ("Bandits", 1)]
    for _ in range(3):
        company.do("next-turn")
    assert (acting(company), company.game.clock) == ("Bandits", 0)
    company.do("next-turn", faces=[1, 1, 5, 2])
    assert (company.game.fight.round, company.game.clock, acting(company)) == (2, 10, "Kleitos")
    company.do("end-fight")
    with pytest.raises(Refusal, match="no fight"):
        company.do("next-turn")


def test_the_turn_stays_put_as_others_join_and_leave(company):
    company.do("fight", opponents="Wolf −1", faces=[5, 4, 3])
    company.do("next-turn")
    company.do("join-fight", members="Mule", faces=[6])
    company.do("set-initiative", place="Wolf", count=9)
    assert [name for name, _ in order(company)] == ["Wolf", "Mule", "Kleitos", "Timon"]
    company.do("leave-fight", place=1)
    assert acting(company) == "Timon"


def test_the_lowest_count_goes_first_where_the_game_says_so():
    company = Company("dreadful")
    company.game = Game(generate_party("dreadful", pcs=2, seed=1))
    company.do("fight", opponents="Hound; Ghoul")
    counts = [count for _, count in order(company)]
    assert counts == sorted(counts)
    assert len(set(counts)) > 1
