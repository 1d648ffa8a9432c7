"""What each magic item does to the numbers, from the figures of chapter 9."""

from fractions import Fraction

import pytest

from mlt_desk.rules import Game, generate_party, new_party
from tests.harness import Company

SAVES = "save_petrification save_poison save_blast save_staffs save_spells"
FIGHTER_SAVES = [15, 14, 16, 16, 17]


def wearing(items, **more):
    """A fighter of level 1 unless told: AC 0, 10+ to hit, +1 to damage, 120 feet."""
    return Company("acks").add("Ulf", items=items, **more)


def line(company, key):
    found = next(each for each in company.sheet().attacks if each.key == key)
    return found.throw.value, found.damage


def put(company, ware, **changes):
    item = next(item for item in company[None].items if item.ware == ware)
    company.edit(lambda draft: draft.holdings.change("Ulf", item.id, **changes))


@pytest.mark.parametrize(
    ("items", "ac", "saves"),
    [
        ("ring_of_protection_1", 1, 1),
        ("ring_of_protection_2_5_foot_radius", 2, 2),
        ("ring_of_protection_3", 3, 3),
        ("cloak_of_protection_2", 2, 2),
        ("displacer_cloak", 2, 2),
        ("ring_of_protection_2 cloak_of_protection_1", 3, 3),
        ("ring_of_protection_1 ring_of_protection_2", 3, 3),
        ("ring_of_protection_1 ring_of_protection_2 ring_of_invisibility", 0, 0),
        ("ring_of_protection_1*3", 0, 0),
        ("cloak_of_protection_1 cloak_of_protection_3", 3, 3),
        ("bracers_of_armour_ac_5", 5, 0),
        ("bracers_of_armour_ac_5 leather", 2, 0),
        ("bracers_of_armour_ac_5 shield ring_of_protection_1 cloak_of_protection_1", 8, 2),
        ("cursed_bracers plate_armour_3 ring_of_protection_1", 0, 1),
        ("cursed_bracers bracers_of_armour_ac_7", 0, 0),
        ("plate_armour_3 shield_2", 12, 0),
        ("cursed_chain_mail_minus_2", 2, 0),
        ("cursed_plate_armour_ac_0", 0, 0),
        ("leather cursed_shield_minus_2", 1, 0),
        ("dagger sword_1_luck_blade", 0, 1),
    ],
)
def test_protection_and_how_it_stacks(items, ac, saves):
    company = wearing(items)
    assert company.value("ac") == ac
    assert company.values(SAVES) == [each - saves for each in FIGHTER_SAVES]


def test_too_much_magic_worn_is_a_problem():
    assert wearing("ring_of_wishes*3").problems() == [
        "With more than two magic rings worn, none of them works."
    ]
    assert "Only one counts: Cloak of protection +2" in "".join(
        wearing("cloak_of_protection_1 cloak_of_protection_2").problems()
    )


def test_a_ring_acts_only_while_worn_and_is_named_among_the_reasons():
    company = wearing("ring_of_protection_1")
    assert company.sheet().stats["ac"].parts[-1][:3] == ("Ring of protection +1", 1, "book")
    put(company, "ring_of_protection_1", place="carried")
    assert company.value("ac") == 0


def test_dexterity_adds_to_bracers_but_not_to_cursed_ones():
    assert wearing("bracers_of_armour_ac_3", DEX=16).value("ac") == 5
    assert wearing("cursed_bracers", DEX=16).value("ac") == 0


@pytest.mark.parametrize(
    ("items", "key", "figures"),
    [
        ("sword_2", "sword", (8, "1d6+3")),
        ("cursed_sword_minus_2", "sword", (12, "1d6−1")),
        ("staff_of_striking", "staff", (9, "1d4+2")),
        ("bow_1 arrows", "shortbow", (9, "1d6+1")),
        ("shortbow arrow_2*5", "shortbow", (10, "1d6+3")),
        ("bow_1 arrow_3*2", "shortbow", (9, "1d6+4")),
        ("shortbow arrow_2*5 arrows", "shortbow", (10, "1d6+1")),
        ("sword gauntlets_of_ogre_power", "sword", (7, "1d6+4")),
        ("sword ring_of_weakness", "sword", (13, "1d6−2")),
        ("sword ring_of_weakness gauntlets_of_ogre_power", "sword", (13, "1d6−2")),
        ("sword girdle_of_giant_strength", "sword", (3, "1d6×2+1")),
        ("sword_1 girdle_of_giant_strength gauntlets_of_ogre_power", "sword", (-1, "1d6×2+5")),
    ],
)
def test_throws_and_damage(items, key, figures):
    assert line(wearing(items), key) == figures


