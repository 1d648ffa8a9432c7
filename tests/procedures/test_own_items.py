"""Items of one's own, in every game."""

from fractions import Fraction

import pytest

from mlt_desk import rules as r
from mlt_desk.errors import BadInput, Refusal
from mlt_desk.exchange.roster_out import roster_file
from tests.fuzzing import check_ledger
from tests.harness import Company


def reasons(company, key):
    return {part.label: part.amount for part in company.sheet().stats[key].parts}


def lines(company):
    return {line.name: line for line in company.sheet().attacks}


def item(company, name):
    return next(each for each in company[None].items if each.name == name)


@pytest.mark.parametrize("game", ["acks", "mlt"])
def test_a_custom_item_with_damage_is_a_weapon_in_hand(game):
    company = Company(game).add("Kleon")
    company.do("add-item", name="Jawbone", damage="1d8+1", effects="+2 to hit; initiative +1")
    line = lines(company)["Jawbone"]
    assert (line.throw.text, line.damage_bonus.text) == ("8+", "1d8+2")  # A fighter adds 1.
    assert company.value("attack_melee") == 10
    assert reasons(company, "initiative")["Jawbone"] == 1
    assert "7 damage" in company.do("attack", line="Jawbone", ac=0, faces=[8, 5])


def test_a_renamed_sword_is_still_a_sword():
    company = Company("acks").add("Kleon", items="sword")
    company.do("edit-item", item="Sword", name="Foe-biter")
    assert [line.die for line in lines(company).values()] == ["1d6", "1d8"]
    assert "Foe-biter" in lines(company)
    assert company.game.ruleset.ware_of(item(company, "Foe-biter")).price == 1000
    company.do("edit-item", item="Foe-biter", name="")
    assert item(company, "Sword").named is False
    check_ledger(company.game.party)


def test_a_custom_item_can_count_as_one_from_the_shop():
    company = Company("mlt").add("Kleon")
    company.do("add-item", name="Father’s shirt")
    company.do("edit-item", item="Father’s shirt", counts_as="chain mail")
    assert reasons(company, "ac")["Father’s shirt"] == 4
    assert company.value("load") == 4


def test_custom_armour_weighs_a_stone_a_point_and_is_barred_as_any_other():
    company = Company("acks").add("Wat", kind="Thief")
    company.do("add-item", name="Turtle shell", armour=3)
    assert company.values("ac load") == [3, 3]
    assert any("Turtle shell" in problem for problem in company.problems())


def test_a_shields_own_figure_moves_both_armour_classes():
    company = Company("mlt").add("Kleon", items="medium_shield")
    company.do("edit-item", item="Medium shield", armour=3)
    assert company.values("ac ac_missile") == [3, 4]


def test_effects_act_only_while_the_item_is_worn():
    company = Company("acks").add("Kleon")
    company.do("add-item", name="Amulet", effects="AC +1; all saves +2; Strength +3; speed -30")
    assert company.values("ac save_poison str attack_melee speed") == [1, 12, 13, 9, 90]
    assert reasons(company, "save_poison")["Amulet"] == -2
    amulet = item(company, "Amulet").id
    company.edit(lambda draft: draft.holdings.move("Kleon", amulet, place="carried"))
    assert company.values("ac save_poison str speed") == [0, 14, 10, 120]


def test_tartarys_own_gear():
    company = Company("tartary").add("Anya", kind="", Phy=1, Wis=0, HP=10)
    fight = company.value("skill_fight")
    company.do("add-item", name="Radium sabre", damage="4", effects="to hit +1")
    company.do("add-item", name="Boiler plate", armour=3, effects="Physique +2; Fight -1")
    sabre = lines(company)["Radium sabre"]
    assert (sabre.damage.value, sabre.bonus.value) == (4, fight)
    assert company.values("armour phy hp") == [3, 3, 12]
    assert lines(company)["Bare hands"].bonus.value == fight - 1
    assert company.game.ruleset.write_row(company["Anya"])["Phy"] == "1"


def test_dreadfuls_own_gear_where_low_is_good():
    company = Company("dreadful").add("Holt")
    ac, melee, death, initiative = company.values("ac attack_melee save_death initiative")
    company.do("add-item", name="Silver cane", damage="1d8+1", effects="attack +2")
    company.do("add-item", name="Lead vest", armour=2, effects="ac +1; saves +1; initiative -1")
    cane = lines(company)["Silver cane"]
    assert (cane.to_hit.value, cane.damage.text) == (melee - 2, "1d8+1")
    assert company.values("ac save_death initiative") == [ac - 1, death - 1, initiative + 1]
    assert reasons(company, "absorption") == {"Lead vest": 2}


