"""A member's fields one by one, whatever the game, each known by a path: `choices/play/dead`."""

from collections.abc import Iterator
from typing import Any

from pydantic_core import to_json

from mlt_desk.party.identity import derived_id
from mlt_desk.party.member import Member
from mlt_desk.party.model import Model
from mlt_desk.party.secrets import open_fields, open_value, restored

_NOT_FIELDS = frozenset({"id", "items", "safe", "purse", "allowed"})
"""Money and items are counted, and not compared. Only the GM allows a broken rule."""


def differing_paths(old: Member, new: Member) -> list[str]:
    """Of what players may see. Both must have their choices in the ruleset's own model."""
    return [
        path
        for key in Member.model_fields
        if key not in _NOT_FIELDS and key in open_fields(new)
        for path in _differing(key, _inside(old, key), _inside(new, key))
    ]


def _differing(path: str, old: Any, new: Any) -> Iterator[str]:
    if old is new or old == new:
        return
    if isinstance(new, Model) and type(old) is type(new):
        for key in (key for key in type(new).model_fields if key in open_fields(new)):
            yield from _differing(f"{path}/{key}", getattr(old, key), getattr(new, key))
    elif _is_keyed(old) and _is_keyed(new):
        keys = (key for key in old | new if open_value(old.get(key)) != open_value(new.get(key)))
        yield from (f"{path}/{key}" for key in keys)
    elif open_value(old) != open_value(new):
        yield path


def _is_keyed(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(key, str) for key in value)


def _inside(record: Model, key: str) -> Any:
    if isinstance(record, Member) and key == "conditions":
        names = dict.fromkeys(each.name for each in record.conditions)
        return {name: tuple(c for c in record.conditions if c.name == name) for name in names}
    return getattr(record, key, None)


def value_at(record: Any, path: str) -> Any:
    """None where there is nothing."""
    while path and isinstance(record, Model):
        key, _, path = path.partition("/")
        record = _inside(record, key)
    if path:
        return record.get(path) if isinstance(record, dict) else None
    return record


def with_values(member: Member, values: dict[str, Any]) -> Member:
    """The member with these values by path, keeping any secrets within them."""
    changed: Member = _changed(member, values)
    return changed


def _changed(record: Any, values: dict[str, Any]) -> Any:
    if "" in values:
        return restored(record, values[""])
    if not isinstance(record, Model):
        new = {key: restored((record or {}).get(key), value) for key, value in values.items()}
        return {key: value for key, value in ((record or {}) | new).items() if value is not None}
    by_key: dict[str, dict[str, Any]] = {}
    for path, value in values.items():
        key, _, rest = path.partition("/")
        by_key.setdefault(key, {})[rest] = value
    changes = {key: _changed(_inside(record, key), inner) for key, inner in by_key.items()}
    if isinstance(record, Member) and "conditions" in changes:
        changes["conditions"] = tuple(c for each in changes["conditions"].values() for c in each)
    return record.evolve(**changes)


def mark_of(value: Any) -> str:
    """A digest of what players may see of a value."""
    return derived_id(to_json(open_value(value)).decode())
