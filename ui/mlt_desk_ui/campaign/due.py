"""What waits for the GM, each line with its button; and the reminders still to come."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QFrame

from mlt_desk.procedures.due import add_reminder, due_list, forget, wave_away, waved_list
from mlt_desk.rules import Draft, Due, Game, counted
from mlt_desk_ui.campaign.status import due_in_view
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.views.pages import TotalsPage
from mlt_desk_ui.widgets.basics import (
    Growing,
    button,
    caption,
    column,
    heading,
    label,
    row,
    say,
    scrolled,
    styled,
)
from mlt_desk_ui.widgets.keyed import KeyedWidgets

_MOST_LINES = 30


class LineButton(NamedTuple):
    label: str
    press: Callable[[], object]


class DueLine(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._presses: list[Callable[[], object]] = []
        self.text, self._secret = label(wrap=True), label("GM only", "muted", size=12)
        self.go = button("", partial(self._press, 0), "outline")
        self.all = button("", partial(self._press, 1), "link")
        self.wave = button("", partial(self._press, 2), "link")
        parts = (Growing(self.text), self._secret, self.all, self.go, self.wave)
        self.setLayout(row(*parts, margins=(12, 4, 6, 4)))
        self.wave.setMinimumWidth(84)
        self.setMinimumHeight(42)

    def show_line(self, line: Due, *buttons: LineButton | None) -> None:
        """The buttons are its own, that for all like it, and waving it away."""
        styled(self, "todo" if line.urgent else "card")
        self.text.setText(line.text)
        self._secret.setVisible(line.secret)
        self._presses = [each.press if each else lambda: None for each in buttons]
        for widget, each in zip((self.go, self.all, self.wave), buttons, strict=True):
            widget.setVisible(each is not None)
            widget.setText(caption(each.label) if each else "")
            widget.setAccessibleDescription(line.text)

    def _press(self, place: int) -> None:
        self._presses[place]()


class DueSection(QFrame):
    def __init__(self, title: str = "") -> None:
        super().__init__()
        self._title, self._more = heading(title, 18), label(look="muted")
        lines = column(spacing=4)
        self.lines = KeyedWidgets[str, DueLine](lines, lambda _: DueLine())
        self.setLayout(column(self._title, lines, self._more, spacing=4))
        self._title.setVisible(bool(title))

    def rows_for(self, lines: Sequence[Due]) -> list[tuple[DueLine, Due]]:
        shown = {line.key: line for line in lines[:_MOST_LINES]}
        more = len(lines) - _MOST_LINES
        say(self._more, f"{more:,} more will follow these." if more > 0 else "")
        self.setVisible(bool(lines))
        return list(zip(self.lines.show(list(shown)), shown.values(), strict=True))


class DuePage(TotalsPage):
    key = "due"

    @staticmethod
    def chip(desk: Desk) -> str:
        return "What is due"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.title = heading(size=22)
        self.remind = button("Add a reminder…", partial(desk.ask, add_reminder))
        self.now, self.later, self.waved = (
            DueSection(),
            DueSection("Later"),
            DueSection("Waved away"),
        )
        self._nothing = label("Paydays, rolls, levels and reminders gather here.", "muted")
        body = column(self._nothing, self.now, self.later, self.waved, None, spacing=14)
        self.setLayout(column(row(self.title, None, self.remind), Growing(scrolled(body))))

    def refresh(self) -> None:
        self.remind.setVisible(not self.document.players_looking)
        if self.document.players_looking and self._surveyed is not self.game:
            self.survey(self.game)  # A secret line must not linger, even for a moment.
        self.keep_surveyed()

    def survey(self, game: Game) -> None:
        lines = due_in_view(self.document)
        self.title.setText(
            f"{counted(len(lines), 'thing is', 'things are')} due" if lines else "Nothing is due"
        )
        self._nothing.setVisible(not lines)
        offered: list[object] = []
        for widget, line in self.now.rows_for(lines):
            alike = [each.member for each in lines if each.member and each.action == line.action]
            for_all = None
            if len(alike) > 1 and line.action not in offered and self._takes_several(line):
                offered.append(line.action)
                for_all = LineButton(f"All {len(alike):,}…", partial(self._act, line, alike))
            wave = LineButton(line.wave_label, partial(self._wave, line))
            widget.show_line(line, self._button(line), for_all, wave)
        for widget, line in self.later.rows_for(_later(game)):
            widget.show_line(line, None, None, self._edit("Remove", "Remove a reminder", line))
        waved = [
            each for each in waved_list(game) if not each.secret or game is self.document.gm_game
        ]
        for widget, line in self.waved.rows_for(waved):
            back = self._edit("Bring back", "Bring back what is due", line)
            widget.show_line(line._replace(urgent=False), None, None, back)

    def _takes_several(self, line: Due) -> bool:
        action = line.action
        return action is not None and self.desk.procedure(action.procedure).who in ("some", "any")

    def _button(self, line: Due) -> LineButton | None:
        if action := line.action:
            words = action.label + ("…" if action.ask else "")
            return LineButton(words, partial(self._act, line, [line.member] if line.member else []))
        return LineButton("Show", partial(self._show, line)) if line.place else None

    def _edit(self, words: str, step: str, line: Due) -> LineButton:
        return LineButton(words, lambda: self.document.edit(step, partial(wave_away, line=line)))

    def _as_it_stands(self, line: Due) -> Due | None:
        """In a large company the lines follow an edit a moment late, so one may be gone."""
        return next(
            (each for each in due_list(self.document.gm_game) if each.key == line.key), None
        )

    def _act(self, line: Due, who: Sequence[str]) -> None:
        if (now := self._as_it_stands(line)) and (action := now.action):
            start = self.desk.ask if action.ask else self.desk.run
            start(action.procedure, [key for key in who if key in self.game], action.inputs)

    def _show(self, line: Due) -> None:
        self.document.select([line.member] if line.member else self.document.selection)
        self.desk.place_wanted.emit(line.place)

    def _wave(self, line: Due) -> None:
        def wave(draft: Draft) -> None:
            if now := self._as_it_stands(line):
                wave_away(draft, now)

        self.document.edit("Wave away", wave)


def _later(game: Game) -> list[Due]:
    date = game.ruleset.timekeeping.calendar.text
    return [
        Due(repr(each), f"{date(each.day)}: {each.text}", wave=partial(forget, each), secret=True)
        for each in game.reminders
        if each.day > game.today
    ]
