import pytest

from mlt_desk.rules import BadInput, Refusal
from tests.harness import Company
from tests.rulesets.small_games import (
    listed_values,
    through_a_roster,
    with_dice,
)

ATTRIBUTES = "phy dex int per wis cha"
HEADER = "Name,Class,Phy,Dex,Int,Per,Wis,Cha,HP,Skills,Equipment,XP\n"
VAGRANT = (
    "Armağan the Vagrant,Scholar,-1,0,2,1,-2,0,5,Scholar 5; Smuggle 3; Lie 2,"
    "Chemistry set; Instruction manual; Crowbar; Lamp and oil; Potion of healing (he hopes),"
)
SKILLS = "skill_class skill_smuggle skill_lie skill_fight"


def vagrant(xp=0):
    return Company("tartary").add_roster(f"{HEADER}{VAGRANT}{xp}")


@pytest.fixture
def blank():
    table = Company("tartary")
    table.do("add-pc")
    return table


def test_the_sample_character_comes_in_as_printed():
    table = vagrant()
    assert table.values(ATTRIBUTES) == [-1, 0, 2, 1, -2, 0]
    assert table.values(f"{SKILLS} hp rep") == [5, 3, 2, 3, 5, 0]
    assert table[None].choices.hp_die == 4
    assert not any((table.sheet().problems, table.sheet().todo, table[None].overrides))


def test_the_sample_character_can_be_entered_on_the_form(blank):
    blank.fill_in(scores=(-1, 0, 2, 1, -2, 0), hp_die=4)
    blank.fill_in(**{"class": "scholar"})
    blank.fill_in(minor="Smuggle", hobby="Lie")
    assert blank.values(SKILLS) == [6, 4, 3, 3]
    blank.fill_in(skill_class=5, skill_smuggle=3, skill_lie=2)
    assert listed_values(blank.game) == listed_values(vagrant().game)
    assert not blank.sheet().problems


def test_attributes_come_in_order_and_hit_points_follow_a_flip(blank):
    with_dice(blank, "roll-attributes", 1, 2, 3, 4, 1, 6)
    with_dice(blank, "roll-hit-points", 1)
    assert blank.values(f"{ATTRIBUTES} hp") == [-2, -1, 0, 1, -2, 3, 1]
    blank.do("flip")
    assert blank.values(f"{ATTRIBUTES} hp") == [2, 1, 0, -1, 2, -3, 9]


def test_hit_points_are_at_least_one(blank):
    blank.choose(scores=(-3, 0, 0, 0, -3, 0), hp_die=1)
    assert blank.value("hp") == 1


def test_a_score_dragged_to_the_tray_is_not_lost(blank):
    with_dice(blank, "roll-attributes", 6, 5, 4, 3, 2, 1)
    blank.fill_in(scores=(None, 2, 1, 0, -1, -2))
    assert sorted(blank.fields()["scores"].pool) == [-2, -1, 0, 1, 2, 3]
    blank.do("finish")
    assert blank.values(ATTRIBUTES) == [3, 2, 1, 0, -1, -2]


@pytest.mark.parametrize(("class_id", "shoot"), [("mamluk", 5), ("nomad", 5), ("green_man", 6)])
def test_the_fighting_classes(blank, class_id, shoot):
    blank.choose(class_id=class_id)
    assert blank.values("skill_class skill_fight skill_shoot skill_ride") == [
        6,
        6,
        shoot,
        5,
    ]


def test_a_green_man_is_unwise_and_no_archer():
    table = Company("tartary").add_roster(HEADER + "Tal,Thark,2,1,0,0,1,0,9,,Bow; Jezzail,")
    assert table.values("attack_bow attack_jezzail") == [0, 6]
    assert table.sheet().people.name == "Green Man"
    assert [p.text for p in table.sheet().problems] == ["A Green Man may not have Wisdom above 0."]


def test_a_specialist_of_his_own_class_who_cannot_fight(blank):
    blank.choose(title="Falconer", specialist=True, minor="Hawking", hobby="Swim")
    blank.choose(trades_fight=True, traded="Read lips")
    keys = "skill_class skill_hawking skill_swim skill_read skill_fight"
    assert blank.values(keys) == [6, 7, 3, 3, 0]
    assert not blank.sheet().problems
    assert through_a_roster(blank)[None].choices == blank[None].choices


@pytest.mark.parametrize("title", ["Merchant", "Smuggler", "Ambassador", "Spy"])
def test_one_class_goes_by_four_names(title):
    table = Company("tartary").add_roster(f"Name,Class,Skills\nA,{title},{title} 5")
    assert (table[None].choices.class_id, table.sheet().kind) == ("merchant", title)
    assert table.value("skill_class") == 5


def test_skills_with_one_first_word_stay_apart():
    table = Company("tartary").add_roster(
        "Name,Class,Skills\nA,Scholar,Read lips 4; Read runes 2; Class war 1"
    )
    assert table.values("skill_read skill_readrunes skill_class") == [4, 2, 6]


