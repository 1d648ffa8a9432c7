import json
from pathlib import Path

import pytest

from mlt_desk.cli.show import as_json
from mlt_desk.procedures import available
from mlt_desk.rules import BadInput, Game, Refusal, TableCopy, generate_party, players_copy
from mlt_desk.rules.column import column
from mlt_desk.rules.registry import ruleset_ids
from mlt_desk.storage import PartyFile, party_from_bytes, party_to_bytes
from tests.fuzzing import check_ledger
from tests.harness import Company

FROZEN = Path(__file__).parents[1] / "storage" / "frozen" / "format-1"


@pytest.fixture
def company():
    return Company().add("Kleon", level=3, money="500 dr").add("Timon", "Kleon")


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_bands_change_nothing_of_the_companys(ruleset_id):
    company = Company(party=generate_party(ruleset_id, pcs=2, seed=1))
    before = company.game
    company.do("add-npc", name="Rival", retinue="yes", band="Rivals")
    company.do("add-foes", foes="12 cultists 4 hp", band="Rivals")
    after = company.game
    assert {"Rival", "Cultists"} <= {member.name for member in after.bands["Rivals"]}
    assert not after.sheet(company["Rival"].id).todo
    assert (after.everyone, after.party.ledger) == (before.everyone, before.party.ledger)
    assert (column(after), list(after.problems())) == (column(before), list(before.problems()))
    for copy in (players_copy, TableCopy()):
        assert party_to_bytes(copy(after.party)) == party_to_bytes(copy(before.party))
    assert party_from_bytes(party_to_bytes(after.party)) == after.party
    twin = Company(party=before.party)
    for each in (company, twin):
        each.do("wait", days=31, **({"pay": "yes"} if "payday" in available(after) else {}))
    assert (company.game.everyone, company.told) == (twin.game.everyone, twin.told)


def test_an_npc_has_the_class_and_level_asked_for(company):
    company.do("add-npc", name="Seuthes", class_="warlord", level=4)
    assert (company.sheet("Seuthes").title, company["Seuthes"].band) == (
        "Warlord 4",
        "Seuthes’s band",
    )
    with pytest.raises(BadInput, match="Did you mean “Warlord”"):
        company.do("add-npc", class_="Warlrd")
    with pytest.raises(BadInput, match="from 1 to 14"):
        company.do("add-npc", class_="Warlord", level=15)


def test_show_lists_foes_apart_with_their_figures():
    company = Company("acks").add("Odo")
    company.do("fight", opponents="2d4 orcs", band="Raiders", faces=[3, 4])
    company.do("damage", "Orcs", amount=9)
    shown = json.loads(json.dumps(as_json(company.game)))
    (orcs,) = shown["others"]
    assert [member["name"] for member in shown["members"]] == ["Odo"]
    assert (orcs["band"], orcs["count"], shown["xp_due"]) == ("Raiders", 5, 0)
    keys = ("hp", "ac", "attack_melee", "save_poison", "morale", "xp_value")
    assert [orcs["values"][key] for key in keys] == [4, 3, 10, 14, 0, 10]


def test_a_prepared_band_is_fought_and_met_again_without_its_fallen(company):
    company.do("add-foes", foes="12 peltasts; Seuthes 14 hp; a wolf", band="Raiders")
    with pytest.raises(BadInput, match="Did you mean “Raiders”"):
        company.do("fight", band="Raders")
    company.do("fight", band="raiders")
    company.do("hit-points", "Peltasts", points="=7")
    company.do("damage", "Wolf", "Seuthes", amount=30)
    assert "Down, of Raiders" in company.do("end-fight")
    assert [(each.name, each.count) for each in company.game.others] == [
        ("Peltasts", 7),
        ("Seuthes", 1),
    ]
    company.do("fight", band="Raiders")
    rows = [(company[row.member].name, row.started) for row in company.game.fight.order]
    assert sorted(rows) == [("Kleon", 1), ("Peltasts", 7), ("Timon", 1)]


