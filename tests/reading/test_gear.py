import pytest

from mlt_desk.errors import BadInput
from mlt_desk.reading.gear import GearReader
from mlt_desk.reading.things import is_bundle
from mlt_desk.rules import Game, new_party

RULESETS = {game: Game(new_party(game, None)).ruleset for game in ("acks", "mlt", "tartary")}


def read(text, game="acks", corrections=None):
    return GearReader(RULESETS[game], corrections or {}).read(text)


def amounts(text, game="acks", corrections=None):
    """Each entry's ware, or `custom` or `coins`, with how many pieces or coins."""
    found = []
    for reading in read(text, game, corrections):
        if item := reading.item:
            ware = RULESETS[game].shop.wares.get(item.ware)
            pieces = ware.left_in(item) if ware and is_bundle(ware) else item.quantity
            found.append((item.ware or "custom", pieces))
        else:
            found.append(("coins", sum(reading.coins.values())))
    return found


@pytest.mark.parametrize(
    ("game", "text", "ware"),
    [
        ("acks", "dented chain mail", "chain_mail"),
        ("acks", "much mended chainmail armor", "chain_mail"),
        ("acks", "oak shield painted red", "shield"),
        ("acks", "iron shield with a sun and moon", "shield"),
        ("acks", "large loot sack", "large_sack"),
        ("acks", "silver hilted dagger", "dagger"),
        ("acks", "silvered hunting dagger", "silver_dagger"),
        ("acks", "black and gold cloak", "cloak"),
        ("acks", "wool tunic and pants", "tunic"),
        ("acks", "sword belt", "belt"),
        ("acks", "holy symbol of Sun and Moon", "holy_symbol"),
        ("mlt", "Keltic mail shirt", "chain_mail"),
        ("mlt", "bronze-faced aspis", "large_shield"),
        ("mlt", "jar of olive oil", "oil"),
        ("tartary", "old brass jezzail", "jezzail"),
    ],
)
def test_a_ware_is_found_in_its_description_and_keeps_that_name(game, text, ware):
    (reading,) = read(text, game)
    assert (reading.item.ware, reading.item.name, reading.item.named) == (ware, text, True)
    assert RULESETS[game].ware_of(reading.item).name == text


@pytest.mark.parametrize(
    "text",
    [
        *("toy shield", "Shield (toy)", "bow case", "sword hilt", "wooden sword", "broken spear"),
        *("brass chain", "10' chain", "chain (10')", "ball and chain", "silver plate", "scales"),
        *("fishing net", "tent pole", "bolts of cloth", "picture of a shield", "wooden horse"),
        *("sword shaped pendant", "ice axe", "empty quiver", "1/2 week rations", "Dager"),
    ],
)
def test_a_near_thing_is_not_the_thing(text):
    (reading,) = read(text)
    assert (reading.item.ware, reading.item.name) == ("", text)
    assert "custom item" in reading.remarks[0]