def test_a_plugin_gets_names_uses_and_worth_and_no_effects():
    company = Company("lantern").add_blank()
    company.do("add-item", name="Old Faithful", counts_as="lantern", uses=3, worth="2 cr")
    ware = company.game.ruleset.ware_of(company[None].items[0])
    assert (ware.id, ware.name, ware.bundle, ware.price) == ("lantern", "Old Faithful", 3, 20)
    with pytest.raises(BadInput, match="no input “effects”"):
        company.do("add-item", name="Charm", effects="hp +1")


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("initiative +1", "initiative +1"),
        ("+1 to initiative", "initiative +1"),
        ("AC−2", "ac -2"),
        ("+2 to hit", "attack +2"),
        ("Hit points 5", "hp +5"),
        ("throw_hide +2", "throw_hide +2"),
    ],
)
def test_effects_are_read_as_people_write_them(typed, stored):
    assert Company("acks").game.ruleset.own_items.read_effect(typed) == stored


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"name": " "}, "Give the item a name"),
        ({"damage": "lots"}, "“lots” is not dice"),
        ({"damage": "1d6", "armour": "2"}, "a weapon or armour"),
        ({"effects": "initiatve +1"}, "Did you mean “Initiative”"),
        ({"effects": "lucky"}, "not an effect such as"),
        ({"weight": "heavy"}, "not a weight"),
        ({"uses": "0"}, "not between 1"),
    ],
)
def test_what_cannot_be_used_is_refused_with_its_cause(inputs, message):
    with pytest.raises(BadInput, match=message):
        Company("mlt").add("Kleon").do("add-item", **{"name": "Thing", **inputs})


@pytest.mark.parametrize("game", ["acks", "mlt", "tartary", "dreadful", "lantern"])
def test_figures_that_a_file_got_wrong_are_a_problem_and_no_crash(game):
    company = Company(game).add_blank()
    odd = r.Item(name="Odd", place="hand", damage="x", effects=("?", "luck +1"))
    company.edit(lambda draft: draft.holdings.acquire(company[None].id, odd))
    assert any(problem.startswith("Odd: ") for problem in company.problems())
    company.game.page(company[None].id)


def test_an_item_saved_to_the_shop_is_bought_like_any_other_but_without_its_secrets():
    company = Company("mlt").add("Kleon").add("Bato", money="100 dr")
    figures = {"damage": "1d10", "worth": "60 dr", "weight": "1 1/2", "gm_note": "stolen"}
    company.do("add-item", "Kleon", name="Falx of Dacia", **figures)
    company.do("save-to-shop", "Kleon", item="Falx of Dacia")
    company.do("buy", "Bato", item="falx of dacia")
    (falx,) = company["Bato"].items
    assert (falx.damage, falx.weight, falx.gm_note) == ("1d10", Fraction(3, 2), "")
    assert company.money("Bato") == ["40 dr"]
    company.do("remove-from-shop", item="Falx of Dacia")
    assert company.game.ruleset.shop.named("Falx of Dacia") is None
    assert company["Bato"].items == (falx,)


def test_the_shops_own_names_are_not_taken_over():
    company = Company("mlt").add("Kleon", items="sword")
    with pytest.raises(Refusal, match="already has “Sword”"):
        company.do("save-to-shop", item="Sword")


def test_an_item_acts_as_what_it_is_and_players_get_what_it_seems():
    company = Company("acks").add("Kleon", items="sword")
    sword = item(company, "Sword")
    truth = sword.evolve(name="Doom", named=True, effects=("attack +2", "ac +1"))
    company.edit(lambda draft: draft.holdings.change("Kleon", sword.id, truth=truth))
    assert (lines(company)["Sword"].throw.value, company.value("ac")) == (8, 1)
    seen = Company(party=r.players_copy(company.game.party))
    assert (lines(seen)["Sword"].throw.value, seen.value("ac")) == (10, 0)


@pytest.mark.parametrize(
    ("game", "damage", "effects"),
    [
        ("acks", "1d6/1d10+1", "hp +3; str +2"),
        ("mlt", "2d4", "hp +3; con +3; save_will -1"),
        ("tartary", "+4", "hp +3; phy +2; skill_fight +1; rep +1"),
        ("dreadful", "1d8+1", "hp +3; dex +2"),
    ],
)
def test_own_items_survive_a_roster(game, damage, effects):
    company = Company(party=r.generate_party(game, pcs=1, seed=3))
    company.do("add-item", name="Fang; the “best”", damage=damage, uses=5, left=2)
    company.do("add-item", name="Old shell", armour=2)
    company.do("add-item", name="Torc (gold)", effects=effects)
    back = Company(game).add_roster(roster_file(company.game, ".csv")[0].decode("utf-8-sig"))
    own = ("name", "damage", "armour", "uses", "used", "effects", "place")
    assert [[getattr(each, key) for key in own] for each in back[None].items if not each.ware] == [
        [getattr(each, key) for key in own] for each in company[None].items if not each.ware
    ]
    for key in ("hp", "str", "dex", "con", "phy", "rep", "skill_fight", "ac", "armour"):
        assert back.value(key) == company.value(key), key
