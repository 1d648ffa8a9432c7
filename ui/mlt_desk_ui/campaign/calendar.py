"""The date, payday, and how long each employer can last."""

from functools import partial

from mlt_desk.procedures.clock import WHEREABOUTS, wait
from mlt_desk.procedures.due import add_reminder
from mlt_desk.procedures.forecast import history
from mlt_desk.procedures.wages import (
    days_to_payday,
    pay_arrears,
    payday,
    payday_text,
    payroll,
    payrolls,
)
from mlt_desk.rules import Cell, Employment, Game, Member, Travel, hunger_outlook, in_town
from mlt_desk_ui import theme
from mlt_desk_ui.campaign.chart import MoneyChart
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.members.columns import MONEY, NAME, MemberColumn
from mlt_desk_ui.members.leader import arrears_bill, months_left, wage_bill
from mlt_desk_ui.members.table import MemberTable, flat
from mlt_desk_ui.procedures.buttons import ProcedureButtons
from mlt_desk_ui.views.pages import TotalsPage, empty_card
from mlt_desk_ui.widgets.basics import (
    Growing,
    button,
    column,
    frame,
    label,
    on_choice,
    row,
    say,
    scrolled,
    show_checked,
    styled,
    title_label,
)


def _arrears(game: Game, member: Member) -> Cell:
    bill = arrears_bill(game, payroll(game, member.id))
    return bill if bill.value else ""


_COLUMNS = (
    NAME._replace(heading="Employer"),
    MONEY,
    MemberColumn("wages", "Wages a month", lambda game, m: wage_bill(game, payroll(game, m.id))),
    MemberColumn("arrears", "Arrears", _arrears, alarm=lambda game, member: True),
    MemberColumn(
        "months",
        "Wages in hand",
        lambda game, member: months_left(game, payroll(game, member.id)),
        alarm=lambda game, member: payroll(game, member.id).months == 0,
    ),
)


class CalendarPage(TotalsPage):
    key = "calendar"

    @staticmethod
    def chip(desk: Desk) -> str:
        return "Calendar and pay" if Employment.of(desk.document.game).pays_wages else "Calendar"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._employers: dict[str, int] = {}
        self._arrears = 0
        self._runs_out: dict[str, str] = {}
        self.date, self.due = title_label(), label(wrap=True)
        self.date.setFont(theme.serif(26))
        self.day = button("A day", partial(self._wait, days=1), "link", "Let a day pass")
        self.week = button("A week", partial(self._wait, days=7), "link", "Let a week pass")
        self.to_payday = button("Until payday", self._wait_for_payday, "link")
        self.places = {
            key: button(words.capitalize(), look="chip") for key, words in WHEREABOUTS.items()
        }
        for key, chip in self.places.items():
            on_choice(chip, partial(desk.run, wait, inputs={"where": key}, title=chip.text()))
        self.warning = label(look="bad", wrap=True)
        self.buttons = ProcedureButtons(desk)
        self.chart = MoneyChart()
        self.table = MemberTable(desk, "Employers", ("treasure",))
        self._nothing = empty_card("The clock", "Time heals, and ends what lasts only a while.")
        top = row(Growing(self.date), *self.places.values(), spacing=4)
        skips = (label("Skip", "muted"), self.day, self.week, self.to_payday)
        middle = row(Growing(self.due, 9), None, *skips, spacing=4)
        card = frame(column(top, middle, self.buttons, spacing=4, margins=(16, 6, 12, 12)), "card")
        below = map(Growing, (self.table, self._nothing))
        self.setLayout(column(scrolled(column(card, Growing(self.chart), self.warning, *below))))

    def refresh(self) -> None:
        game = self.game
        self.keep_surveyed()
        self.date.setText(game.ruleset.timekeeping.clock_text(game.clock))
        for key, chip in self.places.items():
            chip.setVisible(Travel.of(game).overland)
            show_checked(chip, key == game.where)
        runs_out = MemberColumn(
            "runs-out", "Money runs out", lambda _, m: self._runs_out.get(m.id, "")
        )
        self.table.show_members((*_COLUMNS, runs_out), self._employers)
        self.table.setVisible(bool(self._employers))
        due = bool(self._employers) and days_to_payday(game) <= 0
        self.to_payday.setVisible(bool(self._employers))
        self.to_payday.setEnabled(not due)
        styled(self.due, "bad" if due else "muted")
        unwanted = [] if self._arrears else [pay_arrears.id]
        unwanted += [add_reminder.id] if self.document.players_looking else []
        self.buttons.offer(
            "calendar",
            self.document.selection,
            only=lambda procedure: procedure.id not in unwanted,
            main=payday if due else wait,
        )

    def survey(self, game: Game) -> None:
        ruleset, rolls = game.ruleset, payrolls(game)
        self._arrears = sum(roll.arrears for roll in rolls)
        self._employers = flat(roll.employer for roll in rolls)
        bill = ruleset.currency.format(sum(roll.wages for roll in rolls) + self._arrears)
        if self._arrears:
            bill += f", with {ruleset.currency.format(self._arrears)} of arrears"
        say(self.due, f"{payday_text(game)}. It comes to {bill}." if rolls else "")
        has_money = bool(ruleset.currency.coins)
        forecast = history(game, rolls, self.desk.statement) if has_money else None
        if forecast:
            self.chart.show_history(forecast)
            date = ruleset.timekeeping.date_text
            self._runs_out = {
                each.account: date(each.time) if each.time > game.clock else "Now"
                for each in forecast.shortfalls
            }
        say(self.warning, forecast.warning() if forecast else "")
        self.chart.setVisible(has_money)
        self._nothing.setVisible(not has_money)

    def _wait(self, days: int) -> None:
        """Hunger is warned of first, in the dialog."""
        game = self.document.gm_game
        hungry = not in_town(game) and hunger_outlook(game, days)
        (self.desk.ask if hungry else self.desk.run)(wait, inputs={"days": days})

    def _wait_for_payday(self) -> None:
        self._wait(days=days_to_payday(self.game))
