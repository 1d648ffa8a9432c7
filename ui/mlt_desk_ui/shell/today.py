"""Beside the tabs: the date, where the company is, and how much is due."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtWidgets import QTabWidget

from mlt_desk.rules import Game, Travel, dotted, in_town
from mlt_desk.text import abridged
from mlt_desk_ui.campaign.status import due_in_view
from mlt_desk_ui.desk import Desk, DeskPanel
from mlt_desk_ui.widgets.basics import button, column, label, row, say, styled, tip

_COUNT_DELAY_MS = 250
_ROOM_FOR_COUNT = 84


class Today(DeskPanel):
    def __init__(self, desk: Desk, tabs: QTabWidget, show_due: Callable[[], object]) -> None:
        super().__init__(desk)
        self._tabs = tabs
        tabs.setCornerWidget(self)
        tabs.installEventFilter(self)
        self.date, self.where = label(size=13), label(look="muted", size=12)
        for each in (self.date, self.where):
            each.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.count = button("Due", show_due, "chip")
        self._counted: Game | None = None
        self._room_asked = QSize()
        # The list reads every sheet, so the count waits until an edit has been painted.
        self._count_due = QTimer(self, singleShot=True, interval=_COUNT_DELAY_MS)
        self._count_due.timeout.connect(self._count)
        self.document.secrets_hidden.connect(self._count)
        words = column(None, self.date, self.where, None, spacing=0)
        self.setLayout(row(words, self.count, spacing=6, margins=(0, 0, 8, 0)))

    def refresh(self) -> None:
        game = self.document.game
        where = "in town" if in_town(game) else "in the field"
        time = game.ruleset.timekeeping.time_text(game.clock, exact=game.fight is not None)
        self._fit_date(game)
        self.count.setVisible(not self.document.is_handout)  # A player's file has its own list.
        say(self.where, dotted(time, where if Travel.of(game).overland else ""))
        if game is not self._counted:
            self._count_due.start()
        self._ask_for_room()

    def _ask_for_room(self) -> None:
        """Only if need be: laying out the tabs repaints all that is in them."""
        if (size := self.sizeHint()) != self._room_asked:
            self._room_asked = size
            self.updateGeometry()

    def _fit_date(self, game: Game) -> None:
        """The tabs come first. Where they leave little room, the date loses its year."""
        room = self._tabs.width() - self._tabs.tabBar().sizeHint().width() - _ROOM_FOR_COUNT
        metrics, words = self.date.fontMetrics(), game.date
        if metrics.horizontalAdvance(words) > room:
            words = game.ruleset.timekeeping.calendar.short_text(game.today)
        self.date.setText(metrics.elidedText(words, Qt.TextElideMode.ElideRight, max(room, 70)))
        self.date.setToolTip(tip(game.date))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.document.is_open:
            self._fit_date(self.document.game)
        return False

    def _count(self) -> None:
        if not self.document.is_open:
            return
        self._counted, lines = self.document.game, due_in_view(self.document)
        self.count.setText(f"{len(lines):,} due")
        self.count.setToolTip(tip("\n".join(abridged((each.text for each in lines), 6))))
        styled(self.count, "due" if lines else "chip")
        self._ask_for_room()
