"""Parties saved by earlier versions must open the same for ever. See freeze.py."""

import json
from pathlib import Path

import pytest

from mlt_desk.cli import main
from mlt_desk.exchange.markdown import party_markdown
from mlt_desk.exchange.sources import open_game
from mlt_desk.party.records import CROSSING
from mlt_desk.rules import Game, players_copy
from mlt_desk.storage import PartyFile, party_from_bytes, party_to_bytes
from mlt_desk.storage.schema import party_schema

HERE = Path(__file__).parent
FROZEN = sorted(HERE.glob("frozen/*/*.mltparty"))


def as_far_as(now, then):
    """`now` without the keys that have been added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_far_as(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [as_far_as(*pair) for pair in zip(now, then, strict=True)]
    return now


def drop_unused_mlt_fields(then):
    """In format 1, ACKS had MLT's fields. They stayed at their defaults, so no file holds them."""
    defaults = {"juncture": "", "prophecy": False, "wound_points": False}
    assert {key: then["choices"].pop(key) for key in defaults} == defaults
    for choices in (member["choices"] for member in then["members"]):
        assert choices.pop("prime") is None
        assert choices.pop("move") == {"points": 0, "source": "", "target": ""}
        assert choices["play"].pop("wound_damage") == 0


def test_each_game_is_frozen():
    assert {path.stem for path in FROZEN} == {"mlt", "acks", "tartary", "dreadful"}


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_frozen_party_opens_with_the_same_choices_and_play_state(path):
    party, then = PartyFile(path).read(), json.loads(path.with_suffix(".json").read_bytes())
    if party.ruleset == "acks" and path.parent.name == "format-1":
        drop_unused_mlt_fields(then)
    now = party.model_dump(mode="json")
    assert all(line["kind"] == CROSSING for line in now["ledger"][len(then["ledger"]) :])
    del now["ledger"][len(then["ledger"]) :]
    if path.parent.name == "format-1":  # Opponents have become members, as another test shows.
        del now["members"][len(then["members"]) :], then["fight"]
    assert as_far_as(now, then) == then
    assert not any(owner.choices.model_extra for owner in (party, *party.members))
    assert party_from_bytes(party_to_bytes(party)) == party
    game, hero = Game(party), party.members[0]
    assert [p.amount for p in game.sheet(hero.id).stats["hp"].parts if "A boon" in p.label] == [3]
    printed = party_markdown(party)
    assert all(text in printed for text in ("Tall", "Zoë", *(m.name for m in game.members)))


def test_a_pdf_of_the_first_release_gives_back_its_members_whole():
    folder = HERE / "frozen" / "format-1"
    saved = Game(players_copy(PartyFile(folder / "tartary.mltparty").read()))
    printed = open_game(folder / "tartary.pdf")
    assert printed.members
    assert [m.model_dump() for m in printed.members] == [m.model_dump() for m in saved.members]


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_frozen_party_has_been_played(path):
    party = PartyFile(path).read()
    hero = party.members[0]
    assert all((party.house_rules, party.journal, party.printed, party.kits))
    assert all((hero.portrait, hero.damage, hero.conditions, hero.overrides))
    assert any(member.former_leader for member in party.members)
    assert party.ruleset == "tartary" or any(each.foe and each.damage for each in party.members)


@pytest.mark.parametrize("path", sorted(HERE.glob("frozen/*/*.handout")), ids=lambda p: p.stem)
def test_a_frozen_handout_still_comes_back(path, tmp_path):
    party, returned = tmp_path / "party.mltparty", tmp_path / "zoe.mltparty"
    party.write_bytes(path.with_suffix(".mltparty").read_bytes())
    returned.write_bytes(path.read_bytes())
    before = PartyFile(party).read()
    assert all((before.id, before.pile.items, before.reminders, before.members[0].background))
    assert main(["import", str(returned), "--into", str(party)]) == 0
    hero = PartyFile(party).read().members[0]
    assert hero == before.members[0].evolve(notes="Tall, and now bearded")


def test_the_manuals_schema_is_that_of_the_models():
    published = json.loads((HERE.parents[1] / "docs" / "party.schema.json").read_bytes())
    assert published == party_schema()
