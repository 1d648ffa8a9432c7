"""How loyal every follower is, and the secret history behind the selected one's."""

from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout

from mlt_desk.party import MoraleEvent
from mlt_desk.rules import Agenda, Due, Employment, Game, Member, Stat, signed
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.members.columns import LEADER, NAME, OWED, sheet_column
from mlt_desk_ui.members.table import MemberTable, flat
from mlt_desk_ui.procedures.buttons import ProcedureButtons
from mlt_desk_ui.views.pages import TabPage
from mlt_desk_ui.widgets.basics import (
    Growing,
    button,
    column,
    frame,
    heading,
    label,
    row,
    rule,
    scrolled,
    title_label,
)
from mlt_desk_ui.widgets.painting import RIGHT


def _loyalty(game: Game, member: Member) -> Stat | None:
    if member.role not in ("henchman", "hireling"):
        return None
    return game.sheet(member.id).stats.get(Employment.of(game).loyalty_stat)


class LoyaltyPage(TabPage):
    key = "loyalty"

    @staticmethod
    def chip(desk: Desk) -> str:
        kept = Employment.of(desk.document.game).loyalty_stat
        return "Loyalty" if kept and not desk.document.players_looking else ""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._shown: object = ()
        title = title_label("Loyalty, and its history")
        self.table = MemberTable(desk, "Loyalty of every follower")
        self.history = scrolled(column())
        self.history.setAccessibleName("History of loyalty")
        self.buttons = ProcedureButtons(desk)
        sides = row(Growing(self.table, 4), Growing(self.history, 3), spacing=10)
        top = row(title, None, label("Players never see this page.", "muted"))
        self.setLayout(column(top, Growing(sides), self.buttons, spacing=10))

    def refresh(self) -> None:
        game = self.game
        followers = [member for member in game.members if _loyalty(game, member)]
        first = _loyalty(game, followers[0]) if followers else None
        figure = [sheet_column(first.key, first.label)] if first else []
        self.table.show_members([NAME, LEADER._replace(yields=1), *figure, OWED], flat(followers))
        chosen = self.table.chosen
        self.buttons.offer("loyalty", chosen)
        member = game.member(chosen[0]) if chosen else None
        loyalty = _loyalty(game, member) if member else None
        due = [each for each in Agenda.of(game).due(game) if each.secret] if member else []
        due = [each for each in due if member and each.member == member.id]
        if (shown := (member, loyalty, game.ruleset)) != self._shown:
            self._shown = shown
            card = frame(layout := column(spacing=6, margins=14), "card")
            if member and loyalty:
                layout.addLayout(self._history(member, loyalty, due))
            else:
                words = "Select a follower to see what has made them loyal, or not."
                layout.addWidget(label(words, "muted", wrap=True))
            layout.addStretch(1)
            if old := self.history.takeWidget():
                old.deleteLater()
            self.history.setWidget(card)

    def _history(self, member: Member, loyalty: Stat, due: list[Due]) -> QGridLayout:
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        grid.setVerticalSpacing(9)
        name = heading(member.called, 18, wrap=True)
        grid.addWidget(name, 0, 0)
        grid.addWidget(heading(loyalty.text, 22), 0, 1, RIGHT)
        grid.addWidget(rule(), 1, 0, 1, 3)
        events = list(enumerate(member.morale_history))
        # The sheet has a line for each event too; here they get their dates instead.
        dated = {event.label for _, event in events}
        for part in (part for part in loyalty.parts if part.amount and part.label not in dated):
            grid.addWidget(label(part.label, wrap=True), line := grid.rowCount(), 0)
            grid.addWidget(label(signed(part.amount)), line, 1, RIGHT)
        for each in due:
            grid.addWidget(self._due_line(each), grid.rowCount(), 0, 1, 3)
        title = "History" if events else "" if due else "Nothing has happened yet."
        grid.addWidget(label(title, "muted", wrap=True, bold=bool(events)), grid.rowCount(), 0)
        for place, event in reversed(events):
            self._add_event(grid, member.id, place, event)
        return grid

    def _due_line(self, due: Due) -> QFrame:
        line = row(Growing(label(due.text, wrap=True)), margins=(10, 5, 4, 5))
        if action := due.action:
            line.addWidget(
                button(f"{action.label}…", partial(self.desk.act, action, due.member), "link")
            )
        return frame(line, "todo")

    def _add_event(self, grid: QGridLayout, member_id: str, place: int, event: MoraleEvent) -> None:
        when, line = (
            label(self.game.ruleset.timekeeping.clock_text(event.time), "muted"),
            grid.rowCount(),
        )
        when.setFont(theme.font(12))
        grid.addLayout(column(label(event.label, wrap=True), when, spacing=0), line, 0)
        look = "bad" if event.amount < 0 else "good" if event.amount else "muted"
        grid.addWidget(label(signed(event.amount), look, bold=True), line, 1, RIGHT)
        strike = button("×", lambda: self._strike(member_id, place), "link", "Strike this out")
        grid.addWidget(strike, line, 2)

    def _strike(self, member_id: str, place: int) -> None:
        events = self.document.gm_game.member(member_id).morale_history
        kept = events[:place] + events[place + 1 :]
        self.document.edit(
            "Strike from a follower’s history",
            lambda draft: draft.change(member_id, morale_history=kept),
        )
