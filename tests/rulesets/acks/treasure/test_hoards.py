"""Rolling treasure: every row of every table, each type's mean, and trades of wealth."""

from collections import Counter
from contextlib import suppress
from random import Random
from statistics import fmean

import pytest

from mlt_desk.errors import BadInput, Refusal
from mlt_desk.party import tally
from mlt_desk.procedures import available
from mlt_desk.rules import LOOT, Dice, Game, generate_party, new_party, parse_dice, perform
from mlt_desk.rulesets.acks.further_tables import FANTASY_TABLES
from mlt_desk.rulesets.acks.gear.magic_tables import MAGIC_ITEMS, VALUABLES
from mlt_desk.rulesets.acks.treasure.rolling import TreasureRoller
from mlt_desk.rulesets.acks.treasure.tables import TREASURE_ROLLS, TREASURE_TYPES, Draw
from tests.fuzzing import perform_anyhow
from tests.harness import Company

GAME = Game(new_party("acks"))
RULES = GAME.ruleset.rules
BOOK_AVERAGES = dict(
    zip(
        "abcdefghijklmnopqr",
        [
            275,
            500,
            700,
            1000,
            1250,
            1500,
            2000,
            2500,
            3250,
            4000,
            5000,
            6000,
            8000,
            9000,
            12000,
            17000,
            22000,
            45000,
        ],
        strict=True,
    )
)


def faces_for(dice, total):
    spec = parse_dice(dice)
    left, faces = total - spec.plus - spec.number, []
    for _ in range(spec.number):
        faces.append(1 + min(left, spec.sides - 1))
        left -= faces[-1] - 1
    assert left == 0
    return faces


def mean_worth(type_id, seeds):
    """In gold, without the magic."""

    def worth(seed):
        roller, row = TreasureRoller(GAME, Dice(seed)), RULES[TREASURE_TYPES][type_id]
        roller.roll_lots((*row.coins, *row.valuables))
        coins = sum(each * number for each, number in roller.coins.items())
        return (coins + GAME.ruleset.shop.worth_of(roller.items)) / 100

    return fmean(map(worth, range(seeds)))


@pytest.mark.parametrize("table", RULES[TREASURE_ROLLS].rows, ids=lambda table: table.id)
def test_every_row_is_reached_at_both_its_ends(table):
    spec = parse_dice(table.dice)
    ends = [each.lowest - 1 for each in table.results[1:]] + [spec.number * spec.sides + spec.plus]
    for result, end in zip(table.results, ends, strict=True):
        for total in (result.lowest, end):
            faces = faces_for(table.dice, total)
            assert TreasureRoller(GAME, Dice(0, faces)).result(table.id) is result
            roller = TreasureRoller(GAME, Dice(0, faces))
            roller.draw(Draw(roll=table.id))
            wares = {item.ware for item in roller.items}
            for draw in result.gives:
                assert draw.item in {"", *wares}
                assert not draw.valuable or wares & set(draw.valuable)
                assert not draw.coin or roller.coins


def test_every_magic_item_and_valuable_is_on_some_table():
    draws = [d for table in RULES[TREASURE_ROLLS].rows for r in table.results for d in r.gives]
    assert {draw.item for draw in draws} - {""} == set(RULES[MAGIC_ITEMS])
    assert {key for draw in draws for key in draw.valuable} == set(RULES[VALUABLES])


@pytest.mark.parametrize(("type_id", "average"), BOOK_AVERAGES.items())
def test_each_types_mean_is_near_the_books(type_id, average):
    assert mean_worth(type_id, 400) == pytest.approx(average, rel=0.2)


def test_a_hoard_with_the_tables_dice():
    company = Company("acks")
    silver, ornamental, no_trinkets = [30, 3], [1, 1, 13, 13], [31]
    wand_of_cold = [1, 57, 37, 3, 4]
    faces = silver + ornamental + no_trinkets + wand_of_cold
    company.do("roll-treasure", type="a", faces=faces)
    pile, shop = company.game.pile, company.game.ruleset.shop
    assert pile.coins == {10: 3000}
    gem, wand = pile.items
    assert shop.worth_of([gem]) == 50_00
    assert (wand.name, wand.truth.name, wand.truth.uses) == ("Wand", "Wand of cold", 7)
    (entry,) = company.game.party.ledger
    assert (entry.account, entry.money, entry.items) == (LOOT, 300_00, {gem.name: 1, "Wand": 1})


def test_a_beaten_bands_treasure_is_offered_once():
    company = Company("acks").add("Ulf", level=9, items="sword")
    company.do("fight")
    company.do("add-foes", foes="an owlbear")
    company.do("damage", "Owlbear", amount=99)
    company.do("end-fight")
    assert company.prepared("roll-treasure").call.type_ids == ["i"]
    company.do("roll-treasure")
    assert company.prepared("roll-treasure").call.type_ids == ["a"]


def test_the_rules_browser_has_a_type_in_words():
    words = [
        lot.in_words(RULES)
        for lot in (*RULES[TREASURE_TYPES]["a"].coins, *RULES[TREASURE_TYPES]["b"].magic)
    ]
    assert words == ["30%: 1d4 × 1000 sp", "5%: 2 × Any magic item"]


def test_goods_stand_in_for_a_thousand_coins():
    company = Company("acks")
    company.do("roll-treasure", type="a", goods=True, faces=[1, 2, 7, 2, 9, 99, 99, 99])
    assert company.game.pile.coins == {10: 1000}
    assert [(item.name, item.quantity) for item in company.game.pile.items] == [("Bag of tea", 2)]


