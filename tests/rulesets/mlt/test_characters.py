"""The game's numbers, from its rules and its author's published characters."""

import pytest

from mlt_desk.rulesets.acks.making.ageing import birthdays
from tests.rulesets.acks.characters import line, slots, written

PRINTED = (
    "hp ac ac_missile attack_melee attack_missile save_fortitude save_reflex save_will "
    "initiative speed"
)


def talamenes():
    return written(
        "mlt",
        "Explorer",
        3,
        (16, 13, 10, 16, 16, 13),
        "quilted:quality=good composite_bow:quality=good short_sword dagger buckler",
        Age=33,
        Proficiencies="Manual of Arms; Precise Shooting; Seafaring; Survival; Tracking; "
        "Weapon Focus (bows)",
        Languages="Doric Greek; Persian; Phoenician",
    )


def abraham(**cells):
    return written(
        "mlt",
        "Expert",
        2,
        (10, 16, 11, 13, 10, 10),
        "dagger:quality=good medical_tools",
        Age=26,
        Proficiencies="Alchemy 2; Healing 3; Knowledge (philosophy); "
        "Knowledge (natural philosophy); Profession (scribe); Theology; Wakefulness",
        Languages="Egyptian; Aramaic; Koine Greek; Hebrew",
        **cells,
    )


def test_talamenes():
    who = talamenes()
    assert who.values(PRINTED) == [18, 5, 4, 7, 6, 11, 12, 15, 3, 120]
    damage = [line(who, key).damage for key in ("short_sword", "dagger", "composite_bow")]
    assert damage == ["1d6+4", "1d4+4", "1d6+5"]
    assert "AC 4 without the shield" in line(who, "composite_bow").notes
    assert line(who, "composite_bow").double_on_20
    assert (who.problems(), slots(who)) == ([], (3, 3))
    why = [(part.amount, part.origin) for part in who.sheet().stats["ac"].parts]
    assert [amount for amount, _ in why] == [2, 2, 1]
    assert [origin for _, origin in why[1:]] == ["book", "notes"]


def test_abraham_is_given_the_choices_that_make_him_legal():
    who = abraham()
    assert who.values(PRINTED) == [9, 1, 1, 10, 9, 13, 12, 14, 1, 120]
    assert line(who, "dagger").damage == "1d4+1"
    assert who.problems() == []
    assert who[None].choices.powers == {"speciality": "healing", "no_shields": "yes"}
    assert who[None].choices == abraham(Choices="Speciality: Healing; No shields")[None].choices


def test_abraham_has_a_rank_too_many_if_he_keeps_his_shield():
    who = abraham()
    who.fill_in(no_shields=False)
    assert len(who.problems()) == 1


@pytest.mark.parametrize(
    ("name", "level", "con", "hp"),
    [
        ("Fighter", 1, 10, 8),
        ("Fighter", 14, 16, 8 + 8 * 4 + 9 * 2 + 5 * 2),
        ("Bard", 3, 3, 3 + 1 + 1),
        ("Normal Man", 0, 13, 5),
        ("Normal Man", 0, 3, 1),
    ],
)
def test_hit_points(name, level, con, hp):
    assert written("mlt", name, level, (10, 10, 10, 10, con, 10)).value("hp") == hp


def test_other_hit_points_in_a_roster_are_an_override():
    who = written("mlt", "Fighter", 1, HP=11)
    who.do("level-up")
    assert who.value("hp") == 15


def test_the_throws_that_everyone_has():
    who = written("mlt", "Fighter", 3, (16, 10, 13, 8, 10, 10), "scale large_shield")
    assert who.values("brute_force climb_walls hear_noise hide move_silently") == [
        10,
        14,
        13,
        19,
        23,
    ]
    assert "out of reach" in who.sheet().stats["move_silently"].text
    assert not {"disable_device", "pick_pockets", "xp"} & who.sheet().stats.keys()


