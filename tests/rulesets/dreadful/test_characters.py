import pytest

from mlt_desk.rules import Refusal, cell_text
from tests.harness import Company
from tests.rulesets.small_games import (
    listed_values,
    through_a_roster,
    with_dice,
)

SAVES = "save_wands save_breath save_death save_petrification save_spells"


def one(**cells):
    cells = {"Name": "Ada", "Class": "Rogue", "HP": 5} | cells
    return Company("dreadful").add_roster(
        "\t".join(cells) + "\n" + "\t".join(map(str, cells.values()))
    )


@pytest.fixture
def blank():
    table = Company("dreadful")
    table.do("add-pc")
    return table


def test_scores_are_the_best_three_of_four_and_go_where_they_are_needed(blank):
    with_dice(blank, "roll-abilities", *(1, 6, 6, 6), *(1, 1, 1, 1), *(5, 2, 4, 3) * 4)
    assert sorted(blank.fields()["scores"].pool) == [3, 12, 12, 12, 12, 18]
    blank.fill_in(**{"class": "adept"})
    blank.do("choose", what="abilities")
    assert blank.values("int dex con") == [18, 12, 12]


@pytest.mark.parametrize(
    ("calling", "level", "to_hit", "ac", "saves"),
    [
        ("Fighter", 1, 10, 9, [16, 17, 14, 15, 17]),
        ("Sportsman", 3, 8, 8, [15, 16, 13, 14, 16]),
        ("Outdoorsman", 15, -4, 4, [6, 4, 4, 5, 7]),
        ("Rogue (Burglar)", 4, 11, 8, [14, 16, 13, 12, 15]),
        ("Swindler", 5, 9, 8, [12, 15, 12, 11, 13]),
        ("Mystic", 3, 10, 10, [14, 16, 10, 13, 15]),
        ("Medium", 13, 2, 7, [9, 11, 5, 8, 10]),
        ("Adept", 5, 11, 9, [11, 15, 14, 13, 12]),
        ("Adept", 11, 6, 8, [7, 11, 11, 9, 8]),
    ],
)
def test_attacks_saves_and_the_class_bonus(calling, level, to_hit, ac, saves):
    table = one(Class=calling, Level=level)
    assert table.values("attack_melee ac ac_flat_footed") == [to_hit, ac, ac]
    assert table.values(SAVES) == saves
    assert not table.sheet().problems


@pytest.mark.parametrize(("dex", "ac", "flat"), [(18, 5, 9), (15, 8, 9), (7, 9, 9), (3, 13, 13)])
def test_the_flat_footed_lose_a_benefit_but_not_a_penalty(dex, ac, flat):
    assert one(DEX=dex).values("ac ac_flat_footed") == [ac, flat]


def test_armour_absorbs_and_only_magic_improves_ac():
    table = one(Equipment="Mail vest; Heavy coat")
    assert table.values("ac absorption") == [9, 3]
    assert one(Equipment="Cuirass (+1)").values("ac ac_flat_footed absorption") == [8, 8, 4]
    coat = table[None].items[1].id
    table.edit(lambda draft: draft.holdings.change(table[None].id, coat, place="worn"))
    assert table.value("absorption") == 3
    assert "Only one armour" in table.sheet().problems[0].text


def test_guns_add_no_strength():
    table = one(Class="Professional", STR=18, DEX=16, Equipment=".45 revolver; Sabre")
    attacks = [(a.name, a.to_hit.text, a.damage.text) for a in table.sheet().attacks[:2]]
    assert attacks == [(".45 revolver", "9+", "2d8+3"), ("Sabre", "9+", "1d8+2")]
    assert table.value("initiative") == -3


def test_the_damage_of_each_calibre():
    calibres = [".22 short", ".22", ".25", ".30", ".32", ".32 long", ".36", ".45"]
    table = one(Equipment="; ".join(f"{calibre} pistol" for calibre in calibres))
    damage = "1d4 1d4+1 1d4+2 1d6 1d6+1 1d6+3 2d6+1 2d8+3"
    assert " ".join(attack.damage.text for attack in table.sheet().attacks[:-1]) == damage


@pytest.mark.parametrize(
    ("calling", "con", "face", "gain"),
    [
        ("Outdoorsman", 18, 12, 16),
        ("Professional", 17, 10, 13),
        ("Robber", 18, 8, 10),
        ("Mystic", 15, 8, 9),
        ("Adept", 3, 1, 1),
        ("Medium", 10, 6, 6),
    ],
)
def test_a_level_adds_a_die_and_the_con_bonus(calling, con, face, gain):
    table = one(Class=calling, CON=con)
    with_dice(table, "level-up", face)
    assert table.values("level hp") == [2, 5 + gain]


def test_hit_points_stop_at_ten_times_the_uninjured_con():
    assert one(CON=12, Level=14, HP=130).value("hp") == 120
    table = one(CON=12, Level=14, HP=118)
    table.choose(con_lost=5)
    with_dice(table, "level-up", 8)
    assert table.value("hp") == 120
    with pytest.raises(Refusal):
        table.do("level-up", "Ada")


@pytest.mark.parametrize(
    ("station", "faces", "funds", "income"),
    [
        ("upper_middle", (10, 3), "£13", 720),
        ("middle", (6, 1, 5, 6), "£7 11s", 504),
        ("working", (2, 3, 4, 5), "£2 7s 5d", 84),
    ],
)
def test_funds_and_income_go_by_social_class(blank, station, faces, funds, income):
    blank.do("roll-funds")
    blank.fill_in(social_class=station)
    with_dice(blank, "roll-funds", *faces)
    assert blank.sheet().stats["money"].text == funds
    before = blank.value("money")
    blank.do("wait", days=6)
    assert blank.value("money") == before
    blank.do("wait", days=8)
    assert blank.value("money") == before + 2 * income


