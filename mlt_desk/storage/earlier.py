"""What a party's file held before each save."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from mlt_desk.errors import BadInput
from mlt_desk.storage.disk import path_key, write_file
from mlt_desk.storage.folders import app_folder
from mlt_desk.storage.format import SUFFIX

LATEST_KEPT = 20
DAYS_KEPT = 30
"""Besides the latest, the last save is kept from each of this many days of play."""

_STAMP = "%Y-%m-%d %H.%M.%S.%f%z"


class EarlierSave(NamedTuple):
    saved: datetime
    path: Path


def earlier_saves(party_path: Path) -> list[EarlierSave]:
    """The newest first."""
    saves = []
    with suppress(OSError):
        for path in _folder(party_path).glob(f"*{SUFFIX}"):
            with suppress(ValueError):
                saves.append(EarlierSave(datetime.strptime(path.stem, _STAMP).astimezone(), path))
    return sorted(saves, reverse=True)


def keep_earlier_save(party_path: Path, data: bytes) -> None:
    """Keep the bytes that are about to be replaced. Failing to must not stop the save."""
    with suppress(OSError, BadInput):
        folder = _folder(party_path)
        folder.mkdir(parents=True, exist_ok=True)
        saved = datetime.fromtimestamp(party_path.stat().st_mtime, UTC)
        kept = folder / f"{saved:{_STAMP}}{SUFFIX}"
        write_file(kept, data)
        _thin([save for save in earlier_saves(party_path) if save.path != kept])


def _thin(others: list[EarlierSave]) -> None:
    last_of_day = {save.saved.date(): save for save in reversed(others)}
    daily = sorted(last_of_day.values(), reverse=True)[:DAYS_KEPT]
    for save in others[LATEST_KEPT - 1 :]:
        if save not in daily:
            save.path.unlink()


def _folder(party_path: Path) -> Path:
    return app_folder("earlier-saves") / path_key(party_path)
