import pytest

from tests.harness import Company


def scholar(skills, *raised):
    """With 30 XP, and then a step bought in each of `raised`."""
    table = Company("tartary").add_roster(f"Name,Class,XP,Skills\nOra,Scholar,30,{skills}")
    for trait in raised:
        table.do("improve", trait=trait)
    return table


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ("Healer", "Herbalist", "skill_herbalist"),
        ("Falconary", "Falconry", "skill_falconry"),
        ("Stealth", "Stealth in towns", "skill_stealth"),
    ],
)
def test_a_retyped_skill_keeps_its_steps(old, new, key):
    table = scholar(old, old)
    table.fill_in(minor=new)
    assert table.values(f"{key} xp") == [5, 25]
    table.fill_in(minor="Swim")
    assert table.values("skill_swim xp") == [4, 30]


@pytest.mark.parametrize(
    ("new", "key"), [("Music", "skill_music"), ("Read runes", "skill_read"), ("", "skill_read")]
)
def test_a_replaced_skill_gives_its_xp_back(new, key):
    table = scholar("Read lips", "Read lips", "Read lips")
    assert table.value("xp") == 30 - 5 - 6
    table.fill_in(minor=new)
    assert table.values(f"{key} xp") == [4 if new else None, 30]
    assert table.game.party.journal[-1].text == "Ora gets back the 11 XP spent on Read lips."


def test_steps_stay_with_a_skill_whose_key_changes():
    table = scholar("Read lips; Read runes", "Read runes")
    table.fill_in(minor="Swim")
    assert table.values("skill_swim skill_read xp") == [4, 4, 26]


def test_what_comes_back_is_what_was_paid():
    table = scholar("Swim", "Swim")
    table.fill_in(specialist=True)
    assert table.values("skill_swim xp") == [8, 25]
    table.fill_in(minor="Music")
    assert table.value("xp") == 30


def test_steps_with_no_price_on_record_come_back_at_the_usual_one():
    table = scholar("Swim")
    table.choose(raised={"skill_swim": 2})
    table.fill_in(minor="Music")
    assert table.value("xp") == 30 + 5 + 6


def test_a_learnt_skill_that_is_struck_out_gives_its_xp_back():
    table = scholar("Swim; Music", "Forgery", "Forgery")
    table.fill_in(learned=[])
    assert table.value("xp") == 30


def test_a_class_keeps_its_steps_under_a_new_title_but_not_for_another_class():
    table = scholar("Swim", "Scholar", "Dexterity")
    table.fill_in(title="Archaeologist")
    assert table.values("skill_class xp") == [7, 20]
    table.fill_in(**{"class": "nomad"})
    assert table.values("skill_class dex xp") == [6, 1, 27]


def test_choosing_skills_afresh_loses_no_xp():
    table = scholar("Falconry; Chess", "Falconry")
    table.do("choose", what="skills")
    assert table.values("skill_falconry xp") == [None, 30]
