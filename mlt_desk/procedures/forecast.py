"""The company's money and wages by month: what has been, and what lies ahead as things stand."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from mlt_desk.party import Currency
from mlt_desk.procedures.accounts import Statement
from mlt_desk.procedures.wages import WAGES, Payroll, next_payday
from mlt_desk.rules import (
    DAY,
    FUND,
    MONTH,
    Game,
    Timekeeping,
    Travel,
    account_name,
    capital,
    dotted,
    in_town,
    listed,
)
from mlt_desk.rules.living import cost_between, current_sums
from mlt_desk.text import abridged

_LEAST_MONTHS, _MONTHS_AHEAD = 12, 3
_MOST_NAMED = 3
_MOST_STEPS = 150
"""Of past money. More would be too fine to see, and slow to paint."""
_LIVING = "living"
Steps = list[tuple[int, int]]
"""A time on the clock, and the money held from then on."""


class Shortfall(NamedTuple):
    """The first bill that an account cannot meet."""

    time: int
    account: str
    name: str
    bill: str


class History(NamedTuple):
    currency: Currency
    timekeeping: Timekeeping
    now: int
    months: int
    """Of 30 days, from the start of the clock."""
    money: Steps
    wages: dict[int, int]
    """Paid, by month."""
    money_ahead: Steps
    wages_ahead: dict[int, int]
    shortfalls: list[Shortfall]
    """The earliest first."""

    def month_name(self, month: int) -> str:
        day = self.timekeeping.day_at(month * MONTH + MONTH // 2)
        return capital(self.timekeeping.calendar.month_name(day) or f"month {month + 1}")

    def describe(self, month: int) -> str:
        money, ahead = self.currency.format, month > self.now // MONTH
        steps = self.money_ahead if ahead else self.money
        held = next((sum_ for time, sum_ in reversed(steps) if time < (month + 1) * MONTH), 0)
        wages = (self.wages_ahead if ahead else self.wages).get(month, 0)
        short = [each.name for each in self.shortfalls if each.time // MONTH == month]
        return dotted(
            self.month_name(month) + (", forecast" if ahead else ""),
            f"holding {money(held)}",
            f"wages {money(wages)}" if wages else "",
            f"out of money: {listed(abridged(short, _MOST_NAMED))}" if short else "",
        )

    def warning(self) -> str:
        """Whose money runs out and when, and why the company's line goes on above nothing."""
        if not self.shortfalls:
            return ""
        first, *later = self.shortfalls
        when = f"runs out of money on {self.timekeeping.date_text(first.time)}"
        verb = "is out of money" if first.time <= self.now else when
        text = f"{capital(first.name)} {verb} ({first.bill})"
        if later:
            text += f". Next: {listed(abridged((each.name for each in later), _MOST_NAMED))}"
        left = self.money_ahead[-1][1]
        return f"{text}." + (
            f" The {self.currency.format(left)} left at the end is other people’s." if left else ""
        )


class _Payment(NamedTuple):
    time: int
    turn: int
    """On one day: incomes, then costs, then wages."""
    account: str
    amount: int
    """Negative for an income."""
    text: str


def _payments(game: Game, rolls: list[Payroll], end: int) -> Iterator[_Payment]:
    now = game.clock
    for number, due in enumerate(range(next_payday(game), end, MONTH)):
        for roll in rolls:
            bill = roll.wages if number else roll.bill
            yield _Payment(max(due, now), 2, roll.employer.id, bill, WAGES)
    for each in current_sums(game):
        for number, due in enumerate(range(each.next_at, end, each.every * DAY)[: each.times]):
            amount = (0 if number else each.owed) - each.amount
            yield _Payment(due, int(amount > 0), each.account, amount, each.text)


def history(game: Game, rolls: list[Payroll], earlier: Statement | None = None) -> History:
    """The forecast supposes that the company stays put, and that each pays their own bills.

    `earlier` is the company's statement, which is brought up to date.
    """
    account, now = (earlier or Statement()).read(game), game.clock
    spans = (span for span in (DAY, 3 * DAY, 10 * DAY) if now // span <= _MOST_STEPS)
    span = 1 if len(account.lines) <= _MOST_STEPS else next(spans, MONTH)
    money = list(({0: account.opening} | account.balance_by_time(span)).items())
    living = Counter[str]()
    for cost in Travel.of(game).living_costs(game) if in_town(game) else ():
        living[cost.account] += cost.a_month
    looks_ahead = bool(rolls or living or current_sums(game))
    months = max(_LEAST_MONTHS, now // MONTH + 1 + (_MONTHS_AHEAD if looks_ahead else 0))
    by_time: dict[int, list[_Payment]] = {
        time: [] for time in range((now // MONTH + 1) * MONTH, months * MONTH, MONTH) if living
    }
    for payment in sorted(_payments(game, rolls, months * MONTH), key=lambda each: each[:2]):
        by_time.setdefault(payment.time, []).append(payment)
    purses = _Purses(game, account.closing)
    for roll in rolls:
        if roll.arrears > roll.employer.money:
            purses.fall_short(roll.employer.id, now, WAGES)
    money_ahead, wages_ahead = [(now, purses.total)], Counter[int]()
    for time, payments in sorted(by_time.items()):
        for key, a_month in living.items():
            purses.live(key, a_month, money_ahead[-1][0], time)
        for each in payments:
            paid = purses.pay(each)
            if each.turn == 2:
                wages_ahead[time // MONTH] += paid
        money_ahead.append((time, purses.total))
    ruleset, paid_so_far = game.ruleset, account.wages_by_month()
    return History(
        *(ruleset.currency, ruleset.timekeeping, now, months, money, paid_so_far),
        *(money_ahead, wages_ahead, sorted(purses.shortfalls.values(), key=lambda each: each.time)),
    )


class _Purses:
    """What each account would hold. A bill that cannot be met is added to the next of its kind."""

    def __init__(self, game: Game, total: int) -> None:
        self._game, self.total = game, total
        self._held = {FUND: game.fund, **{member.id: member.money for member in game.members}}
        self._owed = Counter[tuple[str, str]]()
        self.shortfalls: dict[str, Shortfall] = {}

    def live(self, account: str, a_month: int, start: int, end: int) -> None:
        cost, held = cost_between(a_month, start, end), self._held[account]
        if cost > held:
            self.fall_short(account, start + (held * MONTH // a_month // DAY + 1) * DAY, _LIVING)
        self._take(account, min(cost, held))

    def pay(self, payment: _Payment) -> int:
        debt = (payment.account, payment.text)
        bill = payment.amount + (self._owed.pop(debt, 0) if payment.amount > 0 else 0)
        paid = min(bill, self._held[payment.account])
        if paid < bill:
            self._owed[debt] = bill - paid
            self.fall_short(payment.account, payment.time, payment.text)
        self._take(payment.account, paid)
        return paid

    def _take(self, account: str, amount: int) -> None:
        self._held[account] -= amount
        self.total -= amount

    def fall_short(self, account: str, time: int, bill: str) -> None:
        if account not in self.shortfalls:
            self.shortfalls[account] = Shortfall(
                time, account, account_name(self._game, account), bill
            )
