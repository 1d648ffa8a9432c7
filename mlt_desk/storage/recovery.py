"""Unsaved work, kept so that it outlives a crash.

A running window holds a lock beside its recovery file. A file whose lock is free was left behind.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pydantic import ValidationError

from mlt_desk.errors import BadInput
from mlt_desk.folders import app_folder
from mlt_desk.party import Model, Party
from mlt_desk.storage.disk import make_folder, reason, remove_file, sweep_unfinished, write_file
from mlt_desk.storage.earlier import keep_earlier_save
from mlt_desk.storage.format import SUFFIX, RepeatedWriter, party_to_bytes
from mlt_desk.storage.party_file import PartyFile

if TYPE_CHECKING:
    from filelock import BaseFileLock  # Slow to load, and not needed until the first edit.


class _WorkOrigin(Model):
    """The file that the work belongs to."""

    path: str
    seen: str | None


class Recovery:
    """One window's recovery file."""

    def __init__(self) -> None:
        self.path = app_folder("recovery") / f"{os.urandom(6).hex()}{SUFFIX}"
        self._lock: BaseFileLock | None = None
        self._writer = RepeatedWriter()

    def prepare(self, party: Party) -> Iterator[None]:
        """Steps that make the first `keep` quick. It is left to that to tell of a fault."""
        with suppress(BadInput):
            yield from self._writer.prepare(party)

    def keep(self, party: Party, file: PartyFile | None) -> None:
        make_folder(self.path.parent)
        if self._lock is None:
            try:
                (lock := _lock_of(self.path)).acquire()
            except OSError as error:
                raise BadInput(f"“{self.path}” cannot be written: {reason(error)}.") from None
            self._lock = lock
        if file:  # First, so that a kill between the two cannot leave the work without its file.
            origin = _WorkOrigin(path=str(file.path.absolute()), seen=file.seen)
            write_file(self.path.with_suffix(".json"), origin.model_dump_json().encode())
        write_file(self.path, self._writer.to_bytes(party))

    def clear(self) -> None:
        if self._lock:
            _remove(self.path)
            self._lock.release()
            self._lock = None
            remove_file(self.path.with_suffix(".lock"))


class Abandoned(NamedTuple):
    path: Path
    kept: datetime
    party: Party
    file: PartyFile | None

    def discard(self) -> None:
        """Move the work to its party's earlier saves. Raises BadInput if that cannot be done."""
        party_path = self.file.path if self.file else None
        keep_earlier_save(party_path, party_to_bytes(self.party), "unsaved", self.kept)
        self.remove()

    def remove(self) -> None:
        """The file is left alone if a running window holds it."""
        with suppress(OSError):
            with _lock_of(self.path):
                _remove(self.path)
            remove_file(self.path.with_suffix(".lock"))


def recovered(path: Path, party: Party) -> Abandoned:
    """The work in a recovery file, which has been read as `party`."""
    kept = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
    return Abandoned(path, kept, party, _origin_of(path))


def abandoned_work() -> tuple[list[Abandoned], list[str]]:
    """What crashed windows left, the newest first, and a sentence on each damaged file."""
    found, faults = [], []
    for path in app_folder("recovery").glob(f"*{SUFFIX}"):
        with suppress(OSError), _lock_of(path):  # A lock that is held times out as an OSError.
            try:
                found.append(recovered(path, PartyFile(path).read()))
            except BadInput as fault:
                faults.append(f"{fault} It is set aside, with “.damaged” added to its name.")
                path.rename(f"{path}.damaged")
    return sorted(found, key=lambda work: work.kept, reverse=True), faults


def _origin_of(path: Path) -> PartyFile | None:
    try:
        origin = _WorkOrigin.model_validate_json(path.with_suffix(".json").read_bytes())
    except (OSError, ValidationError):
        return None
    return PartyFile(Path(origin.path), origin.seen)


def _lock_of(path: Path) -> "BaseFileLock":
    from filelock import FileLock

    return FileLock(path.with_suffix(".lock"), timeout=0)


def _remove(path: Path) -> None:
    sweep_unfinished(path)
    remove_file(path)
    remove_file(path.with_suffix(".json"))
