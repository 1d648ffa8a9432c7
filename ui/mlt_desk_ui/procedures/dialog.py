"""The one dialog for every procedure: who, inputs, the odds, the table's dice and the result."""

import secrets
from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QWidget

from mlt_desk.errors import DeskError
from mlt_desk.rules import (
    Field,
    Game,
    NumberField,
    Option,
    Outcome,
    PickOne,
    Procedure,
    Section,
    listed,
    perform,
)
from mlt_desk.rules.dice import parse_faces
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.forms.editor import Editor
from mlt_desk_ui.forms.form import FormView
from mlt_desk_ui.procedures.cards import DiceBox, OddsCard, OutcomeCard, OutlookCard
from mlt_desk_ui.procedures.trial import Trial, try_out
from mlt_desk_ui.widgets.basics import (
    Dialog,
    button,
    column,
    frame,
    heading,
    label,
    on_toggle,
    row,
    say,
    scrolled,
    show_checked,
    show_text,
)
from mlt_desk_ui.widgets.fitting import grow_to_fit
from mlt_desk_ui.widgets.focus import tab_stops
from mlt_desk_ui.widgets.progress import Cancelled, WatchedDice

_WIDTH = 560
_WHO = "__who"


class ProcedureDialog(Dialog):
    """What needs no dice is previewed, then applied. A roll is kept as it falls, with Undo."""

    def __init__(
        self,
        desk: Desk,
        procedure: Procedure,
        who: Sequence[str],
        inputs: Mapping[str, object],
        title: str = "",
    ) -> None:
        self._title = title.rstrip("…") or procedure.title
        super().__init__(desk.window, self._title)
        self._desk, self._procedure, self._given = desk, procedure, dict(inputs)
        game = desk.document.gm_game
        self._selected = [key for key in who if procedure.applies(game, game.member(key))]
        self._who = _meant(procedure, self._selected, pointedly=bool(inputs or title))
        self._seed = secrets.randbits(64)
        self._trial = Trial(game)
        self._kept_at: int | None = None
        """Where the undo stack stood before a roll was kept."""
        self._totals: bool | None = None
        """Whether the typed dice are totals, if the GM has said."""
        self._begun = False
        """Whether the GM has changed anything yet."""
        self._build()
        self.resize(_WIDTH, 0)
        self._try()
        self._first_stop().setFocus(Qt.FocusReason.TabFocusReason)
        QShortcut(QKeySequence("Ctrl+Return"), self, self.go.click)

    def _first_stop(self) -> QWidget:
        """The first control that the way here has not already settled."""
        settled = {*self._given, *([_WHO] if self._who or self._procedure.who == "any" else [])}
        editors = [each for each in self.form.editors() if each.field.key in settled]
        stops = (s for s in tab_stops(self) if not any(e.isAncestorOf(s) for e in editors))
        first = next(stops)
        return self.go if first is self.cancel and self.go.isEnabled() else first

    def _build(self) -> None:
        self.form = FormView(self._desk, spacing=10)
        self.form.edited.connect(self._edited)
        self.odds, self.dice, self.outcome = OddsCard(), DiceBox(), OutcomeCard(self._desk)
        self.outlook = OutlookCard(self._desk)
        self._desk.document.edited.connect(self._party_edited)
        self.dice.faces.textChanged.connect(self._try)
        on_toggle(self.dice.totals, self._read_as_totals)
        self.fault, self.warning = label(look="bad", wrap=True), label(look="bad", wrap=True)
        self.cancel = button("Cancel", self.reject)
        self.undo = button("Undo", self._undo)
        self.again = button("Roll again", self._again)
        self.go = button("Apply", self.accept, "primary")
        self.go.setDefault(True)
        top = heading(self._title, 22, wrap=True)
        about = label(self._procedure.summary, "muted", wrap=True)
        parts = (self.form, self.warning, self.odds, self.dice, self.outcome, None)
        self._body = scrolled(column(top, about, *parts, spacing=10, margins=(20, 14, 20, 6)))
        buttons = frame(row(None, self.cancel, self.undo, self.again, self.go))
        foot = column(self.outlook, self.fault, buttons, margins=(20, 4, 20, 16))
        self.setLayout(column(self._body, foot, spacing=0))
        about.setVisible(bool(self._procedure.summary))
        self.dice.hide()

    def _who_field(self) -> list[Field]:
        game, procedure = self._desk.document.game, self._procedure
        if procedure.who == "party":
            return []
        fitting = [member for member in game.everyone if procedure.applies(game, member)]
        options = [Option(member.id, member.called) for member in fitting]
        if len(self._selected) > 1 and procedure.who != "one":
            names = [game.member(key).called for key in self._selected]
            group = listed(names) if len(names) <= 3 else f"The {len(names)} selected"
            options.insert(0, Option(" ".join(self._selected), group))
        if procedure.who == "any":
            options.insert(0, Option("", f"Everyone ({len(procedure.everyone(game))})"))
        return [PickOne(key=_WHO, label="Who", options=options, value=" ".join(self._who))]

    def _edited(self, editor: Editor[Field], given: object) -> None:
        self._begun = True
        if editor.field.key == _WHO:
            self._who = str(given).split()
        else:
            self._given[editor.field.key] = given
        self._try()

    def _read_as_totals(self, totals: bool) -> None:
        self._totals = totals
        self._try()

    def _try(self) -> None:
        """Show all that can be known before the app rolls."""
        document, faces = self._desk.document, self.dice.faces.text()
        self._trial = trial = self._try_on(document.gm_game)
        concealed = document.players_looking and trial.secret
        shown = self._as_players_know(trial)
        sections = _sections([*self._who_field(), *shown.fields])
        self.form.show_sections(sections, self._who[0] if self._who else "")
        self.odds.show_odds(None if concealed else shown.odds)
        if trial.needs_dice:
            self.dice.show()
        self.dice.conceal(concealed)
        show_checked(self.dice.totals, bool(self._totals) if concealed else trial.totals)
        say(self.dice.advice, "" if concealed else trial.dice_advice)
        say(self.warning, trial.warning and f"! {trial.warning} You may still go on.")
        too_soon = trial.may_be_unfinished and not (self._begun or faces)
        fault = trial.fault and (shown.fault or "That cannot be done while players are looking.")
        in_outlook = shown.outlook is not None and fault in shown.outlook.warnings
        say(self.fault, "" if too_soon or in_outlook else fault)
        self.go.setEnabled(trial.ready)
        verb = "Roll" if trial.needs_dice else "Apply"
        self.go.setText(f"{verb} anyway" if trial.warning else verb)
        self.outlook.show_outlook(None if concealed else shown.outlook)
        self._show_outcome(shown.outcome if trial.outcome and not concealed else None)

    def _party_edited(self) -> None:
        """A remedy from the outlook has been applied, in a dialog above this one."""
        if self._trial.outlook:
            self._try()

    def _try_on(self, game: Game) -> Trial:
        faces = self.dice.faces.text()
        return try_out(
            game, self._procedure, self._who, self._given, self._seed, faces, self._totals
        )

    def _as_players_know(self, trial: Trial) -> Trial:
        """While they look, the fields, odds and preview come from what they know of the party."""
        document = self._desk.document
        return self._try_on(document.game) if document.players_looking else trial

    def _keep(self, outcome: Outcome) -> None:
        self._trial.outlook = None
        self.outlook.hide()
        self._desk.keep(self._procedure, outcome, self._title)

    def _show_outcome(self, outcome: Outcome | None) -> None:
        kept = self._kept_at is not None
        self.outcome.show_outcome(outcome, kept=kept)
        self.form.setEnabled(not kept)
        self.dice.faces.setEnabled(not kept)
        self.cancel.setVisible(not kept)
        self.undo.setVisible(kept)
        is_a_throw = self._procedure.topic in ("roll", "hidden") and not self.odds.isHidden()
        self.again.setVisible(kept and is_a_throw)
        self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()
        super().showEvent(event)

    def _fit(self) -> None:
        beyond = 60 + (0 if self.fault.isHidden() else 44)
        if not self.outlook.isHidden():
            beyond += self.outlook.heightForWidth(self.width() - 40) + 8
        grow_to_fit(self, self._body, beyond)

    def accept(self) -> None:
        if self._kept_at is not None:
            super().accept()
        elif self._trial.game is not self._desk.document.gm_game:
            self._try()  # The party has changed since, so what was shown may no longer be true.
        elif preview := self._trial.outcome:
            self._keep(preview)
            # More than one line has just been read here, unless players were looking.
            if len(preview.lines) == 1 or self._desk.document.players_looking:
                self._desk.announce(preview)
            super().accept()
        elif self._trial.ready:
            self._roll()

    def _roll(self) -> None:
        document = self._desk.document
        try:
            faces = parse_faces(self.dice.faces.text(), totals=self._trial.totals)
            with WatchedDice(self, self._title, self._seed, faces) as dice:
                outcome = perform(
                    document.gm_game,
                    self._procedure,
                    self._who,
                    self._trial.inputs,
                    dice,
                    insist=True,
                )
        except Cancelled:
            return
        except DeskError as error:
            say(self.fault, str(error))
            return
        self._kept_at = document.undo_stack.index()
        self._keep(outcome)
        self.go.setText("Done")
        self.go.setFocus()
        self.dice.hide()
        self.warning.hide()
        self._show_outcome(outcome)
        QTimer.singleShot(
            0, self, lambda: self._body.ensureWidgetVisible(self.outcome.title, 0, 200)
        )

    def _undo(self) -> None:
        self._desk.document.undo_stack.setIndex(self._kept_at or 0)
        self._start_over()

    def _again(self) -> None:
        show_text(self.dice.faces, "")
        self._start_over()
        if self._trial.needs_dice:
            self.accept()

    def _start_over(self) -> None:
        self._kept_at, self._seed = None, secrets.randbits(64)
        self.dice.show()
        self._try()


def _meant(procedure: Procedure, selected: list[str], *, pointedly: bool) -> list[str]:
    """Who it starts on. Someone is always selected, so one alone need not mean just that one."""
    if procedure.who == "one":
        return selected[:1]
    for_everyone = (
        procedure.who == "any" and len(selected) == 1 and not (pointedly or procedure.for_selected)
    )
    return [] if procedure.who == "party" or for_everyone else selected


def _sections(fields: Sequence[Field]) -> list[Section]:
    """A section a field, but numbers that come together share a row, as do those that ask to."""
    groups: list[list[Field]] = []
    for field in fields:
        with_a_number = bool(groups) and isinstance(groups[-1][-1], NumberField)
        if (groups and field.beside) or (with_a_number and isinstance(field, NumberField)):
            groups[-1].append(field)
        else:
            groups.append([field])
    return [Section("", group, inline=len(group) > 1) for group in groups]
