"""The record of an error that nobody expected."""

import platform
import traceback
from datetime import datetime

from mlt_desk.folders import app_folder


def log_error(error: BaseException) -> str:
    """Append the error to today's log. Returns two sentences: what it was, and where it is."""
    now = datetime.now()
    path = app_folder("logs") / f"errors-{now:%Y-%m-%d}.log"
    what = f"Something unexpected went wrong ({type(error).__name__}: {str(error)[:200]})."
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            print(f"\n{now:%X} Python {platform.python_version()} {platform.platform()}", file=log)
            traceback.print_exception(error, file=log)
    except OSError:
        return f"{what} The log at {path} could not be written."
    return f"{what} The details are in {path}"