def test_a_girdle_leaves_a_better_throw_alone_and_doubles_only_the_die():
    assert line(wearing("sword girdle_of_giant_strength", level=14), "sword")[0] == 1
    company = wearing("sword girdle_of_giant_strength")
    assert "9 damage" in company.do("attack", ac=0, faces=[10, 4])
    assert company.value("brute_force") == 18 - 16


def test_a_conditional_bonus_is_what_it_adds_to_the_weapons_own():
    attack = wearing("sword_1_3_against_undead").sheet().attacks[0]
    assert [(each.bonus, each.foes) for each in attack.against] == [(2, "undead")]
    assert "+2 more against undead" in attack.notes


@pytest.mark.parametrize(
    ("sword", "foe", "more", "damage"),
    [
        ("sword_1_3_against_undead", "wight", {}, 5),
        ("sword_1_3_against_undead", "ogre", {}, 3),
        ("sword_1_2_against_lycanthropes", "werebear", {}, 4),
        ("sword_1_2_against_spellcasters", "ogre", {"against": "spellcasters"}, 4),
        ("sword_3_frost_brand", "efreeti", {}, 8),
    ],
)
def test_a_weapon_does_more_to_its_foes(sword, foe, more, damage):
    company = wearing(sword)
    company.do("add-foes", foes=foe)
    company.do("attack", "Ulf", target=foe, faces=[19, 1], **more)
    assert company[foe].damage == damage


def test_eyes_of_the_eagle():
    company = wearing("shortbow arrows eyes_of_the_eagle")
    needed = [company.odds("attack", ac=0, range=band).text for band in ("medium", "long")]
    assert needed == ["Needs 11+ on d20", "Needs 12+ on d20"]


def test_a_wand_or_a_scroll_harms_those_it_is_aimed_at():
    company = wearing("wand_of_cold", kind="Mage").add("Bran", level=9)
    company.do("use-item", "Ulf", targets="Bran", faces=[2] * 6 + [20])
    assert company["Bran"].damage == 6
    company.do("buy", "Ulf", item="Spell scroll", spells="Fireball", payer="free")
    company.do("use-item", "Ulf", item="Scroll of 1 spell", targets="Bran", faces=[2] * 5 + [1])
    assert company["Bran"].damage == 6 + 10


def test_a_potion_of_poison_calls_for_a_save():
    company = wearing("potion_of_poison*2")
    company.do("use-item", faces=[14])
    assert company.sheet().alive
    company.do("use-item", faces=[13])
    assert not company.sheet().alive


def test_a_dwarven_thrower_is_better_for_a_dwarf():
    hammer = "war_hammer_2_dwarven_thrower"
    assert line(wearing(hammer), "war_hammer")[0] == 8
    assert line(wearing(hammer, kind="Dwarven Vaultguard"), "war_hammer")[0] == 7


def test_magic_arrows_in_hand_are_shot_first_and_one_at_a_time():
    company = wearing("shortbow arrows arrow_2*5")
    put(company, "arrow_2", place="hand")
    company.do("attack", line="shortbow", ac=0, faces=[1])
    assert (company.left("arrow_2"), company.left("arrows")) == (4, 20)


def test_speed_and_load():
    assert wearing("plate boots_of_speed").value("speed") == 240
    assert wearing("plate_armour_2").value("load") == 4
    assert wearing("gauntlets_of_ogre_power").sheet().carrying.bands[-1].limit == 20 + 3 + 10


@pytest.mark.parametrize(("stone", "load"), [(2, Fraction(13, 6)), (90, 6)])
def test_a_bag_of_holding_weighs_six_stone_at_most(stone, load):
    company = wearing("bag_of_holding")
    company.load("Ulf", Fraction(stone))
    put(company, "", container=company[None].items[0].id)
    assert (company.value("load"), company.problems()) == (load, [])


def test_elven_cloaks_and_boots():
    company = wearing("elven_cloak elven_boots")
    assert company.values("hide move_silently") == [12, 12]
    thief = wearing("elven_cloak elven_boots", kind="Thief")
    assert thief.values("hide move_silently") == [19 - 8, 17 - 8]


def test_fire_resistance_counts_once_and_only_against_fire():
    company = wearing("ring_of_fire_resistance sword_3_frost_brand")
    assert "fails" in company.do("throw", stat="save_blast", faces=[14])
    assert "succeeds" in company.do("throw", stat="save_blast", fire=True, faces=[14])
    assert "fails" in company.do("throw", stat="save_blast", fire=True, faces=[13])


