"""Choices and spellings, as a GM writes them in a roster."""

import pytest

from tests.harness import Company
from tests.rulesets.acks.characters import line, todo, written


@pytest.mark.parametrize(
    ("name", "cell", "powers"),
    [
        ("Warlord", "Diplomacy; Seduction", ["diplomacy", "seduction"]),
        ("Warlord", "Persuasion: Seduction; Diplomacy", ["seduction", "diplomacy"]),
        ("Bard", "Performance (lyre)", ["performance: lyre"]),
        ("Bard", "Performance: lyre", ["performance: lyre"]),
        ("Expert", "Speciality: Pick Pockets and Climbing", ["climbing + pick_pockets"]),
        (
            "Expert",
            "Speciality: Climbing, Pick Pockets, No shields",
            ["climbing + pick_pockets", "yes"],
        ),
        ("Fighter", "No shields", []),
    ],
)
def test_choices(name, cell, powers):
    who = written("mlt", name, 3, Choices=cell)
    assert (list(who[None].choices.powers.values()), who.problems()) == (powers, [])


def test_a_speciality_with_no_field_named_is_the_one_listed():
    ranks = "Knowledge (history) 3; Mapping; Alertness; Healing; Riding"
    who = written("mlt", "Expert", 1, Choices="Speciality: Knowledge", Proficiencies=ranks)
    assert who.problems() == []
    assert who.value("throw_knowledge_history") == 11 - 8 - 1


def test_one_who_bears_a_shield_is_not_taken_to_have_given_shields_up():
    ranks = "Climbing; Disable Device; Alertness; Mapping; Healing; Riding; Theology"
    who = written("mlt", "Expert", 1, items="buckler", Proficiencies=ranks)
    assert who.values("ac attack_melee") == [1, 10]
    assert len(who.problems()) == 1


@pytest.mark.parametrize(
    ("family", "weapon"),
    [
        ("daggers", "dagger"),
        ("crossbows", "crossbow"),
        ("polearms", "pole_arm"),
        ("thrown", "sling"),
    ],
)
def test_a_weapon_focus_by_any_word_of_its_family(family, weapon):
    who = written("mlt", "Fighter", 1, items=weapon, Proficiencies=f"Weapon Focus ({family})")
    assert line(who, weapon).double_on_20
    assert who.problems() == []


def test_two_styles_of_no_kind_are_choices_to_make():
    who = written("mlt", "Fighter", 1, Proficiencies="Fighting Style; Fighting Style")
    assert who.problems() == []
    assert "Choose which Fighting Style." in todo(who)


def test_finishing_does_not_age_a_character_from_a_roster():
    who = written("mlt", "Fighter", 1, (16, 10, 10, 16, 16, 10), Age=35)

    def finish(draft):
        draft.dice.supplied.extend([1, 1])
        draft.ruleset.complete(draft, who[None].id)

    who.edit(finish)
    assert (who.values("str dex con hp"), todo(who)) == ([16, 16, 16, 10], [])


def test_plurals_of_period_names():
    gear = "6 aspides; 2 linothorakes; 3 rhomphaiai; 4 toxa; 5 chlamydes"
    company = Company().add_roster(f"Name,Class,Equipment\nTimon,Fighter,{gear}")
    assert [item.quantity for item in company["Timon"].items if item.ware] == [6, 2, 3, 4, 5]
