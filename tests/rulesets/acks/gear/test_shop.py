"""Coins, prices, weights and quality, against the figures of the two games."""

from fractions import Fraction

import pytest

from mlt_desk.rules import Game, new_party
from mlt_desk.rulesets.acks.followers.tables import ANIMALS, SPECIALISTS, TROOPS
from mlt_desk.rulesets.acks.gear.tables import ARMS, KITS, NEEDS, WEAPONS
from tests.rulesets.acks.characters import line, written

ACKS, MLT = (Game(new_party(each)).ruleset for each in ("acks", "mlt"))
DR = 48


def give(who, ware, quantity=1, **fields):
    def change(draft):
        item = draft.ruleset.new_item(ware, quantity)
        choices = item.choices.evolve(**fields.pop("choices", {}))
        draft.holdings.acquire(who[None].id, item.evolve(choices=choices, **fields))

    who.edit(change)
    return who[None].items[-1]


@pytest.mark.parametrize(
    ("text", "chalkoi"),
    [
        ("1 obol", 8),
        ("310 dr 3 ob", 14_904),
        ("2 minae", 200 * DR),
        ("1 talent", 6000 * DR),
        ("3 staters 1 daric", 100 * DR),
        ("5 chalkoi", 5),
    ],
)
def test_greek_money(text, chalkoi):
    assert MLT.currency.parse(text) == chalkoi


def test_five_coins():
    assert ACKS.currency.parse("1 ep 1 sp 1 cp") == 61
    assert ACKS.currency.parse("1 pp") == ACKS.currency.parse("5 gp")
    left = ACKS.currency.after_paying(ACKS.currency.parse_coins("50 gp 5 sp"), 1200)
    assert ACKS.currency.format_coins(left) == "38 gp 5 sp"


@pytest.mark.parametrize(
    ("name", "in_acks", "in_mlt"),
    [
        ("Sword", "10 gp", "50 dr"),
        ("Composite bow", "40 gp", "200 dr"),
        ("Chain mail", "40 gp", "200 dr"),
        ("Plate armor", "60 gp", "300 dr"),
        ("Torches", "1 sp", "3 ob"),
        ("Standard rations", "3 sp", "1 dr 3 ob"),
        ("Cheap ale", "1 cp", "2 ch"),
        ("Good ale", "2 cp", "5 ch"),
    ],
)
def test_prices_are_five_times_to_the_nearest_chalkos(name, in_acks, in_mlt):
    for ruleset, price in (ACKS, in_acks), (MLT, in_mlt):
        assert ruleset.currency.format(ruleset.shop.named(name).price) == price


@pytest.mark.parametrize(
    ("name", "melee", "missile", "climb", "drachmae", "stone"),
    [
        ("Hides", 1, 1, 14, 50, 1),
        ("Quilted armour", 2, 2, 14, 100, 2),
        ("Leather armour", 2, 2, 14, 100, 2),
        ("Linen corselet", 3, 3, 14, 150, 3),
        ("Scale armour", 3, 3, 14, 150, 3),
        ("Lamellar armour", 5, 5, 14, 250, 5),
        ("Bronze panoply", 6, 6, 14, 300, 6),
        ("Buckler", 1, 0, 14, 5, Fraction(1, 6)),
        ("pelte", 1, 2, 14, 10, 1),
        ("thureos", 2, 3, 15, 50, 2),
        ("aspis", 3, 5, 16, 100, 3),
    ],
)
def test_greek_armour_and_shields(name, melee, missile, climb, drachmae, stone):
    ware = MLT.shop.named(name)
    who = written("mlt", "Fighter", 1, items=ware.id)
    assert who.values("ac ac_missile climb_walls load") == [melee, missile, climb, stone]
    assert ware.price == drachmae * DR


def test_things_are_found_by_either_name_and_magic_is_gone():
    assert MLT.shop.named("xiphos") is MLT.shop.named("shortsword") is MLT.shop.wares["short_sword"]
    for name in ("Quilted armor", "Quiver with 20 arrows", "Medical tools", "Small shield"):
        assert MLT.shop.named(name)
    for name in ("Holy water", "Spell book", "Arbalest", "Wolfsbane"):
        assert ACKS.shop.named(name)
        assert not MLT.shop.named(name)


def test_a_quiver_is_one_item_even_when_part_used():
    who = written("acks", "Fighter", 1)
    give(who, "arrows", used=13)
    assert who.value("load") == Fraction(1, 6)


def test_32_small_items_are_over_five_stone():
    who = written("acks", "Fighter", 1)
    give(who, "oil", 30)
    assert who.values("load speed") == [5, 120]
    give(who, "oil", 2)
    assert who.values("load speed") == [Fraction(16, 3), 90]


