"""What the window shows with no party open."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QWidget

from mlt_desk.rules import Ruleset
from mlt_desk.rules.registry import installed_rulesets
from mlt_desk_resources import FOLDER
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files import recent
from mlt_desk_ui.files.controller import Files
from mlt_desk_ui.shell import dialogs, starting
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.basics import (
    Growing,
    button,
    column,
    frame,
    heading,
    label,
    row,
    scrolled,
    styled,
    tip,
)
from mlt_desk_ui.widgets.flow import FlowLayout
from mlt_desk_ui.widgets.keyed import KeyedWidgets


class GameCard(QFrame):
    def __init__(self, desk: Desk, files: Files, ruleset: type[Ruleset], *, first: bool) -> None:
        super().__init__()
        styled(self, "card")
        self._accent = ruleset.accent
        on = (desk, files, ruleset.id)
        self.new = button(
            "New party", partial(starting.start_new, *on), "primary" if first else "outline"
        )
        self.generate = button("Generate…", partial(starting.ask_to_generate, *on))
        self.sample = button("Open the sample", partial(starting.start_sample, *on), "link")
        for each in (self.new, self.generate, self.sample):
            each.setAccessibleName(f"{each.text()}: {ruleset.name}")
        title, credit = heading(ruleset.name, 23), label(ruleset.credit, "muted", wrap=True)
        title.setWordWrap(True)
        credit.setFont(theme.serif(14, italic=True))
        buttons = row(self.new, self.generate, None, self.sample, margins=(0, 8, 0, 0))
        words = (title, credit, label(ruleset.summary, wrap=True))
        self.setLayout(column(*words, None, buttons, spacing=4, margins=(26, 12, 16, 16)))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        stripe = self.rect().adjusted(10, 16, 0, -16)
        stripe.setWidth(4)
        with QPainter(self) as painter:
            painting.box(
                painter, stripe, theme.colours_for(self._accent, theme.is_dark()).accent, radius=2
            )


class StartPage(QWidget):
    def __init__(self, desk: Desk, files: Files) -> None:
        super().__init__()
        self._files = files
        rulesets, faults = installed_rulesets()
        games = FlowLayout(spacing=14, cell=400)
        self.cards = {
            each.id: GameCard(desk, files, each, first=each is rulesets[0]) for each in rulesets
        }
        for card in self.cards.values():
            games.addWidget(card)
        chips = FlowLayout(spacing=6)
        self.recent = KeyedWidgets[Path, QPushButton](chips, self._recent_button)
        self._recent_title = heading("Recent parties")
        ways_in = row(
            button("Open a party…", files.open),
            button("Import a roster or a sheet…", files.import_roster),
            button("Add a game…", partial(dialogs.show_plugins, desk)),
        )
        tagline = label("Build a party and its retinues, run it, and print it.", "muted")
        titles = column(None, heading("MLT Desk", 36), tagline, None, spacing=0)
        page = frame(
            column(
                row(_emblem(), titles, None, ways_in, spacing=14),
                games,
                *(label(fault, "bad", wrap=True) for fault in faults),
                self._recent_title,
                chips,
                spacing=16,
            )
        )
        page.setMaximumWidth(1000)
        centred = row(None, Growing(page, 100), None)
        whole = column(None, centred, None, None, margins=24)
        self.setLayout(column(scrolled(whole)))

    def _recent_button(self, path: Path) -> QPushButton:
        entry = button(path.stem[:60], partial(self._files.open_path, path), "chip")
        entry.setToolTip(tip(str(path)))
        return entry

    def event(self, event: QEvent) -> bool:
        # A dialog that has just closed may have changed the list.
        if event.type() in (QEvent.Type.Show, QEvent.Type.WindowActivate):
            self._recent_title.setVisible(bool(self.recent.show(recent.paths())))
        return super().event(event)


def _emblem() -> QLabel:
    emblem = QLabel()
    picture = QPixmap(str(FOLDER / "icons" / "mlt-desk.png"))
    picture = picture.scaledToWidth(136, Qt.TransformationMode.SmoothTransformation)
    picture.setDevicePixelRatio(2)
    emblem.setPixmap(picture)
    return emblem
