"""Handing out an invitation or the players' files, and seeing who holds which."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidgetItem

from mlt_desk.errors import DeskError
from mlt_desk.handouts import Player, handout, invitation, noting_handouts, players
from mlt_desk.party.handouts import HandedOut
from mlt_desk.printing import safe_file_name
from mlt_desk.printing.selection import by_file_name
from mlt_desk.rules import Game, Party
from mlt_desk.storage import SUFFIX, party_from_bytes, party_to_bytes, read_file, writing_together
from mlt_desk.storage.disk import path_key
from mlt_desk.text import abridged, counted, listed
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files import places
from mlt_desk_ui.files.controller import Files
from mlt_desk_ui.files.lists import listing
from mlt_desk_ui.widgets.basics import (
    Dialog,
    Growing,
    button,
    column,
    frame,
    heading,
    label,
    row,
    say,
    styled,
    tip,
)

_FOLDER: places.FolderSetting = "handouts/folder"
_HEADERS = ("Player", "Plays", "Holds", "Came back")
_KINDS = {"file": "A file", "pdf": "A PDF", "invitation": "The invitation"}
_MOST_NAMED = 2


class HandOutDialog(Dialog):
    def __init__(self, desk: Desk, files: Files) -> None:
        super().__init__(desk.window, "Hand out")
        self._desk, self._files = desk, files
        self._players = players(desk.document.gm_game)
        self.players = listing("Players", _HEADERS, (140, 320, 300))
        self._rows = [self._player_row(player) for player in self._players]
        self.invited, self.message = label(look="muted", wrap=True), label(wrap=True)
        has_players = bool(self._players)
        self.invite = button("Save an invitation…", self._invite, "" if has_players else "primary")
        self.each = button("", self._save_each, "primary" if has_players else "")
        (self.each if has_players else self.invite).setDefault(True)
        self._arrange()
        self.players.itemChanged.connect(self._count)
        self._show()

    def _arrange(self) -> None:
        about = (
            "For those who have no character yet. It holds the game, the premise and your house "
            "rules, and one copy serves every player."
        )
        words = column(
            heading("An invitation", 18), label(about, wrap=True), self.invited, spacing=2
        )
        about = "Each holds one player’s own members. None of your secrets is in it."
        each = column(heading("A file for each player", 18), label(about, wrap=True), spacing=2)
        cards = [frame(column(row(Growing(words), self.invite, spacing=20), margins=14), "card")]
        if self._players:
            both = column(row(Growing(each), self.each, spacing=20), self.players, margins=14)
            cards.append(frame(both, "card"))
        back = button("Take changes back…", self._take_back)
        hint = label("Or drop the files that come back on the window.", "muted")
        foot = row(back, hint, None, button("Close", self.reject))
        title = heading("Hand out", 24)
        self.setLayout(column(title, *cards, self.message, foot, spacing=12, margins=20))
        self.message.hide()
        tall = 420 + 27 * max(2, len(self._players)) if self._players else 260
        self.resize(960, min(tall, self._desk.window.height() - 40))
        (self.each if self._players else self.invite).setFocus()

    def _player_row(self, player: Player) -> QTreeWidgetItem:
        game = self._desk.document.gm_game
        names = [game.member(member_id).called for member_id in player.member_ids]
        name = player.name if player.named else "Not named"
        item = QTreeWidgetItem(self.players, [name, listed(abridged(names, _MOST_NAMED))])
        item.setFont(0, theme.font(bold=player.named))
        item.setToolTip(1, tip(listed(abridged(names, 40))))
        item.setCheckState(0, Qt.CheckState.Checked)
        return item

    def _show(self) -> None:
        game = self._desk.document.gm_game
        records = game.party.handed_out
        for player, item in zip(self._players, self._rows, strict=True):
            record = next((each for each in reversed(records) if _is_for(each, player)), None)
            item.setText(
                2, f"{_KINDS[record.kind]}, {_since(game, record)}" if record else "Nothing"
            )
            item.setText(3, _day(record.returned) or "Not yet" if record else "")
            item.setToolTip(2, tip(item.text(2)))
        sent = next(
            (each for each in records if each.kind == "invitation" and not each.player), None
        )
        back = (
            f" The latest answer came on {_day(sent.returned)}." if sent and sent.returned else ""
        )
        say(self.invited, f"Out {_since(game, sent)}.{back}" if sent else "")
        self._count()

    def _ticked(self) -> list[Player]:
        pairs = zip(self._players, self._rows, strict=True)
        return [player for player, item in pairs if item.checkState(0) == Qt.CheckState.Checked]

    def _count(self) -> None:
        self.each.setText(f"Save {counted(len(self._ticked()), 'file')}…")
        self.each.setEnabled(bool(self._ticked()))

    def _invite(self) -> None:
        game = self._desk.document.gm_game
        self._save_one("Save an invitation", " - invitation", partial(invitation, game))

    def _save_one(self, title: str, ending: str, make: Callable[[], Party]) -> None:
        name = self._desk.document.party.called
        if chosen := places.ask_to_save(self, title, name, places.PARTIES, _FOLDER, ending):
            chosen.when_clear(self, lambda path: self._write({path: make()}))

    def _save_each(self) -> None:
        game, ticked = self._desk.document.gm_game, self._ticked()
        named = by_file_name(ticked)
        if len(ticked) == 1:
            make = partial(handout, game, ticked[0].member_ids)
            self._save_one("Save the player’s file", f" - {next(iter(named))}", make)
        elif folder := places.ask_for_folder(self, "Choose a folder for the files", _FOLDER):
            stem = safe_file_name(game.party.called)
            made = {
                folder / f"{stem} - {name}{SUFFIX}": handout(game, player.member_ids)
                for name, player in named.items()
            }
            precious = [path for path in made if not _is_untouched(path, game.party)]
            places.when_replaceable(self, precious, partial(self._write, made))

    def _write(self, made: Mapping[Path, Party]) -> None:
        document, own, first = self._desk.document, self._files.path, next(iter(made))
        if own and path_key(own) in map(path_key, made):
            say(styled(self.message, "bad"), "That is the party’s own file. Choose another name.")
            return
        try:
            with writing_together({path: party_to_bytes(each) for path, each in made.items()}):
                document.commit("Hand out", noting_handouts(document.party, made.values()))
        except DeskError as fault:
            say(styled(self.message, "bad"), str(fault))
            return
        what = f"“{first.name}”" if len(made) == 1 else counted(len(made), "file")
        them = "it" if len(made) == 1 else "each"
        news = f"Saved {what} in {first.parent}. Send {them} by mail, or on a stick."
        say(styled(self.message, "good"), news)
        self._show()
        if own:  # What comes back is matched by the party's id, which must be on disk.
            self._files.save()

    def _take_back(self) -> None:
        self.accept()
        self._files.take_back()


def _is_untouched(path: Path, party: Party) -> bool:
    """Whether it is an earlier handout of this party, which no player has worked in."""
    try:
        earlier = party_from_bytes(read_file(path))
    except DeskError:
        return False
    return bool(earlier.handout and not earlier.handout.number and earlier.id == party.id)


def _is_for(record: HandedOut, player: Player) -> bool:
    if record.player and player.named:
        return record.player.casefold() == player.name.casefold()
    return player.member_ids[0] in record.members


def _since(game: Game, record: HandedOut) -> str:
    return f"since {_day(record.date)} ({game.ruleset.timekeeping.date_text(record.time)})"


def _day(stored: str) -> str:
    try:
        day = date.fromisoformat(stored)
    except ValueError:
        return stored
    return f"{day.day} {day:%b %Y}"