def test_money_is_read_as_it_is_written():
    assert one(Money="£2 6s", Purse="1 guinea 3d").value("money") == 552 + 255


def test_charisma_limits_henchmen():
    table = one(CHA=4)
    table.do("hire")
    assert not table.sheet().problems
    table.do("hire", **{"class": "Adept", "level": 2})
    assert table.game.sheet(table.game.members[2].id).title == "Adept 2"
    assert table.sheet().problems[0].text == "There are 2 henchmen, and Charisma 4 allows 1."


def test_the_gm_sets_the_starting_level(blank):
    blank.edit(lambda draft: draft.choose_for_party(level=7))
    blank.do("generate", pcs=1)
    generated = blank.game.members[1]
    assert (generated.choices.level, len(generated.choices.hit_dice)) == (7, 7)


def test_written_powers_come_back_from_a_roster(blank):
    power = {"name": "Fog, thick", "casting": "2 segments", "duration": "1 turn", "note": "a; b"}
    blank.fill_in(powers=[power, {"name": "witchlight"}])
    blank.do("finish")
    again = through_a_roster(blank)
    assert again[None].choices.powers == blank[None].choices.powers
    assert again[None].choices.powers[1].duration == "1 turn a level"
    assert listed_values(again.game) == listed_values(blank.game)


def test_levels_not_yet_rolled_are_average_and_a_new_level_takes_one_die():
    table = Company("dreadful").add_roster("Name,Class,Level,CON\nIda,Sportsman,5,18")
    assert table.value("hp") == 5 * (5 + 4)
    with_dice(table, "level-up", 7)
    assert table.values("level hp") == [6, 45 + 7 + 4]


@pytest.mark.parametrize(
    ("calling", "origin"),
    [
        ("Burglar", "book"),
        ("Outdoorsman", "notes"),
        ("Professional", "default"),
        ("Medium", "default"),
    ],
)
def test_rolled_hit_points_have_the_origin_of_their_die(calling, origin):
    table = Company("dreadful").add_roster(f"Name,Class\nIda,{calling}")
    with_dice(table, "roll-hit-points", 4)
    assert [(part.amount, part.origin) for part in table.sheet().stats["hp"].parts] == [(4, origin)]


def test_a_score_that_the_dice_cannot_give_is_a_problem():
    table = Company("dreadful").add_roster("Name,Class,STR,DEX,CON,CHA\nIda,Adept,19,2,3,18")
    assert [problem.text.split()[:2] for problem in table.sheet().problems] == [
        ["Strength", "19"],
        ["Dexterity", "2"],
    ]


def test_the_highest_level_is_named_as_the_reason_for_refusing_another():
    table = Company("dreadful").add_roster("Name,Class,Level\nIda,Adept,15")
    with pytest.raises(Refusal, match="highest level"):
        table.do("level-up", "Ida")


def test_a_count_of_cartridges_does_not_run_into_their_calibre():
    table = Company("dreadful").add_roster("Name,Equipment\nIda,.25 cartridges; Rifle cartridges")
    wares = map(table.game.ruleset.ware_of, table[None].items)
    assert [ware.uses_text(24) for ware in wares] == ["24 cartridges (.25)", "24 rifle cartridges"]


def test_a_typed_name_is_not_taken_for_a_suggestion_of_another_name(blank):
    blank.fill_in(powers=[{"name": "Bolt"}, {"name": "aetheric bolt"}])
    for table in (blank, through_a_roster(blank)):
        own, suggested = table[None].choices.powers
        assert (own.name, own.note) == ("Bolt", "")
        assert suggested.name == "Aetheric bolt"
        assert suggested.note


def test_finish_keeps_the_funds_of_one_who_lacks_only_a_name(blank):
    with_dice(blank, "roll-funds", 1, 1, 1, 1)
    blank.do("finish")
    assert blank[None].choices.funds == 2 * 240 + 2 * 12


def test_finish_keeps_hit_dice_that_were_rolled_before_a_kind_was_chosen(blank):
    blank.choose(class_id="fighter", scores=(9, 9, 9, 9, 18, 9), hit_dice=(7,))
    blank.do("finish")
    assert blank[None].choices.hit_dice == (7,)
    assert blank[None].choices.kind in ("professional", "sportsman")


def test_an_unknown_class_is_given_no_attacks_or_saves():
    table = one(Class="Paladin", Equipment="Sabre")
    assert cell_text(table.sheet().cell("saves")) == "? ? ? ? ?"
    assert cell_text(table.sheet().cell("attack")) == "Sabre ?, 1d8"
    assert (
        not {"attack_melee", "attack_missile", *SAVES.split()} & listed_values(table.game)[0].keys()
    )
    for procedure in ("attack", "save"):
        with pytest.raises(Refusal, match="a class that the rules have"):
            table.do(procedure)


def test_one_whose_social_class_is_removed_is_named_when_income_falls_due():
    table = one()
    table.house_rule("social_classes", remove=("middle",))
    assert "Ada has no income: “middle” is not a social class." in table.do("wait", days=7)


def test_a_multiplier_in_a_weapons_damage_counts():
    table = one(Equipment="Sabre")
    table.house_rule("weapons", sabre={"damage": "1d8+1x2"})
    assert "Damage 12," in with_dice(table, "attack", 19, 5)
