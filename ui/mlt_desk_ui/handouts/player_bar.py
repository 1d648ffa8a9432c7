"""The line above a player's file: whose it is, what is left to do, and Send back."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from mlt_desk.errors import DeskError
from mlt_desk.procedures.building import finish, recruit
from mlt_desk.rules import Game
from mlt_desk.storage import party_to_bytes, write_file
from mlt_desk.storage.disk import path_key
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk, DeskPanel
from mlt_desk_ui.files import places
from mlt_desk_ui.files.question import Answer, Question
from mlt_desk_ui.files.session import PartySession
from mlt_desk_ui.handouts.next_step import NextStep, next_step
from mlt_desk_ui.widgets.basics import (
    ElidedLabel,
    Growing,
    button,
    caption,
    column,
    row,
    styled,
    tip,
)


def player_of(game: Game) -> str:
    record = game.party.handout
    named = (member.player.strip() for member in game.members)
    return (record.player if record else "") or next(filter(None, named), "")


class PlayerBar(DeskPanel):
    def __init__(
        self, desk: Desk, session: PartySession, add_follower: Callable[[], object]
    ) -> None:
        super().__init__(desk)
        styled(self, "player")
        self._session, self._add_follower = session, add_follower
        self._step = NextStep("")
        self.whose, self.todo = ElidedLabel(look="accent"), ElidedLabel()
        self.whose.setFont(theme.serif(17))
        self.go = button("", self._go)
        self.choose = button("", self._choose)
        self.send = button("Send back…", self.send_back, "primary")
        words = column(self.whose, self.todo, spacing=0)
        self.setLayout(row(Growing(words), self.go, self.choose, self.send, margins=(15, 5, 14, 7)))

    def refresh(self) -> None:
        game = self.document.gm_game
        if not (record := game.party.handout):
            return
        player, day = player_of(game), game.ruleset.timekeeping.date_text(record.time)
        whose = f"{player}’s file" if player else "A player’s file"
        self.whose.setText(f"{whose} for {game.party.called}, handed out on {day}")
        selected = game.member(self.document.selection[0]) if self.document.selection else None
        self._step = step = next_step(game, selected)
        self.todo.setText(step.text)
        self.todo.setToolTip(tip(step.text))
        follower = game.ruleset.roles.get("henchman", ("",))[0]
        self.go.setText(caption(f"Add {follower}") if step.wants_retinue else "Show me")
        self.go.setVisible(bool(step.member_id))
        self.choose.setText(
            "Make a retinue for me" if step.wants_retinue else "Choose the rest for me"
        )
        self.choose.setVisible(step.is_choice or step.wants_retinue)
        styled(self.send, "outline" if step.is_choice else "primary")

    def _go(self) -> None:
        step = self._step
        self.document.select([step.member_id])
        if step.wants_retinue:
            self._add_follower()
        else:
            self.desk.place_wanted.emit(step.place)

    def _choose(self) -> None:
        self.desk.run(recruit if self._step.wants_retinue else finish, [self._step.member_id])

    def send_back(self) -> None:
        game, window = self.document.gm_game, self.desk.window
        sender = player_of(game) or next((each.called for each in game.heads()), "A player")
        name = f"From {sender} - {game.party.called}"
        if chosen := places.ask_to_save(window, "Save the file to send back", name, places.PARTIES):
            chosen.when_clear(window, self._write)

    def _write(self, path: Path) -> None:
        """The player's own copy is saved too, so that a later file carries on from this one."""
        session, told = self._session, partial(self._tell_sent, path)
        if not session.path or path_key(session.path) == path_key(path):
            session.save_in(path, told)
            return
        try:
            write_file(path, party_to_bytes(self.document.party))
        except DeskError as fault:
            Question(self.desk.window, "The file was not saved", str(fault)).open()
        else:
            session.save(told)

    def _tell_sent(self, path: Path) -> None:
        text = (
            f"Send “{path.name}” to your GM, by mail or on a stick. It is in {path.parent}.\n\n"
            "You can go on here, and send it again. When the GM hands you a newer file, drop it "
            "on this window."
        )
        folder = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(path.parent))
        answers = [Answer("Show the folder", folder)]
        Question(self.desk.window, "Ready to send", text, answers, cancel="Close").open()
