"""Settings for a process that is ours: the command, the window, or the one that draws pages."""

import atexit
import errno
import gc
import os
import sys


def tune_for_speed(*, short_lived: bool = False) -> None:
    # A party is many objects and little garbage; looking for it often takes a fifth of the time.
    gc.set_threshold(3_000_000 if short_lived else 200_000, 20, 20)
    atexit.register(gc.freeze)
    # Otherwise pydantic searches every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")


def is_closed_pipe(error: OSError) -> bool:
    """Whether a write failed as its reader has left. Windows calls that an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
    return on_windows or isinstance(error, BrokenPipeError)
