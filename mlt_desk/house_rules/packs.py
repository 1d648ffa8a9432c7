"""House rules as a TOML file that another party can take in. A pack holds only data."""

import json
from bisect import bisect_left
from collections import deque
from pathlib import Path
from typing import Any

import rtoml
from pydantic import ValidationError

from mlt_desk.errors import BadInput, Refusal
from mlt_desk.house_rules.edits import check_references, patched
from mlt_desk.house_rules.impact import impacts
from mlt_desk.party import Party, TablePatch
from mlt_desk.party.model import first_fault
from mlt_desk.rules import Game
from mlt_desk.rules.references import house_rule_faults
from mlt_desk.storage import naming, read_file
from mlt_desk.text import fold

PACK_SUFFIX = ".toml"
MOST_PACK_BYTES = 1_000_000
_NONE = "(none)"
"""Stands for a figure that is emptied, since TOML has no null."""


def pack_bytes(game: Game) -> bytes:
    rules = game.ruleset.rules
    tables = {
        table_id: patch.model_dump(include={"remove", "rows"}, exclude_defaults=True)
        for table_id, patch in rules.known_house_rules.items()
    }
    if not tables:
        raise Refusal("This party has no house rules to export.")
    if faults := house_rule_faults(rules.with_house_rules(rules.known_house_rules)):
        raise Refusal(f"{faults[0]} Mend that first, or no one could take the pack in.")
    body = rtoml.dumps({"ruleset": game.ruleset.id, **tables}, none_value=_NONE)
    data = f"# House rules for MLT Desk.\n{body}".encode()
    _check_size(data)
    return data


def take_pack(game: Game, path: Path) -> Party:
    """The party with a pack's rules laid over its own. BadInput names the file, key and reason."""
    data = read_file(path)
    with naming(path):
        patches = _patches(game, _parsed(data))
        party = _laid(game.party, patches)
        check_references(game.party, party)
        if fault := _fault(game, party):
            raise BadInput(f"{_culprit(game, patches)}: {fault}")
    return party


def _check_size(data: bytes) -> None:
    if len(data) > MOST_PACK_BYTES:
        raise BadInput(f"A pack may be at most {MOST_PACK_BYTES // 10**6} MB, and this is larger.")


def _parsed(data: bytes) -> dict[str, Any]:
    _check_size(data)
    try:
        return rtoml.loads(data.decode(json.detect_encoding(data)), none_value=_NONE)
    except UnicodeDecodeError:
        raise BadInput("It is not UTF-8 text. Save it again as UTF-8.") from None
    except ValueError as error:
        raise BadInput(f"It is not TOML ({' '.join(str(error).split())}).") from None


def _patches(game: Game, written: dict[str, Any]) -> dict[str, TablePatch]:
    ours, theirs = game.ruleset.id, written.pop("ruleset", None)
    if theirs is None:
        raise BadInput(f'ruleset: it is missing. A pack starts with the line ruleset = "{ours}".')
    if fold(str(theirs)) != fold(ours):
        raise BadInput(f"ruleset: the pack is for “{theirs}”, and this party plays “{ours}”.")
    if not written:
        raise BadInput("It holds no house rules.")
    patches = {table_id: _patch(table_id, table) for table_id, table in written.items()}
    return game.ruleset.migrate_house_rules(patches)


def _patch(table_id: str, table: object) -> TablePatch:
    if not isinstance(table, dict):
        raise BadInput(f"{table_id}: it should be a table, as in [{table_id}.rows.some_row].")
    if odd := [key for key in table if key not in TablePatch.model_fields]:
        raise BadInput(f"{table_id}.{odd[0]}: a table of a pack has only “rows” and “remove”.")
    try:
        return TablePatch.model_validate(table)
    except ValidationError as error:
        raise BadInput(f"{table_id}.{first_fault(error)}.") from None


def _laid(party: Party, patches: dict[str, TablePatch]) -> Party:
    for table_id, patch in patches.items():
        party = patched(party, table_id, patch.remove, patch.rows)
    return party


def _fault(game: Game, party: Party) -> str:
    try:
        deque(impacts(game, Game(party)), maxlen=0)
    except BadInput as fault:
        return str(fault)
    return ""


def _culprit(game: Game, patches: dict[str, TablePatch]) -> str:
    """The key of the first entry with which the sheets fail."""
    entries = [
        (table_id, part, row_id)
        for table_id, patch in patches.items()
        for part in ("remove", "rows")
        for row_id in getattr(patch, part)
    ]

    def fails(last: int) -> bool:
        taken = set(entries[: last + 1])
        some = {
            table_id: TablePatch(
                remove=tuple(key for key in patch.remove if (table_id, "remove", key) in taken),
                rows={k: row for k, row in patch.rows.items() if (table_id, "rows", k) in taken},
            )
            for table_id, patch in patches.items()
        }
        return bool(_fault(game, _laid(game.party, some)))

    place = bisect_left(range(len(entries) - 1), True, key=fails)
    return ".".join(entries[place]) if entries else "ruleset"
