import pytest

from mlt_desk import house_rules as hr
from mlt_desk.rules import BadInput, Game, generate_party, new_party
from mlt_desk.rules.registry import book_rules, ruleset_ids


def stored(party):
    return {
        key: patch.model_dump(exclude_defaults=True) for key, patch in party.house_rules.items()
    }


def table(party, table_id):
    rules = Game(party).ruleset.rules
    return rules[rules.specs[table_id]]


def test_only_what_differs_from_the_book_is_stored_and_marked():
    party = hr.set_fields(new_party("lantern"), "callings", "warden", {"hp": "9", "best": "brawn"})
    assert stored(party) == {"callings": {"rows": {"warden": {"hp": 9}}}}
    callings = table(party, "callings")
    assert (callings.origin("warden", "hp"), callings.origin("warden", "best")) == ("house", "book")
    assert hr.set_fields(party, "callings", "warden", {"hp": 8}).house_rules == {}


def test_a_copy_gets_an_id_of_its_own_and_leaves_no_trace_once_removed():
    party = new_party("lantern")
    values = hr.copy_of(table(party, "callings")["warden"]) | {"name": "Rünner"}
    party, row_id = hr.add_row(party, "callings", values)
    assert row_id == "runner_2"
    assert table(party, "callings")[row_id].hp == 8
    assert hr.remove_row(party, "callings", row_id).house_rules == {}


def test_a_new_ware_does_not_take_the_id_of_one_on_another_shelf():
    _, row_id = hr.add_row(new_party("acks"), "equipment", {"name": "Dagger"})
    assert row_id == "dagger_2"


def test_reset_takes_back_a_row_a_table_or_everything():
    party = hr.set_fields(new_party("acks"), "armour", "leather", {"ac": 3})
    party = hr.remove_row(hr.remove_row(party, "weapons", "dagger"), "weapons", "club")
    armour = {"armour": {"rows": {"leather": {"ac": 3}}}}
    assert stored(hr.reset(party, "weapons", "dagger")) == armour | {
        "weapons": {"remove": ("club",)}
    }
    assert stored(hr.reset(party, "weapons")) == armour
    assert stored(hr.reset(party)) == {}


def test_a_table_that_the_rules_need_whole_keeps_its_rows():
    party = new_party("acks")
    with pytest.raises(BadInput, match="cannot gain or lose rows"):
        hr.remove_row(party, "saves", next(iter(table(party, "saves"))))


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_setting_every_row_to_what_it_is_stores_nothing(ruleset_id):
    party = new_party(ruleset_id)
    for table_id in book_rules(ruleset_id).specs:
        rows = {row.id: hr.figures(row) for row in table(party, table_id).rows}
        assert hr.edits.patched(party, table_id, rows=rows).house_rules == {}


def test_impacts_name_whose_numbers_change_and_by_how_much():
    before = Game(generate_party("lantern", pcs=8, seed=1))
    after = Game(hr.set_fields(before.party, "callings", "warden", {"hp": 10}))
    wardens = [m for m in before.members if m.choices.calling == "warden"]
    assert 0 < len(wardens) < 8
    # A warden has 8 hit points, and 3 more for Brawn.
    assert {e.member.id: e.changes for e in hr.impacts(before, after) if e.changes} == {
        member.id: ("Hit points 11 → 13",) for member in wardens
    }
    assert hr.summary(before, after) == ["Callings: changes Warden."]
