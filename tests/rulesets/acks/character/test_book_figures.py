"""ACKS's numbers, entered from the book apart from the tables that the app reads."""

import pytest

from mlt_desk.rules import BadInput
from tests.rulesets.acks.characters import line, slots, written

SAVES = "save_petrification save_poison save_blast save_staffs save_spells"
# The levels at which attack throws and saves each get a point better.
FIGHTER = (2, 4, 5, 7, 8, 10, 11, 13, 14)
CLERIC = (3, 5, 7, 9, 11, 13)
MAGE = (4, 7, 10, 13)
CLASSES = {
    "Fighter": (FIGHTER, (15, 14, 16, 16, 17), "2 4 8 16 32 65 130 250 370 490 610 730 850"),
    "Mage": (MAGE, (13, 13, 15, 11, 12), "2.5 5 10 20 40 80 160 310 460 610 760 910 1060"),
    "Cleric": (CLERIC, (13, 10, 16, 13, 15), "1.5 3 6 12 24 50 100 200 300 400 500 600 700"),
    "Thief": (CLERIC, (13, 13, 16, 14, 15), "1.25 2.5 5 10 20 40 80 180 280 380 480 580 680"),
    "Assassin": (FIGHTER, (15, 14, 16, 16, 17), "1.7 3.4 6.8 14 28 55 110 230 350 470 590 710 830"),
    "Bard": (CLERIC, (13, 13, 16, 14, 15), "1.4 2.8 5.6 11.2 22.4 45 90 190 290 390 490 590 690"),
    "Bladedancer": (CLERIC, (13, 10, 16, 13, 15), "1.5 3 6 12 24 50 100 200 300 400 500 600 700"),
    "Explorer": (FIGHTER, (15, 14, 16, 16, 17), "2 4 8 16 32 65 130 250 370 490 610 730 850"),
    "Vaultguard": (FIGHTER, (11, 10, 13, 12, 13), "2.2 4.4 8.8 17.5 35 70 140 270 400 530 660 790"),
    "Craftpriest": (CLERIC, (9, 6, 13, 9, 11), "2.4 4.8 9.6 19.2 38.4 75 150 280 410"),
    "Spellsword": (FIGHTER, (14, 14, 16, 16, 16), "4 8 16 32 64 130 260 430 600"),
    "Nightblade": (CLERIC, (12, 13, 16, 14, 14), "2.775 5.55 11.1 22.2 45 90 180 330 480 630"),
}


@pytest.mark.parametrize("name", CLASSES)
def test_attack_saves_and_experience_at_every_level(name):
    steps, saves, thousands = CLASSES[name]
    experience = [0, *(round(float(figure) * 1000) for figure in thousands.split())]
    for level, xp in enumerate(experience, 1):
        who, better = written("acks", name, level), sum(level >= step for step in steps)
        assert who.values("attack_melee xp") == [10 - better, xp]
        assert who.values(SAVES) == [save - better for save in saves]
    assert who.sheet().character.class_row.max_level == len(experience)


def test_a_normal_man():
    who = written("acks", "Normal Man", 0, Age=33)
    assert who.values(f"attack_melee {SAVES}") == [11, 16, 15, 17, 17, 18]
    assert slots(who) == (0, 6)


@pytest.mark.parametrize(
    ("name", "level", "sizes"),
    [("Fighter", 9, (4, 3)), ("Thief", 4, (2, 1)), ("Mage", 5, (1, 2)), ("Mage", 13, (3, 4))],
)
def test_proficiencies_gained(name, level, sizes):
    assert slots(written("acks", name, level)) == sizes


def test_the_encumbrance_example():
    small = "mace dagger dagger iron_rations tinderbox oil oil stakes mirror wolfsbane garlic bolts"
    who = written("acks", "Fighter", 1, items=f"two_handed_sword crossbow plate {small}")
    assert who.values("load speed") == [10, 60]
    who.edit(lambda draft: draft.change(who[None].id, purse={10: 8000}))
    assert who.values("load speed") == [18, 30]


