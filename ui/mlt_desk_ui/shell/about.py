"""Who made what, and on what terms."""

from importlib.metadata import version

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from mlt_desk_ui.premise.options import rulesets
from mlt_desk_ui.widgets.basics import Dialog, button, column, heading, label, row


class About(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "About MLT Desk")
        games = "\n".join(f"{ruleset.name}: {ruleset.credit}" for ruleset in rulesets())
        terms = label(
            "Our code is under the MIT licence. The games, the fonts and the libraries have terms "
            "of their own, the Open Game License among them.",
            "muted",
            wrap=True,
        )
        credit = label(games, wrap=True)
        credit.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        title = heading(f"MLT Desk {version('mlt-desk')}", 26)
        self.notices = button("Notices and licences", self._show_notices)
        close = button("Close", self.accept, "primary")
        buttons = row(self.notices, None, close)
        self.setLayout(column(title, credit, terms, buttons, spacing=12, margins=22))
        self.resize(560, self.heightForWidth(560))
        close.setFocus()

    def _show_notices(self) -> None:
        from mlt_desk_ui.shell.notices import NoticesDialog  # Kept out of every launch.

        NoticesDialog(self).open()
