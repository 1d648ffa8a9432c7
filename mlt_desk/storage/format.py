"""A party as the bytes of a file, and back."""

import gc
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import PydanticSerializationError, from_json

from mlt_desk.errors import BadInput
from mlt_desk.party import Choices, Item, Member, Model, Party
from mlt_desk.party.identity import with_ids
from mlt_desk.party.ledger import with_departures_recorded
from mlt_desk.party.limits import MOST_MEMBERS
from mlt_desk.party.model import first_fault
from mlt_desk.rules import Ruleset
from mlt_desk.rules.registry import RulesetUnavailable, ruleset_class
from mlt_desk.storage.disk import check_size
from mlt_desk.storage.old_fights import with_opponents_as_foes, without_strangers

SUFFIX = ".mltparty"
FORMAT = 2
_LARGE_FILE_BYTES = 15_000_000
_LINES_IN_A_BATCH = 1000


def _from_format_1(party: Party) -> Party:
    ruleset = _installed(party.ruleset)
    blank = ruleset.member_choices.blank() if ruleset else Choices()
    return with_opponents_as_foes(with_ids(with_departures_recorded(party)), blank)


MIGRATIONS: dict[int, Callable[[Party], Party]] = {1: _from_format_1}
"""For each older format, what makes a party read from it into one of the next."""


def party_to_bytes(party: Party) -> bytes:
    """Indented JSON. A field that has its default value is left out."""
    with _saving():
        body = party.model_dump_json(indent=1, exclude_defaults=True).encode()
    data = b'{\n "format": %d,%s\n' % (FORMAT, body[1:])
    check_size(len(data), "The party’s file would be")
    return data


class RepeatedWriter:
    """Writes one party again and again. Of a long journal or ledger, only the end is new work."""

    def __init__(self) -> None:
        self._batches: dict[tuple[str, int], tuple[tuple[Model, ...], bytes]] = {}

    def prepare(self, party: Party) -> Iterator[None]:
        """Most of the work of the first `to_bytes`, in short steps."""
        for key, lines in _long_records(party).items():
            for start in range(0, len(lines), _LINES_IN_A_BATCH):
                self._batch(key, lines, start)
                yield

    def to_bytes(self, party: Party) -> bytes:
        long = _long_records(party)
        rest = party_to_bytes(party.model_copy(update=dict.fromkeys(long, ())))
        parts = [rest.removesuffix(b"\n}\n")]
        for key, lines in long.items():
            batches = (self._batch(key, lines, n) for n in range(0, len(lines), _LINES_IN_A_BATCH))
            parts += [b',\n "%s": [' % key.encode(), b",\n".join(batches), b"]"]
        data = b"".join([*parts, b"\n}\n"])
        check_size(len(data), "The party’s file would be")
        return data

    def _batch(self, key: str, lines: tuple[Model, ...], start: int) -> bytes:
        batch, known = lines[start : start + _LINES_IN_A_BATCH], self._batches.get((key, start))
        if known is None or known[0] != batch:
            with _saving():
                array = _lines_adapter(key).dump_json(batch, exclude_defaults=True)
            known = self._batches[key, start] = (batch, array[1:-1])
        return known[1]


def _long_records(party: Party) -> dict[str, tuple[Model, ...]]:
    records = {"journal": party.journal, "ledger": party.ledger}
    return {key: lines for key, lines in records.items() if len(lines) > _LINES_IN_A_BATCH}


@cache
def _lines_adapter(key: str) -> TypeAdapter[Any]:
    return TypeAdapter(Party.__annotations__[key])


@contextmanager
def _saving() -> Iterator[None]:
    try:
        yield
    except PydanticSerializationError as error:
        raise BadInput(f"The party holds something that cannot be saved ({error}).") from None


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Reading makes many objects and no garbage, so looking for some would double its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_without_collecting()
def party_from_bytes(data: bytes) -> Party:
    """If the party's ruleset is not installed, its choices are kept as they are written."""
    check_size(len(data))
    written = _parsed(data)
    number = _format_of(written)
    _count_members(written)
    ruleset = _installed(written.get("ruleset"))
    try:
        party = Party.model_validate(written, context=_choice_models(ruleset))
    except ValidationError as error:
        raise BadInput(f"It is damaged ({first_fault(error)}).") from None
    for older in range(number, FORMAT):
        party = MIGRATIONS[older](party)
    party = without_strangers(party)
    if ruleset and party.house_rules:
        # In any format: a plugin renames its tables when it likes, and may have been missing.
        house_rules = ruleset.migrate_house_rules(party.house_rules)
        party = party.model_copy(update={"house_rules": house_rules})
    return party


def _count_members(written: dict[str, Any]) -> None:
    members = written.get("members")
    if isinstance(members, list) and len(members) > MOST_MEMBERS:
        raise BadInput(f"It has {len(members):,} members; the limit is {MOST_MEMBERS:,}.")


@_without_collecting()
def check_opens(data: bytes) -> None:
    """Raise BadInput if these bytes would be refused."""
    party_from_bytes(data)


def _parsed(data: bytes) -> dict[str, Any]:
    if not data.strip():
        raise BadInput("It is empty.")
    try:
        text = data.decode(json.detect_encoding(data))
        if len(data) > _LARGE_FILE_BYTES:
            json.loads(text, object_hook=_count_members)  # It keeps nothing, so needs no memory.
        written = from_json(text, allow_inf_nan=False)
    except UnicodeDecodeError:
        raise BadInput("It is damaged, or is not a party file (it is not UTF-8 text).") from None
    except (ValueError, RecursionError) as error:
        raise BadInput(f"It is damaged, or is not a party file ({error}).") from None
    if not isinstance(written, dict) or "format" not in written:
        raise BadInput("It is not a party file: it has no format number.")
    return written


def _format_of(written: dict[str, Any]) -> int:
    number = written.pop("format")
    if type(number) is not int or number < 1:
        raise BadInput("It is damaged (format: should be a whole number, from 1 up).")
    if number > FORMAT:
        raise BadInput(
            f"It was saved by a newer MLT Desk, in format {number}; this version reads format "
            f"{FORMAT}. Update MLT Desk to open it."
        )
    return number


def _installed(ruleset_id: object) -> type[Ruleset] | None:
    try:
        return ruleset_class(str(ruleset_id))
    except RulesetUnavailable:
        return None


def _choice_models(ruleset: type[Ruleset] | None) -> dict[type, type]:
    if ruleset is None:
        return {}
    return {
        Party: ruleset.party_choices,
        Member: ruleset.member_choices,
        Item: ruleset.item_choices,
    }
