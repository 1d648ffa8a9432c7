"""Offers and loyalty once gave each result's highest total, and now give its lowest."""

from collections.abc import Mapping

from mlt_desk.rules import TablePatch

_RESULTS = {
    "hiring_reactions": ("slander", "refuse", "try_again", "accept", "elan"),
    "loyalty": ("hostility", "resignation", "grudging", "loyalty", "fanatic"),
}
_BOOK_LOWEST = (2, 3, 6, 9, 12)
_BOOK_UP_TO = (2, 5, 8, 11, None)
_OUT_OF_REACH = 1000


def migrate_results(house_rules: Mapping[str, TablePatch]) -> dict[str, TablePatch]:
    return {
        table: _with_lowest(patch, _RESULTS[table]) if table in _RESULTS else patch
        for table, patch in house_rules.items()
    }


def _with_lowest(patch: TablePatch, results: tuple[str, ...]) -> TablePatch:
    if not any("up_to" in row for row in patch.rows.values()):
        return patch
    rows = {key: dict(row) for key, row in patch.rows.items()}
    start = -_OUT_OF_REACH
    for key, book_lowest, book_up_to in zip(results, _BOOK_LOWEST, _BOOK_UP_TO, strict=True):
        row = rows.setdefault(key, {})
        up_to = row.pop("up_to", book_up_to)
        if up_to is None or key == results[-1]:
            up_to = _OUT_OF_REACH
        if not isinstance(up_to, int):
            return patch  # The table's own check then names the fault.
        lowest = min(book_lowest, up_to) if key == results[0] else start
        lowest = lowest if lowest <= up_to else _OUT_OF_REACH
        if lowest != book_lowest:
            row["lowest"] = lowest
        start = max(start, up_to + 1)
    return patch.evolve(rows={key: row for key, row in rows.items() if row})
