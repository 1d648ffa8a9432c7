"""Finding and reading a game's TOML files. A slip in one is an error, never an empty table."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import rtoml

from mlt_desk.errors import BadInput
from mlt_desk.rules.stats import ORIGINS
from mlt_desk.text import closest, did_you_mean, listed

_KEYS = {"title": str, "note": str, "origin": str, "remove": list, "rows": dict}
_KINDS = {str: "text", list: "a list of ids", dict: "a table, as in [rows.some_id]"}


class TableFileFault(BadInput):
    """A game's own file is missing or wrong. No house rule is to blame."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"The table file “{path}” cannot be used: {reason}")


def table_files(table_id: str, folders: Sequence[Path]) -> list[Path]:
    """One table's layers, lowest first."""
    name = f"{table_id}.toml"
    if not folders:
        raise BadInput(f"The table file “{name}” is missing: the game has no table_folders.")
    files = [Path(folder, name) for folder in folders if name in _names_in(folder)]
    if not files:
        places = listed((f"“{folder}”" for folder in folders), "or")
        raise BadInput(f"The table file “{name}” is missing: it is not in {places}.")
    return files


def check_file_names(folder: Path, table_ids: Collection[str]) -> None:
    """Raise BadInput for an overlay that is never read, because its name is misspelt."""
    names = {f"{table_id}.toml" for table_id in table_ids}
    without_file = [each for each in table_ids if f"{each}.toml" not in _names_in(folder)]
    for name in sorted(_names_in(folder) - names - {"pyproject.toml"}):
        if ".toml" in name.lower() and (meant := closest(name.partition(".")[0], without_file)):
            reason = f"the game has no such table. Did you mean “{meant}.toml”?"
            raise TableFileFault(Path(folder, name), reason)


@cache
def _names_in(folder: Path) -> frozenset[str]:
    try:
        return frozenset(path.name for path in Path(folder).iterdir() if path.name[0] != ".")
    except OSError as error:
        raise BadInput(f"The table folder “{folder}” cannot be read: {_why(error)}.") from None


@cache
def read_layer(path: Path) -> dict[str, Any]:
    try:
        layer = rtoml.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise TableFileFault(path, f"{_why(error)}.") from None
    except UnicodeDecodeError:
        raise TableFileFault(path, "it is not UTF-8 text.") from None
    except ValueError as error:
        raise TableFileFault(path, f"it is not TOML ({' '.join(str(error).split())}).") from None
    if fault := next(_faults(layer), ""):
        raise TableFileFault(path, fault)
    return layer


def forget_files() -> None:
    """Look at the disk again, as after a plugin is installed."""
    _names_in.cache_clear()
    read_layer.cache_clear()


def _why(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def _faults(layer: dict[str, Any]) -> Iterator[str]:
    if not layer:
        yield "it is empty. A table with no rows still needs a title."
    for key, value in layer.items():
        if key not in _KEYS:
            yield f"“{key}” is not one of {listed(_KEYS)}.{did_you_mean(key, _KEYS)}"
        elif not isinstance(value, _KEYS[key]):
            yield f"{key} should be {_KINDS[_KEYS[key]]}."
    yield from _origin_faults("origin", layer.get("origin", "default"))
    for row_id, row in layer.get("rows", {}).items():
        if not isinstance(row, dict):
            yield f"rows.{row_id} should be a table, as in [rows.{row_id}]."
        elif not isinstance(origins := row.get("origins", {}), dict):
            yield f'rows.{row_id}.origins should be a table, as in {{ name = "book" }}.'
        else:
            if "origin" in row:
                yield from _origin_faults(f"rows.{row_id}.origin", row["origin"])
            for field, origin in origins.items():
                yield from _origin_faults(f"rows.{row_id}.origins.{field}", origin)


def _origin_faults(where: str, origin: object) -> Iterator[str]:
    if not isinstance(origin, str) or origin not in ORIGINS:
        yield f"{where} is “{origin}”, and should be book, notes or default."
