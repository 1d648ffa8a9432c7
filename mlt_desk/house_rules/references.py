"""Figures that name rows of other tables, so that a GM can read and pick them by name."""

import re
from collections.abc import Sequence
from typing import Any

from mlt_desk.errors import BadInput
from mlt_desk.rules import Party, Row, Rulebook, Table
from mlt_desk.rules.registry import book_rules
from mlt_desk.text import did_you_mean, fold

_ENTRY = re.compile(r"(?P<row>.+?)(?P<detail> \d+|: .+)?", re.DOTALL)
"""A row, and perhaps a number or a kind: `castle 9`, `knowledge: history`."""
_BOTH = " + "
_ENOUGH = 3


class References:
    """What one field may hold: rows of some tables, or whatever else the book puts there."""

    def __init__(self, tables: Sequence[Table[Row]], printed: Sequence[str]) -> None:
        self.tables = tables
        ids = [row_id for table in tables for row_id in table]
        self.choices = {entry: self.name(entry) for entry in (*ids, *printed)}
        """The name of each entry on offer."""

    def name(self, entry: str) -> str:
        """`Knowledge: history` for `knowledge: history`."""
        return _BOTH.join(map(self._name, entry.split(_BOTH)))

    def _name(self, entry: str) -> str:
        row_id, detail = _split(entry)
        rows = (table[row_id] for table in self.tables if row_id in table)
        return next((row.name + detail for row in rows), entry)

    def entry(self, typed: str) -> str:
        """What is stored for a name that the GM typed."""
        offered = (entry for entry, name in self.choices.items() if fold(name) == fold(typed))
        return next(offered, "") or _BOTH.join(map(self._entry, typed.split(_BOTH)))

    def _entry(self, typed: str) -> str:
        name, detail = _split(typed.strip())
        for table in self.tables:
            if row := table.find(name):
                return row.id + detail
        hint = did_you_mean(name, self.choices.values())
        raise BadInput(f"“{name}” is not in {self.tables[0].title}.{hint}")


def references(party: Party, rules: Rulebook, table_id: str, key: str) -> References | None:
    """None unless the book's entries in this field are the ids of rows."""
    book = book_rules(party.ruleset)
    figures: list[Any] = [getattr(row, key) for row in book[book.specs[table_id]].rows]
    is_list = any(isinstance(figure, tuple | list) for figure in figures)
    entries = [each for figure in figures for each in ((figure or ()) if is_list else [figure])]
    printed = list(dict.fromkeys(each for each in entries if each and isinstance(each, str)))
    if key in Row.model_fields or not printed:
        return None
    named = {_split(entry.split(_BOTH)[0])[0] if is_list else entry for entry in printed}
    found, left = _covering(book, table_id, named)
    # A list may have words of its own among the ids, such as `any`.
    if left and not (is_list and len(named) - len(left) >= max(_ENOUGH, len(left))):
        return None
    return References([rules[rules.specs[each]] for each in found], printed)


def _covering(book: Rulebook, own: str, ids: set[str]) -> tuple[list[str], set[str]]:
    """The fewest tables that have these ids, and the ids that none has."""
    tables = {key: book[spec] for key, spec in book.specs.items()}
    found: list[str] = []
    while True:
        scores = {k: (sum(each in t for each in ids), k != own, len(t)) for k, t in tables.items()}
        best = max(scores, key=scores.__getitem__)
        if not scores[best][0]:
            return found, ids
        found.append(best)
        ids = ids - tables[best].keys()


def _split(entry: str) -> tuple[str, str]:
    found = _ENTRY.fullmatch(entry)
    return (found["row"], found["detail"] or "") if found else (entry, "")
