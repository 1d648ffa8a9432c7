from fractions import Fraction

import pytest

from mlt_desk.errors import BadInput
from mlt_desk.exchange.roster_out import roster_file
from mlt_desk.rules import Draft, Game, new_party
from mlt_desk.rulesets.acks.making.class_change import set_class


def one(imported, game="acks", **cells):
    row = ",".join(f'"{cell}"' for cell in cells.values())
    party = imported(f"Name,{','.join(cells)}\nAsh,{row}\n", game)
    return party, party.members[0], party.sheet(party.members[0].id)


@pytest.mark.parametrize(
    ("game", "cell", "kind", "level"),
    [
        ("acks", "L7 Cleric", "Cleric", 7),
        ("acks", "Level 3 Fighter", "Fighter", 3),
        ("acks", "Lawful female human Fighter 3", "Fighter", 3),
        ("acks", "2nd-level Elven Spellsword", "Elven Spellsword", 2),
        ("acks", "Thief (4)", "Thief", 4),
        ("acks", "Priestess 5", "Priestess", 5),
        ("mlt", "Thracian Explorer lvl 2", "Explorer", 2),
        ("dreadful", "Rogue 3", "Rogue", 3),
    ],
)
def test_a_class_with_its_level(imported, game, cell, kind, level):
    sheet = one(imported, game, Class=cell)[2]
    assert (sheet.kind, sheet.number("level")) == (kind, level)


def test_hit_points_left_of_the_most(imported):
    sheet = one(imported, Class="Cleric", Level="L7", HP="12/30", XP="52,000/100,000")[2]
    assert [sheet.number(key) for key in ("level", "hp", "hp_now", "xp")] == [7, 30, 12, 52_000]
    with pytest.raises(BadInput, match=r"\(HP\): 30/12 is more than the most"):
        one(imported, HP="30/12")


def test_a_trade_at_level_0_is_noted(imported):
    _, member, sheet = one(imported, Class="cobbler", Level=0)
    assert (sheet.kind, member.notes, sheet.problems) == ("Normal Man", "Trade: cobbler", ())


def test_longer_names_of_proficiencies_and_peoples_names_of_languages(imported):
    skills = "Fighting Style Specialization - Weapon & Shield, Black Lore of Yore, Healing & Riding"
    _, _, sheet = one(
        imported, Class="Fighter", Proficiencies=skills, Languages="Elves, Orcish & Dwarf",
        Equipment="Shield; Sword",
    )  # fmt: skip
    assert sheet.number("ac") == 2
    assert all(map(sheet.character.rank, ("black_lore", "healing", "riding")))
    assert sheet.character.languages == ("Common", "Elven", "Orc", "Dwarven")
    assert one(imported, "mlt", Languages="Mede; Romans")[2].character.languages == (
        "Persian",
        "Latin",
    )


def test_an_unknown_class_can_count_as_a_known_one(imported):
    cleric = one(imported, Class="Cleric", Level=5)[2].number("save_spells")
    unknown, member, _ = one(imported, Class="Priestess", Level=5)
    set_class(draft := Draft(unknown), member.id, "cleric")
    chosen = Game(draft.finish())
    remembering = Game(new_party("acks", None).evolve(readings={"class:priestess": "Cleric"}))
    for game in (
        chosen,
        imported(roster_file(chosen, ".csv")[0], "acks"),
        imported("Name,Class\nAsh,L5 Priestess\n", into=remembering),
    ):
        sheet = game.sheet(game.members[0].id)
        assert (sheet.title, sheet.number("save_spells")) == ("Priestess 5", cleric)


def test_a_figure_that_differs_is_pointed_out_with_our_sum(imported):
    cells = {"Class": "Fighter 1", "Equipment": "Banded plate; Shield", "Move": "90'"}
    saves = {"Saves": "15/14/16/16/17", "Save vs Death": "13+"}
    game = one(imported, AC=7, **cells, **saves)[0]
    assert [remark for remark in game.remarks if "works out" in remark] == [
        "Row 2: For Ash: Armour class is given as 7, and works out as 6 "
        "(Banded plate: 5; Shield: +1).",
        "Row 2: For Ash: Poison & Death is given as 13+, and works out as 14+ "
        "(Fighter at level 1: 14).",
    ]


def test_an_age_that_lowers_scores_is_pointed_out(imported):
    assert "Strength from 13 to 11" in one(imported, Class="Fighter", STR=13, Age=40)[0].remarks[0]
    assert not one(imported, Class="Fighter", STR=13, Age=25)[0].remarks


def test_a_horse_among_the_gear_follows_its_owner_with_its_load(imported):
    gear = "Sword; warhorse with chain barding; 2 mules; Tent (on mule)"
    game, ash, _ = one(imported, Equipment=gear)
    assert [item.ware for item in ash.items] == ["sword"]
    assert [
        (m.role, game.sheet(m.id).kind, m.count, [(i.ware, i.place) for i in m.items])
        for m in game.followers(ash.id)
    ] == [
        ("animal", "Medium warhorse", 1, [("chain_barding", "worn")]),
        ("animal", "Mule", 2, [("tent", "carried")]),
    ]


@pytest.mark.parametrize("game", ["acks", "mlt", "tartary", "dreadful"])
def test_every_ware_in_any_amount_reads_back_the_same(imported, game):
    empty = imported("Name\nAsh\n", game)
    shop, items = empty.ruleset.shop, []
    for ware in shop.wares.values():
        new = shop.new_item(ware.id)
        items += [new, new.evolve(quantity=3), new.evolve(name="Salt and 2 more", named=True)]
        if ware.bundle > 1:
            last = new.evolve(used=ware.bundle - 1)
            items += [last, last.evolve(quantity=2), last.evolve(name="Bits", named=True)]
    own = {"price": 700} if empty.ruleset.currency.coins else {}
    idol = shop.custom_item("Pair of idols", 2).evolve(uses=3, weight=Fraction(1, 3), **own)
    items += [idol.evolve(truth=shop.custom_item("Bomb, live").evolve(note='says "no"'))]
    items = [item.evolve(id=str(at), place="stored") for at, item in enumerate(items, 1)]
    member = empty.members[0].evolve(items=tuple(items))
    data = roster_file(Game(empty.party.evolve(members=(member,))), ".csv")[0]
    again = imported(data, game).members[0].items
    assert [i.model_dump(exclude_defaults=True) for i in again] == [
        i.model_dump(exclude_defaults=True) for i in items
    ]
