"""One party's file, and what it held when we last read or wrote it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from mlt_desk.errors import BadInput
from mlt_desk.party import Party
from mlt_desk.storage.disk import digest, naming, path_key, read_file, sweep_unfinished, write_file
from mlt_desk.storage.folders import app_folder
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
        return party

    def changed_outside(self) -> str | None:
        """A digest of the file, if it now holds something that we have not seen."""
        try:
            now = digest(read_file(self.path))
        except BadInput:
            return None
        return None if now == self.seen else now

    def save(self, party: Party, *, overwrite: bool = False) -> None:
        """Replace the file, keeping what it held among the earlier saves."""
        from mlt_desk.storage.earlier import keep_earlier_save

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
                keep_earlier_save(self.path, old)
            sweep_unfinished(self.path)
            write_file(self.path, data)
        self.seen = digest(data)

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