def test_an_unsure_entry_has_a_guess_and_a_plainly_other_thing_has_none():
    guesses = [each.guess and each.guess.id for each in read("Dager; fishing net; bow case")]
    assert guesses == ["dagger", "net", None]
    assert read("Spartan shield", "mlt")[0].guess.kind == "shield"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bolts x20; 3 torches; 10 darts", [("bolts", 20), ("torches", 3), ("darts", 10)]),
        ("Torch; Torches; Torches: 4", [("torches", 1), ("torches", 6), ("torches", 4)]),
        ("2 bundles of torches; Torches (6) x2", [("torches", 12)] * 2),
        ("2 quivers; Quiver with 20 arrows x2; arrows (40)", [("arrows", 40)] * 3),
        ("quiver (12 arrows); quiver with 7 bolts", [("arrows", 12), ("bolts", 7)]),
        ("Quiver (12); Quiver with 20 arrows x2 (12 left)", [("arrows", 12)] * 2),
        ("2 slings; sling and 30 stones", [("sling", 2), ("sling", 1)]),
        ("2 weeks' rations; rations, 14 days; rations x14", [("iron_rations", 14)] * 3),
        ("100' of rope; rope, 100 ft; 2 coils of rope", [("rope", 2)] * 3),
        ("pair of swords; pair of boots", [("sword", 2), ("low_boots", 1)]),
        ("brace of 3 hand axes; 2 hand axes", [("hand_axe", 3), ("hand_axe", 2)]),
        ("2H Sword; 2 handed axe", [("two_handed_sword", 1), ("great_axe", 1)]),
        ("a dozen spikes; half a dozen torches", [("iron_spikes", 12), ("torches", 6)]),
        ("3 oil flasks; Oil, military (2)", [("oil", 3), ("military_oil", 2)]),
        ("hammer & 12 spikes and 5 gp", [("hammer", 1), ("iron_spikes", 12), ("coins", 5)]),
        ("2 flasks of oil and a rope", [("oil", 2), ("rope", 1)]),
        ("crossbow w/ 15 bolts", [("crossbow", 1), ("bolts", 15)]),
        ("pouch with 20 gp; 9 gp in coin", [("pouch", 1), ("coins", 20), ("coins", 9)]),
        ("Armor (chain); Sword (two-handed)", [("chain_mail", 1), ("two_handed_sword", 1)]),
        ("spear, old, dented plate", [("spear", 1), ("plate", 1)]),
        ("2 silver rings; 2 silver", [("custom", 2), ("coins", 2)]),
        ("400 dr in plate", [("custom", 1)]),
    ],
)
def test_counts_and_measures(text, expected):
    assert amounts(text) == expected


@pytest.mark.parametrize(
    ("text", "quantity", "gold"),
    [
        ("400 gp in gems", 1, 400),
        ("3 silver cups 40 gp", 3, 40),
        ("2 x 50gp idols", 2, 50),
        ("3 idols worth 300 gp in all", 3, 100),
        ("jewelled dagger (150gp value)", 1, 150),
    ],
)
def test_a_worth_is_no_count(text, quantity, gold):
    (reading,) = read(text)
    assert (reading.item.quantity, reading.item.price) == (quantity, gold * 100)


def test_a_weight_in_brackets_is_the_items_own_only_if_it_differs():
    items = [each.item for each in read("Plate armor [6 stone]; Plate (5 st); 2 idols (3 st)")]
    assert [item.weight for item in items] == [None, 5, 1.5]


def test_a_bonus_or_a_quality_may_stand_anywhere():
    for reading in read("Sword+1; +1 sword; sword, +1; Sword (+1)"):
        assert RULESETS["acks"].ware_of(reading.item).name == "Sword +1"
    for reading in read("a good sword; good quality kopis; Sword (good)", "mlt"):
        assert RULESETS["mlt"].ware_of(reading.item).name == "Sword (good)"


def test_a_holder_before_a_colon_holds_the_list():
    readings = read("Backpack: rope, chalk; Stored: tent")
    assert [(each.inside, each.place) for each in readings] == [
        *(("", None), ("Backpack", None), ("Backpack", None), ("", "stored"))
    ]


def test_a_correction_goes_for_every_like_entry():
    keys = [each.key for each in read("fishing net; wooden shield; fire stick")]
    corrections = dict(zip(keys, ["net", "", "torches"], strict=True))
    assert amounts(
        "2 Fishing Nets; Wooden shield (stored); 3 fire sticks", "acks", corrections
    ) == [*(("net", 2), ("custom", 1), ("torches", 3))]
    assert amounts("fishing net", "acks", {keys[0]: "no_longer_sold"}) == [("custom", 1)]


def test_what_is_shown_of_an_entry_has_no_secret():
    for reading in read(
        "3 rations (gm note: poisoned); Ring (really: Dagger); bow and idol (gm: X)"
    ):
        shown = " ".join((reading.written, *reading.remarks))
        assert not {"poisoned", "Dagger", "X"} & set(shown.replace(")", " ").split())


@pytest.mark.parametrize(
    ("text", "cause"),
    [("0 torches", "cannot be 0"), ("1.250 gp", "ambiguous"), ("9999999 swords", "cannot be")],
)
def test_an_impossible_entry_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        read(text)
