import io
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from mlt_desk.cli.show import as_json
from mlt_desk.errors import BadInput
from mlt_desk.exchange.roster_out import roster_file
from mlt_desk.party import Item, Member
from mlt_desk.rules import Draft, Game, generate_party, new_party
from mlt_desk.rules.registry import installed_rulesets

PREMISES = [(each.id, premise.id) for each in installed_rulesets()[0] for premise in each.premises]
KEPT = ("name", "role", "leader", "class", "count", "values", "items", "problems")


def shown(game):
    return [{key: member[key] for key in KEPT} for member in as_json(game)["members"]]


@pytest.mark.parametrize(("ruleset", "premise"), PREMISES)
@pytest.mark.parametrize(("seed", "suffix"), [(1, ".csv"), (2, ".xlsx")])
def test_a_generated_partys_roster_imports_the_same(imported, ruleset, premise, seed, suffix):
    game = Game(generate_party(ruleset, premise, pcs=3, seed=seed))
    again = imported(roster_file(game, suffix)[0], ruleset, premise)
    assert shown(again) == shown(game)
    assert not again.remarks


def party_of(*members):
    draft = Draft(Game(new_party("lantern")))
    for fields in members:
        draft.add("pc", **fields)
    return Game(draft.finish())


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_name_like_a_formula_stays_text_and_comes_back(imported, suffix):
    names = ["=1+1", "+Ash", "-Bo", "@SUM(A1)", "'=quoted", "'Tis", "007", "#N/A", "Łucja Ярослав"]
    data, _ = roster_file(party_of(*({"name": name} for name in names)), suffix)
    assert [member.name for member in imported(data, "lantern").members] == names
    if suffix == ".csv":
        assert not any(line.startswith(tuple("=+-@")) for line in data.decode().splitlines())
    else:
        assert {cell.data_type for cell in load_workbook(io.BytesIO(data)).active["A"]} == {"s"}


WORDS = st.text('Aaé Ж李😀,;"()#x:-2\n', min_size=1, max_size=12).map(str.strip).filter(bool)


@given(WORDS, WORDS | st.just("Staff"), WORDS, WORDS)
def test_odd_names_notes_and_containers_come_back(imported, name, thing, bag, note):
    items = (
        Item(id="1", name=bag, place="stored"),
        Item(
            id="2",
            name=thing,
            quantity=3,
            container="3",
            note=note,
            gm_note=name,
            weight=Fraction(1, 6),
        ),
        Item(id="3", name=bag, named=True, ware="satchel", container="1", price=12_345),
        Item(id="4", name="Staff", ware="staff", used=2),
    )
    game = party_of({"name": name, "items": items, "notes": note, "gm_notes": thing})
    (member,) = imported(roster_file(game, ".csv")[0], "lantern").members
    assert (member.name, member.notes, member.gm_notes) == (name, note, thing)
    assert [item.model_dump() for item in member.items] == [item.model_dump() for item in items]


def test_leaders_who_share_a_name_keep_their_own_followers(imported):
    draft = Draft(party_of({"name": "Ash"}, {"name": "Ash"}))
    draft.add("henchman", draft.members[1].id, name="Bo", at_base=True, share=20)
    game = imported(roster_file(Game(draft.finish()), ".csv")[0], "lantern")
    bo = game.named("Bo")
    assert (bo.leader, bo.at_base, bo.share) == (game.members[1].id, True, 20)


def test_the_export_says_what_it_left_out():
    assert roster_file(party_of({"name": "Ash"}), ".csv")[1] == (
        "The roster holds the GM’s notes, so keep it from the players."
    )
    assert "wounds and the ledger" in roster_file(party_of({"damage": 1, "safe": 5}), ".csv")[1]


@pytest.mark.parametrize("name", ["None", "-", "Total", "Henchmen"])
def test_a_leader_named_like_an_empty_cell_or_a_heading_still_leads(imported, name):
    draft = Draft(party_of({"name": name}))
    draft.add("henchman", draft.members[0].id, name="Bo")
    game = imported(roster_file(Game(draft.finish()), ".csv")[0], "lantern")
    assert game.leader(game.named("Bo")).name == name


def test_a_lasting_wound_and_an_absent_leader_are_said_to_be_left_out(imported):
    draft = Draft(imported("Name,Leader\nAsh,\nBo,Ash\n"))
    bo = draft.members[1]
    draft.choose(bo.id, play={"wounds": ["lame"]})
    left_out = roster_file(Game(draft.finish()), ".csv", [bo.id])[1]
    assert "lasting wounds, leaders who are not listed" in left_out


@pytest.mark.parametrize(
    "fields", [{"name": "A" * 20_001}, {"items": [Item(name="Idol", note="A" * 20_001)]}]
)
def test_a_roster_that_would_be_refused_is_not_written(fields):
    saved_long_ago = new_party("lantern").evolve(members=[Member(id="a", **fields)])
    with pytest.raises(BadInput, match=r"can have at most|longer than a roster allows"):
        roster_file(Game(saved_long_ago), ".csv")


def test_a_game_without_columns_says_that_its_choices_and_overrides_are_left_out(monkeypatch):
    draft = Draft(Game(generate_party("lantern", pcs=1, seed=1)))
    assert "chosen or rolled" not in roster_file(draft, ".csv")[1]
    draft.change(draft.members[0].id, overrides={"hp": {"amount": 2}})
    monkeypatch.setattr(type(draft.ruleset), "roster_columns", ())
    said = roster_file(draft, ".csv")[1]
    assert "chosen or rolled" in said
    assert "the GM’s overrides" in said


@pytest.mark.parametrize("start", ["gm note:", "GM’s note:", "DM note", "Secret:", "gm_note: "])
def test_an_items_gm_note_is_read_whole_and_never_printed(imported, start):
    cell = f"Sword (good, note: old, {start} cursed, and hungry); Idol ({start} hollow)"
    sword, idol = imported(f"Name\tEquipment\nAsh\t{cell}\n").members[0].items
    assert (sword.note, sword.gm_note) == ("old", "cursed, and hungry")
    assert (idol.name, idol.note, idol.gm_note) == ("Idol", "", "hollow")


@pytest.mark.parametrize(
    ("header", "cell", "cause"),
    [
        ("Player", "x" * 201, "column B .Player.: it can have at most 200"),
        ("Notes", "x" * 100_001, "column B .Notes.: it can have at most 100,000"),
        ("Motto", "x" * 100_001, "Motto: it can have at most 100,000"),
        ("Equipment", "x" * 201, "column B .Equipment.: an item’s name can have at most 200"),
        ("Equipment", f"Idol (gm note: {'x' * 2001})", "Row 2: The GM’s note can have at most"),
    ],
    ids=["player", "notes", "unknown", "item", "gm note"],
)
def test_a_text_past_its_limit_is_refused_with_its_place(imported, header, cell, cause):
    with pytest.raises(BadInput, match=cause):
        imported(f"Name,{header}\nAsh,{cell}\n")
