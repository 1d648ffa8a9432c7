"""One party's file, and what it held when we last read or wrote it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from mlt_desk.errors import BadInput
from mlt_desk.folders import app_folder
from mlt_desk.party import Party
from mlt_desk.storage.disk import (
    digest,
    is_kept_in,
    naming,
    path_key,
    read_file,
    sweep_unfinished,
    write_file,
)
from mlt_desk.storage.earlier import follow_move, note_home, try_to_keep
from mlt_desk.storage.format import check_opens, party_from_bytes, party_to_bytes

_LOCK_WAIT_SECONDS = 10


class ChangedOutside(BadInput):
    """Saving would replace something that we have not read."""


class PartyFile:
    def __init__(self, path: Path, seen: str | None = None) -> None:
        self.path = path
        self.seen = seen
        """A digest of the bytes last read or written."""

    def read(self) -> Party:
        data = read_file(self.path)
        with naming(self.path):
            party = party_from_bytes(data)
        self.seen = digest(data)
        if not self._is_apps_own:
            follow_move(party, self.path)
        return party

    @property
    def _is_apps_own(self) -> bool:
        return is_kept_in("recovery", self.path) or is_kept_in("earlier-saves", self.path)

    def is_as_seen(self) -> bool:
        """Whether the file holds what was last read or written."""
        try:
            return digest(read_file(self.path)) == self.seen
        except BadInput:
            return False

    def save(self, party: Party, *, overwrite: bool = False) -> None:
        """Replace the file. What it held and what it now holds are both among the earlier saves."""
        if self._is_apps_own:
            raise BadInput(
                f"“{self.path}” is among the app’s own copies, which are cleared out in time. "
                "Save the party in another folder."
            )
        data = party_to_bytes(party)
        try:
            check_opens(data)
        except BadInput as fault:
            raise BadInput(f"The party was not saved, as it would not open. {fault}") from None
        with _locked(self.path):
            old = self._contents(overwrite)
            if old is not None and not overwrite and digest(old) != self.seen:
                raise ChangedOutside(
                    f"“{self.path}” was changed by something else, and has not been replaced."
                    if self.seen
                    else f"“{self.path}” already exists."
                )
            if old and old != data:
                try_to_keep(self.path, old, "replaced", self._last_written())
            sweep_unfinished(self.path)
            write_file(self.path, data)
            try_to_keep(self.path, data, "saved")
            note_home(party, self.path)
        self.seen = digest(data)

    def _last_written(self) -> datetime | None:
        try:
            return datetime.fromtimestamp(self.path.stat().st_mtime, UTC)
        except (OSError, OverflowError, ValueError):
            return None

    def _contents(self, overwrite: bool) -> bytes | None:
        try:
            return read_file(self.path)
        except BadInput:
            with suppress(OSError):
                if not overwrite and self.path.exists():
                    raise
            return None


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """One writer at a time. The system drops the lock of a process that dies."""
    from filelock import FileLock, Timeout

    with ExitStack() as held:
        lock = app_folder("locks") / f"{path_key(path)}.lock"
        try:
            lock.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(lock, timeout=_LOCK_WAIT_SECONDS))
        except Timeout:
            raise BadInput(f"“{path}” is being saved by another program. Try again.") from None
        except OSError:
            pass  # A fault in the app's own folder must not stop a save.
        yield
