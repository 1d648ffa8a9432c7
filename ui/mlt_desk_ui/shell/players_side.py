"""What the workspace becomes when it holds a player's file."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QBoxLayout, QWidget

from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files.controller import Files
from mlt_desk_ui.shell.toolbar import Toolbar

if TYPE_CHECKING:
    from mlt_desk_ui.handouts.player_bar import PlayerBar
    from mlt_desk_ui.handouts.welcome import InvitationPage


class PlayersSide(QObject):
    """Adds the player's line, puts an invitation's first page before the work, and hides tabs."""

    def __init__(
        self,
        desk: Desk,
        files: Files,
        toolbar: Toolbar,
        layout: QBoxLayout,
        work: QWidget,
        show_gm_tabs: Callable[[bool], object],
    ) -> None:
        super().__init__(desk)
        self._desk, self._files, self._toolbar = desk, files, toolbar
        self._layout, self._work, self._show_gm_tabs = layout, work, show_gm_tabs
        self.bar: PlayerBar | None = None
        self.invitation: InvitationPage | None = None
        self._shown = (False, False)
        desk.document.opened.connect(self._show)
        desk.document.edited.connect(self._show)

    def _show(self) -> None:
        document = self._desk.document
        is_empty = document.is_handout and not document.party.members
        if (state := (document.is_handout, is_empty)) == self._shown:
            return
        self._shown = state
        bar, invitation = self._parts()
        self._show_gm_tabs(not document.is_handout)
        invitation.hide()  # First: for a moment with both, the window would grow.
        self._work.setVisible(not is_empty)
        bar.setVisible(document.is_handout and not is_empty)
        invitation.setVisible(is_empty)

    def _parts(self) -> "tuple[PlayerBar, InvitationPage]":
        if self.bar is None or self.invitation is None:
            # A GM's launch never needs them.
            from mlt_desk_ui.handouts.player_bar import PlayerBar
            from mlt_desk_ui.handouts.welcome import InvitationPage

            self.bar = PlayerBar(self._desk, self._files, self._toolbar.add_follower.click)
            self.invitation = InvitationPage(self._desk)
            self.invitation.begun.connect(self._toolbar.added)
            self._layout.insertWidget(1, self.bar)
            self._layout.addWidget(self.invitation, 1)
        return self.bar, self.invitation

    def send_back(self) -> None:
        self._parts()[0].send_back()

    def make_own(self) -> None:
        """For a GM whose own file is lost, or a player who starts a game of their own."""
        party = self._desk.document.party.evolve(handout=None)
        self._files.when_free(lambda: self._files.adopt(party, saved=False))
