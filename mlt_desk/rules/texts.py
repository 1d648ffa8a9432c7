"""All that is needed to play a rule. It is kept apart from its table, and read when shown."""

import re
from collections.abc import Iterable
from functools import partial

from mlt_desk.rules.stats import plain
from mlt_desk.rules.tables import Row, Rulebook, TableSpec

_FIGURE = re.compile(r"\{(\w+)\.(\w+)\.(\w+)\}")


class RulesText(Row):
    name: str = ""
    text: str
    """`{table.row.field}` is that figure as the party plays it; of a list, the first."""


class Topic(Row):
    """A rule that bears on everyone, such as healing."""

    summary: str = ""


TOPICS = TableSpec("topics", Topic)


def texts_for(table: TableSpec[Row]) -> TableSpec[RulesText]:
    """The table of a table's fuller texts, for a game to list among its own."""
    return TableSpec(f"{table.id}_in_full", RulesText, hidden=True)


def full_text(rules: Rulebook, table: TableSpec[Row], row_id: str, summary: str) -> str:
    """The summary stands where it says all. Under a house rule it comes first."""
    texts = texts_for(table)
    found = rules[texts].get(row_id) if texts in rules else None
    if found is None:
        return summary
    patch = rules.house_rules.get(table.id)
    if patch and row_id in patch.rows:
        printed = _FIGURE.sub(partial(_figure, rules.book), found.text)
        return f"{summary} (A house rule applies. Without it: {printed})".lstrip()
    return _FIGURE.sub(partial(_figure, rules), found.text)


def reference_entries(
    rules: Rulebook, table: TableSpec[Row], row_ids: Iterable[str]
) -> list[tuple[str, str]]:
    """The name and text of each of these that the table has, and that has anything to say."""
    rows = (rules[table][key] for key in row_ids if key in rules[table])
    texts = ((r.name, full_text(rules, table, r.id, getattr(r, "summary", ""))) for r in rows)
    return [(name, text) for name, text in texts if text]


def _figure(rules: Rulebook, named: re.Match[str]) -> str:
    table_id, row_id, field = named.groups()
    spec = rules.specs.get(table_id)
    row = spec and (rules[spec].get(row_id) or rules.book[spec].get(row_id))
    if not row or field not in type(row).model_fields:
        return named[0]
    value = getattr(row, field)
    if isinstance(value, tuple):
        value = next(iter(value), None)
    return plain(value) if isinstance(value, int) else str(value or "—")
