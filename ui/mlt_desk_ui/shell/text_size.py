"""Larger text. Qt scales the whole window, painted rows and all, but only from its start."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QProcess, QSize
from PySide6.QtWidgets import QWidget

from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files.controller import Files
from mlt_desk_ui.files.question import Answer
from mlt_desk_ui.settings import settings

SIZES = {100: "&Normal text", 110: "&Large text", 125: "La&rger text", 150: "Lar&gest text"}
"""By percentage."""
LEAST_ROOM = QSize(1024, 576)
"""What the window needs, at the normal size."""
_SCALE, _TOPIC = "QT_SCALE_FACTOR", "text size"
_LAUNCH = "import sys; from mlt_desk.cli import main_windowed; sys.exit(main_windowed())"


def remembered() -> int:
    stored = str(settings().value("text-size"))
    return next((size for size in SIZES if str(size) == stored), 100)


@contextmanager
def scaled_as_remembered() -> Iterator[None]:
    """Make the application inside it. A scale that the user has set for Qt takes precedence."""
    if _SCALE in os.environ or remembered() == 100:
        yield
        return
    os.environ[_SCALE] = str(remembered() / 100)
    try:
        yield
    finally:
        del os.environ[_SCALE]  # Or every program that the app starts would grow too.


class TextSize:
    def __init__(self, desk: Desk, files: Files) -> None:
        self._desk, self._files = desk, files
        self._in_use = remembered()

    def fits(self, size: int) -> bool:
        """Whether the whole window would still be on this screen."""
        room = self._window.screen().availableSize() * (self._in_use / size)
        return size <= self._in_use or room.expandedTo(LEAST_ROOM) == room

    @property
    def _window(self) -> QWidget:
        return self._desk.window

    def choose(self, size: int) -> None:
        settings().setValue("text-size", size)
        self._files.notices.withdraw(_TOPIC)
        if size != self._in_use:
            reopen = Answer("Reopen now", partial(self._files.when_free, self._reopen))
            words = f"Text will be at {size}% from the next time that MLT Desk opens."
            self._files.notices.post(_TOPIC, words, [reopen], "Later", look="todo")

    def _reopen(self) -> None:
        file = self._files.file
        launch = [] if getattr(sys, "frozen", False) else ["-P", "-c", _LAUNCH]
        self._files.adopt(None)
        if self._window.close():
            QProcess.startDetached(sys.executable, [*launch, *([str(file.path)] if file else [])])
