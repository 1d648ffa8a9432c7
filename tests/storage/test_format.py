import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlt_desk.cli.show import as_json
from mlt_desk.errors import BadInput, DeskError
from mlt_desk.party import Member, Party
from mlt_desk.rules import Game, generate_party
from mlt_desk.rules.registry import ruleset_class
from mlt_desk.storage import disk, party_from_bytes, party_to_bytes

GAMES = ("mlt", "acks", "tartary", "dreadful")


def file_of(**fields):
    return json.dumps({"format": 2, "ruleset": "lantern", "premise": "night", **fields}).encode()


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_party_comes_back_with_its_rulesets_own_choices(ruleset):
    party = generate_party(ruleset, pcs=2, seed=1)
    again = party_from_bytes(party_to_bytes(party))
    assert again.model_dump() == party.model_dump()
    assert type(again.members[0].choices) is Game(party).ruleset.member_choices


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_a_text_editor_opens_the_same(encoding):
    data = party_to_bytes(generate_party("lantern", name="Łucja’s watch", seed=1))
    edited = data.decode().replace("\n", "\r\n").encode(encoding)
    assert party_to_bytes(party_from_bytes(edited)) == data


@pytest.mark.parametrize("ruleset", ["lantern", "not_installed"])
def test_what_is_not_understood_is_written_back(ruleset):
    item = {"id": "1", "name": "Orb", "ware": "from_a_pack", "choices": {"glow": 2}, "hum": None}
    member = {"id": "a", "choices": {"calling": "clerk", "pet": ["cat"]}, "items": [item], "x": 0}
    data = file_of(ruleset=ruleset, members=[member], future={"a": [1.5]}, choices={"b": False})
    assert json.loads(party_to_bytes(party_from_bytes(data))) == json.loads(data)


def test_format_1_gains_a_line_for_the_money_of_each_who_has_left_and_gains_it_once():
    members = [{"id": "a", "safe": 70}, {"id": "b", "safe": 30, "standing": "dead"}]
    ledger = [{"account": m["id"], "text": "Loot", "money": m["safe"]} for m in members]
    party = party_from_bytes(file_of(format=1, members=members, ledger=ledger))
    assert [line.money for line in party.ledger if not line.outside] == [70, 30, -30]
    saved = party_to_bytes(party)
    assert json.loads(saved)["format"] == 2
    assert party_from_bytes(saved).ledger == party.ledger


@pytest.mark.parametrize("number", [1, 2])
def test_the_ruleset_renames_old_house_rules_on_opening(monkeypatch, number):
    def renamed(cls, rules):
        return {{"jobs": "callings"}.get(table, table): patch for table, patch in rules.items()}

    monkeypatch.setattr(ruleset_class("lantern"), "migrate_house_rules", classmethod(renamed))
    member = {"id": "a", "choices": {"calling": "clerk"}}
    plain, changed = (
        Game(party_from_bytes(file_of(format=number, members=[member], house_rules=rules)))
        for rules in ({}, {"jobs": {"rows": {"clerk": {"hp": 40}}}})
    )
    assert plain.sheet("a").number("hp") < 40 <= changed.sheet("a").number("hp")


def chain(length):
    return [{"id": f"m{n}", "leader": f"m{n - 1}" if n else None} for n in range(length)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b'{"format": 1, "name": "Cut sh', "line 1"),
        (b"[" * 100_000, "damaged"),
        (b"\xff\xd8\xff\xe0 a picture", "not a party file"),
        (b'{"name": "Another app"}', "not a party file"),
        (file_of(format=3, members="anything"), "Update MLT Desk"),
        (file_of(format=True), "format"),
        (file_of(fund=-1), "fund"),
        (file_of(members=[{"id": "a", "choices": {"scores": "abc"}}]), r"members\.0\.choices"),
        (file_of(members=[{"id": "a", "leader": "a"}]), "circle"),
        (file_of(members=chain(22)), "20 deep"),
        (file_of(members=[{}] * 5001), "limit is 5,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadInput, match=cause):
        party_from_bytes(data)


def test_a_party_too_large_to_open_is_not_written(monkeypatch):
    monkeypatch.setattr(disk, "MOST_FILE_BYTES", 1_000_000)
    party = Party(ruleset="lantern", premise="night", members=[Member(id="a", notes="x" * 10**6)])
    with pytest.raises(BadInput, match="larger than the limit"):
        party_to_bytes(party)


def slots(value):
    """Every place in some JSON, as its container and key."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


ODD_VALUES = st.sampled_from([None, True, -1, 0, 99, 10**30, 1.5, "", "x", "1/0", [], [None], {}])


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_mutated_file_gives_a_party_or_a_clear_error(ruleset):
    party = generate_party(ruleset, pcs=1, seed=2).evolve(ledger=(), journal=())
    data = party_to_bytes(party)

    @settings(max_examples=40)
    @given(st.integers(0, 10**6).map(Random), ODD_VALUES, st.booleans())
    def check(random, value, delete):
        written = json.loads(data)
        container, key = random.choice(list(slots(written)))
        if delete:
            del container[key]
        else:
            container[key] = value
        try:
            game = Game(party_from_bytes(json.dumps(written).encode()))
        except DeskError as fault:
            assert str(fault).endswith((".", "?"))  # noqa: PT017
        else:
            assert len(as_json(game)["members"]) == len(game.members)
            assert all(list(game.page(member.id).blocks()) for member in game.members)

    check()


def test_a_large_file_of_too_many_members_is_refused_before_it_is_built(monkeypatch):
    monkeypatch.delattr("mlt_desk.storage.format.from_json")
    members = b",".join([b'{"id": "%s"}' % (b"x" * 3000)] * 5001)
    with pytest.raises(BadInput, match="5,001 members"):
        party_from_bytes(b'{"format": 1, "members": [%s]}' % members)
