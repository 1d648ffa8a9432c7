"""Fields that declare `RowOf` or `EffectOn`: the entries on offer, and those that are wrong."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import cycle
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from mlt_desk.errors import BadInput
from mlt_desk.rules.tables import EffectOn, Row, RowFault, RowOf, Rulebook, Table
from mlt_desk.text import capital, did_you_mean, fold, listed

Declaration = RowOf | EffectOn
_BOTH = " + "
_EFFECT = re.compile(r"\s*(?P<key>.+?)\s*(?P<amount>[ +−-]\d+)?\s*", re.DOTALL)


class References(ABC):
    """What one field may hold, under one party's rules."""

    choices: Mapping[str, str]
    """The name of each entry on offer."""
    prompt: str
    """What to type: `Type a name from Weapons or Armour`."""

    @abstractmethod
    def name(self, entry: str) -> str:
        """How a stored entry reads: `Knowledge: history` for `knowledge: history`."""

    @abstractmethod
    def entry(self, typed: str) -> str:
        """What is stored for something that the GM typed. Raises BadInput."""

    @abstractmethod
    def fault(self, entry: str) -> str:
        """Why a stored entry does nothing; empty if it is sound."""


class RowReferences(References):
    def __init__(self, rules: Rulebook, declared: RowOf) -> None:
        self._declared, self._tables = declared, _tables(rules, declared.tables)
        titles = listed((table.title for table in self._tables), "or")
        self._source = titles or f"the list: {listed(declared.also)}"
        self.prompt = f"Type a name from {self._source}"
        rows = {row.id: row.name for table in reversed(self._tables) for row in table.rows}
        self.choices = {word: capital(word.replace("_", " ")) for word in declared.also} | rows
        self.is_plain = not (declared.number or declared.detail or declared.joined)
        """Whether `choices` has every entry that the field may hold."""

    def name(self, entry: str) -> str:
        return _BOTH.join(self.choices.get(key, key) + rest for key, rest in self._parts(entry))

    def entry(self, typed: str) -> str:
        if whole := self._find(typed):  # A name may itself hold a number or a colon.
            return whole
        return _BOTH.join(self._id(name) + rest for name, rest in self._parts(typed.strip()))

    def fault(self, entry: str) -> str:
        # The games pass over a row that was removed, so it may stay on a list.
        for key, _ in self._parts(entry):
            if key not in self.choices and not any(key in table.removed for table in self._tables):
                return f"“{key}” is not in {self._source}.{did_you_mean(key, self.choices)}"
        return ""

    def _id(self, name: str) -> str:
        if found := self._find(name):
            return found
        hint = did_you_mean(name, self.choices.values())
        raise BadInput(f"“{name}” is not in {self._source}.{hint}")

    def _find(self, name: str) -> str:
        """A name comes before a word of the field's own, and that before an alias."""
        named = (key for key, each in self.choices.items() if fold(each) == fold(name))
        aliased = (row.id for table in self._tables if (row := table.find(name)))
        return next(named, "") or next(aliased, "")

    def _parts(self, entry: str) -> Iterator[tuple[str, str]]:
        """Each row that an entry names, with the number or the detail that follows it."""
        declared = self._declared
        for part in entry.split(_BOTH) if declared.joined else [entry]:
            head, _, number = part.rpartition(" ")
            if declared.detail and ":" in part:
                head, _, detail = part.partition(":")
                yield head.strip(), f": {detail.strip()}"
            elif declared.number and head and number.isdecimal():
                yield head, f" {number}"
            else:
                yield part, ""


class EffectReferences(References):
    def __init__(self, rules: Rulebook, declared: EffectOn) -> None:
        prefixed = (
            prefix + row_id
            for prefix, table_ids in declared.prefixes.items()
            for table in _tables(rules, table_ids)
            for row_id in table
        )
        self._keys = dict.fromkeys((*declared.keys, *prefixed))
        self.choices = {f"{key} +1": f"{key} +1" for key in self._keys}
        self.prompt = f"Type an effect, such as {next(iter(self.choices), 'speed +1')}"

    def name(self, entry: str) -> str:
        return entry

    def entry(self, typed: str) -> str:
        key, amount = self._split(typed)
        key = self._by_spelling.get(fold(key), key)
        if fault := self.fault(key):
            raise BadInput(fault)
        if not amount:
            raise BadInput(f"Give an amount too, as in “{key} +1”.")
        return f"{key} {int(amount.replace('−', '-')):+}"

    def fault(self, entry: str) -> str:
        key = self._split(entry)[0]
        if key in self._keys:
            return ""
        return f"“{key}” is nothing that an effect can change.{did_you_mean(key, self._keys)}"

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        return {fold(key): key for key in self._keys}

    @staticmethod
    def _split(entry: str) -> tuple[str, str]:
        found = _EFFECT.fullmatch(entry)
        return (found["key"], found["amount"] or "") if found else ("", "")