def test_foes_added_in_a_fight_join_it_unless_they_are_for_another_band(company):
    company.do("fight", opponents="2 wolves")
    company.do("add-foes", foes="3 wolves")
    company.do("add-foes", foes="a lion", band="Later")
    names = {company[row.member].name for row in company.game.fight.order}
    assert names == {"Kleon", "Timon", "Wolves", "Wolves 2"}
    assert "lion" not in party_to_bytes(TableCopy()(company.game.party)).decode().lower()


def test_those_who_surrender_are_taken_and_can_be_hired_as_their_kind(company):
    company.do("fight", opponents="6 peltasts")
    company.do("damage", "Peltasts", amount=8)
    company.do("add-condition", "Peltasts", name="surrendered")
    company.do("end-fight")
    assert (company["Peltasts"].band, company["Peltasts"].conditions) == ("Prisoners", ())
    assert {item.ware: item.quantity for item in company.game.pile.items}["javelin"] == 18
    company.do("hire-foe", "Peltasts", leader="Kleon")
    wage = company.sheet("Peltasts").stats["wage"].text
    assert (company["Peltasts"].leader, wage, company.game.others) == ("Kleon", "120 dr", [])
    check_ledger(company.game.party)


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_a_named_foe_and_an_npc_can_be_hired_in_every_game(ruleset_id):
    company = Company(party=generate_party(ruleset_id, pcs=1, seed=1))
    company.do("add-foes", foes="Seuthes 14 hp")
    company.do("add-npc", name="Rival", retinue="yes")
    company.do("hire-foe", "Seuthes", "Rival")
    assert (company.game.others, company.value("hp", "Seuthes")) == ([], 14)
    check_ledger(company.game.party)


def test_one_who_has_left_becomes_a_foe_with_all_that_they_have(company):
    company.equip("Timon", "sword")
    company.do("dismiss", "Timon")
    company.do("move-to-band", "Timon", band="Enemies")
    assert (company.game.bands, company.gear("Timon")) == (
        {"Enemies": [company["Timon"]]},
        {"sword": 1},
    )
    check_ledger(company.game.party)


def test_no_one_follows_a_leader_of_another_band(company):
    company.do("add-npc", name="Rival")
    with pytest.raises(Refusal, match="another band"):
        company.edit(lambda draft: draft.set_leader("Timon", company["Rival"].id))


def test_a_stat_block_is_refused_what_needs_a_character(company):
    company.do("add-foes", foes="a wolf")
    with pytest.raises(Refusal, match="stat block"):
        company.do("level-up", "Wolf")


def test_a_foes_figures_can_be_changed_on_its_form(company):
    company.do("add-foes", foes="a wolf")
    (step,) = company.game.form(company["Wolf"].id)
    fields = {field.key: field for section in step.sections() for field in section.fields}
    for key, value in {"hp": 20, "damage": "2d6", "name": "Grip"}.items():
        company.edit(lambda draft, key=key, value=value: fields[key].apply(draft, value))
    assert (company.value("hp", "Grip"), company["Grip"].has_own_name) == (20, True)
    assert company.sheet("Grip").attacks[0].damage == "2d6"


@pytest.mark.parametrize("ruleset_id", ["mlt", "acks", "dreadful"])
def test_a_fight_saved_by_the_first_release_goes_on(ruleset_id):
    then = json.loads((FROZEN / f"{ruleset_id}.json").read_bytes())["fight"]
    company = Company(party=PartyFile(FROZEN / f"{ruleset_id}.mltparty").read())
    fight = company.game.fight
    assert (fight.round, fight.turn) == (then["round"], then["turn"])
    for old, row in zip(then["order"], fight.order, strict=True):
        assert row.initiative == old["initiative"]
        if not old["member"]:
            assert (company[row.member].name, company.value("hp_now", row.member)) == (
                old["name"],
                5,
            )
            assert company.sheet(row.member).number("initiative") == old["modifier"]
    foe = company.game.others[0]
    assert "is down" in company.do("hit-opponent", place=foe.name, amount=5)
    company.do("next-round")
    company.do("end-fight")
    assert foe.id not in Game(party_from_bytes(party_to_bytes(company.game.party)))
