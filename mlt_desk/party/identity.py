"""The ids of parties and items."""

import os
from hashlib import sha256

from mlt_desk.party.member import Member
from mlt_desk.party.party import Party

_DERIVED = "old-"


def random_id() -> str:
    """Never from the dice: two parties made from one seed are still two parties."""
    return os.urandom(8).hex()


def derived_id(*words: str) -> str:
    return sha256("\0".join(words).encode(errors="replace")).hexdigest()[:10]


def has_own_id(party: Party) -> bool:
    """A party of format 1 has only an id worked out from what it holds, and its PDFs others."""
    return bool(party.id) and not party.id.startswith(_DERIVED)


def free_id(wanted: str, taken: set[str], salt: str) -> str:
    """`wanted`, or another if that is taken. It is added to `taken`."""
    while not wanted or wanted in taken:
        wanted = derived_id(wanted, salt)
    taken.add(wanted)
    return wanted


def with_own_item_ids(member: Member, taken: set[str]) -> Member:
    """The member with new ids for any items whose ids are in `taken`, which gains them all."""
    own = {item.id for item in member.items}
    clashing = sorted(own & taken)
    taken |= own
    if not clashing:
        return member
    ids: dict[str | None, str] = {old: free_id(old, taken, member.id) for old in clashing}
    items = (
        item.evolve(id=ids.get(item.id, item.id), container=ids.get(item.container, item.container))
        for item in member.items
    )
    return member.evolve(items=tuple(items))


def with_ids(party: Party) -> Party:
    """For format 1. However often the file is read, it gets the same ones."""
    present = (member.id for member in party.members if member.active)
    party_id = party.id or _DERIVED + derived_id(party.ruleset, party.premise, party.name, *present)
    taken: set[str] = set()
    members = tuple(with_own_item_ids(member, taken) for member in party.members)
    return party.model_copy(update={"id": party_id, "members": members})
