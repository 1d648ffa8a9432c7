"""Reading a file within the size limit, and replacing one in a single step."""

import errno
import os
import stat
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from mlt_desk.errors import BadInput
from mlt_desk.file_names import name_fault
from mlt_desk.folders import Purpose, app_folder
from mlt_desk.party.limits import MOST_FILE_BYTES

T = TypeVar("T")

_RETRY_SECONDS = (0.01, 0.02, 0.04, 0.08, 0.15, 0.3, 0.4)
_NOT_ALLOWED = "permission was denied; it may be read-only, or open in another program"
_REASONS = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: _NOT_ALLOWED,
    errno.EPERM: _NOT_ALLOWED,
    errno.EISDIR: "it is a folder",
    errno.ENOENT: "its folder does not exist",
    errno.ENOTDIR: "its folder does not exist",
}


def too_large(subject: str) -> BadInput:
    return BadInput(f"{subject} larger than the limit of {MOST_FILE_BYTES // 10**6} MB.")


def check_size(size: int, subject: str = "It is") -> None:
    if size > MOST_FILE_BYTES:
        raise too_large(subject)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put a file's name before whatever is found wrong with its contents."""
    try:
        yield
    except BadInput as fault:
        fault.args = (f"“{path}” cannot be used. {fault}",)
        raise


def check_name(path: Path) -> None:
    if fault := name_fault(path):
        raise BadInput(f"“{path}” cannot be used: {fault}.")


def read_file(path: Path) -> bytes:
    check_name(path)
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            kind = "a folder" if stat.S_ISDIR(status.st_mode) else "not an ordinary file"
            raise BadInput(f"“{path}” cannot be read: it is {kind}.")
        check_size(status.st_size, f"“{path}” is")
        return retrying(path.read_bytes)
    except FileNotFoundError:
        raise BadInput(f"“{path}” does not exist.") from None
    except OSError as error:
        raise BadInput(f"“{path}” cannot be read: {reason(error)}.") from None


def write_file(path: Path, data: bytes) -> None:
    """Write beside `path`, flush, and replace it. On any failure the old file is left whole."""
    with _written_beside(path, data) as (beside, target):
        retrying(partial(beside.replace, target))
    _flush_folder(target.parent)


@contextmanager
def writing_together(files: Mapping[Path, bytes]) -> Iterator[None]:
    """Write the files, then run the body. If any of that fails, every file is as it was."""
    set_aside = []
    with ExitStack() as undo:
        for path, data in files.items():
            with _written_beside(path, data) as (beside, target):
                if target.exists():
                    set_aside.append(old := _unfinished_name(target))
                    retrying(partial(target.replace, old))
                    undo.callback(retrying, partial(old.replace, target))
                else:
                    undo.callback(remove_file, target)
                retrying(partial(beside.replace, target))
        yield
        undo.pop_all()
    for old in set_aside:
        remove_file(old)


@contextmanager
def _written_beside(path: Path, data: bytes) -> Iterator[tuple[Path, Path]]:
    """A finished temporary file, and the file whose place it is to take."""
    check_name(path)
    target = Path(os.path.realpath(path))  # Replace what a link points to, not the link.
    beside = _unfinished_name(target)
    try:
        replacing = target.exists()
        if target.is_dir():
            raise IsADirectoryError(errno.EISDIR, "a folder")
        if replacing and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "read-only")
        with beside.open("xb") as file:
            if replacing:
                with suppress(OSError):  # Some drives have no permissions.
                    beside.chmod(stat.S_IMODE(target.stat().st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield beside, target
    except OSError as error:
        raise BadInput(f"“{path}” cannot be written: {reason(error)}.") from None
    finally:
        with suppress(OSError):
            beside.unlink()


def retrying(action: Callable[[], T]) -> T:
    """On Windows a file is refused to us for the moment that a scanner or sync client has it."""
    for pause in _RETRY_SECONDS:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"“{folder}” cannot be written: {reason(error)}.") from None


def remove_file(path: Path) -> None:
    """For files of our own, whose staying behind does no harm."""
    with suppress(OSError):
        retrying(path.unlink)


def sweep_unfinished(path: Path) -> None:
    """Remove what killed writes left beside a file. The caller holds the file's lock."""
    target = Path(os.path.realpath(path))
    prefix = _unfinished_prefix(target)
    with suppress(OSError):
        for other in target.parent.iterdir():
            if other.name.startswith(prefix) and other.suffix == ".tmp":
                other.unlink()


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def path_key(path: Path) -> str:
    """A short name that stands for one file, however it is reached."""
    return digest(os.fsencode(os.path.normcase(os.path.realpath(path))))[:16]


def is_kept_in(purpose: Purpose, path: Path) -> bool:
    """Whether a file is in one of the app's own folders."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(app_folder(purpose)))


def reason(error: OSError) -> str:
    if isinstance(error.filename, str) and (fault := name_fault(Path(error.filename))):
        return fault
    return _REASONS.get(error.errno or 0) or (error.strerror or str(error)).lower()


def _unfinished_prefix(target: Path) -> str:
    return f".mlt-desk-{path_key(target)}-"


def _unfinished_name(target: Path) -> Path:
    return target.with_name(f"{_unfinished_prefix(target)}{os.urandom(4).hex()}.tmp")


def _flush_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and has no need to.
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
