"""Starting the window."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from mlt_desk.storage.disk import path_key
from mlt_desk_resources import FOLDER
from mlt_desk_ui.files.watcher import is_busy
from mlt_desk_ui.shell.text_size import scaled_as_remembered
from mlt_desk_ui.shell.window import MainWindow


def start(path: Path | None = None) -> MainWindow:
    """Show the window, on a file if one is given."""
    window = MainWindow()
    if path:
        window.files.open_path(path)
    window.show()
    QTimer.singleShot(0, window, window.files.after_start)
    return window


def qt_arguments() -> list[str]:
    """macOS sends each of the process's arguments back as a file to open, the launcher's own path
    among them. Qt passes over only those that it was given.
    """
    return ["mlt-desk", *sys.orig_argv[1:]]


def run(path: Path | None = None) -> int:
    with scaled_as_remembered():
        app = QApplication(qt_arguments())
    app.setApplicationName("MLT Desk")
    app.setDesktopFileName("mlt-desk")
    app.setWindowIcon(QIcon(str(FOLDER / "icons" / "mlt-desk.png")))
    window = start(path)
    if sys.platform == "darwin":
        app.installEventFilter(FileOpenFilter(window))
    return app.exec()


class FileOpenFilter(QObject):
    """On macOS a double-clicked party arrives as an event, not as an argument."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return False
        path = Path(event.file())
        if path_key(path) == path_key(Path(sys.argv[0])):  # The launcher, by its full path.
            return True
        if is_busy():
            self._window.desk.refuse("Close the dialog first, and then open the file.")
        else:
            self._window.files.open_path(path)
        return True
