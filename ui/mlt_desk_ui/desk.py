"""What every panel is given: the document, and the ways to act on it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from mlt_desk.errors import DeskError
from mlt_desk.party import JournalLine
from mlt_desk.party.records import open_lines
from mlt_desk.procedures import available
from mlt_desk.procedures.accounts import Statement
from mlt_desk.procedures.generating import generate
from mlt_desk.rules import (
    Action,
    Button,
    ButtonPlace,
    Outcome,
    Procedure,
    Ruleset,
    perform,
    prepare,
)
from mlt_desk.rules.dice import parse_faces
from mlt_desk.rules.procedure import Topic
from mlt_desk.text import abridged
from mlt_desk_ui.document import Document
from mlt_desk_ui.widgets.basics import caption, tip
from mlt_desk_ui.widgets.progress import Cancelled, WatchedDice

_MOST_ANNOUNCED = 4
_PLACE_OF_TOPIC: dict[Topic, ButtonPlace] = {"hire": "hiring", "time": "calendar", "roll": "rolls"}
"""Every procedure of these topics has a button, declared or not."""


class Command(NamedTuple):
    """One entry of a menu."""

    label: str
    run: Callable[[], object]
    shortcut: str = ""
    needs_party: bool = True
    for_whom: Literal["", "gm", "player"] = ""
    """Whose it is, if it is not both the GM's and, in a player's file, the player's."""


class PlacedProcedure(NamedTuple):
    procedure: Procedure
    button: Button

    @property
    def label(self) -> str:
        return self.button.label or self.procedure.title


