"""A tab made of several pages, chosen from a row of chips."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QPushButton, QStackedWidget

from mlt_desk.rules import Game
from mlt_desk_ui.desk import Desk, DeskPanel
from mlt_desk_ui.widgets.basics import (
    PAGE_MARGINS,
    Growing,
    button,
    caption,
    column,
    frame,
    heading,
    label,
    on_choice,
    show_checked,
)
from mlt_desk_ui.widgets.flow import FlowLayout
from mlt_desk_ui.widgets.keyed import KeyedWidgets

_SMALL_COMPANY, _SURVEY_DELAY_MS = 60, 120


class TabPage(DeskPanel):
    key: ClassVar[str]

    @staticmethod
    def chip(desk: Desk) -> str:
        """The words on its chip; nothing where the page has no place."""
        raise NotImplementedError

    @property
    def game(self) -> Game:
        return self.document.game


class TotalsPage(TabPage):
    """A page with totals that read everyone. In a large company they follow a moment after."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._surveyed: Game | None = None
        self._links: list[tuple[str, str | None]] = []
        self._due = QTimer(self, singleShot=True, interval=_SURVEY_DELAY_MS)
        self._due.timeout.connect(self._survey_late)

    def survey(self, game: Game) -> None:
        """It is never put off when someone has joined, left or changed leader."""
        raise NotImplementedError

    def keep_surveyed(self) -> None:
        if (game := self.game) is self._surveyed:
            return
        self._surveyed, links = game, [(member.id, member.leader) for member in game.members]
        if len(links) > _SMALL_COMPANY and links == self._links:
            self._due.start()
        else:
            self._links = links
            self.survey(game)

    def _survey_late(self) -> None:
        if self.document.is_open and self.game is self._surveyed:
            self.survey(self.game)
            self.refresh()
            self.update()


class PagedPanel(DeskPanel):
    def __init__(self, desk: Desk, kinds: Sequence[type[TabPage]]) -> None:
        super().__init__(desk)
        self._kinds = {kind.key: kind for kind in kinds}
        self._pages: dict[str, TabPage] = {}
        self.wanted = kinds[0].key
        chips = FlowLayout(spacing=6)
        self.chips = KeyedWidgets[str, QPushButton](chips, self._chip)
        self._stack = QStackedWidget()
        self.setLayout(column(chips, Growing(self._stack), spacing=10, margins=PAGE_MARGINS))

    @property
    def page(self) -> TabPage:
        """The one that is shown. Each is made when first wanted."""
        if self.wanted not in self._pages:
            self._pages[self.wanted] = self._kinds[self.wanted](self.desk)
            self._stack.addWidget(self._pages[self.wanted])
        return self._pages[self.wanted]

    def show_page(self, key: str) -> None:
        self.wanted = key
        self.refresh()

    def _chip(self, key: str) -> QPushButton:
        chip = button("", look="chip")
        on_choice(chip, partial(self._choose, key, chip))
        return chip

    def _choose(self, key: str, chip: QPushButton) -> None:
        """A click takes no focus. Left on another chip, it would look chosen and answer Space."""
        self.show_page(key)
        if chip.hasFocus():
            return
        if box := self.page.focusProxy():
            box.setFocus()
        elif any(other.hasFocus() for other in self.chips.widgets.values()):
            chip.setFocus()

    def titles(self) -> dict[str, str]:
        """Of the pages that have a place now, by key."""
        return {key: title for key, kind in self._kinds.items() if (title := kind.chip(self.desk))}

    def refresh(self) -> None:
        titles = self.titles()
        if self.wanted not in titles:
            self.wanted = next(iter(titles))
        for chip, key in zip(self.chips.show(list(titles)), titles, strict=True):
            chip.setText(caption(titles[key]))
            show_checked(chip, key == self.wanted)
        self._stack.setCurrentWidget(self.page)


def empty_card(title: str, text: str) -> QFrame:
    """What stands in for a table while there is nothing to list."""
    words = (heading(title, 18), label(text, "muted", wrap=True))
    return frame(column(*words, None, spacing=4, margins=20), "card")