def test_hit_points_beyond_the_die_are_an_override():
    table = Company("tartary").add_roster(HEADER + VAGRANT.replace(",5,Scholar 5", ",12,Scholar 5"))
    assert (table.value("hp"), table[None].overrides["hp"].amount) == (12, 5)


@pytest.mark.parametrize(("level", "rank"), [(2, 5), (4, 7), (9, 7)])
def test_converting_a_visitor(blank, level, rank):
    scores = {"str": 9, "con": 16, "dex": 3, "int": 13, "wis": 7, "cha": 18}
    blank.do("convert-visitor", **scores, level=level, fame=-1)
    blank.choose(class_id="scholar", minor="Swim", hobby="Music", hp_die=3)
    assert blank.values(ATTRIBUTES) == [2, -3, 1, -1, -1, 3]
    assert blank.values("hp rep") == [3 - 1 + 2 + 4 + level, level - 1]
    assert blank.values("skill_class skill_swim skill_music") == [rank, 3, 2]
    assert listed_values(through_a_roster(blank).game) == listed_values(blank.game)


@pytest.mark.parametrize(
    ("trait", "key", "steps"),
    [
        ("Smuggle", "skill_smuggle", [(4, 4), (5, 5)]),
        ("Dexterity", "dex", [(1, 3), (2, 6), (3, 9)]),
        ("wis", "wis", [(-1, 6), (0, 3)]),
        ("Scholar", "skill_class", [(6, 6)]),
        ("Swim", "skill_swim", [(1, 1), (2, 2)]),
    ],
)
def test_the_price_of_each_step_is_shown_and_paid(trait, key, steps):
    table = vagrant(xp=30)
    for score, cost in steps:
        before = table.value("xp")
        assert f"for {cost} XP" in table.odds("improve", trait=trait).text
        table.do("improve", trait=trait)
        assert table.values(f"{key} xp") == [score, before - cost]


def test_xp_must_be_earned_before_it_is_spent():
    table = vagrant(xp=2)
    with pytest.raises(Refusal, match="costs 3 XP"):
        table.do("improve", trait="Phy")
    with pytest.raises(BadInput, match="Did you mean “Smuggle”"):
        table.do("improve", trait="Smugle")
    table.do("award-xp", xp=2)
    table.do("improve", trait="Phy")
    table.do("improve", trait="another", name="Falconry")
    assert table.values("hp skill_falconry xp") == [6, 1, 0]


def test_a_promoted_retainer_can_take_a_class():
    table = vagrant()
    with_dice(table, "hire", 2, kind="retainer")
    retainer = table.game.members[1]
    table.do("promote", retainer.name)
    table.do("finish", retainer.name)
    assert table.values("skill_class hp", of=retainer.name) == [6, 6]


def test_a_new_follower_is_a_plain_retainer():
    table = vagrant()
    table.do("add-henchman")
    follower = table.game.members[1].id
    with_dice(table, "finish", 5, who=follower)
    sheet = table.game.sheet(follower)
    assert (sheet.kind, sheet.number("hp"), sheet.todo) == ("Family retainer", 9, ())
    assert max(int(skill.stat) for skill in sheet.skills) == 3


def test_a_die_not_yet_rolled_counts_as_its_average_and_is_marked_as_ours():
    table = Company("tartary").add_roster("Name,Phy,Wis\nOra,1,2")
    assert table.value("hp") == 3 + 1 + 2 + 4
    assert table.sheet().stats["hp"].parts[0].origin == "default"
    assert table.sheet().stats["dex"].parts[0].origin == "default"


@pytest.mark.parametrize("trait", ["folk", "skill_folk", "Folk ken", "empathy"])
def test_a_new_skill_is_bought_by_its_key_or_any_of_its_names(trait):
    table = Company("tartary").add_roster("Name,Class,XP\nOra,Scholar,3")
    table.do("improve", trait=trait)
    table.do("improve", trait=trait)
    assert table.values("skill_folk xp") == [2, 0]


def test_a_skill_written_as_the_text_joins_it_is_the_listed_skill():
    roster = "Name,Class,Int,HP,XP,Skills\nOra,Scholar,0,8,5,healer/herbalist 4\nUlf,Nomad,0,8"
    table = Company("tartary").add_roster(roster)
    table.do("improve", trait="Herbalist")
    assert table.values("skill_healer xp") == [5, 0]
    with_dice(table, "damage", 1, 2, 3, 1, 1, who="Ulf", amount=8)
    assert table.odds("treat", "Ulf").text == "Must beat 9 on d10 +5"


def test_a_skill_stays_on_the_sheet_when_house_rules_unlist_it():
    table = Company("tartary").add_roster("Name,Class,Skills\nOra,Scholar,Swim 4")
    table.house_rule("skills", remove=("swim",))
    assert table.value("skill_swim") == 4
    assert not table.sheet().problems


def test_a_class_whose_people_is_removed_says_so():
    table = Company("tartary").add_roster("Name,Class\nTal,Green Man")
    table.house_rule("peoples", remove=("green_man",))
    assert "is not one of the peoples" in table.sheet().problems[0].text