def test_the_books_worked_load():
    small = "mace dagger dagger iron_rations tinderbox oil oil stakes mirror wolfsbane garlic bolts"
    who = written("acks", "Fighter", 1, items=f"plate two_handed_sword crossbow tunic {small}")
    assert who.values("load speed") == [10, 60]
    who.edit(lambda draft: draft.change(who[None].id, purse={10: 8000}, safe=10**6))
    assert who.values("load speed") == [18, 30]


def test_each_coin_in_the_purse_weighs():
    who = written("mlt", "Fighter", 1, items="dagger")
    who.edit(lambda draft: draft.change(who[None].id, purse={DR: 17, 8: 3}))
    assert who.value("load") == Fraction(1, 6) + Fraction(20, 1000)


@pytest.mark.parametrize(
    ("choices", "price", "throw", "damage", "initiative"),
    [
        ({}, 50, 10, "1d6+1", 0),
        ({"quality": "good"}, 200, 10, "1d6+2", 0),
        ({"quality": "good", "edge": "initiative"}, 200, 10, "1d6+1", 1),
        ({"quality": "exceptional"}, 500, 9, "1d6+2", 0),
    ],
)
def test_weapon_quality(choices, price, throw, damage, initiative):
    who = written("mlt", "Fighter", 1)
    item = give(who, "sword", choices=choices)
    sword = line(who, "sword")
    assert (sword.throw.value, sword.damage, sword.initiative) == (throw, damage, initiative)
    assert who.game.ruleset.ware_of(item).price == price * DR


def test_armour_quality_lightens_and_class_limits_ignore_it():
    assert written("mlt", "Expert", 1, items="leather:quality=good").values("ac load") == [2, 1]
    expert = written("mlt", "Expert", 1, items="leather:quality=exceptional")
    assert (expert.values("ac load"), expert.problems()) == ([3, 1], [])
    assert written("mlt", "Fighter", 1, items="large_shield:quality=good").values("ac load") == [
        3,
        3,
    ]
    assert not MLT.item_options(MLT.new_item("large_shield"))


def test_magic():
    who = written("acks", "Fighter", 1)
    give(who, "plate", choices={"bonus": 2})
    assert who.values("ac load") == [8, 4]
    give(who, "longbow", choices={"bonus": 1})
    assert (line(who, "longbow").throw.value, line(who, "longbow").damage) == (9, "1d6+1")
    give(who, "arrows", choices={"bonus": 2})
    assert (line(who, "longbow").throw.value, line(who, "longbow").damage) == (9, "1d6+3")


def test_a_sling_outlasts_its_bullets():
    who = written("acks", "Fighter", 1)
    sling, gear = give(who, "sling", used=29), who.game.ruleset.gear
    who.edit(lambda draft: gear.shoot(draft, who[None].id, gear.ammunition([sling], sling)))
    (sling,) = who[None].items
    assert gear.ammunition([sling], sling) is None
    spare = give(who, "sling_bullets")
    assert gear.ammunition([sling, spare], sling) is spare


def test_what_cannot_be_done_is_a_problem():
    who = written("acks", "Fighter", 1, items="leather great_axe")
    give(who, "chain_mail", place="worn")
    give(who, "dagger", place="hand")
    give(who, "oil", 4, container=give(who, "pouch").id)
    assert who.value("ac") == 4
    worn, hands, full = who.problems()
    assert "cannot be worn together" in worn
    assert "more than two hands" in hands
    assert full == "Pouch holds 1/2 stone, and has 2/3 in it."


def test_an_item_outlives_its_rule():
    who = written("acks", "Fighter", 1, items="leather")
    who.house_rule("armour", remove=["leather"])
    assert who.values("ac load") == [0, Fraction(1, 6)]
    assert "Leather armour is not in this party’s rules" in who.problems()[0]


@pytest.mark.parametrize("ruleset", [ACKS, MLT], ids=["acks", "mlt"])
def test_the_tables_name_only_things_that_exist(ruleset):
    rules = ruleset.rules
    named = [row.items for spec in (KITS, NEEDS) for row in rules[spec].rows]
    named += [row.kit for spec in (TROOPS, SPECIALISTS) for row in rules[spec].rows]
    named += [[row.ammunition] for row in rules[WEAPONS].rows]
    named += [[row.barding] for row in rules[TROOPS].rows]
    if ruleset is ACKS:
        named += [row.melee + row.missile for row in rules[ARMS].rows]
    assert {each for ids in named for each in ids} - {""} <= ruleset.shop.wares.keys()
    assert {row.mount for row in rules[TROOPS].rows} - {""} <= set(rules[ANIMALS])


@pytest.mark.parametrize("game", ["acks", "mlt"])
def test_every_kit_is_legal_for_its_classes(game):
    ruleset = ACKS if game == "acks" else MLT
    for kit in ruleset.rules[KITS].rows:
        for class_id in kit.classes:
            level = int(class_id != "normal_man")
            who = written(game, class_id, level, items=" ".join(kit.items))
            assert who.problems() == [], (kit.id, class_id)
            assert kit.name in [each.name for each in ruleset.gear.kits(class_id)[:5]]
