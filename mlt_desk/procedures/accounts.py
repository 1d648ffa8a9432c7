"""Reading the ledger: statements with a running balance, and money month by month."""

from collections.abc import Collection
from itertools import accumulate
from typing import NamedTuple

from mlt_desk.party import LedgerLine
from mlt_desk.party.records import CROSSING
from mlt_desk.procedures.wages import WAGES
from mlt_desk.rules import FUND, MONTH, Game


class Statement(NamedTuple):
    lines: list[LedgerLine]
    balances: list[int]
    """What the accounts held after each line."""
    opening: int
    """What they held before the first line: nothing, unless the ledger was left behind."""

    @property
    def closing(self) -> int:
        return self.balances[-1] if self.balances else self.opening

    def wages_by_month(self) -> dict[int, int]:
        """What was paid, by the month of the campaign, counting from 0."""
        paid: dict[int, int] = {}
        for line in self.lines:
            if line.kind == WAGES:
                paid[line.time // MONTH] = paid.get(line.time // MONTH, 0) - line.money
        return paid

    def balance_by_time(self) -> dict[int, int]:
        """What was held once all was done at each moment."""
        return {line.time: held for line, held in zip(self.lines, self.balances, strict=True)}


def company_statement(game: Game) -> Statement:
    """The fund and all who were in the company at the time, so that its past never changes."""
    lines = [line for line in game.party.ledger if not line.outside]
    return _ending_at(
        game.fund + game.pile.money + sum(member.money for member in game.members), lines
    )


def statement(game: Game, accounts: Collection[str]) -> Statement:
    ledger = game.party.ledger
    lines = [line for line in ledger if line.account in accounts and line.kind != CROSSING]
    held = sum(game.fund if each == FUND else game.member(each).money for each in accounts)
    return _ending_at(held, lines)


def _ending_at(held: int, lines: list[LedgerLine]) -> Statement:
    opening = held - sum(line.money for line in lines)
    balances = list(accumulate((line.money for line in lines), initial=opening))
    return Statement(lines, balances[1:], opening)
