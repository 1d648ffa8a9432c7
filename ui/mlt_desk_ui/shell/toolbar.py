"""The row of buttons above an open party."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QMenu

from mlt_desk.procedures.building import add_henchman, add_pc
from mlt_desk.procedures.generating import finish_party, generate, is_unfinished, unattended
from mlt_desk.rules import Procedure
from mlt_desk_ui.desk import Desk, DeskPanel
from mlt_desk_ui.files.controller import Files
from mlt_desk_ui.finder.box import FinderBox
from mlt_desk_ui.shell import dialogs, starting
from mlt_desk_ui.widgets.basics import (
    Growing,
    button,
    caption,
    frame,
    on_toggle,
    row,
    show_checked,
    styled,
    tip,
)
from mlt_desk_ui.widgets.flow import FlowLayout

_UNDO_WIDTH = 170
_ROOM_TO_NAME_UNDO = 1200

_FEW_MEMBERS, _FINISH_DELAY_MS = 12, 250


class Toolbar(DeskPanel):
    added = Signal()
    """A blank member has been added, and is selected."""

    def __init__(self, desk: Desk, files: Files, print_or_export: Callable[[], object]) -> None:
        super().__init__(desk)
        styled(self, "bar")
        stack = self.document.undo_stack
        self.undo = button("Undo", stack.undo, "flat")
        self.redo = button("Redo", stack.redo, "flat")
        self.add_pc = button("", partial(self._add, add_pc))
        self.add_follower = button("", partial(self._add, add_henchman))
        adding = FlowLayout(spacing=6)
        for each in (self.add_pc, self.add_follower):
            adding.addWidget(each)
        self.adding = frame(adding)
        """It goes under the company's list."""
        self.finder = FinderBox(self.document)
        self.finder.setMinimumWidth(110)
        self.finder.setMaximumWidth(400)
        self.looking = QCheckBox("Players are looking")
        self.looking.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        on_toggle(self.looking, self.document.set_players_looking)
        self.looking.setToolTip(tip("Hide every GM’s secret in the window."))
        self.finish = button("Finish the party", self._finish, "outline")
        self.print = button("Print or export…", print_or_export, "primary")
        self.players = button("Players", menu=(menu := QMenu()))
        menu.addAction("Hand out…", partial(dialogs.show_hand_out, desk, files))
        menu.addAction("Take changes back…", files.take_back)
        menu.addAction("After the game…", partial(dialogs.show_after_the_game, desk))
        self._new = button("New", partial(starting.start_new, desk, files), "flat")
        filing = row(
            self._new,
            button("Open", files.open, "flat"),
            button("Save", files.save, "flat"),
            spacing=0,
        )
        self._history = frame(row(self.undo, self.redo, None, spacing=0))
        finding = Growing(row(None, Growing(self.finder, 100), None, spacing=0))
        ends = row(self.looking, self.players, self.finish, self.print)
        self.setLayout(row(filing, self._history, finding, ends, spacing=12, margins=(6, 4, 14, 8)))
        self.document.history_changed.connect(self._show_history)
        # Whether a party is finished is in every sheet, so in a large one it waits for the paint.
        self._finish_due = QTimer(self, singleShot=True, interval=_FINISH_DELAY_MS)
        self._finish_due.timeout.connect(self._offer_finish)
        self.finish.hide()

    def refresh(self) -> None:
        game, looking = self.document.game, self.document.players_looking
        roles = game.ruleset.roles
        self.add_pc.setText(caption(f"Add {roles['pc'][0]}"))
        self.add_follower.setText(caption(f"Add {roles.get('henchman', ('',))[0]}"))
        self.add_follower.setEnabled(self._leader() is not None and "henchman" in roles)
        self.finish.setText("Finish the party" if game.members else "Generate a party…")
        if len(game.members) > _FEW_MEMBERS and not self.document.is_handout:
            self._finish_due.start()
        else:
            self._offer_finish()
        show_checked(self.looking, looking)
        for control in (self._new, self.looking, self.players):
            control.setVisible(not self.document.is_handout)
        begun = bool(game.party.members) or not self.document.is_handout
        self.add_pc.setVisible(begun)
        self.print.setVisible(begun)
        self.add_follower.setVisible(begun and "henchman" in roles)

    def _offer_finish(self) -> None:
        game = self.document.game if self.document.is_open else None
        if game and not self.document.is_handout:
            self.finish.setVisible(not game.members or is_unfinished(game))
        else:
            self.finish.hide()
        styled(self.print, "" if self.document.is_handout else "primary")
        self._show_history()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_history()

    def _show_history(self) -> None:
        stack = self.document.undo_stack
        said = self.document.undo_text
        roomy = self.width() >= _ROOM_TO_NAME_UNDO
        # Its room is kept, so that the box beside it does not move with every edit.
        self._history.setMinimumWidth(roomy * (_UNDO_WIDTH + 22 + self.redo.sizeHint().width()))
        self.undo.setToolTip(tip(said))
        words = f"Undo: {said}" if said and roomy else "Undo"
        fitted = self.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, _UNDO_WIDTH)
        self.undo.setText(caption(fitted))
        self.undo.setEnabled(stack.canUndo())
        self.redo.setEnabled(stack.canRedo())
        self.redo.setToolTip(tip(self.document.redo_text))

    def _leader(self) -> str | None:
        """Whom a new follower joins: the selected member's PC."""
        selected = self.document.member
        member = selected and self.document.game.patron(selected)
        return member.id if member and member.active and member.is_character else None

    def _add(self, procedure: Procedure) -> None:
        leader = self._leader()
        if self.desk.run(procedure, [leader] if leader else []):
            self.added.emit()

    def _finish(self) -> None:
        game = self.document.game
        if not game.members:
            self.desk.ask(generate)
        elif unattended(game):
            self.desk.ask(finish_party)
        elif (outcome := self.desk.run(finish_party)) and not outcome.lines:
            self.desk.notify("Everyone is finished already.")
