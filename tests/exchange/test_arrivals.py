import io
import tomllib
import tracemalloc
import zlib
from pathlib import Path

import pytest
from pypdf import PdfWriter
from pypdf.generic import NameObject

from mlt_desk.errors import BadInput
from mlt_desk.exchange.arrivals import Difference, arrivals, merge, warnings
from mlt_desk.exchange.attachment import attached_party
from mlt_desk.party import Override
from mlt_desk.printing import PrintJob, render
from mlt_desk.rules import Draft, Game, new_party, players_copy
from mlt_desk.storage import party_from_bytes, party_to_bytes


@pytest.fixture
def game():
    draft = Draft(Game(new_party("lantern")))
    ash = draft.add("pc", name="Ash")
    overrides = {"hp": Override(amount=2, reason="cursed")}
    bo = draft.add("henchman", ash.id, name="Bo", gm_notes="a spy", overrides=overrides)
    draft.shift_morale(bo.id, "Unpaid", -1)
    return Game(draft.finish())


def taken(game, source, decision):
    draft = Draft(game)
    merge(draft, source, arrivals(game, source), {m.id: decision for m in source.members})
    return Game(draft.finish())


def test_a_players_copy_is_no_different_from_the_gms(game):
    coming = arrivals(game, Game(players_copy(game.party)))
    assert [(each.existing.name, each.differences) for each in coming] == [("Ash", []), ("Bo", [])]


def test_an_update_keeps_the_leader_and_the_gms_secrets(game):
    old = game.named("Bo")
    draft = Draft(Game(players_copy(game.party, [old.id])))
    draft.change(old.id, safe=30, notes="Likes pears")
    source = Game(draft.finish())
    assert arrivals(game, source)[0].differences == [
        Difference("Money", "0 cr", "3 cr"),
        Difference("Notes", "none", "Likes pears"),
    ]
    updated = taken(game, source, "replace")
    assert updated.named("Bo").model_dump() == old.evolve(safe=30, notes="Likes pears").model_dump()
    assert updated.party.ledger[-1].money == 30
    assert taken(game, source, "keep").party == game.party


def test_guests_keep_their_links_and_are_known_again(game):
    other = taken(Game(new_party("lantern")), game, "copy")
    assert other.leader(other.named("Bo")).name == "Ash"
    assert [each.existing.id for each in arrivals(other, game)] == [m.id for m in other.members]
    twice = taken(other, game, "copy")
    assert [twice.leader(member) for member in twice.members[2:]] == [None, twice.members[2]]


@pytest.mark.parametrize("decision", ["replace", "copy"])
def test_a_guest_never_replaces_a_namesake(game, decision):
    draft = Draft(Game(new_party("lantern")))
    draft.add("pc", name="Ash", notes="Another Ash")
    guests = Game(draft.finish())
    assert [each.is_new for each in arrivals(game, guests)] == [True]
    assert taken(game, guests, decision).members == [*game.members, *guests.members]


def test_a_stranger_with_an_id_from_the_same_seed_is_someone_else(game):
    draft = Draft(Game(game.party.evolve(name="Another table")))
    for member in draft.members:
        draft.change(member.id, name=f"Not {member.name}")
    joined = taken(game, Game(draft.finish()), "replace")
    assert joined.members[:2] == game.members
    assert joined.leader(joined.named("Not Bo")).name == "Not Ash"


def test_one_who_was_renamed_is_still_the_same_member(game):
    draft = Draft(game)
    draft.change(game.named("Bo").id, name="Bodo")
    assert arrivals(Game(draft.finish()), game)[1].differences == [Difference("Name", "Bodo", "Bo")]


def test_one_who_was_struck_off_is_not_new(game):
    draft, bo = Draft(game), game.named("Bo").id
    draft.change(bo, safe=10)
    sheet = Game(draft.finish())
    draft.delete(bo)
    assert [each.is_new for each in arrivals(Game(draft.finish()), sheet)] == [False, False]


def test_replacing_keeps_the_overrides_made_since_the_print(game):
    sheet, draft = Game(players_copy(game.party)), Draft(game)
    since = {"hp": Override(amount=5, reason="blessed"), "brawn": Override(amount=1, reason="ring")}
    draft.change(game.named("Bo").id, overrides=since)
    now = Game(draft.finish())
    assert not arrivals(now, sheet)[1].differences
    assert taken(now, sheet, "replace").named("Bo").overrides == since