@pytest.mark.parametrize(
    ("potion", "keys", "values"),
    [
        ("invulnerability", "ac save_poison", [2, 12]),
        ("speed", "speed", [240]),
        ("gaseous_form", "ac", [11]),
        ("climbing", "climb_walls", [2]),
        ("giant_strength", "attack_melee brute_force", [3, 2]),
        ("growth", "attack_melee brute_force", [10, 2]),
        ("fire_resistance", "fire_save_bonus", [2]),
    ],
)
def test_a_potion_acts_for_its_turns(potion, keys, values):
    company = wearing(f"potion_of_{potion}")
    before = company.values(keys)
    company.do("use-item", faces=[1])
    company.do("wait", minutes=69)
    assert (company.values(keys), company.gear()) == (values, {})
    company.do("wait", minutes=1)
    assert company.values(keys) == before


def test_giant_strength_from_a_potion_works_with_no_other_magic_strength():
    company = wearing("sword gauntlets_of_ogre_power potion_of_giant_strength")
    company.do("use-item", faces=[1])
    assert (company.value("str"), line(company, "sword")) == (10, (3, "1d6×2+1"))


def test_a_second_potion_spoils_both():
    company = wearing("potion_of_speed*2")
    company.do("use-item", faces=[6])
    company.do("use-item")
    assert company.value("speed") == 120
    assert [(each.name, each.until) for each in company[None].conditions] == [("Sickened", 1800)]


def test_potions_of_healing():
    company = wearing("potion_of_extra_healing potion_of_healing", level=9, damage=25)
    company.do("use-item", item="Potion of healing", faces=[4])
    assert company[None].damage == 20
    company.do("use-item", uses=2, faces=[1, 6])
    assert (company[None].damage, company.left("potion_of_extra_healing")) == (11, 1)


def test_a_wand_counts_down_and_is_then_a_stick():
    company = wearing("wand_of_fireballs", kind="Mage")
    put(company, "wand_of_fireballs", uses=2)
    assert "Damage: 21" in company.do("use-item", faces=[1, 2, 3, 4, 5, 6])
    assert company.game.ruleset.shop.worth_of(company[None].items) == 1500_00
    company.do("use-item", faces=[1] * 6)
    assert company.gear() == {"Wand": 1}


def test_daily_uses_come_back():
    company = wearing("crystal_ball", kind="Mage")
    company.do("use-item", uses=3)
    assert company.left("crystal_ball") == 0
    company.do("wait", days=1)
    assert company.left("crystal_ball") == 3


@pytest.mark.parametrize(
    ("item", "gold"),
    [
        ({"item": "Sword +2"}, 15_000),
        ({"item": "Short sword", "bonus": 2}, 15_000),
        ({"item": "Plate +3"}, 35_000),
        ({"item": "Potion of healing"}, 500),
        ({"item": "Spell scroll", "spells": "Fireball"}, 1_500),
    ],
)
def test_magic_is_bought_at_twice_what_it_sells_for(item, gold):
    company = wearing("", money="100000 gp")
    company.do("buy", **item)
    assert company[None].money == (100_000 - 2 * gold) * 100
    company.do("sell", item=company[None].items[0].id)
    assert company[None].money == (100_000 - gold) * 100


def test_a_sign_tells_a_cursed_sword_from_a_good_one():
    named = Game(new_party("acks")).ruleset.shop.named
    assert [named(name).id for name in ("Sword+1", "sword -1")] == [
        "sword_1",
        "cursed_sword_minus_1",
    ]


def test_the_tables_of_magic_are_not_read_for_a_party_that_has_none(monkeypatch):
    game = Game(generate_party("acks", pcs=2, seed=1))
    monkeypatch.setattr(type(game.ruleset), "rarities", lambda _: pytest.fail("They were read."))
    assert all(game.page(member.id) for member in game.members)


def test_a_page_describes_two_like_magic_items_once():
    company = wearing("potion_of_speed ring_of_invisibility")
    items = company[None].items
    company.edit(lambda draft: draft.change("Ulf", items=(*items, items[0].evolve(id="twin"))))
    page = company.game.page("Ulf")
    (listing,) = (each for each in page.blocks() if getattr(each, "title", "") == "Magic items")
    assert [line.cells[0] for line in listing.lines] == ["Potion of speed", "Ring of invisibility"]
