"""Keeping the window in the chosen shade, and in its game's accent."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.settings import settings


class Appearance(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._window, self._document = desk.window, desk.document
        self.shade = str(settings().value("theme", "system"))
        self.applied: tuple[str, bool] | None = None
        """The accent, and whether it is dark."""
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.apply)

    def set_shade(self, shade: str) -> None:
        """`system`, `light` or `dark`."""
        self.shade = shade
        settings().setValue("theme", shade)
        self.apply()

    def apply(self) -> None:
        document = self._document
        accent = document.game.ruleset.accent if document.is_open else theme.HOUSE_ACCENT
        dark = {"light": False, "dark": True}.get(self.shade, theme.system_is_dark())
        if self.applied != (accent, dark):
            self.applied = (accent, dark)
            theme.apply(self._window, accent, dark)
