"""Which files an export may replace without being told to."""

import os
from collections.abc import Iterable
from pathlib import Path

from mlt_desk.errors import BadInput
from mlt_desk.file_names import name_fault
from mlt_desk.storage.disk import check_name, read_file

_OUR_NAME = b"/Creator (MLT Desk)"
_OUR_TRAILER = b"% ReportLab generated PDF document -- digest"


def safe_to_replace(path: Path) -> bool:
    """Whether writing there loses no one's work: it holds nothing, or an untouched PDF of ours."""
    # Unlike Path's methods, these never raise.
    if name_fault(path) or not os.path.exists(path) or os.path.isdir(path):  # noqa: PTH110, PTH112
        return True  # If it cannot be written, the write says why.
    try:
        data = read_file(path)
    except BadInput:
        return False
    return not data or _is_untouched_pdf(data)


def check_replaceable(paths: Iterable[Path], *, force: bool) -> None:
    """The command line's guard. The window asks instead."""
    for path in paths:
        check_name(path)
        if not force and not safe_to_replace(path):
            raise BadInput(f"{what_is_there(path)} Add --force to replace it.")


def what_is_there(path: Path) -> str:
    """A sentence on a file that is not safe to replace."""
    if path.is_symlink():
        return f"“{path}” already exists, as a link to “{os.path.realpath(path)}”."
    if path.suffix.lower() == ".pdf":
        return f"“{path}” already exists, and was filled in or saved by another program."
    return f"“{path}” already exists."


def _is_untouched_pdf(data: bytes) -> bool:
    """To fill in a PDF or draw on it, a program either adds a second index to its end,
    or writes the file anew, which drops the comment in our trailer.
    """
    return _OUR_NAME in data and _OUR_TRAILER in data and data.count(b"startxref") == 1
