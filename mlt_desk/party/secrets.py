"""The players' copy of a party, built from a list of what they may see."""

from collections.abc import Collection, Sequence
from functools import cache
from operator import is_
from typing import Any, TypeVar, cast

from mlt_desk.party.campaign import Journey, Leg, StandingSum
from mlt_desk.party.fight import Combatant, Fight
from mlt_desk.party.inventory import Item, Kit
from mlt_desk.party.member import Condition, Foe, Member, Override
from mlt_desk.party.model import Choices, Model
from mlt_desk.party.party import Party, TablePatch, without_links_beyond
from mlt_desk.party.pile import Pile
from mlt_desk.party.records import JournalLine

M = TypeVar("M", bound=Model)

_ALLOWED: dict[type[Model], set[str]] = {
    Party: {
        "id",
        "name",
        "ruleset",
        "premise",
        "choices",
        "house_rules",
        "clock",
        "first_day",
        "where",
        "last_payday",
        "own_wares",
    },
    Member: {
        *("id", "name", "player", "role", "standing", "leader", "count", "at_base"),
        *("stands_in_for", "aboard", "choices", "items", "safe", "purse", "arrears", "share"),
        *("damage", "other_wounds", "conditions", "overrides", "allowed", "notes", "portrait"),
        "background",
    },
    Item: {
        *("id", "ware", "name", "quantity", "used", "place", "container"),
        *("weight", "price", "note", "choices"),
        *("named", "damage", "armour", "uses", "effects"),
    },
    Condition: {"name", "kind", "note", "until", "welcome"},
    StandingSum: {"account", "text", "amount", "every", "next_at", "times", "owed"},
    Journey: {
        *("legs", "to", "ends_in_town", "forced", "forage", "walked", "must_rest", "stopped_at")
    },
    Leg: {"miles", "terrain"},
    Override: {"amount"},
    Pile: {"coins", "items", "taken"},
    Kit: {"name", "items"},
    TablePatch: {"remove", "rows"},
}
_PLAIN = frozenset({str, int, bool, type(None)})
"""What can hold no record."""


def open_member(member: Member) -> Member:
    return _allowed(member)


def veiled_foe(member: Member, unable: str) -> Member:
    """One of another band as players see it in a fight: its name, its number and how it looks."""
    number = member.foe.number if member.foe else member.count
    return Member(
        id=member.id,
        name=member.name,
        role="hireling",
        band=member.band,
        count=member.count,
        conditions=open_value(member.conditions),
        foe=Foe(number=number, veiled=True, seen_as=unable),
    )


def open_party(party: Party, members: Sequence[Member]) -> Party:
    """What players may have of the party's own, around members that are already open."""
    ids = {member.id for member in members}
    linked = tuple(without_links_beyond(member, ids) for member in members)
    return _allowed(party).model_copy(update={"members": linked})


def open_table(party: Party, members: Sequence[Member], journal: tuple[JournalLine, ...]) -> Party:
    """The same, with what is open at the table. The journal is already open."""
    return _allowed(party).model_copy(
        update={
            "members": tuple(members),
            "journal": journal,
            "handout": party.handout,
            "fund": party.fund,
            "standing_sums": open_value(party.standing_sums),
            "journey": open_value(party.journey),
            "waved": party.waved,
            "pile": open_value(party.pile),
            "ledger": party.ledger,
            "kits": open_value(party.kits),
            "fight": party.fight and _as_seen(party.fight),
        }
    )


def _as_seen(fight: Fight) -> Fight:
    order = tuple(
        Combatant(
            member=row.member, initiative=row.initiative, started=row.started, target=row.target
        )
        for row in fight.order
    )
    return Fight(round=fight.round, turn=fight.turn, order=order)


def with_secrets_of(old: M, new: M) -> M:
    """`new`, with all of `old` that a players' copy leaves out and that `new` does not have."""
    if type(new) is not type(old):  # Choices that are all defaults have no model of their own.
        model = type(old) if old.__dict__ else type(new)
        old, new = (model.model_validate(dict(each)) for each in (old, new))
    allowed, blank = open_fields(new), type(new).model_fields
    fields = {**(old.model_extra or {}), **dict(new)}
    for key, value in new.__dict__.items():
        if isinstance(old, Member) and key == "overrides":
            fields[key] = value | old.overrides  # They are the GM's, and the latest are here.
        elif key in allowed:
            fields[key] = restored(getattr(old, key), value)
        elif value == blank[key].get_default(call_default_factory=True):
            fields[key] = getattr(old, key)
    return new.model_validate(fields)


def restored(old: Any, new: Any) -> Any:
    """As `with_secrets_of`, for any value."""
    if isinstance(old, Model) and isinstance(new, Model):
        return with_secrets_of(old, new)
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: restored(old.get(key), value) for key, value in new.items()}
    if type(old) is tuple and type(new) is tuple and new and isinstance(new[0], Model):
        twins = {_identity(each): each for each in old}
        return tuple(restored(twins.get(_identity(each)), each) for each in new)
    return new


def _identity(record: Model) -> object:
    """What shows that two records in a list are one thing."""
    if isinstance(record, Item):
        return record.id, record.ware
    if "name" in record.__dict__:
        return record.__dict__.get("id"), record.__dict__["name"]
    return _allowed(record).model_dump_json()


def open_fields(record: Model) -> Collection[str]:
    return _open_fields(type(record))


@cache
def _open_fields(model: type[Model]) -> Collection[str]:
    if fields := _ALLOWED.get(model):
        return fields
    # A ruleset's own model: the fields that it declares, and does not call secret.
    return model.model_fields.keys() - (model.secret_fields if issubclass(model, Choices) else ())


@cache
def _blank_secrets(model: type[Model]) -> dict[str, Any]:
    """The fields that are not open, with their defaults."""
    secret = model.model_fields.keys() - _open_fields(model)
    return {key: model.model_fields[key].get_default(call_default_factory=True) for key in secret}


def _allowed(record: M) -> M:
    """Most records hold no secret, and are shared: making them anew takes four times as long."""
    fields, model = record.__dict__, type(record)
    values = {key: fields[key] for key in _open_fields(model)}
    opened = {
        key: seen
        for key, value in values.items()
        if type(value) not in _PLAIN and (seen := open_value(value)) is not value
    }
    if opened or record.model_extra or not _blank_secrets(model).items() <= fields.items():
        return cast(M, model.model_construct(**values | opened))
    return record


def open_value(value: Any) -> Any:
    """What players may see of a record, or of anything that holds records."""
    if type(value) in (tuple, list):
        seen = type(value)(map(open_value, value))
        return value if all(map(is_, seen, value)) else seen
    if isinstance(value, dict):
        entries = {key: open_value(inner) for key, inner in value.items()}
        return value if all(map(is_, entries.values(), value.values())) else entries
    return _allowed(value) if isinstance(value, Model) else value
