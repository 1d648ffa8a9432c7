import pytest
from pydantic import ValidationError

from mlt_desk.party import (
    Choices,
    Item,
    JournalLine,
    LedgerLine,
    Member,
    MoraleEvent,
    Override,
    Party,
    carried,
)
from mlt_desk.rules import BadInput, TableCopy, players_copy

SECRET = "zzsecret"


class Spy(Choices):
    secret_fields = frozenset({"master"})
    cover: str = ""
    master: str = ""


def party_of(*members, **fields):
    return Party(ruleset="any", premise="any", members=members, **fields)


def chain(depth):
    return [Member(id=f"m{n}", leader=f"m{n - 1}" if n else None) for n in range(depth + 1)]


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ([Member(id="a", leader="b")], "not there"),
        ([Member(id="a", leader="b"), Member(id="b", leader="a")], "circle"),
        ([Member(id="a"), Member(id="a")], "same id"),
        (chain(21), "more than 20 deep"),
    ],
)
def test_unsound_links_are_refused(members, cause):
    with pytest.raises(ValidationError, match=cause):
        party_of(*members)


def test_leaders_may_nest_twenty_deep():
    assert len(party_of(*chain(20)).members) == 21


def test_a_change_is_validated():
    with pytest.raises(BadInput, match="safe"):
        Member(id="a").evolve(safe=-1)


def test_a_change_keeps_what_is_not_understood():
    member = Member.model_validate({"id": "a", "aura": 3, "choices": {"caste": "high"}})
    dumped = member.evolve(name="Bato").model_dump()
    assert (dumped["aura"], dumped["choices"]) == (3, {"caste": "high"})


def test_what_is_inside_a_stored_chest_is_not_carried():
    items = [
        Item(id="coin", name="Cup", container="chest"),
        Item(id="chest", name="Chest", place="stored"),
        Item(id="bag", name="Bag"),
        Item(id="rope", name="Rope", container="bag", place="stored"),
    ]
    assert [item.name for item in carried(items)] == ["Bag", "Rope"]


@pytest.fixture
def secretive():
    member = Member(
        id="b",
        leader="a",
        notes="open",
        gm_notes=SECRET,
        morale_history=[MoraleEvent(label=SECRET, amount=-1)],
        overrides={"hp": Override(amount=2, reason=SECRET)},
        choices=Spy(cover="baker", master=SECRET, stray=SECRET),
        items=[Item(id="i", name="Ring", curse=SECRET)],
        stray=SECRET,
    )
    journal = [JournalLine(text=SECRET, secret=True), JournalLine(text="seen")]
    ledger = [LedgerLine(account="a", text="paid")]
    return party_of(
        Member(id="a"), member, gm_notes=SECRET, journal=journal, ledger=ledger, stray=SECRET
    )


def test_the_players_copy_has_no_secret_ledger_or_journal(secretive):
    copy = players_copy(secretive)
    assert SECRET not in copy.model_dump_json()
    assert (copy.journal, copy.ledger) == ((), ())
    follower = copy.members[1]
    assert (follower.notes, follower.choices.cover) == ("open", "baker")
    assert follower.overrides["hp"].amount == 2


def test_a_copy_of_some_members_points_to_no_others(secretive):
    (follower,) = players_copy(secretive, only={"b"}).members
    assert follower.leader is None


def test_the_table_copy_keeps_only_the_open_journal(secretive):
    copy = TableCopy()(secretive)
    assert SECRET not in copy.model_dump_json()
    assert [line.text for line in copy.journal] == ["seen"]