def test_replacing_shows_what_was_used_since_and_keeps_an_items_gm_note(imported):
    draft = Draft(imported("Name,Equipment\nAsh,20 arrows (gm note: cursed)\n"))
    sheet, (ash,) = Game(players_copy(draft.party)), draft.members
    draft.change(ash.id, items=[ash.items[0].evolve(used=3)])
    now = Game(draft.finish())
    assert [each[1:] for each in arrivals(now, sheet)[0].differences] == [("3", "none")]
    (arrows,) = taken(now, sheet, "replace").members[0].items
    assert (arrows.used, arrows.gm_note) == (0, "cursed")


def test_members_of_another_game_cannot_join(game):
    with pytest.raises(BadInput, match="Lantern Watch cannot join a party of Tartary"):
        arrivals(Game(new_party("tartary")), game)


def pdf_with(**attachments):
    writer = PdfWriter()
    writer.add_blank_page(100, 100)
    for name, data in attachments.items():
        writer.add_attachment(name, data)
    writer.write(file := io.BytesIO())
    return file.getvalue()


def test_a_pdf_without_our_data_gets_a_clear_message():
    with pytest.raises(BadInput, match="no party data"):
        attached_party(pdf_with(other=b"x"))
    with pytest.raises(BadInput, match="damaged"):
        attached_party(pdf_with()[:60])


def test_an_attachment_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("mlt_desk.storage.disk.MOST_FILE_BYTES", 100)
    with pytest.raises(BadInput, match="Unpacked"):
        attached_party(pdf_with(**{"party.mltparty": bytes(101)}))


def test_an_update_keeps_secrets_and_unknown_keys_at_any_depth(imported):
    draft = Draft(imported("Name,Class,Equipment\nAsh,Fighter,Dagger\n"))
    ash = draft.members[0]
    draft.choose(ash.id, hireling={"feuds": ["x"], "next_roll": -2, "omen": 1})
    draft.change(
        ash.id,
        former_leader="x",
        conditions=[{"name": "Footsore", "omen": 2}],
        overrides={"hp": {"amount": 1, "omen": 3}},
    )
    game = Game(draft.finish())
    copy = party_from_bytes(party_to_bytes(players_copy(game.party)))
    assert b"omen" not in party_to_bytes(copy)
    assert party_to_bytes(taken(game, Game(copy), "replace").party.evolve(journal=())) == (
        party_to_bytes(game.party.evolve(journal=()))
    )


def test_house_rules_that_are_not_understood_stay_out_of_a_players_pdf(game):
    rules = {"callings": {"rows": {"clerk": {"hp": 40}}}, "plots": {"rows": {"a": {"b": "c"}}}}
    gms = Game(game.party.evolve(house_rules=rules))
    players = party_from_bytes(attached_party(render(gms.party, PrintJob()).pdf))
    assert list(players.house_rules) == ["callings"]
    assert not warnings(gms, Game(players))


@pytest.mark.parametrize("algorithm", ["AES-128", "AES-256", "RC4-128"])
def test_an_encrypted_pdf_opens_unless_it_needs_a_password(algorithm):
    def encrypted(password):
        writer = PdfWriter(clone_from=io.BytesIO(pdf_with(**{"party.mltparty": b"ours"})))
        writer.encrypt(password, "owner", algorithm=algorithm)
        writer.write(file := io.BytesIO())
        return file.getvalue()

    assert attached_party(encrypted("")) == b"ours"
    with pytest.raises(BadInput, match="locked with a password"):
        attached_party(encrypted("open sesame"))


def test_what_decrypts_aes_is_installed_with_the_app():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert any(each.startswith("pypdf[crypto") for each in project["project"]["dependencies"])


def test_an_attachment_past_the_limit_is_refused_in_little_memory():
    writer = PdfWriter()
    stream = writer.add_attachment("a.mltparty", zlib.compress(bytes(60_000_000), 1))
    stream.pdf_object["/EF"]["/F"][NameObject("/Filter")] = NameObject("/FlateDecode")
    writer.write(file := io.BytesIO())
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match="50 MB"):
            attached_party(file.getvalue())
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()
