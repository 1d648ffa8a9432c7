"""Making characters by hand and by the app, and raising them."""

from functools import reduce
from operator import add

import pytest
from icepool import Pool, d

from mlt_desk.rules import Game, Pick, RosterRow, generate_party, parse_dice
from mlt_desk.rulesets.mlt.character import CHARACTER_DICE
from tests.rulesets.acks.characters import blank, slots, todo, written


@pytest.mark.parametrize(("row", "mean"), [("player_array", 76.12), ("henchman_array", 71.48)])
def test_the_exact_mean_of_an_array(row, mean):
    specs = map(parse_dice, blank("mlt").game.ruleset.rules[CHARACTER_DICE][row].rolls)
    dice = [reduce(add, [d(spec.sides)] * spec.number) + spec.plus for spec in specs]
    assert round(float(Pool(dice).highest(6).sum().mean()), 2) == mean


def test_a_players_array_drops_the_lowest_and_is_sorted():
    who = blank("mlt")
    who.do("roll-abilities", faces=[1, 6, 6, 1, 1, 1, 1, 1, 4, 4, 4, 5, 5, 5, 2, 3, 4])
    assert who.fields()["scores"].pool == (18, 15, 13, 12, 9, 8)


def test_a_player_may_take_anothers_array_and_a_henchman_may_not():
    first = blank("mlt")
    first.do("type-scores", scores="8 16 14 13 11 10")
    first.edit(lambda draft: draft.ruleset.generate(draft, 1))
    first.edit(lambda draft: draft.ruleset.new_member(draft, "henchman", first[None].id))
    other, (follower,) = first.game.heads()[1].id, first.followers(None)
    first.fill_in(other, array=first[None].id)
    assert first[other].choices.pool == (16, 14, 13, 11, 10, 8)
    assert first.fields(other)["array"].option(first[None].id).badge == "total 72 · taken by 2"
    assert "array" not in first.fields(follower)
    assert first.value("level", follower) == 2


def test_moving_points():
    who = blank("mlt")
    who.fill_in(scores=(8, 10, 10, 17, 10, 10), **{"class": "fighter"})
    assert who.problems() == ["The Fighter class needs Strength 9."]
    who.fill_in(move_points="2", move_source="int", move_target="str")
    assert (who.values("str int"), who.problems()) == ([10, 8], [])
    who.fill_in(move_target="dex")
    assert "Dexterity 19 is outside 3 to 18." in who.problems()


def test_a_score_dragged_off_waits_in_the_tray_and_a_typed_one_replaces_it():
    who = written("mlt", "Fighter", 1, (16, 13, 10, 9, 12, 8))
    who.fill_in(scores=(None, 13, 10, 9, 12, 8))
    assert sorted(who.fields()["scores"].pool) == [8, 9, 10, 12, 13, 16]
    who.fill_in(scores=(None, 14, 10, 9, 12, 8))
    assert sorted(who.fields()["scores"].pool) == [8, 9, 10, 12, 14, 16]


def test_arranging_for_a_class():
    who = blank("mlt")
    who.fill_in(**{"class": "warlord"})
    who.do("type-scores", scores="17 15 12 11 10 9")
    who.do("arrange")
    assert min(who.values("str cha")) >= 15
    assert sum(who.values("str int wis dex con cha")) == 74


def test_being_given_a_proficiency_frees_its_slot():
    who = blank("mlt")
    who.fill_in(
        **{"class": "fighter"}, class_proficiencies=(Pick("command"), Pick("riding", "Horses"))
    )
    who.fill_in(**{"class": "warlord"})
    assert who.fields()["class_proficiencies"].value == (Pick("riding", "horses"),)
    assert who.value("morale_bonus") == 2


def test_the_same_persuasion_twice_is_a_problem():
    who = written("mlt", "Warlord", 3)
    who.fill_in(persuasion="diplomacy", second_persuasion="diplomacy")
    assert who.problems() == ["Diplomacy is chosen for two powers, and can be held only once."]


@pytest.mark.parametrize(
    ("level", "drachmae"), [(2, 1000), (3, 2000), (5, 8000), (1, 450), (0, 90)]
)
def test_starting_wealth(level, drachmae):
    who = blank("mlt")
    who.fill_in(level=level)
    who.do("take-wealth", faces=[3, 3, 3] * (level < 2))
    assert who.value("money") == drachmae * 48


def test_finishing_keeps_what_was_chosen():
    who = blank("mlt")
    who.do("type-scores", scores="16 14 13 11 10 8")
    who.fill_in(
        scores=(None, 16, None, None, None, 8), name="Mine", age=40, **{"class": "explorer"}
    )
    who.fill_in(general_proficiencies=(Pick("theology"),), languages=(Pick("Hebrew"),))
    who.edit(lambda draft: draft.ruleset.complete(draft, who[None].id))
    choices = who[None].choices
    assert (who.problems(), todo(who)) == ([], [])
    assert (choices.scores[1], choices.scores[5], choices.age) == (16, 8, 40)
    assert (who[None].name, choices.languages[0]) == ("Mine", "Hebrew")
    assert "theology" in choices.general_proficiencies


def test_level_up_says_what_changed_and_what_is_left():
    who = written("mlt", "Warlord", 4, Proficiencies="Diplomacy; Seduction")
    said = who.do("level-up")
    assert "Warlord 5" in said
    assert "Hit points 15 → 18" in said
    assert "gains Inspiring presence" in said
    assert "Choose 4 class proficiencies." in said


def test_a_normal_mans_proficiencies_stay_and_fill_later_slots():
    trades = "Healing; Mapping; Tracking; Theology"
    who = written("mlt", "Normal Man", 0, (8, 10, 10, 10, 10, 12), Proficiencies=trades)
    who.do("level-up", **{"class": "diplomat"})
    for level in range(1, 9):
        assert (who.value("level"), slots(who)[1], who.problems()) == (level, 4 + (level > 7), [])
        who.do("level-up", choose=True)


@pytest.mark.parametrize(
    "name", ["fighter", "assassin", "explorer", "warlord", "diplomat", "bard", "expert"]
)
def test_every_class_is_finished_at_any_level_and_comes_back_from_a_roster(name):
    for level in (1, 6, 14):
        who = blank("mlt")
        who.fill_in(level=level, **{"class": name})
        who.edit(lambda draft, who=who: draft.ruleset.complete(draft, who[None].id))
        assert (who.problems(), todo(who)) == ([], [])
        ruleset, member = who.game.ruleset, who[None]
        again = ruleset.derive(ruleset.read_row(member, RosterRow(ruleset.write_row(member))))
        assert (again.problems, again.todo) == ((), ())
        assert all(stat.value == who.value(key) for key, stat in again.stats.items())


@pytest.mark.parametrize(
    ("premise", "level"), [("starting", 1), ("established", 3), ("leading", 5)]
)
def test_200_seeds_generate_legal_and_finished_parties(premise, level):
    for seed in range(200):
        game = Game(generate_party("mlt", premise, 1 + (seed % 10 == 0) * 4, seed=seed))
        sheets = [game.sheet(member.id) for member in game.members]
        assert [fault for sheet in sheets for fault in (*sheet.problems, *sheet.todo)] == [], seed
        assert len({member.name for member in game.members}) == len(sheets)
        assert {game.sheet(pc.id).number("level") for pc in game.heads()} == {level}