def test_trained_throws():
    trained = "Climbing; Alertness; Disable Device; Pick Pockets"
    who = written("mlt", "Assassin", 5, (13, 10, 10, 16, 10, 10), "scale", Proficiencies=trained)
    assert who.values("climb_walls hear_noise hide move_silently") == [5, 10, 8, 10]
    assert who.values("disable_device pick_pockets surprise") == [12, 8, 1]


def test_the_floor_of_two_comes_last():
    who = written("mlt", "Assassin", 14, (18, 10, 10, 18, 10, 10), "scale")
    assert who.values("hide move_silently attack_melee") == [2, 2, -2]


def test_a_speciality_shows_on_its_own_line():
    who = written("mlt", "Expert", 6, Choices="Speciality: Climbing + Pick Pockets")
    assert who.values("climb_walls pick_pockets") == [6, 9]
    assert who.values("throw_climbing throw_pick_pockets") == [3, 6]


def test_load_limits_move_by_the_lower_of_strength_and_constitution():
    who = written("mlt", "Fighter", 1, (18, 10, 10, 10, 13, 10), "plate", Proficiencies="Running")
    assert (who.sheet().character.load_limits, who.value("speed")) == ((6, 8, 11, 21), 120)
    runner = written("mlt", "Fighter", 1, items="chain_mail medium_shield", Proficiencies="Running")
    assert runner.value("speed") == 90 + 30


def test_strength_adds_to_every_weapon_but_a_crossbow():
    who = written("mlt", "Warlord", 1, (16, 10, 10, 10, 10, 10), "javelin crossbow")
    assert [line(who, key).damage for key in ("javelin_thrown", "crossbow")] == ["1d6+2", "1d6"]


def test_fighting_styles_and_finesse():
    def fighter(items, proficiencies):
        scores = (10, 10, 10, 16, 10, 10)
        return written("mlt", "Fighter", 1, scores, items, Proficiencies=proficiencies)

    assert fighter("", "Fighting Style (missile)").value("attack_missile") == 7
    assert fighter("large_shield", "Fighting Style (shield)").values("ac ac_missile") == [6, 8]
    assert line(fighter("sword", "Fighting Style (single weapon)"), "sword").throw.value == 9
    assert line(fighter("spear", "Fighting Style (pole weapon)"), "spear").initiative == 1
    assert line(fighter("great_axe", "Fighting Style (two-handed)"), "great_axe").damage == "1d10+2"
    duellist = fighter("sword dagger", "Fighting Style (two weapons); Weapon Finesse")
    assert (line(duellist, "two_weapons").throw.value, duellist.value("attack_melee")) == (6, 10)
    assert fighter("leather", "Swashbuckling").value("ac") == 5
    assert fighter("linen", "Swashbuckling").value("ac") == 5


def test_a_warlords_following():
    who = written("mlt", "Warlord", 9, (10, 10, 10, 10, 10, 16))
    assert who.values("henchmen_max morale_bonus") == [7, 5]


@pytest.mark.parametrize(
    ("age", "prime", "scores"),
    [
        (17, "", [9, 11, 8, 12, 4, 10]),
        (35, "", [10, 13, 10, 12, 4, 10]),
        (31, 30, [9, 13, 10, 10, 3, 10]),
        (50, 30, [9, 13, 10, 10, 3, 10]),
        (51, 30, [9, 13, 10, 8, 3, 8]),
        (71, 30, [9, 13, 10, 6, 3, 6]),
    ],
)
def test_ageing(age, prime, scores):
    who = written("mlt", "Fighter", 1, (10, 13, 10, 12, 4, 10), Age=age, Prime=prime)
    assert who.values("str int wis dex con cha") == scores
    assert (slots(who), who.problems()) == ((3, 2), [])


