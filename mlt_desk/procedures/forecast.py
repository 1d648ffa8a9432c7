"""The company's money and wages by month: what has been, and what lies ahead with no income."""

from collections import Counter
from typing import NamedTuple

from mlt_desk.party import Currency
from mlt_desk.procedures.accounts import company_statement
from mlt_desk.procedures.wages import Payroll, next_payday
from mlt_desk.rules import MONTH, Game, dotted

_LEAST_MONTHS, _MONTHS_AHEAD = 12, 3
Steps = list[tuple[int, int]]
"""A time on the clock, and the money held from then on."""


class History(NamedTuple):
    currency: Currency
    now: int
    months: int
    money: Steps
    wages: dict[int, int]
    """Paid, by month."""
    money_ahead: Steps
    wages_ahead: dict[int, int]
    short_at: int | None
    """The first payday that some employer cannot meet."""

    def describe(self, month: int) -> str:
        money, ahead = self.currency.format, month > self.now // MONTH
        steps = self.money_ahead if ahead else self.money
        held = next((sum_ for time, sum_ in reversed(steps) if time < (month + 1) * MONTH), 0)
        wages = (self.wages_ahead if ahead else self.wages).get(month, 0)
        return dotted(
            f"Month {month + 1}" + (", forecast" if ahead else ""),
            f"holding {money(held)}",
            f"wages {money(wages)}" if wages else "",
        )


def history(game: Game, rolls: list[Payroll]) -> History:
    """The forecast supposes no income, and that each employer pays for as long as they can."""
    account, now = company_statement(game), game.clock
    money = list(({0: account.opening} | account.balance_by_time()).items())
    months = max(_LEAST_MONTHS, now // MONTH + 1 + (_MONTHS_AHEAD if rolls else 0))
    paydays = [max(due, now) for due in range(next_payday(game), months * MONTH, MONTH) if rolls]
    # Each employer's paydays that can be met, wages and arrears.
    employers = [(roll.months or 0, roll.wages, roll.arrears) for roll in rolls]
    held = account.closing
    money_ahead, wages_ahead = [(now, held)], Counter[int]()
    for number, time in enumerate(paydays):
        paying = [(wages, arrears) for met, wages, arrears in employers if number < met]
        bill = sum(wages if number else wages + arrears for wages, arrears in paying)
        held -= bill
        money_ahead.append((time, held))
        wages_ahead[time // MONTH] += bill
    all_meet = min((met for met, _, _ in employers), default=0)
    short_at = paydays[all_meet] if all_meet < len(paydays) else None
    paid = account.wages_by_month()
    return History(
        game.ruleset.currency, now, months, money, paid, money_ahead, wages_ahead, short_at
    )
