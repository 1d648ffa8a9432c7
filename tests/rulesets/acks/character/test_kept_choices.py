"""What a player has chosen outlasts Finish, rolls and changes of class."""

import pytest

from mlt_desk.rules import CannotAct
from tests.rulesets.acks.characters import blank, written

POOR, RICH = (12, 10, 10, 9, 9, 8), (18, 17, 16, 16, 14, 13)


@pytest.mark.parametrize("procedure_id", ["finish", "choose-class", "choose-proficiencies"])
def test_a_players_array_is_kept_though_another_is_better(procedure_id):
    company = blank("mlt").add_blank()
    mine, theirs = (member.id for member in company.game.members)
    company.do("type-scores", mine, scores=" ".join(map(str, POOR)))
    company.do("type-scores", theirs, scores=" ".join(map(str, RICH)))
    company.do(procedure_id, mine)
    assert company[mine].choices.pool == POOR
    assert sorted(company[mine].choices.scores, reverse=True) == list(POOR)


def test_points_moved_before_the_roll_stay_moved():
    company = blank("mlt")
    company.fill_in(move_points="1", move_source="wis", move_target="int")
    company.do("finish")
    move = company[None].choices.move
    assert (move.points, move.source, move.target) == (1, "wis", "int")


def test_points_traded_before_the_class_stay_and_get_a_class_that_allows_them():
    company = blank("acks")
    company.do("type-scores", scores="17 10 10 12 10 13")
    company.fill_in(trade_cha=-2, trade_wis=1)
    company.do("finish")
    choices = company[None].choices
    assert (choices.trade, company.problems()) == ({"cha": -2, "wis": 1}, [])


def test_a_score_stays_where_it_was_put_though_out_of_the_order_rolled():
    company = blank("acks")
    company.do("type-scores", scores="9 16 10 11 12 13")
    company.fill_in(scores=(16, None, 10, 11, 12, 13))
    company.do("finish")
    assert company[None].choices.scores == (16, 9, 10, 11, 12, 13)


def test_an_age_stays_though_the_scores_suit_a_dwarf():
    company = blank("acks")
    company.do("type-scores", scores="18 8 8 8 18 8")
    company.edit(lambda draft: draft.ruleset.builder.make(draft, "pc", class_id="fighter"))
    company.fill_in(age=21)
    company.do("finish")
    assert (company[None].choices.age, company.value("str")) == (21, 18)


def test_a_rosters_hit_points_stay_when_finish_gives_the_class():
    company = written("acks", "", 2, (16, 8, 8, 8, 10, 8), HP=7)
    company.do("finish")
    assert (company.sheet().title, company.value("hp")) == ("Fighter 2", 7)


def test_a_grown_bard_becomes_a_grown_elf_and_the_journal_says_so():
    company = written("acks", "Bard", 1, (12,) * 6, Age=21)
    company.fill_in(**{"class": "elven_nightblade"})
    assert company.values("str int wis dex con cha") == [12] * 6
    # Elves are grown at 51, and humans at 18.
    assert "from 21 to 60" in company.game.party.journal[-1].text
    company.fill_in(**{"class": "bard"})
    assert company[None].choices.age == 21


@pytest.mark.parametrize(
    ("kind", "age", "becomes", "stage"),
    [
        ("Spellsword", 150, "fighter", "adult"),
        ("Fighter", 16, "dwarven_vaultguard", "youth"),
        ("Fighter", 75, "dwarven_vaultguard", "old"),
        ("Vaultguard", 51, "fighter", "middle_aged"),
    ],
)
def test_a_change_of_race_keeps_the_time_of_life(kind, age, becomes, stage):
    company = written("acks", kind, 1, Age=age)
    company.fill_in(**{"class": becomes})
    assert company.sheet().character.stage.id == stage


def test_other_ways_to_another_race_keep_it_too():
    company = written("acks", "Normal Man", 0, Age=21)
    company.do("level-up", class_="elven_spellsword")
    assert company.sheet().character.stage.id == "adult"
    company.do("choose-class")
    assert company.sheet().character.stage.id == "adult"
    company.fill_in(**{"class": "elven_spellsword"})
    company.fill_in(level=0)
    assert company.sheet().character.stage.id == "adult"


def test_one_who_is_down_buys_no_kit():
    company = written("acks", "Fighter", 1, HP=4)
    company.do("damage", amount=4)
    with pytest.raises(CannotAct):
        company.do("buy-kit")
