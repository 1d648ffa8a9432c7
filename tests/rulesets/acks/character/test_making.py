"""Making and raising an ACKS character."""

import pytest

from mlt_desk.rules import BadInput, Game, Refusal, generate_party
from mlt_desk.rulesets.acks.character.tables import BUILDS, CLASSES, POWERS, PROFICIENCIES
from mlt_desk.rulesets.acks.character.training import to_pick
from tests.rulesets.acks.character.making import blank, written


def test_scores_are_3d6_in_order():
    who = blank("acks")
    who.do("roll-abilities", [6, 6, 6, 1, 1, 1, 2, 3, 4, 5, 5, 5, 4, 4, 4, 1, 2, 3])
    assert who.values("str int wis dex con cha") == [18, 3, 9, 15, 12, 6]


@pytest.mark.parametrize("text", ["", "16 14 13", "16 14 13 11 10 abc", "19 14 13 11 10 8"])
def test_typed_scores_must_be_six_scores(text):
    with pytest.raises(BadInput, match="six scores"):
        blank("acks").do("type-scores", scores=text)


@pytest.mark.parametrize("any_order", [False, True])
def test_swapping_rolled_scores_needs_the_option(any_order):
    who = blank("acks", any_order=any_order)
    who.do("type-scores", scores="9 16 10 11 12 13")
    who.set(scores=(16, 9, 10, 11, 12, 13))
    assert bool(who.problems) != any_order


def test_trading_points():
    who = written("acks", "Fighter", 1, (15, 12, 10, 10, 10, 10))
    who.set(trade_int=-2, trade_str=1)
    assert (who.values("str int"), who.problems) == ([16, 10], [])
    who.set(trade_str=2)
    assert "2 gained, 1 paid for" in who.problems[0]
    who.set(trade_wis=-2)
    assert who.problems == ["Wisdom cannot be traded down below 9."]


def test_hit_dice_are_rolled_and_each_gives_at_least_one():
    who = written("acks", "Fighter", 3, (10, 10, 10, 10, 5, 10))
    assert "Roll hit points." in who.todo
    who.do("roll-hit-points", [8, 1, 4])
    assert who["hp"] == 6 + 1 + 2


def test_a_rosters_hit_points_become_dice():
    who = written("acks", "Fighter", 11, (10, 10, 10, 10, 13, 10), HP=60)
    assert (who["hp"], who.game.member(who.id).overrides) == (60, {})
    who.do("level-up")
    assert who["hp"] == 62


@pytest.mark.parametrize(("name", "level"), [("elven_spellsword", 4), ("thief", 6), ("mage", 5)])
def test_an_adventurers_level_follows_from_experience(name, level):
    who = blank("acks", "adventurer")
    who.set(**{"class": name})
    assert who.values("level xp") == [level, 20000]
    who.do("take-wealth")
    assert who["money"] == 1_600_000


def test_an_advanced_character_has_five_sets_and_a_full_first_die():
    who = blank("acks", "king")
    who.do("roll-abilities")
    assert len(who.fields()["array"].options) == 5
    who.set(**{"class": "fighter"})
    who.do("roll-hit-points", [1] * 8)
    assert who.choices.hit_dice == (8, *[1] * 8)


def test_every_template_is_legal_and_replaces_wealth():
    for name in blank("acks").game.ruleset.rules[CLASSES]:
        if name != "normal_man":
            who = blank("acks")
            who.set(scores=(10,) * 6, **{"class": name})
            who.do("take-template")
            assert who.problems == []
            assert [slots.spare for slots in who.sheet.character.slots] == [0, 0]
    with pytest.raises(Refusal):
        who.do("take-wealth")


def test_a_normal_man_keeps_his_hit_points_and_slowly_forgets_his_trades():
    who = written("acks", "Normal Man", 0, HP=4, Proficiencies="Healing; Riding; Mapping; Tracking")
    who.do("level-up", [2])
    assert (who.sheet.title, who["hp"], who.slots) == ("Fighter 1", 4, (1, 4))
    for general in (3, 2, 1, 2):
        assert bool(who.sheet.character.rank("adventuring")) == (who["level"] >= 4)
        who.do("level-up")
        assert who.slots[1] == general


def test_no_level_beyond_the_classs_last():
    with pytest.raises(Refusal):
        written("acks", "Spellsword", 10).do("level-up")


@pytest.mark.parametrize("ruleset_id", ["acks", "mlt"])
def test_tables_name_only_rows_that_exist(ruleset_id):
    rules = blank(ruleset_id).game.ruleset.rules
    for row in rules[CLASSES].rows:
        assert all(key in rules[POWERS] for key, _ in row.powers_by_level)
        assert all(to_pick(entry).id in rules[PROFICIENCIES] for entry in row.proficiencies)
        assert any(row.id in build.classes for build in rules[BUILDS].rows)
    for build in rules[BUILDS].rows:
        assert all(to_pick(entry).id in rules[PROFICIENCIES] for entry in build.proficiencies)


@pytest.mark.parametrize("premise", ["first-level", "adventurer", "conqueror", "king"])
def test_generated_parties_are_legal_and_finished(premise):
    for seed in range(8):
        game = Game(generate_party("acks", premise, 3, seed=seed))
        sheets = [game.sheet(member.id) for member in game.members]
        assert [fault for sheet in sheets for fault in (*sheet.problems, *sheet.todo)] == []