def test_a_scroll_has_spells_of_the_levels_rolled():
    company = Company("acks")
    company.do("find-magic", item="Scroll of 2 spells", identified=True, faces=[31, 1, 26, 99])
    (scroll,) = company.game.pile.items
    assert (scroll.note, scroll.choices.spell_names[1]) == ("Draconic", "A ritual of level 8")
    assert company.game.ruleset.shop.worth_of([scroll]) == (2 + 8) * 500_00


@pytest.mark.parametrize(
    ("item", "chance"),
    [
        ("sword_1_2_against_spellcasters", 4),
        ("war_hammer_2_dwarven_thrower", 6),
        ("sword_3_vorpal", 12),
    ],
)
def test_a_weapon_is_sentient_by_the_books_chances(item, chance):
    company = Company("acks")
    company.do("find-magic", item=item, faces=[chance + 1])
    company.do("find-magic", item=item, faces=[chance, 6, 1, 9, 1, 50, 11])
    plain, sentient = company.game.pile.items
    assert plain.gm_note == ""
    assert sentient.gm_note.startswith("Sentient: INT 7, ego 9, Lawful.")


def test_a_table_that_leads_back_to_itself_is_refused():
    company = Company("acks")
    company.house_rule(
        "treasure_rolls", magic={"results": [{"lowest": 1, "gives": [{"roll": "magic"}]}]}
    )
    with pytest.raises(Refusal, match="without end"):
        company.do("find-magic")


def advanced(premise="adventurer", **more):
    return Company("acks", premise).add("Ulf", level=5, money="16000 gp", **more)


def test_a_trade_is_paid_for_rolls_a_curse_again_and_is_made_once():
    company = advanced(items="sword")
    cursed_sword, sword_2 = [1, 100], [1, 86, 99]
    company.do("trade-for-magic", trade="3,000 gp", faces=[25, *cursed_sword, *sword_2, 26, 11])
    assert (company.money("Ulf"), company.gear()) == (["13,000 gp"], {"sword_2": 1})
    assert company[None].items[0].place == "hand"
    with pytest.raises(Refusal, match="as often as"):
        company.do("trade-for-magic", trade="3,000 gp")


def test_a_king_trades_twice_and_a_beginner_never():
    company = advanced("king")
    for _ in range(2):
        company.do("trade-for-magic", trade="1,000 gp", faces=[16])
    assert company.money("Ulf") == ["14,000 gp"]
    with pytest.raises(Refusal, match="adventurers, conquerors or kings"):
        advanced("first-level").do("trade-for-magic", trade="1,000 gp")


@pytest.mark.parametrize(("keep_all", "gear"), [(False, {}), (True, {"sword_2": 1})])
def test_a_mage_keeps_no_sword_unless_told_to(keep_all, gear):
    company = advanced(kind="Mage")
    company.do("trade-for-magic", trade="3000", all=keep_all, faces=[25, 1, 86, 99, 26, 11])
    assert company.gear() == gear


@pytest.mark.parametrize("seed", range(4))
def test_generated_conquerors_have_sound_magic_and_break_no_rule(seed):
    game = Game(generate_party("acks", "conqueror", pcs=3, seed=seed))
    assert list(game.problems()) == []
    for pc in (member for member in game.members if member.role == "pc"):
        rows = [
            RULES[MAGIC_ITEMS][item.ware] for item in pc.items if item.ware in RULES[MAGIC_ITEMS]
        ]
        assert len(rows) >= 3
        assert not any(row.cursed for row in rows)
        assert pc.money <= (240_000 - 144_000) * 100


def test_none_of_the_magic_reaches_mlt():
    game = Game(generate_party("mlt", "leading", pcs=2, seed=1))
    assert not {spec.id for spec in FANTASY_TABLES} & game.ruleset.rules.specs.keys()
    assert not any(ware.rare for ware in game.ruleset.shop.wares.values())
    assert game.ruleset.shop.named("Ring of protection +1") is None
    magical = {"roll-treasure", "find-magic", "identify", "disguise", "use-item", "restore-life"}
    magical |= {"trade-for-magic", "copy-spell", "study-spell", "attract-followers"}
    assert magical <= available(GAME).keys()
    assert not magical & available(game).keys()


@pytest.mark.parametrize("seed", range(3))
def test_the_ledger_balances_whatever_is_done_with_the_magic(seed):
    random, game = Random(seed), Game(generate_party("acks", "adventurer", pcs=1, seed=seed))
    game = Game(
        perform(game, available(game)["roll-treasure"], (), {"type": "r"}, Dice(seed)).party
    )
    keys = ["roll-treasure", "find-magic", "identify", "disguise", "use-item", "use-item"]
    keys += ["take-loot", "take-loot", "sell-loot", "split-pile", "sell", "light", "give-item"]
    for key in random.choices(keys, k=40):
        with suppress(BadInput, Refusal):
            game = Game(perform_anyhow(game, available(game)[key], random).party, game)
    owners = {member.id: (member.money, member.items) for member in game.everyone}
    for account, (money, items) in (owners | {LOOT: (game.pile.money, game.pile.items)}).items():
        lines, held = [line for line in game.party.ledger if line.account == account], Counter()
        for line in lines:
            held.update(line.items)
        assert sum(line.money for line in lines) == money
        assert {name: number for name, number in held.items() if number} == tally(items)
