"""Unsaved work, kept so that it outlives a crash.

A running window holds a lock beside its recovery file. A file whose lock is free was left behind.
"""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock
from pydantic import BaseModel, ValidationError

from mlt_desk.errors import BadInput
from mlt_desk.party import Party
from mlt_desk.storage.disk import reason, sweep_unfinished, write_file
from mlt_desk.storage.folders import app_folder
from mlt_desk.storage.format import SUFFIX, party_to_bytes
from mlt_desk.storage.party_file import PartyFile


class _Origin(BaseModel):
    """The file that the work belongs to."""

    path: str
    seen: str | None


class Recovery:
    """One window's recovery file."""

    def __init__(self) -> None:
        self.path = app_folder("recovery") / f"{os.urandom(6).hex()}{SUFFIX}"
        self._lock = _lock_of(self.path)

    def keep(self, party: Party, file: PartyFile | None) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self._lock.is_locked:
                self._lock.acquire()
        except OSError as error:
            raise BadInput(f"“{self.path.parent}” cannot be written: {reason(error)}.") from None
        write_file(self.path, party_to_bytes(party))
        if file:
            origin = _Origin(path=str(file.path.absolute()), seen=file.seen)
            write_file(self.path.with_suffix(".json"), origin.model_dump_json().encode())

    def clear(self) -> None:
        if self._lock.is_locked:
            _remove(self.path)
            self._lock.release()
            _remove_lock(self.path)


class Abandoned(NamedTuple):
    path: Path
    kept: datetime
    party: Party
    file: PartyFile | None

    def discard(self) -> None:
        _remove(self.path)
        _remove_lock(self.path)


def abandoned_work() -> tuple[list[Abandoned], list[str]]:
    """What crashed windows left, the newest first, and a sentence on each damaged file."""
    found, faults = [], []
    for path in app_folder("recovery").glob(f"*{SUFFIX}"):
        with suppress(OSError), _lock_of(path):  # A lock that is held times out as an OSError.
            try:
                kept = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
                found.append(Abandoned(path, kept, PartyFile(path).read(), _origin_of(path)))
            except BadInput as fault:
                faults.append(f"{fault} It is set aside, with “.damaged” added to its name.")
                path.rename(f"{path}.damaged")
    return sorted(found, key=lambda work: work.kept, reverse=True), faults


def _origin_of(path: Path) -> PartyFile | None:
    try:
        origin = _Origin.model_validate_json(path.with_suffix(".json").read_bytes())
    except (OSError, ValidationError):
        return None
    return PartyFile(Path(origin.path), origin.seen)


def _lock_of(path: Path) -> BaseFileLock:
    return FileLock(path.with_suffix(".lock"), timeout=0)


def _remove(path: Path) -> None:
    sweep_unfinished(path)
    for each in (path, path.with_suffix(".json")):
        with suppress(OSError):
            each.unlink()


def _remove_lock(path: Path) -> None:
    with suppress(OSError):
        path.with_suffix(".lock").unlink()