def references(rules: Rulebook, declared: Declaration) -> References:
    if isinstance(declared, RowOf):
        return RowReferences(rules, declared)
    return EffectReferences(rules, declared)


def _tables(rules: Rulebook, table_ids: Iterable[str]) -> list[Table[Row]]:
    for table_id in table_ids:
        if table_id not in rules.specs:
            hint = did_you_mean(table_id, rules.specs)
            raise BadInput(f"A field names rows of “{table_id}”, which is not a table.{hint}")
    return [rules[rules.specs[table_id]] for table_id in table_ids]


def declaration_of(field: FieldInfo) -> Declaration | None:
    """What a field of one entry, or of a plain list of them, declares."""
    return _declaration(field.annotation, field.metadata)


def _declaration(kind: Any, marks: Iterable[Any]) -> Declaration | None:
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _declaration(inner[0], (*marks, *inner[1:]))
    kinds = [each for each in inner if each not in (NoneType, Ellipsis)]
    if origin in (Union, UnionType, tuple, list) and len(kinds) == 1:
        nested = origin in (tuple, list) and get_origin(kinds[0]) in (tuple, list)
        return None if nested else _declaration(kinds[0], marks)
    return next((mark for mark in marks if isinstance(mark, Declaration) and kind is str), None)


def reference_faults(
    rules: Rulebook, table_id: str, fields: Mapping[str, Iterable[str]]
) -> Iterator[RowFault]:
    """Each entry that names nothing, in some fields of some rows of a table."""
    table = rules[rules.specs[table_id]]
    known: dict[Declaration, References] = {}
    for row_id, keys in fields.items():
        for key in keys:
            field = table.spec.row.model_fields.get(key)
            if field is None or row_id not in table:
                continue
            value = getattr(table[row_id], key)
            for place, declared, entry in _walk(field.annotation, field.metadata, value, ()):
                if declared not in known:
                    known[declared] = references(rules, declared)
                if entry and (reason := known[declared].fault(entry)):
                    yield RowFault(table_id, row_id, (key, *place), reason)


def house_rule_faults(rules: Rulebook) -> list[str]:
    """A sentence on each house rule that does nothing. A party that has one still opens."""
    faults: list[str] = []
    for table_id, patch in rules.house_rules.items():
        if table_id in rules.specs:
            table = rules[rules.specs[table_id]]
            faults += (
                f"A house rule for {table[fault.row_id].name}, in {table.title}, does nothing: "
                + fault.reason
                for fault in reference_faults(rules, table_id, patch.rows)
            )
        elif rules.specs:
            faults.append(f"The house rules for “{table_id}” do nothing: there is no such table.")
    return faults


_Found = Iterator[tuple[tuple[str | int, ...], Declaration, str]]
"""Each declared entry within a value: its place there, its declaration, and its text."""


def _walk(kind: Any, marks: Iterable[Any], value: object, place: tuple[str | int, ...]) -> _Found:
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated:
        yield from _walk(inner[0], (*marks, *inner[1:]), value, place)
    elif origin in (Union, UnionType):
        for each in inner:
            yield from _walk(each, marks, value, place)
    elif isinstance(value, str):
        yield from ((place, mark, value) for mark in marks if isinstance(mark, Declaration))
    elif isinstance(value, BaseModel):
        for key, field in type(value).model_fields.items():
            yield from _walk(field.annotation, field.metadata, getattr(value, key), (*place, key))
    elif isinstance(value, Mapping) and len(inner) == 2:
        for key, each in value.items():
            yield from _walk(inner[0], (), key, (*place, key))
            yield from _walk(inner[1], (), each, (*place, key))
    elif isinstance(value, tuple | list) and origin in (tuple, list):
        kinds = cycle(each for each in inner if each is not Ellipsis)
        for index, (each, each_kind) in enumerate(zip(value, kinds, strict=False)):
            yield from _walk(each_kind, marks, each, (*place, index))
