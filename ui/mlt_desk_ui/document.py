"""The open party, its selection and its undo history. Every panel is a view of this."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from mlt_desk.errors import DeskError
from mlt_desk.party import Member, Party
from mlt_desk.rules import Cell, Draft, Game, TableCopy
from mlt_desk.rules.absent import game_even_without_rules
from mlt_desk.rules.stats import cell_stats


class Document(QObject):
    opened = Signal()
    """Another party, or another game, took this one's place. `changed` follows."""
    changed = Signal()
    """The party, the selection or who is looking changed."""
    edited = Signal()
    """The party changed, by an edit, undo or redo."""
    history_changed = Signal()
    """What Undo or Redo would do changed. The stack's own signals outlast the document."""
    refused = Signal(str)
    secrets_hidden = Signal()
    """Players have begun to look."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.undo_stack = QUndoStack(self)
        self.undo_stack.indexChanged.connect(self.history_changed)
        self.selection: tuple[str, ...] = ()
        """Member ids, the one whose sheet is shown first."""
        self._asked_to_hide = False
        self._gm_game: Game | None = None
        self._game: Game | None = None
        self._table_copy = TableCopy()

    @property
    def is_open(self) -> bool:
        return self._gm_game is not None

    @property
    def is_handout(self) -> bool:
        """Whether it is a player's file, so that a player is at the keyboard."""
        return self._gm_game is not None and self._gm_game.party.handout is not None

    @property
    def players_looking(self) -> bool:
        return self._asked_to_hide or self.is_handout

    @property
    def gm_game(self) -> Game:
        """The whole party: what is edited, saved and printed."""
        assert self._gm_game is not None
        return self._gm_game

    @property
    def game(self) -> Game:
        """What the window shows. While players are looking, it has no secrets in it."""
        assert self._game is not None
        return self._game

    @property
    def party(self) -> Party:
        return self.gm_game.party

    @property
    def member(self) -> Member | None:
        """The selected member, as shown."""
        return self.game.member(self.selection[0]) if self.selection else None

    def hides(self, cell: Cell) -> bool:
        """Whether it has a secret number in it, and players are looking."""
        return self.players_looking and any(stat.secret for stat in cell_stats(cell))

    @property
    def undo_text(self) -> str:
        """What Undo would take back. Show this, and never the stack's own text."""
        return self._step_text(self.undo_stack.index() - 1)

    @property
    def redo_text(self) -> str:
        return self._step_text(self.undo_stack.index())

    def _step_text(self, place: int) -> str:
        """Players are told only of the steps that they watched being made."""
        step = self.undo_stack.command(place)
        if not isinstance(step, _UndoStep) or (self.players_looking and not step.watched):
            return ""
        return step.text()

    def open(self, party: Party | None, *, saved: bool = True) -> None:
        """Start on another party, or on none. Raises DeskError if a house rule is faulty."""
        game = game_even_without_rules(party) if party else None
        self._gm_game, self._game, self._table_copy = game, None, TableCopy()
        self.selection = ()
        if game:
            self._show(game, ())
        self.undo_stack.clear()
        if not saved:
            self.undo_stack.resetClean()
        self.opened.emit()
        self.changed.emit()

    def select(self, member_ids: Sequence[str]) -> None:
        """A view may still hold the id of one who has gone. That id is passed over."""
        selection = tuple(key for key in member_ids if key in self.gm_game)
        if selection != self.selection and (selection or not member_ids):
            self.selection = selection
            self.changed.emit()

    def reselect(self, member_ids: Sequence[str]) -> None:
        """Select these, keeping the sheet that is shown if it belongs to one of them."""
        self.select(sorted(member_ids, key=lambda key: key not in self.selection[:1]))

    def set_players_looking(self, looking: bool) -> None:
        self._asked_to_hide = looking
        if self._gm_game:
            self._game = None
            self._show(self._gm_game, self.selection)
        if looking:
            self.secrets_hidden.emit()
        self.changed.emit()

    def edit(self, label: str, change: Callable[[Draft], object], merge: str = "") -> bool:
        """Make one undo step, or say why not. The label is also the ledger's reason.

        Steps in a row with the same `merge` key become one, as typing does.
        """
        try:
            self.apply(label, change, merge)
        except DeskError as error:
            self.refused.emit(str(error))
            self.changed.emit()
            return False
        return True

    def apply(self, label: str, change: Callable[[Draft], object], merge: str = "") -> None:
        """As `edit`, but it raises the DeskError, for a dialog to show beside what was typed."""
        draft = Draft(self.gm_game, why=label)
        change(draft)
        self.commit(label, draft.finish(), merge=merge)

    def commit(
        self,
        label: str,
        party: Party,
        *,
        select: Sequence[str] = (),
        merge: str = "",
        secret: bool = False,
    ) -> None:
        """Take a party made elsewhere as one undo step. A `secret` one is the GM's alone."""
        if party == self.party:
            return
        game, selection = Game(party, self.gm_game), tuple(select) or self.selection
        for member_id in _still_selected(game, selection)[:1]:
            game.sheet(member_id)  # If the ruleset fails on it, the party stays as it was.
        watched = self.players_looking and not secret
        self.undo_stack.push(_UndoStep(self, label, (party, selection), merge, watched=watched))

    def restore(self, party: Party, selection: tuple[str, ...]) -> None:
        """For the undo stack."""
        another_game = party.ruleset != self.party.ruleset
        self._show(Game(party, self.gm_game), selection)
        if another_game:
            self.opened.emit()
        self.edited.emit()
        self.changed.emit()

    def _show(self, game: Game, selection: tuple[str, ...]) -> None:
        self._gm_game = game
        self._game = (
            Game(self._table_copy(game.party), self._game or game) if self.players_looking else game
        )
        self.selection = _still_selected(game, selection)


def _still_selected(game: Game, selection: tuple[str, ...]) -> tuple[str, ...]:
    """Those who are in the party, or else its first member."""
    present = tuple(member_id for member_id in selection if member_id in game)
    return present or tuple(member.id for member in game.heads()[:1])


class _UndoStep(QUndoCommand):
    """Keeps the party before and after, so undo needs no inverse and redo never rolls again."""

    def __init__(
        self,
        document: Document,
        label: str,
        after: tuple[Party, tuple[str, ...]],
        merge: str,
        *,
        watched: bool,
    ) -> None:
        super().__init__(label.replace("\n", " "))
        self._document, self._merge, self.watched = document, merge, watched
        self._before, self._after = (document.party, document.selection), after

    def redo(self) -> None:
        self._document.restore(*self._after)

    def undo(self) -> None:
        self._document.restore(*self._before)

    def id(self) -> int:
        return 1 if self._merge else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _UndoStep) or other._merge != self._merge:
            return False
        self._after = other._after
        return True
