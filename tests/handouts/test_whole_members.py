"""Guests, and files that do not say how they left."""

import json
from pathlib import Path

import pytest

from mlt_desk.errors import BadInput
from mlt_desk.exchange.attachment import attached_party
from mlt_desk.handouts import Returned
from mlt_desk.handouts.files import review
from mlt_desk.handouts.whole import differences
from mlt_desk.party import Override
from mlt_desk.printing import PrintJob, render
from mlt_desk.rules import Draft, Game, generate_party, new_party, players_copy
from mlt_desk.rules.registry import ruleset_class, ruleset_ids
from mlt_desk.storage import party_from_bytes, party_to_bytes
from tests.handouts.table import hand_out, offered, take
from tests.harness import Company


@pytest.fixture
def game():
    draft = Draft(Game(new_party("lantern")))
    ash = draft.add("pc", name="Ash")
    overrides = {"hp": Override(amount=2, reason="cursed")}
    bo = draft.add("henchman", ash.id, name="Bo", gm_notes="a spy", overrides=overrides)
    draft.shift_morale(bo.id, "Unpaid", -1)
    return Game(draft.finish())


def changes(game, source, existing=None):
    return review(game, [Returned(source)], existing)


def taken(game, source, existing=None):
    return Game(changes(game, source, existing).merged().party)


def imported(roster):
    return Company().add_roster(roster).game


def test_a_players_copy_is_no_different_from_the_gms(game):
    assert changes(game, Game(players_copy(game.party))).changes == []


def test_a_copy_offers_only_to_restore_which_keeps_the_leader_and_the_gms_secrets(game):
    old = game.named("Bo")
    draft = Draft(Game(players_copy(game.party, [old.id])))
    draft.change(old.id, safe=30, notes="Likes pears")
    source = Game(draft.finish())
    (change,) = changes(game, source).changes
    assert change.reason == (
        "Money: 0 cr here, 3 cr in the file; Notes: none here, Likes pears in the file."
    )
    updated = taken(game, source, "replace")
    assert updated.named("Bo").model_dump() == old.evolve(safe=30, notes="Likes pears").model_dump()
    assert updated.party.ledger[-1].money == 30
    assert taken(game, source, "keep").party is taken(game, source).party is game.party


def test_guests_keep_their_links_and_are_known_again(game):
    other = taken(Game(new_party("lantern")), game)
    assert other.leader(other.named("Bo")).name == "Ash"
    assert changes(other, game).changes == changes(game, other).changes == []
    twice = taken(other, game, "copy")
    assert [twice.leader(member) for member in twice.members[2:]] == [None, twice.members[2]]


@pytest.mark.parametrize("existing", [None, "replace", "copy"])
def test_a_guest_never_replaces_a_namesake(game, existing):
    draft = Draft(Game(new_party("lantern")))
    draft.add("pc", name="Ash", notes="Another Ash")
    guests = Game(draft.finish())
    assert taken(game, guests, existing).members == [*game.members, *guests.members]


def test_a_handout_from_a_party_of_the_same_seed_brings_new_members_once():
    gm, twin = (Company(party=generate_party("lantern", pcs=1, seed=4)) for _ in range(2))
    ours, guest = gm[None], hand_out(twin, None)
    take(gm, guest)
    assert gm.game.members[0] == ours
    assert [member.name for member in gm.game.members] == [ours.name] * 2
    assert len({item.id for member in gm.game.members for item in member.items}) == 2
    guest.do("damage", amount=1)
    assert offered(gm, guest).changes == []


def test_a_stranger_with_an_id_from_the_same_seed_is_someone_else(game):
    draft = Draft(Game(game.party.evolve(id="other", name="Another table")))
    for member in draft.members:
        draft.change(member.id, name=f"Not {member.name}")
    joined = taken(game, Game(draft.finish()), "replace")
    assert joined.members[:2] == game.members
    assert joined.leader(joined.named("Not Bo")).name == "Not Ash"


def test_one_who_was_renamed_is_still_the_same_member(game):
    draft = Draft(game)
    draft.change(game.named("Bo").id, name="Bodo")
    (change,) = changes(Game(draft.finish()), game).changes
    assert change.reason == "Name: Bodo here, Bo in the file."