def test_birthdays():
    who = written("mlt", "Fighter", 1, (16, 10, 10, 10, 10, 10), Age=35)
    who.edit(lambda draft: birthdays(draft, 364))
    assert who.value("str") == 16
    who.edit(lambda draft: birthdays(draft, 1))
    assert (who[None].choices.age, who.value("str")) == (36, 14)


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({"Proficiencies": "Eavesdropping"}, "not a proficiency"),
        ({"Proficiencies": "Skulking"}, "neither"),
        ({"Proficiencies": "Prophecy"}, "prophecy option"),
        ({"Proficiencies": "Command 2"}, "once"),
        ({"Proficiencies": "Healing; Mapping"}, "room for 1"),
        ({"Proficiencies": "Weapon Focus (teeth)"}, "no “teeth”"),
        ({"Languages": "Latin; Persian; Lydian"}, "3 languages"),
        ({"scores": (8, 10, 10, 10, 10, 10)}, "needs Strength 9"),
        ({"scores": (19, 10, 10, 10, 10, 10)}, "outside 3 to 18"),
    ],
)
def test_broken_rules(cells, words):
    (problem,) = written("mlt", "Fighter", 1, **cells).problems()
    assert words in problem


def test_a_level_beyond_the_last_is_kept_as_a_problem():
    assert written("mlt", "Bard", 15).problems() == ["The Bard class goes no higher than level 14."]


def test_the_prophecy_option():
    assert not written(
        "mlt", "Bard", 1, options={"prophecy": True}, Proficiencies="Prophecy"
    ).problems()


@pytest.mark.parametrize(
    ("table", "row"),
    [("classes", "explorer"), ("proficiencies", "tracking"), ("powers", "accuracy")],
)
def test_a_rule_taken_away_is_a_problem_and_loses_nothing(table, row):
    who = talamenes()
    before = who[None].choices
    who.house_rule(table, remove=(row,))
    assert any(row in problem for problem in who.problems())
    assert who[None].choices == before
    assert who.fields()
    assert who.game.page(who[None].id).bands


def test_a_bargainer_pays_a_tenth_less():
    who = written("mlt", "Fighter", 1, Proficiencies="Bargaining")
    who.edit(lambda draft: draft.holdings.receive(who[None].id, 100 * 48))
    who.edit(lambda draft: draft.holdings.buy(who[None].id, draft.ruleset.new_item("large_shield")))
    assert who.value("money") == 10 * 48


def test_a_load_just_over_a_limit_does_not_read_as_the_limit():
    who = written("mlt", "Fighter", 1, items="lamellar")
    who.edit(lambda draft: draft.change(who[None].id, purse={48: 1}))
    assert (who.sheet().stats["load"].text, who.value("speed")) == ("5 1/6", 90)


def test_barred_gear_shows_what_it_costs():
    who = written(
        "mlt", "Explorer", 5, (16, 10, 10, 16, 10, 10), "lamellar:quality=exceptional buckler"
    )
    assert who.values("ac attack_melee attack_missile initiative") == [5, 11, 11, 2]
    assert [part.amount for part in who.sheet().stats["ac"].parts] == [5, 1, 2, 1, -4]


def test_the_book_sets_no_limit_to_some_ranks():
    who = written("mlt", "Expert", 3, Proficiencies="Mapping 4")
    assert (who.problems(), who.value("throw_mapping")) == ([], 11 - 3 * 4)


def test_the_language_proficiency_may_buy_letters():
    dull = (10, 8, 10, 10, 10, 10)
    for languages, reads in (("Latin; Koine", True), ("Latin; Koine; Persian", False)):
        who = written("mlt", "Fighter", 1, dull, Proficiencies="Language", Languages=languages)
        assert who.sheet().character.literate == reads


def test_a_throw_taken_away_is_a_problem_for_those_trained_in_it():
    who = written("mlt", "Assassin", 1)
    who.house_rule("throws", remove=("hide",))
    assert who.problems() == ["Skulking trains “hide”, which is not a throw in this party’s rules."]


def test_a_class_given_a_race_that_the_game_lacks_counts_as_human_and_is_a_problem():
    who = written("mlt", "Fighter", 1)
    who.house_rule("classes", fighter={"race": "elf"})
    who.do("roll-age")
    assert who.sheet().character.race.id == "human"
    assert who.problems() == [
        "The Fighter class’s race, elf, is not in this game; it counts as human."
    ]
