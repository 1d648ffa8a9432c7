"""Settings for a process that is ours: the command, the window, or the one that draws pages."""

import atexit
import gc
import os


def tune_for_speed() -> None:
    # A party is many objects and little garbage; looking for it often takes a fifth of the time.
    gc.set_threshold(200_000, 20, 20)
    atexit.register(gc.freeze)
    # Otherwise pydantic searches every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
