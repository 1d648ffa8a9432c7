"""Saying why the window did not open, to someone who has no console."""

import os
import sys
from contextlib import suppress

from mlt_desk.cli.console import warn

_TITLE = "MLT Desk cannot start"
_WINDOWS_ERROR_ICON = 0x10


def alert(sentence: str) -> None:
    warn(sentence)
    if sys.platform == "win32":
        import ctypes  # Windows's own box, which works even if Qt is what failed.

        ctypes.windll.user32.MessageBoxW(None, sentence, _TITLE, _WINDOWS_ERROR_ICON)
    elif _has_screen():
        with suppress(ImportError):
            from mlt_desk_ui.alert import show_alert

            show_alert(_TITLE, sentence)


def _has_screen() -> bool:
    """Without one, Qt ends the process."""
    variables = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform == "darwin" or any(map(os.environ.get, variables))
