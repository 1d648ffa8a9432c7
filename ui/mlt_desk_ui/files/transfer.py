"""Members in and out of the open party: rosters, PDFs, Markdown and the clipboard."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from mlt_desk.errors import BadInput, DeskError
from mlt_desk.exchange.grid import text_grids
from mlt_desk.exchange.markdown import party_markdown
from mlt_desk.exchange.returned import open_returned
from mlt_desk.exchange.roster_out import roster_file
from mlt_desk.exchange.sources import is_pdf, is_roster, open_for_change
from mlt_desk.handouts import Returned, players
from mlt_desk.handouts.changes import Decision
from mlt_desk.handouts.files import check_can_join, review
from mlt_desk.rules import Game, players_copy
from mlt_desk.storage import naming, party_from_bytes, party_to_bytes, read_file, write_file
from mlt_desk.storage.disk import check_size, path_key
from mlt_desk.text import abridged, counted
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files import places
from mlt_desk_ui.files.changes_dialog import ChangesDialog
from mlt_desk_ui.files.question import Answer, Question
from mlt_desk_ui.files.roster_dialog import RosterDialog
from mlt_desk_ui.files.session import PartySession
from mlt_desk_ui.widgets.basics import say
from mlt_desk_ui.widgets.progress import Cancelled, Progress

MEMBERS_TYPE = "application/x-mltparty"
_MOST_REFUSALS = 5
_BOXES_STAY = "What is typed in its boxes stays in the PDF, until the GM drops that on the party."


class Transfer:
    def __init__(
        self, desk: Desk, session: PartySession, open_party: Callable[[Path], object]
    ) -> None:
        self._open = open_party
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
            elif self._document.is_open:
                self.review_paths([path])
            else:
                self._open_as_new(open_returned(path))

    def paste(self) -> None:
        clipboard = QGuiApplication.clipboard().mimeData()
        with self._explaining("Nothing was pasted"):
            if clipboard and clipboard.hasFormat(MEMBERS_TYPE):
                party = party_from_bytes(bytes(clipboard.data(MEMBERS_TYPE).data()))
                self._paste_members(Game(party))
            elif clipboard and (text := clipboard.text()).strip():
                check_size(len(text))
                RosterDialog(self._desk, self._session, "Pasted text", text_grids(text)).open()
            else:
                self._desk.refuse("First copy some members, stat blocks, or rows of a spreadsheet.")

    def brings_changes(self, path: Path, *, dropped: bool) -> bool:
        """Whether a party file is for merging, and not for opening in this one's place."""
        document, own = self._document, self._session.path
        if own and path_key(own) == path_key(path):
            return False
        try:
            party = party_from_bytes(read_file(path))
        except DeskError:
            return dropped and bool(document.party.handed_out or document.is_handout)
        if party.handout is None or dropped:
            return party.handout is not None
        known = any(member.id in document.gm_game for member in party.members)
        is_newer = known and not party.handout.number
        return party.id == document.party.id and (is_newer or not document.is_handout)

    def review_paths(self, paths: Sequence[Path]) -> None:
        """One that is refused does not hold up the others."""
        game, files, faults = self._document.gm_game, [], []
        with Progress(self._desk.window, "Reading the files") as progress, suppress(Cancelled):
            for path in paths:
                progress.tick()
                try:
                    files.append((path, open_returned(path)))
                    with naming(path):
                        check_can_join(game, files[-1][1].game)
                except DeskError as fault:
                    faults.append((path, str(fault)))
            refused = dict(faults)
            text = "\n".join(abridged(refused.values(), _MOST_REFUSALS))
            opening = self._opening(*files[0]) if len(paths) == 1 and files else []
            if usable := [file for path, file in files if path not in refused]:
                self._review(usable, opening, refusals=text)
            else:
                window, title = self._desk.window, "Nothing was taken"
                Question(window, title, text, opening, cancel_is_default=True).open()

    def _opening(self, path: Path, file: Returned) -> list[Answer]:
        opens = (
            partial(self._open_as_new, file)
            if is_pdf(path)
            else partial(self._open, path.absolute())
        )
        return [Answer("Open it by itself", partial(self._session.when_free, opens))]

    def _open_as_new(self, file: Returned) -> None:
        """The sheets of several players are no one player's file."""
        party = file.game.party
        shared = party.handout and len(players(file.game)) > 1
        self._session.adopt(party.evolve(handout=None) if shared else party, saved=False)
        if file.readings:
            self._desk.notify(_BOXES_STAY)

    def _review(
        self,
        files: Sequence[Returned],
        others: Sequence[Answer] = (),
        existing: Decision | None = None,
        refusals: str = "",
    ) -> None:
        document = self._document
        with self._explaining("Nothing was taken"):
            found = review(document.gm_game, files, existing)
            if existing == "replace":
                found.ticked = frozenset()
            source = files[0].game.party
            known = any(member.id in document.gm_game for member in source.members)
            ours = source.handout and known and source.id == document.party.id
            if ours and len(files) == 1 and not existing and not document.is_handout:
                whole = partial(self._review, files, existing="replace")
                others = [*others, Answer("Restore someone whole…", whole)]
            dialog = ChangesDialog(self._desk, found, others)
            say(dialog.refusals, refusals and f"Left out: {refusals}")
            dialog.open()

    def _paste_members(self, source: Game) -> None:
        as_new = partial(self._session.when_free, partial(self._open_as_new, Returned(source)))
        if not self._document.is_open:
            as_new()
            return
        answers = [Answer("Open as a new party", as_new)]
        try:
            check_can_join(self._document.gm_game, source)
        except BadInput as fault:
            Question(self._desk.window, "They cannot join this party", str(fault), answers).open()
        else:
            self._review([Returned(source)], answers, "copy")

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
            file.save(review(other, [Returned(source)], "copy", ids).merged().party)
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
