"""An unidentified item works for the GM, and nothing that players get says what it is."""

from collections import defaultdict

import pytest

from mlt_desk import rules as r
from mlt_desk.exchange.equipment_out import equipment_cell
from mlt_desk.handouts import handout
from mlt_desk.rulesets.acks.gear.magic_tables import MAGIC_ITEMS
from mlt_desk.storage import party_to_bytes
from tests.contract.test_secrets import all_that_players_get
from tests.handouts.table import hand_out, take
from tests.harness import Company

START = Company("acks").add("Ulf", level=3, money="5 gp").add("Mab", kind="Mage").game.party


def holding(ware, owner="Ulf", place="worn", **real):
    company = Company(party=START)
    magic, shop = company.game.ruleset.gear.magic, company.game.ruleset.shop
    item = magic.unidentified(shop.new_item(ware).evolve(place=place, id="it", **real))
    company.edit(lambda draft: draft.change(owner, items=(item,)))
    return company


def test_rows_that_have_one_name_look_the_same_in_every_way():
    ruleset, looks = r.Game(START).ruleset, defaultdict(set)
    for row in ruleset.rules[MAGIC_ITEMS].rows:
        item = ruleset.gear.magic.unidentified(ruleset.shop.new_item(row.id))
        looks[item.name].add(item.evolve(truth=None).model_dump_json())
    assert [name for name, kinds in looks.items() if len(kinds) > 1] == []
    cursed = (row for row in ruleset.rules[MAGIC_ITEMS].rows if row.cursed)
    sound = {
        (row.seems, row.counts_as) for row in ruleset.rules[MAGIC_ITEMS].rows if not row.cursed
    }
    assert {(row.seems, row.counts_as) for row in cursed} <= sound


@pytest.mark.parametrize(
    ("one", "other", "place"),
    [
        ("sword_3_frost_brand", "cursed_sword_minus_2", "hand"),
        ("plate_armour_3", "cursed_plate_armour_ac_0", "worn"),
        ("ring_of_protection_3", "ring_of_weakness", "worn"),
        ("boots_of_speed", "elven_boots", "worn"),
    ],
)
def test_players_get_the_same_whichever_it_is(one, other, place):
    def seen(ware):
        company = holding(ware, place=place)
        company.do("throw", "Ulf", stat="save_poison", faces=[20])
        company.do("attack", "Ulf", ac=0, faces=[1])
        company.do("saves", "Ulf", faces=[20])
        company.do("fight")
        company.do("add-foes", foes="an orc")
        company.do("attack", "Orc", target="Ulf", faces=[1])
        company.do("attack", "Ulf", target="Orc", faces=[1])
        company.do("level-up", "Ulf", faces=[4])
        party = company.game.party
        file = handout(company.game, ["Ulf"])
        return all_that_players_get(party) | {"file": party_to_bytes(file.evolve(handout=None))}

    ours, theirs = seen(one), seen(other)
    assert [what for what in ours if ours[what] != theirs[what]] == []


def test_a_hoard_tells_players_only_what_it_seems():
    def seen(ring):
        company = Company(party=START)
        company.do("find-magic", item="rings", faces=[ring])
        assert company.outcome.secret
        return party_to_bytes(r.TableCopy()(company.game.party))

    assert seen(16) == seen(39)


def test_the_gm_has_the_true_numbers_and_the_players_the_plain_ones():
    company = holding("chain_mail_2")
    assert company.values("ac load", "Ulf") == [6, 2]
    assert Company(party=r.players_copy(company.game.party)).values("ac load", "Ulf") == [4, 4]
    company.do("identify")
    assert Company(party=r.players_copy(company.game.party)).values("ac load", "Ulf") == [6, 2]


def test_charges_stay_secret_until_they_are_shown():
    def after_use(charges):
        company = holding("wand_of_detecting_magic", "Mab", "carried", uses=charges)
        company.do("identify")
        company.do("use-item", "Mab", uses=2)
        return company

    few, many = after_use(5), after_use(17)
    assert few["Mab"].items[0].name == "Wand of detecting magic"
    assert all_that_players_get(few.game.party) == all_that_players_get(many.game.party)
    assert "3 charges" in few.do("identify")
    assert Company(party=r.players_copy(few.game.party)).left("wand_of_detecting_magic", "Mab") == 3


def test_a_curse_may_go_on_deceiving():
    company = holding("cursed_sword_minus_2", place="hand")
    company.do("identify", curses=False)
    players = Company(party=r.players_copy(company.game.party))
    assert [each.sheet("Ulf").attacks[0].throw.value for each in (company, players)] == [11, 7]
    company.do("identify", curses=True)
    assert company["Ulf"].items[0].name == "Cursed sword −2"


def test_a_plain_thing_gets_a_secret_without_a_trace():
    company = Company(party=START)
    company.equip("Ulf", "cloak")
    before = party_to_bytes(r.TableCopy()(company.game.party))
    company.do("disguise", item="Cloak", really="Displacer cloak")
    assert company.value("ac", "Ulf") == 2
    assert party_to_bytes(r.TableCopy()(company.game.party)) == before


