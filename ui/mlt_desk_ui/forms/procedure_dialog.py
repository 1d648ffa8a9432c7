"""The one dialog for every procedure: who, inputs, the odds, the table's dice and the result."""

import re
import secrets
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QCoreApplication, QEvent, Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from mlt_desk.errors import BadInput, DeskError
from mlt_desk.rules import (
    Dice,
    Field,
    MoneyField,
    NumberField,
    Odds,
    Option,
    Outcome,
    PickOne,
    Procedure,
    Rolled,
    Section,
    TextField,
    counted,
    listed,
    parse_dice,
    perform,
)
from mlt_desk.rules.dice import parse_faces
from mlt_desk.rules.procedure import prepare
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.forms.editor import Editor
from mlt_desk_ui.forms.form import Form
from mlt_desk_ui.widgets.basics import (
    Dialog,
    button,
    column,
    frame,
    heading,
    label,
    row,
    say,
    scrolled,
)
from mlt_desk_ui.widgets.focus import tab_stops
from mlt_desk_ui.widgets.progress import Cancelled, WatchedDice

_WIDTH = 560
_WHO = "__who"
_MOST_LINES = 300
_MOST_ROLLS = 24
_COMMAND_LINE_EXAMPLE = re.compile(r", as in \w+=.*(?=\.$)")


class _NeedsDice(Exception):
    """A trial run reached a roll that the table has not supplied."""

    def __init__(self, dice: str, label: str, done: Sequence[Rolled]) -> None:
        super().__init__(f"{dice} ({label})")
        self.totals = [str(rolled.total) for rolled in done]

    def advice(self) -> str:
        so_far = f"So far: {', '.join(self.totals)}. " if self.totals else ""
        return (
            f"{so_far}Next: {self}.\n"
            "Type each face, with spaces between. The app rolls any that you leave out."
        )


