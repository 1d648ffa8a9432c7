"""Changing a table. A party stores only what differs from the book."""

import re
import unicodedata
from collections.abc import Mapping
from itertools import count
from typing import Any

from mlt_desk.errors import BadInput
from mlt_desk.party import Party, TablePatch
from mlt_desk.rules import Row, Table
from mlt_desk.rules.references import reference_faults
from mlt_desk.rules.registry import book_rules, ruleset_class, ruleset_for
from mlt_desk.text import did_you_mean


def figures(row: Row, *, defaults: bool = True) -> dict[str, Any]:
    """A row's fields as a table or a pack writes them. Records within it never list defaults."""
    given = row.model_dump(mode="json", exclude={"id"}, exclude_defaults=True)
    return row.model_dump(mode="json", exclude={"id"}) | given if defaults else given


def book_table(party: Party, table_id: str) -> Table[Row]:
    """A table of the party's game, without house rules."""
    book = book_rules(party.ruleset)
    if table_id not in book.specs:
        game, hint = ruleset_class(party.ruleset).name, did_you_mean(table_id, book.specs)
        raise BadInput(f"{table_id}: {game} has no such table.{hint}")
    return book[book.specs[table_id]]


def set_fields(party: Party, table_id: str, row_id: str, values: Mapping[str, Any]) -> Party:
    changed = patched(party, table_id, rows={row_id: values})
    check_references(party, changed)
    return changed


def add_row(party: Party, table_id: str, values: Mapping[str, Any]) -> tuple[Party, str]:
    """The party with a new row, and the id that the row's name gave it."""
    taken = {*book_table(party, table_id), *_patch(party, table_id).rows}
    wares = ruleset_for(party).shop.wares
    if any(ware.rule and ware.rule.table == table_id for ware in wares.values()):
        taken |= wares.keys()  # The shop's tables share one set of ids.
    row_id = _free_id(str(values.get("name", "")), taken)
    return set_fields(party, table_id, row_id, {"name": "", **values}), row_id


def copy_of(row: Row) -> dict[str, Any]:
    """The values for a new row like this one."""
    return figures(row) | {"name": f"{row.name} (copy)", "aliases": []}


def remove_row(party: Party, table_id: str, row_id: str) -> Party:
    return patched(party, table_id, remove=(row_id,))


def reset(party: Party, table_id: str | None = None, row_id: str | None = None) -> Party:
    """Go back to the book for one row, for one table, or for everything."""
    if table_id is None:
        return party.evolve(house_rules={})
    if row_id is None:
        return _stored(party, table_id, TablePatch())
    old = _patch(party, table_id)
    remove = tuple(key for key in old.remove if key != row_id)
    rows = {key: row for key, row in old.rows.items() if key != row_id}
    return _stored(party, table_id, old.evolve(remove=remove, rows=rows))


def patched(
    party: Party,
    table_id: str,
    remove: tuple[str, ...] = (),
    rows: Mapping[str, Mapping[str, Any]] | None = None,
) -> Party:
    """The party with these changes laid over its own. BadInput names a faulty key."""
    book, old, rows = book_table(party, table_id), _patch(party, table_id), rows or {}
    _check_keys(book, old, remove, rows)
    kept = {key: row for key, row in old.rows.items() if key not in remove}
    changed = kept | {key: {**kept.get(key, {}), **row} for key, row in rows.items()}
    gone = (*(key for key in old.remove if key not in rows), *remove)
    laid = TablePatch.model_construct(remove=gone, rows=changed)
    table = book_rules(party.ruleset).with_house_rules({table_id: laid})[book.spec]
    least = {key: _difference(book.get(key), table[key]) for key in changed}
    patch = old.evolve(
        remove=tuple(key for key in book if key not in table),
        rows={key: row for key, row in least.items() if row},
    )
    return _stored(party, table_id, patch)


def check_references(before: Party, after: Party) -> None:
    """Raise for a new entry that names nothing. One that was there before does not bar an edit."""
    book = book_rules(after.ruleset)
    old, new = (book.with_house_rules(party.house_rules) for party in (before, after))
    for table_id, patch in new.known_house_rules.items():
        if patch != before.house_rules.get(table_id):
            known = {(f.row_id, f.reason) for f in reference_faults(old, table_id, patch.rows)}
            for fault in reference_faults(new, table_id, patch.rows):
                if (fault.row_id, fault.reason) not in known:
                    raise fault


def _check_keys(
    book: Table[Row],
    old: TablePatch,
    remove: tuple[str, ...],
    rows: Mapping[str, Mapping[str, Any]],
) -> None:
    table_id, known = book.spec.id, {*book, *old.rows}
    fields = book.spec.row.model_fields.keys() - {"id"}
    for key in remove:
        if key not in known:
            raise BadInput(f"{table_id}.remove: there is no row “{key}”.{did_you_mean(key, known)}")
    for key, row in rows.items():
        where = f"{table_id}.rows.{key}"
        if not key.strip():
            raise BadInput(f"{table_id}.rows: a row’s id is empty.")
        if key not in known and "name" not in row:
            hint = did_you_mean(key, known)
            raise BadInput(f"{where}: there is no such row, and a new one needs a name.{hint}")
        for field in row:
            if field not in fields:
                hint = did_you_mean(field, fields)
                raise BadInput(f"{where}.{field}: this table has no such figure.{hint}")


def _difference(book_row: Row | None, row: Row) -> dict[str, Any]:
    if book_row is None:
        return figures(row, defaults=False)
    printed = figures(book_row)
    return {key: value for key, value in figures(row).items() if value != printed[key]}


def _patch(party: Party, table_id: str) -> TablePatch:
    return party.house_rules.get(table_id) or TablePatch()


def _stored(party: Party, table_id: str, patch: TablePatch) -> Party:
    rules = party.house_rules | {table_id: patch}
    if not patch.remove and not patch.rows:
        del rules[table_id]
    return party.evolve(house_rules=rules)


def _free_id(name: str, taken: set[str]) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "_".join(re.findall(r"[a-z0-9]+", letters)) or "row"
    numbered = (f"{stem}_{number}" for number in count(2))
    return stem if stem not in taken else next(key for key in numbered if key not in taken)
