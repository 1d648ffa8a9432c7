"""Members in and out of the open party: rosters, PDFs, Markdown and the clipboard."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from mlt_desk.errors import BadInput, DeskError
from mlt_desk.exchange.arrivals import arrivals, merge
from mlt_desk.exchange.grid import text_grids
from mlt_desk.exchange.markdown import party_markdown
from mlt_desk.exchange.roster_out import roster_file
from mlt_desk.exchange.sources import is_roster, open_for_change, open_game
from mlt_desk.rules import Draft, Game, players_copy
from mlt_desk.storage import naming, party_from_bytes, party_to_bytes, read_file, write_file
from mlt_desk.storage.disk import check_size, path_key
from mlt_desk.text import counted
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files import places
from mlt_desk_ui.files.arrivals_dialog import ArrivalsDialog
from mlt_desk_ui.files.question import Answer, Question
from mlt_desk_ui.files.roster_dialog import RosterDialog
from mlt_desk_ui.files.session import PartySession

MEMBERS_TYPE = "application/x-mltparty"


class Transfer:
    def __init__(self, desk: Desk, session: PartySession) -> None:
        self._desk, self._document, self._session = desk, desk.document, session

    @contextmanager
    def _explaining(self, title: str) -> Iterator[None]:
        try:
            yield
        except DeskError as fault:
            Question(self._desk.window, title, str(fault)).open()

    # In

    def import_path(self, path: Path) -> None:
        with self._explaining("Nothing was imported"):
            if is_roster(path):
                data = read_file(path)
                with naming(path):
                    RosterDialog.for_file(self._desk, self._session, path, data).open()
            else:
                self._offer(open_game(path), path.name)

    def paste(self) -> None:
        clipboard = QGuiApplication.clipboard().mimeData()
        with self._explaining("Nothing was pasted"):
            if clipboard and clipboard.hasFormat(MEMBERS_TYPE):
                party = party_from_bytes(bytes(clipboard.data(MEMBERS_TYPE).data()))
                self._offer(Game(party), "the clipboard", duplicates=True)
            elif clipboard and (text := clipboard.text()).strip():
                check_size(len(text))
                RosterDialog(self._desk, self._session, "Pasted rows", text_grids(text)).open()
            else:
                self._desk.refuse("First copy some members, or some rows of a spreadsheet.")

    def _offer(self, source: Game, name: str, *, duplicates: bool = False) -> None:
        as_new = partial(
            self._session.when_free, partial(self._session.adopt, source.party, saved=False)
        )
        if not self._document.is_open:
            as_new()
            return
        try:
            coming = arrivals(self._document.gm_game, source)
        except BadInput as fault:
            answers = [Answer("Open as a new party", as_new)]
            Question(self._desk.window, "They cannot join this party", str(fault), answers).open()
        else:
            ArrivalsDialog(self._desk, source, name, coming, as_new, duplicates=duplicates).open()

    # Out

    def copy(self) -> None:
        """As Markdown for a forum, and as members for another window. Neither has secrets."""
        if not (who := self._selected()):
            return
        party, copied = self._document.party, QMimeData()
        copied.setText(party_markdown(party, who))
        known = {"house_rules": self._document.gm_game.ruleset.rules.known_house_rules}
        members = players_copy(party.model_copy(update=known), who)
        copied.setData(MEMBERS_TYPE, party_to_bytes(members))
        QGuiApplication.clipboard().setMimeData(copied)
        self._desk.notify(
            f"Copied {counted(len(who), 'member')}. Paste into a party, or anywhere as Markdown."
        )

    def copy_to_party(self) -> None:
        """The selected members and their retinues, whole, into another party's file."""
        source, who = self._document.gm_game, self._selected()
        path = who and places.ask_to_open(self._desk.window, "Copy to a party", places.PARTIES)
        if not path:
            return
        ids = {*who, *(follower.id for each in who for follower in source.retinue(each))}
        with self._explaining("No one was copied"):
            if self._session.path and path_key(path) == path_key(self._session.path):
                raise BadInput("That is this party. To duplicate members, copy and paste them.")
            file, other = open_for_change(path)
            draft = Draft(other)
            merge(draft, source, arrivals(other, source, ids), dict.fromkeys(ids, "copy"))
            file.save(draft.finish())
            self._desk.notify(f"Copied {counted(len(ids), 'member')} to {other.party.called}.")

    def _selected(self) -> list[str]:
        game = self._document.gm_game
        who = [each for each in self._document.selection if game.member(each).active]
        if not who:
            self._desk.refuse("First select the members to copy.")
        return who

    def export_roster(self) -> None:
        game = self._document.gm_game
        self._export(
            "Export a roster, with the GM’s notes", places.ROSTERS, partial(roster_file, game)
        )

    def export_markdown(self) -> None:
        party = self._document.party
        self._export(
            "Export Markdown", places.MARKDOWN, lambda _: (party_markdown(party).encode(), "")
        )

    def _export(
        self, title: str, kinds: places.Kinds, make: Callable[[str], tuple[bytes, str]]
    ) -> None:
        """`make` is given the file's suffix, and returns its bytes and a remark."""

        def write(path: Path) -> None:
            with self._explaining("Nothing was exported"):
                data, remark = make(path.suffix)
                write_file(path, data)
                self._desk.notify(f"Exported {path.name}. {remark}".strip())

        window = self._desk.window
        if chosen := places.ask_to_save(window, title, self._document.party.called, kinds):
            chosen.when_clear(window, write)