def test_one_who_was_struck_off_is_not_new(game):
    draft, bo = Draft(game), game.named("Bo").id
    draft.change(bo, safe=10)
    sheet = Game(draft.finish())
    draft.delete(bo)
    assert [each.verdict for each in changes(Game(draft.finish()), sheet).changes] == ["offered"]


def test_replacing_keeps_the_overrides_made_since_the_print(game):
    sheet, draft = Game(players_copy(game.party)), Draft(game)
    since = {"hp": Override(amount=5, reason="blessed"), "brawn": Override(amount=1, reason="ring")}
    draft.change(game.named("Bo").id, overrides=since)
    now = Game(draft.finish())
    assert changes(now, sheet).changes == []
    assert taken(now, sheet, "replace").named("Bo").overrides == since


def test_replacing_shows_what_was_used_since_and_keeps_an_items_gm_note():
    draft = Draft(imported("Name,Equipment\nAsh,20 arrows (gm note: cursed)\n"))
    sheet, (ash,) = Game(players_copy(draft.party)), draft.members
    draft.change(ash.id, items=[ash.items[0].evolve(used=3)])
    now = Game(draft.finish())
    assert "3 here, none in the file" in changes(now, sheet).changes[0].reason
    (arrows,) = taken(now, sheet, "replace").members[0].items
    assert (arrows.used, arrows.gm_note) == (0, "cursed")


def test_a_handout_that_was_restored_whole_is_not_merged_on_top():
    gm = Company().add("Ash", money="100 dr")
    player = hand_out(gm, "Ash")
    player.do("spend", amount="30 dr")
    gm.game = taken(gm.game, player.game, "replace")
    take(gm, player)
    assert gm.money("Ash") == ["70 dr"]


def test_members_of_another_game_cannot_join(game):
    with pytest.raises(BadInput, match="Lantern Watch cannot join a party of Tartary"):
        changes(Game(new_party("tartary")), game)


def test_a_guest_far_above_the_premise_is_remarked_on():
    scores = dict.fromkeys(("STR", "INT", "WIS", "DEX", "CON", "CHA"), 18)
    guest = Company().add("Midas", level=5, money="50,000 dr", **scores)
    (change,) = offered(Company("mlt", "established"), guest).changes
    assert change.verdict == "ticked"
    assert "Level 5, where the premise starts at 3." in change.reason
    assert "Scores 18 18 18 18 18 18, far above" in change.reason
    assert "Has 50,000 dr in money and gear, where the premise gives about" in change.reason


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_generated_guests_keep_to_their_premise(ruleset_id):
    for seed, premise in enumerate(ruleset_class(ruleset_id).premises):
        guests = generate_party(ruleset_id, premise.id, pcs=4, seed=seed)
        for change in offered(Company(ruleset_id, premise.id), guests).changes:
            assert "where the premise" not in change.reason
            assert "far above" not in change.reason


def test_a_party_of_format_1_gets_the_same_ids_whenever_it_is_read():
    written = json.loads(
        (Path(__file__).parents[1] / "storage/frozen/format-1/mlt.mltparty").read_bytes()
    )
    first, second = written["members"][:2]
    second["items"] = first["items"]
    one, two = (party_from_bytes(json.dumps(written).encode()) for _ in range(2))
    assert one == two
    assert one.id == party_from_bytes(party_to_bytes(one.evolve(name="Renamed"))).id != ""
    ids = [item.id for member in one.members for item in member.items]
    assert len(ids) == len(set(ids))


def test_an_update_keeps_secrets_and_unknown_keys_at_any_depth():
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
    assert "house rules" not in " ".join(changes(gms, Game(players), "keep").remarks)


def test_a_figure_that_differs_is_told_once():
    one, other = (Company().add("Kleon", level=3, HP=hp) for hp in (12, 20))
    told = [each.what for each in differences(one.game, one["Kleon"], other["Kleon"])]
    assert "Hit points" in told
    assert "HP" not in told
