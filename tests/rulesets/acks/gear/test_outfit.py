"""Generated characters and retinues are legal, and what a good player would make."""

import pytest

from mlt_desk.procedures.generating import made_to_order
from mlt_desk.rules import Dice, Game, PartyRequest, generate_party, new_party
from mlt_desk.rulesets.acks.gear.tables import WEAPONS
from tests.rulesets.acks.characters import written

PREMISES = [("mlt", each) for each in ("starting", "established", "leading")]
PREMISES += [("acks", each) for each in ("first-level", "adventurer", "king")]


def outfitted(money, *arguments, **cells):
    who = written(*arguments, **cells)
    who.edit(
        lambda draft: draft.holdings.receive(who[None].id, draft.ruleset.currency.parse(money))
    )
    who.edit(lambda draft: draft.ruleset.builder.outfit(draft, draft.sheet(who[None].id).character))
    return who, {item.ware: item for item in who[None].items}


@pytest.mark.parametrize(("ruleset", "premise"), PREMISES)
def test_generated_parties(ruleset, premise):
    for seed in range(6):
        game = Game(generate_party(ruleset, premise, 3, seed=seed))
        assert not list(game.problems())
        assert len({member.name for member in game.members}) == len(game.members)
        for member in game.members:
            sheet = game.sheet(member.id)
            assert sheet.number("speed") >= 60
            if member.is_character:
                wares = {item.ware for item in member.items}
                assert {"iron_rations", "waterskin"} <= wares
                weapons = sheet.character.loadout.weapons
                assert weapons[0].in_hand
                # A magic staff may be carried for its powers by one who cannot fight with it.
                arms = [arm for arm in weapons if arm.in_hand or not arm.item.named]
                assert all(sheet.character.may_wield(arm.row) for arm in arms)
                for arm in (arm for arm in weapons if arm.row.ammunition):
                    assert game.ruleset.gear.ammunition(member.items, arm.item)
        if premise not in ("starting", "first-level"):
            assert all(len(game.followers(pc.id)) >= 3 for pc in game.heads())
            assert {"henchman", "animal"} <= {member.role for member in game.members}


def test_arms_suit_the_proficiencies():
    _, items = outfitted("2000", "mlt", "Explorer", 3, Proficiencies="Precise Shooting")
    assert items["composite_bow"].place == "hand"
    assert "arrows" in items
    skills = "Weapon Focus (axes); Fighting Style (two-handed weapon)"
    who, items = outfitted("2000", "mlt", "Fighter", 3, Proficiencies=skills)
    assert who.sheet().character.loadout.weapons[0].row.group == "axes"
    assert who.sheet().character.loadout.shield is None


def test_callings_get_their_tools():
    assert "holy_symbol" in outfitted("30", "acks", "Cleric", 1)[1]
    assert "spell_book" in outfitted("30", "acks", "Mage", 1)[1]
    assert "thieves_tools" in outfitted("100", "acks", "Thief", 1)[1]
    assert "medical_tools" in outfitted("500", "mlt", "Expert", 1, Proficiencies="Healing")[1]
    assert "instrument" not in outfitted("900", "mlt", "Diplomat", 1)[1]


def test_an_assassin_stays_quiet():
    who, _ = outfitted("8000", "mlt", "Assassin", 5)
    assert who.sheet().character.loadout.armour.row.ac == 2


def test_what_is_owned_is_kept_and_not_bought_twice():
    who, items = outfitted("500", "acks", "Fighter", 1, items="hides club backpack")
    loadout = who.sheet().character.loadout
    assert (loadout.armour.row.id, loadout.weapons[0].row.id) == ("hides", "club")
    assert [item.ware for item in who[None].items].count("backpack") == 1
    assert "iron_rations" in items


def test_a_pauper_has_only_clothes():
    assert set(outfitted("0", "mlt", "Fighter", 1)[1]) == {"tunic", "sandals"}


def test_a_focus_on_bows_brings_a_bow_even_with_finesse():
    skills = "Weapon Focus (bows); Weapon Finesse"
    who, items = outfitted("2000", "mlt", "Explorer", 3, Proficiencies=skills)
    assert who.sheet().character.loadout.weapons[0].row.group == "bows"
    assert "arrows" in items


def made(premise, class_id, count):
    request = PartyRequest(classes=(class_id,) * count, retinues=False)
    game = Game(made_to_order(new_party("acks", premise), count, request, {}, Dice(3)))
    return [game.sheet(member.id).character for member in game.members]


def test_bards_have_no_shields_and_so_never_train_with_one():
    styles = {s for each in made("king", "bard", 30) for s in each.specialities("fighting_style")}
    assert styles
    assert "weapon and shield" not in styles


@pytest.mark.parametrize("class_id", ["dwarven_vaultguard", "bladedancer"])
def test_a_magic_find_does_not_cost_the_weapon_that_one_has_trained_with(class_id):
    checked = 0
    for character in made("king", class_id, 40):
        weapons, gear = character.rules[WEAPONS], character.character_rules.gear
        wares = map(gear.plain_id, character.member.items)
        trained = set(character.specialities("weapon_focus"))
        if "pole weapon" in character.specialities("fighting_style"):
            trained.add("spears")
        assert trained <= {weapons[ware].group for ware in wares if ware in weapons}
        checked += bool(trained)
    assert checked
