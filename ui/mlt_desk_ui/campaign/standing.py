"""Standing income and costs, and what living in town comes to."""

from collections import defaultdict
from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout

from mlt_desk.procedures.standing import end_standing, terms_text
from mlt_desk.rules import Game, LivingCost, Travel, account_name, capital, counted, dotted, in_town
from mlt_desk.rules.living import current_sums
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.procedures.buttons import ProcedureButtons
from mlt_desk_ui.views.pages import TotalsPage
from mlt_desk_ui.widgets.basics import Growing, button, column, frame, heading, label, scrolled
from mlt_desk_ui.widgets.painting import RIGHT

_MOST_LODGERS = 40
Entry = tuple[str, str, str, int]
"""A name, the words under it, the sum as written, and its sign."""


class StandingPage(TotalsPage):
    key = "standing"

    @staticmethod
    def chip(desk: Desk) -> str:
        return "Income and costs" if desk.document.game.ruleset.currency.coins else ""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._shown: object = None
        self.buttons, self.cards = ProcedureButtons(desk), scrolled(column())
        self.setLayout(column(self.buttons, Growing(self.cards), spacing=10))

    def refresh(self) -> None:
        self.keep_surveyed()
        self.buttons.offer("standing", self.document.selection)

    def survey(self, game: Game) -> None:
        sums, living = _sums(game), _living(game)
        if (shown := (sums, living, in_town(game))) == self._shown:
            return
        self._shown = shown
        about = "Received and paid as the days pass."
        nothing = "None yet. A patron’s contract, a rent or an estate goes here."
        cards = [self._card("Standing income and costs", about if sums else nothing, sums, True)]
        if living:
            when = "Paid day by day, in place of eating the stores."
            idle = "Not paid while the company is in the field."
            cards.append(self._card("Living in town", when if in_town(game) else idle, living))
        if old := self.cards.takeWidget():
            old.deleteLater()
        self.cards.setWidget(frame(column(*cards, None, spacing=10)))

    def _card(self, title: str, about: str, entries: list[Entry], can_end: bool = False) -> QFrame:
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        grid.setVerticalSpacing(8)
        for place, (name, under, amount, sign) in enumerate(entries):
            words = (label(name, wrap=True, bold=True), label(under, "muted", wrap=True, size=13))
            grid.addLayout(column(*words, spacing=0), place, 0)
            look, mark = ("good", "+") if sign > 0 else ("bad", "−")
            grid.addWidget(label(mark + amount, look), place, 1, RIGHT)
            if can_end:
                end = partial(self.desk.ask, end_standing, inputs={"which": str(place + 1)})
                grid.addWidget(button("End…", end, "link", f"End {name}"), place, 2)
        top = column(heading(title, 18), label(about, "muted", wrap=True), spacing=0)
        return frame(column(top, grid, spacing=10, margins=(16, 10, 12, 14)), "card")


def _sums(game: Game) -> list[Entry]:
    date, money = game.ruleset.timekeeping.date_text, game.ruleset.currency.format
    return [
        (
            each.text,
            dotted(
                capital(account_name(game, each.account)),
                "" if each.times == 0 else f"next on {date(each.next_at)}",
                counted(each.times, "more payment") if each.times else "",
                f"{money(each.owed)} owed" if each.owed else "",
            ),
            terms_text(game, each),
            each.amount,
        )
        for each in current_sums(game)
    ]


def _living(game: Game) -> list[Entry]:
    money = game.ruleset.currency.format
    lodgers: dict[str, list[LivingCost]] = defaultdict(list)
    for cost in Travel.of(game).living_costs(game):
        lodgers[cost.account].append(cost)
    entries = [
        (
            game.member(account).called,
            dotted(*(f"{capital(cost.label)} {money(cost.a_month)}" for cost in costs)),
            sum(cost.a_month for cost in costs),
        )
        for account, costs in lodgers.items()
    ]
    if rest := entries[_MOST_LODGERS:]:
        entries[_MOST_LODGERS:] = [(counted(len(rest), "other"), "", sum(each[2] for each in rest))]
    return [(name, under, f"{money(total)} a month", -1) for name, under, total in entries]