class Desk(QObject):
    notified = Signal(str)
    """Good news for the GM. Refusals go through `document.refused`."""
    place_wanted = Signal(str)
    """A tab's key, or the id of a step of the Character tab."""
    game_wanted = Signal(str)
    """The id of a ruleset to start a new party in."""
    games_changed = Signal()
    """A plugin was installed or removed."""
    dialog_wanted = Signal(object, object, object, str)
    """A procedure, whom it is for, the inputs that are settled, and a title."""
    override_wanted = Signal(str, object)
    """A member's id, and one of the member's stats."""
    bands_to_print = Signal(list)
    """The ids of foes and NPCs."""
    rule_wanted = Signal(object)
    """The RuleRef to open the rules at, or None."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.window = window
        self.document = Document(self)
        self.journal_in_view = False
        """While it is, it tells what a procedure did, and no message need."""
        self.statement = Statement()
        """The company's, shared so that a long ledger is read once. `read` it before use."""
        self._listed_for: Ruleset | None = None
        self._procedures: dict[str, Procedure] = {}

    def notify(self, text: str) -> None:
        self.notified.emit(text)

    def refuse(self, text: str) -> None:
        self.document.refused.emit(text)

    def procedures(self) -> dict[str, Procedure]:
        """Listing them is a tenth of an edit's time, and they change only with the rules."""
        game = self.document.gm_game
        if game.ruleset is not self._listed_for:
            self._listed_for, self._procedures = game.ruleset, available(game)
        return self._procedures

    def procedure(self, wanted: Procedure | str) -> Procedure:
        """This game's version of a common procedure, or the one that an Action names by id."""
        return self.procedures()[wanted if isinstance(wanted, str) else wanted.id]

    def _on_offer(self) -> list[Procedure]:
        """A player is not offered what concerns the whole company, nor the clock."""
        everything = self.procedures().values()
        return [each for each in everything if not (self.document.is_handout and _is_gms(each))]

    def placed(self, place: ButtonPlace) -> list[PlacedProcedure]:
        """The procedures that have a button here, in order."""
        found = []
        for procedure in self._on_offer():
            buttons = [button for button in procedure.buttons if button.place == place]
            if not buttons and _PLACE_OF_TOPIC.get(procedure.topic) == place:
                buttons = [Button(place)]
            found += [PlacedProcedure(procedure, button) for button in buttons[:1]]
        return sorted(found, key=lambda each: each.button.order)

    def offered(self, topics: Sequence[Topic], who: Sequence[str]) -> list[Procedure]:
        """The procedures of these topics that could run for these members."""
        offered = (each for each in self._on_offer() if each.topic in topics)
        return [each for each in offered if self.can_run(each, who)]

    def possible(self, who: Sequence[str]) -> list[Procedure]:
        """All that could run now for these members or the party, the hidden ones too."""
        timely = (each for each in self._on_offer() if each.timely(self.document.game))
        return [
            each
            for each in timely
            if self.can_run(each, who) and not (self.document.is_handout and _is_gms_panels(each))
        ]

    def can_run(self, procedure: Procedure, who: Sequence[str], only_theirs: bool = False) -> bool:
        """One that can be for everyone always can, unless `only_theirs`."""
        game = self.document.gm_game
        if procedure.who == "party" or (procedure.who == "any" and not only_theirs):
            return True
        return any(procedure.applies(game, game.member(member_id)) for member_id in who)

    def fill_menu(
        self, menu: QMenu, topics: Sequence[Topic], who: Sequence[str], only_theirs: bool = False
    ) -> None:
        """Add an entry for each procedure offered, with a line between topics."""
        offered = [
            each for each in self.offered(topics, who) if self.can_run(each, who, only_theirs)
        ]
        for topic in topics:
            menu.addSeparator()
            for procedure in offered:
                if procedure.topic == topic:
                    self.add_entry(menu, procedure, who)

    def add_entry(
        self,
        menu: QMenu,
        procedure: Procedure,
        who: Sequence[str],
        title: str = "",
        label: str = "",
    ) -> QAction:
        """An entry that opens a procedure's dialog."""
        menu.setToolTipsVisible(True)
        words = caption(label or procedure.title) + "…"
        entry = menu.addAction(words, lambda: self.ask(procedure, who, title=title))
        entry.setToolTip(tip(procedure.summary))
        return entry

    def ask(
        self,
        wanted: Procedure | str,
        who: Sequence[str] = (),
        inputs: Mapping[str, object] | None = None,
        title: str = "",
    ) -> None:
        """Open a procedure's dialog. It returns at once; the dialog makes the undo step."""
        self.dialog_wanted.emit(self.procedure(wanted), who, inputs or {}, title)

    def run(
        self,
        wanted: Procedure | str,
        who: Sequence[str] = (),
        inputs: Mapping[str, object] | None = None,
        title: str = "",
        faces: str = "",
        *,
        announce: bool = True,
    ) -> Outcome | None:
        """Run a procedure at once, with any typed faces and then the app's dice, and tell the GM.

        One who cannot act does so all the same, with a warning: the GM may know better.
        """
        procedure = self.procedure(wanted)
        who = () if procedure.who == "party" else who
        game = self.document.gm_game
        try:
            warning = prepare(game, procedure, who, inputs or {}).warning
            with WatchedDice(self.window, procedure.title, faces=parse_faces(faces)) as dice:
                outcome = perform(game, procedure, who, inputs, dice, insist=True)
        except Cancelled:
            return None
        except DeskError as error:
            self.refuse(str(error))
            return None
        self.keep(procedure, outcome, title)
        if warning:
            self.warn_after(warning)
        elif announce:
            self.announce(outcome)
        return outcome

    def warn_after(self, warning: str) -> None:
        self.refuse(f"{warning} It was done all the same, and Undo takes it back.")

    def act(self, action: Action, member_id: str | None) -> None:
        """Do what a form's button or a stat's roll names."""
        start = self.ask if action.ask else self.run
        start(action.procedure, [member_id] if member_id else [], action.inputs, action.label)

    def keep(self, procedure: Procedure, outcome: Outcome, title: str = "") -> None:
        """Make an outcome the party. A member added to be built on is selected."""
        to_build_on = procedure.topic == "build" and not procedure.keeps_selection
        select = outcome.added[:1] if to_build_on else ()
        self.document.commit(
            title or procedure.title, outcome.party, select=select, secret=outcome.secret
        )

    def announce(self, outcome: Outcome) -> None:
        lines = abridged(self.told(outcome.lines), _MOST_ANNOUNCED, "… and more, in the journal.")
        if self.document.players_looking and outcome.secret and not lines:
            self.notify("Done in secret. The GM can read the result in the journal.")
        elif lines and not self.journal_in_view:
            self.notify("\n".join(lines))

    def told(self, lines: Sequence[JournalLine]) -> list[str]:
        """The lines that may be shown now."""
        hidden = self.document.players_looking
        return [line.text for line in (open_lines(lines) if hidden else lines)]


def _is_gms(procedure: Procedure) -> bool:
    for_all = procedure.who in ("party", "any") and procedure.topic in ("treasure", "play", "roll")
    return for_all or procedure.topic == "time" or procedure.id == generate.id


def _is_gms_panels(procedure: Procedure) -> bool:
    """Whether it belongs to a tab that a player's file goes without."""
    return procedure.topic == "hidden" and (procedure.who != "one" or procedure.for_foes)


class DeskPanel(QFrame):
    """A view of the document that is brought up to date only while it can be seen."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.document = desk.document
        self._stale = True
        self.document.changed.connect(self._document_changed)

    def refresh(self) -> None:
        """Show the document as it now is, keeping focus, selection and scroll position."""
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()
        super().showEvent(event)

    def _document_changed(self) -> None:
        self._stale = True
        if self.isVisible():
            self._catch_up()

    def _catch_up(self) -> None:
        if self._stale and self.document.is_open:
            self._stale = False
            self.refresh()
