"""Larger text. Qt scales the whole window, painted rows and all."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, QRect, QSize, Signal
from PySide6.QtWidgets import QApplication

from mlt_desk_ui.desk import Desk
from mlt_desk_ui.settings import settings

SIZES = {100: "&Normal text", 110: "&Large text", 125: "La&rger text", 150: "Lar&gest text"}
"""By percentage."""
LEAST_ROOM = QSize(1024, 576)
"""What the window needs, at the normal size."""
_SCALE = "QT_SCALE_FACTOR"
_LIBRARY_AND_SETTER = {
    "linux": ("libQt6Gui.so.6", "_ZN15QHighDpiScaling15setGlobalFactorEd"),
    "win32": ("Qt6Gui.dll", "?setGlobalFactor@QHighDpiScaling@@SAXN@Z"),
}


def remembered() -> int:
    stored = str(settings().value("text-size"))
    return next((size for size in SIZES if str(size) == stored), 100)


@contextmanager
def scaled_as_remembered() -> Iterator[None]:
    """Make the application inside it. It multiplies any scale that the user has set for Qt."""
    if remembered() == 100:
        yield
        return
    users = os.environ.get(_SCALE)
    os.environ[_SCALE] = str(_factor(remembered()))
    try:
        yield
    finally:  # Or every program that the app starts would grow too.
        del os.environ[_SCALE]
        if users is not None:
            os.environ[_SCALE] = users


def _factor(size: int) -> float:
    try:
        return max(0.5, float(os.environ.get(_SCALE, 1))) * size / 100
    except ValueError:
        return size / 100


def _scale_setter() -> Callable[[float], None] | None:
    """`QHighDpiScaling::setGlobalFactor`. Qt exports it, but neither wraps nor promises it."""
    import ctypes  # A launch does not need it.

    try:
        library, name = _LIBRARY_AND_SETTER[sys.platform]
        setter = ctypes.PyDLL(library)[name]
    except (KeyError, OSError, AttributeError):
        return None
    setter.argtypes, setter.restype = [ctypes.c_double], None
    return setter


class TextSize(QObject):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self.in_use = remembered()

    def fits(self, size: int) -> bool:
        """Whether the whole window would still be on this screen."""
        room = self._desk.window.screen().availableSize() * (self.in_use / size)
        return size <= self.in_use or room.expandedTo(LEAST_ROOM) == room

    def step(self, by: int) -> None:
        sizes = list(SIZES)
        place = sizes.index(self.in_use) + by
        if 0 <= place < len(sizes):
            self.choose(sizes[place])
        else:
            self._desk.notify(f"Text is at its {'largest' if by > 0 else 'normal'} size already.")

    def choose(self, size: int) -> None:
        if not self.fits(size):
            self._desk.notify(f"At {size}% the window would not fit on this screen.")
            return
        settings().setValue("text-size", size)
        if size == self.in_use:
            return
        if setter := _scale_setter():
            self._rescale(setter, size)
            self.changed.emit()
            self._desk.notify(f"Text is at {size}%.")
        else:
            self._desk.notify(f"Text will be at {size}% from the next time that MLT Desk opens.")

    def _rescale(self, setter: Callable[[float], None], size: int) -> None:
        """The scale is set while the system has no window of ours. Every widget lives on."""
        active, shrink = QApplication.activeWindow(), self.in_use / size
        windows = [each for each in QApplication.topLevelWidgets() if each.windowHandle()]
        windows.sort(key=lambda each: each is not self._desk.window)
        shown = {
            each: (
                each.normalGeometry(),
                each.screen().geometry().topLeft(),
                each.windowHandle().frameMargins(),
                each.windowState(),
            )
            for each in windows
            if each.isVisible() and (each is self._desk.window or each.inherits("QDialog"))
        }
        for each in reversed(windows):
            each.hide()
            each.destroy()
        setter(_factor(size))
        self.in_use = size
        for each, (area, origin, frame, state) in shown.items():
            # Its title bar must be on the screen too.
            room, wanted = each.screen().availableGeometry() - frame * shrink, area.size()
            if each is self._desk.window:  # It keeps its place on the screen, and a dialog grows.
                wanted = (wanted * shrink).expandedTo(LEAST_ROOM)
            area = QRect(origin + (area.topLeft() - origin) * shrink, wanted.boundedTo(room.size()))
            area.moveLeft(max(room.left(), min(area.left(), room.right() + 1 - area.width())))
            area.moveTop(max(room.top(), min(area.top(), room.bottom() + 1 - area.height())))
            each.setGeometry(area)
            each.setWindowState(state)
            each.show()
        if active in shown:
            active.activateWindow()
