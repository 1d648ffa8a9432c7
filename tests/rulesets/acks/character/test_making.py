"""Making and raising an ACKS character."""

import pytest

from mlt_desk.rules import BadInput, Dice, Game, Refusal, generate_party, perform
from mlt_desk.rulesets.acks.character.tables import BUILDS, CLASSES, POWERS, PROFICIENCIES
from mlt_desk.rulesets.acks.character.training import to_pick
from mlt_desk.rulesets.acks.making.ageing import birthdays
from tests.rulesets.acks.characters import blank, slots, todo, written


def test_scores_are_3d6_in_order():
    who = blank("acks")
    who.do("roll-abilities", faces=[6, 6, 6, 1, 1, 1, 2, 3, 4, 5, 5, 5, 4, 4, 4, 1, 2, 3])
    assert who.values("str int wis dex con cha") == [18, 3, 9, 15, 12, 6]


@pytest.mark.parametrize("text", ["", "16 14 13", "16 14 13 11 10 abc", "19 14 13 11 10 8"])
def test_typed_scores_must_be_six_scores(text):
    with pytest.raises(BadInput, match="six scores"):
        blank("acks").do("type-scores", scores=text)


@pytest.mark.parametrize("any_order", [False, True])
def test_swapping_rolled_scores_needs_the_option(any_order):
    who = blank("acks", any_order=any_order)
    who.do("type-scores", scores="9 16 10 11 12 13")
    who.fill_in(scores=(16, 9, 10, 11, 12, 13))
    assert bool(who.problems()) != any_order


def test_trading_points():
    who = written("acks", "Fighter", 1, (15, 12, 10, 10, 10, 10))
    who.fill_in(trade_int=-2, trade_str=1)
    assert (who.values("str int"), who.problems()) == ([16, 10], [])
    who.fill_in(trade_str=2)
    assert "2 gained, 1 paid for" in who.problems()[0]
    who.fill_in(trade_wis=-2)
    assert who.problems() == ["Wisdom cannot be traded down below 9."]


def test_hit_dice_are_rolled_and_each_gives_at_least_one():
    who = written("acks", "Fighter", 3, (10, 10, 10, 10, 5, 10))
    assert "Roll hit points." in todo(who)
    who.do("roll-hit-points", faces=[8, 1, 4])
    assert who.value("hp") == 6 + 1 + 2


def test_a_rosters_hit_points_become_dice():
    who = written("acks", "Fighter", 11, (10, 10, 10, 10, 13, 10), HP=60)
    assert (who.value("hp"), who[None].overrides) == (60, {})
    who.do("level-up")
    assert who.value("hp") == 62


@pytest.mark.parametrize(("name", "level"), [("elven_spellsword", 4), ("thief", 6), ("mage", 5)])
def test_an_adventurers_level_follows_from_experience(name, level):
    who = blank("acks", "adventurer")
    who.fill_in(**{"class": name})
    assert who.values("level xp") == [level, 20000]
    who.do("take-wealth")
    assert who.value("money") == 1_600_000


def test_an_advanced_character_has_five_sets_and_a_full_first_die():
    who = blank("acks", "king")
    who.do("roll-abilities")
    assert len(who.fields()["array"].options) == 5
    who.fill_in(**{"class": "fighter"})
    who.do("roll-hit-points", faces=[1] * 8)
    assert who[None].choices.hit_dice == (8, *[1] * 8)


def test_every_template_is_legal_and_replaces_wealth():
    for name in blank("acks").game.ruleset.rules[CLASSES]:
        if name != "normal_man":
            who = blank("acks")
            who.fill_in(scores=(10,) * 6, **{"class": name})
            who.do("take-template")
            assert who.problems() == []
            assert [side.spare for side in who.sheet().character.slots] == [0, 0]
    with pytest.raises(Refusal):
        who.do("take-wealth")


def test_a_normal_man_keeps_his_hit_points_and_slowly_forgets_his_trades():
    who = written("acks", "Normal Man", 0, HP=4, Proficiencies="Healing; Riding; Mapping; Tracking")
    who.do("level-up", faces=[2])
    assert (who.sheet().title, who.value("hp"), slots(who)) == ("Fighter 1", 4, (1, 4))
    for general in (3, 2, 1, 2):
        assert bool(who.sheet().character.rank("adventuring")) == (who.value("level") >= 4)
        who.do("level-up")
        assert slots(who)[1] == general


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


def test_traded_points_can_open_a_class():
    who = written("acks", "Fighter", 1, (8, 12, 10, 10, 10, 10))
    who.fill_in(trade_int=-2, trade_str=1)
    assert who.problems() == []


def test_a_trade_to_forget_is_a_choice_and_can_be_left_to_the_app():
    who = written("acks", "Normal Man", 0, HP=4, Proficiencies="Healing; Caving; Mapping; Tracking")
    who.do("level-up", choose=True)
    who.do("level-up")
    assert who.problems() == []
    assert "Give up 1 general proficiency left from level 0." in todo(who)
    who.do("level-up", choose=True)
    assert who[None].choices.general_proficiencies == ("healing", "caving")


def test_a_weak_normal_man_takes_a_class_that_allows_his_arms():
    who = written("acks", "Normal Man", 0, (8, 10, 14, 12, 10, 8), "shortbow")
    who.do("level-up")
    assert (who.sheet().title, who.problems()) == ("Thief 1", [])


def test_of_several_only_those_with_the_experience_rise():
    who = written("acks", "Fighter", 1, XP=2000)
    who.edit(lambda draft: draft.ruleset.builder.make(draft, "pc", class_id="mage"))
    level_up = next(each for each in who.game.ruleset.procedures() if each.id == "level-up")
    both = [member.id for member in who.game.members]
    game = Game(perform(who.game, level_up, both, {}, Dice(1)).party)
    assert [game.sheet(key).number("level") for key in both] == [2, 1]
    with pytest.raises(Refusal, match="No one has the experience"):
        perform(game, level_up, both, {}, Dice(1))
    game = Game(perform(game, level_up, both, {"earned": False}, Dice(1)).party)
    assert [game.sheet(key).number("level") for key in both] == [3, 2]


def test_a_craftpriests_second_craft_has_the_usual_throw():
    cells = {"Choices": "Craft (smith)", "Proficiencies": "Craft (bowyer)"}
    who = written("acks", "Craftpriest", 1, **cells)
    assert who.values("throw_craft_smith throw_craft_bowyer") == [8, 11 - 3]


def test_a_cleric_turns_no_undead_with_a_barred_weapon_in_hand():
    assert "turn_skeleton" in written("acks", "Cleric", 1, items="mace").sheet().stats
    assert "turn_skeleton" not in written("acks", "Cleric", 1, items="sword").sheet().stats


@pytest.mark.parametrize(("name", "problems"), [("Cleric", 1), ("Fighter", 0)])
def test_a_weapon_in_each_hand(name, problems):
    who = written("acks", name, 1, items="mace club")
    club = who[None].items[1].id
    who.edit(lambda draft: draft.holdings.change(who[None].id, club, place="hand"))
    assert len(who.problems()) == problems


@pytest.mark.parametrize(("age", "saves"), [(69, True), (70, False), (94, True), (97, True)])
def test_the_birthdays_that_call_for_a_save(age, saves):
    who, said = written("acks", "Fighter", 1, (10, 10, 10, 10, 18, 10), Age=age), []

    def birthday(draft):
        birthdays(draft, 365)
        said.extend(line.text for line in draft.lines)

    who.edit(birthday)
    assert ("save against death" in said[0]) == saves