def test_the_truth_outlasts_a_players_changes():
    gm = holding("ring_of_protection_2", place="carried")
    player = hand_out(gm, "Ulf")
    player.edit(lambda draft: draft.holdings.change("Ulf", "it", name="Lucky ring", place="worn"))
    assert player.value("ac", "Ulf") == 0
    take(gm, player, everything=True)
    assert (gm["Ulf"].item("it").name, gm.value("ac", "Ulf")) == ("Lucky ring", 2)


def test_a_handout_has_the_house_rule_of_an_item_only_once_it_is_known():
    gm = Company(party=START)
    gm.house_rule(
        "magic_items",
        doom={"name": "Ring of doom", "kind": "ring", "worn": True, "effects": ["ac +4"]},
    )
    gm.equip("Ulf", "doom")
    assert hand_out(gm, "Ulf").value("ac", "Ulf") == 4
    gm.do("disguise", item="Ring of doom")
    assert b"doom" not in party_to_bytes(hand_out(gm, "Ulf").game.party)


@pytest.mark.parametrize(
    ("written", "ware", "worth"),
    [
        ("Ring of Protection +1", "ring_of_protection_1", 0),
        ("short sword +2", "short_sword", 15_000),
        ("great axe +1", "great_axe", 5_000),
        ("long bow +1", "longbow", 5_000),
        ("dented chain mail +1", "chain_mail", 5_000),
        ("Wand of Fireballs (7 charges)", "wand_of_fireballs", 10_500),
    ],
)
def test_a_roster_has_the_magic_that_it_names(written, ware, worth):
    company = Company("acks").add_roster(f"Name,Class,Equipment\nUlf,Fighter,{written}")
    (item,) = company[None].items
    assert (item.ware, company.game.ruleset.shop.worth_of([item])) == (ware, worth * 100)


def test_hidden_charges_outlast_the_gms_roster():
    company = holding("wand_of_cold", place="carried", uses=7)
    company.do("identify")
    cell = equipment_cell(company.game.ruleset, company["Ulf"]).replace('"', '""')
    (item,) = Company("acks").add_roster(f'Name,Class,Equipment\nUlf,Fighter,"{cell}"')[None].items
    assert (item.choices.charges_unknown, item.truth.uses) == (True, 7)


def open_journal(company):
    return [line.text for line in r.TableCopy()(company.game.party).journal]


def test_a_delusion_is_the_real_potion_to_players_and_changes_no_true_number():
    deluded, sound = (holding(f"potion_of_{k}", place="carried") for k in ("delusion", "speed"))
    deluded.do("disguise", item="it", seems="potion_of_speed")
    sound.do("identify", item="it")
    for company in (deluded, sound):
        company.do("use-item", "Ulf", faces=[2])
    assert r.players_copy(deluded.game.party).members == r.players_copy(sound.game.party).members
    assert open_journal(deluded)[-3:] == open_journal(sound)[-3:]
    assert [each.value("speed", "Ulf") for each in (deluded, sound)] == [120, 240]
    player = hand_out(deluded, "Ulf")
    player.do("add-condition", "Ulf", name="Hoarse")
    take(deluded, player, everything=True)
    assert deluded["Ulf"].conditions[0].illusory


def test_an_unknown_potion_of_delusion_is_taken_for_another():
    company = holding("potion_of_delusion", place="carried")
    company.do("use-item", "Ulf")
    (felt,) = r.players_copy(company.game.party).members[0].conditions
    row = company.game.ruleset.rules[MAGIC_ITEMS][felt.kind.removeprefix("potion:")]
    assert (felt.name, bool(row.turns), row.deceives) == (row.name, True, False)


@pytest.mark.parametrize(("ware", "place"), [("ring_of_protection_1", "worn"), ("sword_1", "hand")])
def test_the_open_journal_is_that_of_the_plain_item(ware, place):
    hiding = holding(ware, place=place)
    plain = Company(party=hiding.game.party)
    plain.edit(lambda draft: draft.put(draft.member("Ulf").as_it_seems()))
    for company in (hiding, plain):
        company.do("throw", "Ulf", stat="save_poison", faces=[2])
        company.do("saves", "Ulf", faces=[2])
        company.do("attack", "Ulf", ac=4, faces=[2])
        company.do("attack", "Ulf", target="Mab", faces=[2])
        company.do("attack", "Mab", target="Ulf", faces=[2])
    assert open_journal(hiding) == open_journal(plain)
    assert "against" in open_journal(hiding)[-1]


def test_what_is_unidentified_is_not_sold_unless_it_is_named():
    company = Company(party=START)
    company.do("find-magic", item="shield +3")
    company.do("add-loot", loot="a spear")
    company.do("sell-loot")
    assert [item.revealed().ware for item in company.game.pile.items] == ["shield_3"]