class _TableDice(Dice):
    """Only the faces that were typed, so that a preview never gives a roll away."""

    def roll(self, dice: str, label: str) -> Rolled:
        short = parse_dice(dice).number > len(self.supplied)
        rolled = super().roll(dice, label)  # Even then, it refuses a face that cannot be.
        if short:
            raise _NeedsDice(dice, label, self.rolls[:-1])
        return rolled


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
        self._who = {"party": [], "one": self._selected[:1]}.get(procedure.who, self._selected)
        if procedure.who == "any" and len(self._selected) == 1 and not inputs and not title:
            self._who = []
        self._seed = secrets.randbits(64)
        self._inputs: dict[str, object] = {}
        """What was given for the fields that are asked for now."""
        self._preview: Outcome | None = None
        self._kept_at: int | None = None
        """Where the undo stack stood before a roll was kept."""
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
        self.form = Form(self._desk, spacing=10)
        self.form.edited.connect(self._edited)
        self.chance, self._needs = heading(size=26), label(wrap=True)
        self._odds = frame(
            line := row(self.chance, self._needs, spacing=14, margins=(14, 4, 14, 4)), "card"
        )
        line.setStretch(1, 1)
        self.faces = QLineEdit(placeholderText="Leave empty, and the app rolls")
        self.faces.setAccessibleName("Dice rolled at the table")
        self.faces.textEdited.connect(self._try)
        self.next_die = label(look="muted", wrap=True, size=13)
        dice_label = label("Dice rolled at the table", "muted", size=13, bold=True)
        self._dice = frame(column(dice_label, self.faces, self.next_die, spacing=3))
        self._stage, self.told, self.rolls = (
            label(look="accent", bold=True),
            label(wrap=True),
            label(look="muted", wrap=True),
        )
        self.told.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._result = frame(
            column(self._stage, self.told, self.rolls, spacing=5, margins=14), "card"
        )
        self.fault = label(look="bad", wrap=True)
        self.cancel = button("Cancel", self.reject)
        self.undo = button("Undo", self._undo)
        self.again = button("Roll again", self._again)
        self.go = button("Apply", self.accept, "primary")
        self.go.setDefault(True)
        top = heading(self._title, 22, wrap=True)
        about = label(self._procedure.summary, "muted", wrap=True)
        parts = (self.form, self._odds, self._dice, self._result, None)
        self._body = scrolled(column(top, about, *parts, spacing=10, margins=(20, 14, 20, 6)))
        self._buttons = frame(row(None, self.cancel, self.undo, self.again, self.go))
        foot = column(self.fault, self._buttons, margins=(20, 4, 20, 16))
        self.setLayout(column(self._body, foot, spacing=0))
        about.setVisible(bool(self._procedure.summary))
        self._dice.hide()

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

    def _try(self) -> None:
        """Show all that can be known before the app rolls."""
        game, procedure = self._desk.document.gm_game, self._procedure
        self._preview, odds, fault, wanted = None, None, "", ""
        fields: list[Field] = []
        ready = False
        try:
            call, fields, faults = prepare(game, procedure, self._who, self._given)
            self._inputs = {key: self._given[key] for key in call.values if key in self._given}
            if faults:
                # An input not yet filled in is no fault to shout about.
                fault = str(faults[0]) if self._inputs else ""
            else:
                odds = procedure.odds(game, call)
                dice = _TableDice(self._seed, parse_faces(self.faces.text()))
                self._preview = perform(game, procedure, self._who, self._inputs, dice)
                ready = True
                if dice.supplied:
                    wanted = f"{counted(len(dice.supplied), 'die is', 'dice are')} not needed."
        except _NeedsDice as need:
            ready, wanted = True, need.advice()
            self._dice.show()
        except DeskError as error:
            blank = any(
                isinstance(f, TextField | NumberField | MoneyField) and not f.value for f in fields
            )
            too_soon = (
                isinstance(error, BadInput) and blank and not (self._begun or self.faces.text())
            )
            fault = "" if too_soon else str(error)
        self.form.show_sections(_sections([*self._who_field(), *fields]), " ".join(self._who[:1]))
        self._show_odds(odds)
        say(self.next_die, wanted)
        say(self.fault, _COMMAND_LINE_EXAMPLE.sub("", fault))
        self.go.setEnabled(ready)
        self.go.setText("Roll" if ready and not self._preview else "Apply")
        self._show_outcome(self._preview)

    def _show_odds(self, odds: Odds | None) -> None:
        looking = self._desk.document.players_looking
        self._odds.setVisible(odds is not None and not (looking and odds.secret))
        if odds:
            chance = odds.chance
            say(self.chance, "" if chance is None else f"{float(chance * 100):.4g}%")
            self._needs.setText(odds.text)

    def _show_outcome(self, outcome: Outcome | None) -> None:
        kept = self._kept_at is not None
        lines = self._desk.told(outcome) if outcome else []
        rolls = [f"{each.label} ({each.text})" for each in outcome.rolls] if outcome else []
        if outcome and len(lines) < len(outcome.lines):
            lines, rolls = [*lines, "The GM’s part is hidden while players are looking."], []
        self._stage.setText("Result" if kept else "What will happen")
        bullet = "•  " if len(lines) > 1 else ""
        say(self.told, "\n".join(bullet + line for line in _at_most(lines, _MOST_LINES)))
        say(
            self.rolls,
            "\n".join(rolls) if len(rolls) <= _MOST_ROLLS else counted(len(rolls), "roll"),
        )
        self._result.setVisible(bool(lines or rolls))
        self.form.setEnabled(not kept)
        self.faces.setEnabled(not kept)
        self.cancel.setVisible(not kept)
        self.undo.setVisible(kept)
        self.again.setVisible(
            kept and self._procedure.topic in ("roll", "hidden") and not self._odds.isHidden()
        )
        self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()
        super().showEvent(event)

    def _fit(self) -> None:
        """Grow to hold the content, as far as the screen allows."""
        body = self._body.widget()
        assert body is not None
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        wanted = body.heightForWidth(self.width() - 12) + 60 + (0 if self.fault.isHidden() else 44)
        most = self.screen().availableGeometry().height() - 80
        self.resize(self.width(), max(self.height(), min(wanted, most)))

    def accept(self) -> None:
        if self._kept_at is not None:
            super().accept()
        elif self._preview:
            self._desk.keep(self._procedure, self._preview, self._title)
            if len(self._preview.lines) == 1:  # More than that has just been read here.
                self._desk.announce(self._preview)
            super().accept()
        elif self.go.isEnabled():
            self._roll()

    def _roll(self) -> None:
        document = self._desk.document
        try:
            faces = parse_faces(self.faces.text())
            with WatchedDice(self, self._title, self._seed, faces) as dice:
                outcome = perform(document.gm_game, self._procedure, self._who, self._inputs, dice)
        except Cancelled:
            return
        except DeskError as error:
            say(self.fault, str(error))
            return
        self._kept_at = document.undo_stack.index()
        self._desk.keep(self._procedure, outcome, self._title)
        self.go.setText("Done")
        self.go.setFocus()
        self._dice.hide()
        self._show_outcome(outcome)
        QTimer.singleShot(0, self, lambda: self._body.ensureWidgetVisible(self._stage, 0, 200))

    def _undo(self) -> None:
        self._desk.document.undo_stack.setIndex(self._kept_at or 0)
        self._start_over()

    def _again(self) -> None:
        self.faces.clear()
        self._start_over()
        if not self._preview:
            self.accept()

    def _start_over(self) -> None:
        self._kept_at, self._seed = None, secrets.randbits(64)
        self._dice.show()
        self._try()


def _at_most(lines: list[str], most: int) -> list[str]:
    return lines if len(lines) <= most else [*lines[:most], f"… and {len(lines) - most:,} more."]


def _sections(fields: Sequence[Field]) -> list[Section]:
    """A section a field, but numbers that come together share a row, as do those that ask to."""
    groups: list[list[Field]] = []
    for field in fields:
        if groups and (
            field.beside or all(isinstance(each, NumberField) for each in (field, groups[-1][0]))
        ):
            groups[-1].append(field)
        else:
            groups.append([field])
    return [Section("", group, inline=len(group) > 1) for group in groups]