def test_thirty_two_small_items_are_over_five_stone():
    assert written("acks", "Fighter", 1, items="mirror " * 30).value("speed") == 120
    assert written("acks", "Fighter", 1, items="mirror " * 32).value("speed") == 90


def test_strength_moves_only_the_greatest_load():
    who = written("acks", "Fighter", 1, (18, 10, 10, 10, 10, 10))
    assert who.sheet().character.load_limits == (5, 7, 10, 23)
    assert who.value("brute_force") == 6


def test_thief_skills_and_what_improves_them():
    skills = "open_locks find_traps pick_pockets move_silently climb_walls hide hear_noise"
    assert written("acks", "Thief", 7).values(skills) == [10, 11, 10, 10, 3, 12, 8]
    trained = written("acks", "Thief", 7, Proficiencies="Skulking; Lockpicking")
    assert trained.values(skills) == [8, 11, 10, 8, 3, 10, 8]
    assert written("acks", "Mage", 8, Proficiencies="Prestidigitation").value("pick_pockets") == 14


def test_an_assassin_sneaks_only_in_light_armour():
    assert written("acks", "Assassin", 3, items="leather").value("hide") == 17
    assert "hide" not in written("acks", "Assassin", 3, items="chain_mail").sheet().stats


def test_turning_undead():
    who = written("acks", "Cleric", 3, (10, 10, 16, 10, 10, 10), Proficiencies="Righteous Turning")
    assert who.values("turn_skeleton turn_mummy") == [2, 17]
    assert "turn_spectre" not in who.sheet().stats


def test_class_figures_of_the_bard_craftpriest_bladedancer_and_nightblade():
    assert written("acks", "Bard", 10).values("throw_arcane_dabbling throw_loremastery") == [3, 9]
    priest = written("acks", "Craftpriest", 1, Proficiencies="Craft (smith) 2")
    assert priest.values("throw_theology throw_craft_smith find_traps") == [8, 8, 14]
    assert written("acks", "Bladedancer", 7, items="leather").values("ac initiative") == [4, 1]
    assert written("acks", "Nightblade", 5).values("throw_acrobatics secret_doors") == [16, 8]


def test_strength_adds_to_melee_damage_only():
    who = written("acks", "Fighter", 3, (16, 10, 10, 10, 10, 10), "spear")
    assert [line(who, key).damage for key in ("spear", "spear_two_handed", "spear_thrown")] == [
        "1d6+4",
        "1d8+4",
        "1d6+2",
    ]


def test_barred_armour_brings_the_penalty():
    who = written("acks", "Explorer", 7, (16, 10, 10, 16, 10, 10), "plate sword")
    assert who.values("attack_melee attack_missile ac initiative") == [11, 11, 6, 2]
    assert line(who, "sword").damage == "1d6+2"
    assert len(who.problems()) == 1


def test_a_barred_weapon_matters_once_in_hand():
    assert not written("acks", "Cleric", 5, items="mace sword").problems()
    assert line(written("acks", "Cleric", 5, items="mace sword"), "sword").throw.value == 11
    assert written("acks", "Cleric", 5, items="sword").problems()
    trained = written("acks", "Cleric", 5, items="sword", Proficiencies="Martial Training (swords)")
    assert (trained.problems(), trained.value("attack_melee")) == ([], 8)


@pytest.mark.parametrize(("age", "con"), [(35, 18), (36, 16), (56, 14), (76, 12)])
def test_the_ageing_example(age, con):
    assert written("acks", "Fighter", 1, (10, 10, 10, 10, 18, 10), Age=age).value("con") == con


def test_the_lower_prime_requisite_sets_the_experience_bonus():
    assert written("acks", "Explorer", 1, (17, 10, 10, 13, 10, 10)).value("xp_bonus") == 5


def test_no_kind_of_undead_can_be_taken_from_the_turning_table():
    who = written("acks", "Cleric", 3)
    with pytest.raises(BadInput, match="cannot gain or lose rows"):
        who.house_rule("undead", remove=("skeleton",))
