"""What the window remembers between runs."""

from PySide6.QtCore import QSettings

from mlt_desk.folders import app_folder


def settings() -> QSettings:
    """A damaged file reads as empty, and any value may be of the wrong kind."""
    return QSettings(str(app_folder("settings") / "window.ini"), QSettings.Format.IniFormat)
