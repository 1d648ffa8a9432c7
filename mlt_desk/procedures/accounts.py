"""Reading the ledger: statements with a running balance, and money month by month."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate, islice
from operator import attrgetter

from mlt_desk.party import LedgerLine
from mlt_desk.party.records import CROSSING, lines_in_common
from mlt_desk.procedures.wages import WAGES
from mlt_desk.rules import FUND, MONTH, Game

_LINES_IN_A_STEP = 2000


class Statement:
    """Some accounts' lines. Kept from one edit to the next, it reads only those that are new."""

    def __init__(self, accounts: Collection[str] | None = None) -> None:
        self.accounts = accounts
        """None for the fund and all who were in the company at the time, whose past is fixed."""
        self.lines: list[LedgerLine] = []
        self.opening = self.closing = 0
        """What was held before the first line (nothing, unless the ledger was lost), and now."""
        self._ledger: tuple[LedgerLine, ...] = ()
        # The sums of the first so many lines.
        self._money, self._wages = [0], [0]

    def read(self, game: Game) -> "Statement":
        self._read_lines(game.party.ledger)
        self.closing = self._held(game)
        self.opening = self.closing - self._money[-1]
        return self

    def read_ahead(self, ledger: tuple[LedgerLine, ...]) -> Iterator[None]:
        """Most of the work of the first `read` of a long ledger, in short steps."""
        while (end := lines_in_common(self._ledger, ledger) + _LINES_IN_A_STEP) < len(ledger):
            self._read_lines(ledger[:end])
            yield

    def _read_lines(self, ledger: tuple[LedgerLine, ...]) -> None:
        common = lines_in_common(self._ledger, ledger)
        kept = len(self.lines) - len(self._own(self._ledger[common:]))
        new = self._own(ledger[common:])
        self._ledger, self.lines[kept:] = ledger, new
        wages = [-line.money if line.kind == WAGES else 0 for line in new]
        self._money[kept:] = accumulate([line.money for line in new], initial=self._money[kept])
        self._wages[kept:] = accumulate(wages, initial=self._wages[kept])

    def _own(self, lines: Iterable[LedgerLine]) -> list[LedgerLine]:
        if self.accounts is None:
            return [line for line in lines if not line.outside]
        return [line for line in lines if line.account in self.accounts and line.kind != CROSSING]

    def _held(self, game: Game) -> int:
        if self.accounts is None:
            return game.fund + game.pile.money + sum(member.money for member in game.members)
        return sum(game.fund if each == FUND else game.member(each).money for each in self.accounts)

    def balance_after(self, place: int) -> int:
        return self.opening + self._money[place + 1]

    @property
    def balances(self) -> list[int]:
        """What the accounts held after each line."""
        return [self.opening + money for money in self._money[1:]]

    @property
    def most_held(self) -> int:
        return self.opening + max(self._money)

    def wages_by_month(self) -> dict[int, int]:
        """What was paid, by the month of the campaign, counting from 0."""
        return {
            self.lines[start].time // MONTH: paid
            for start, end in self._spans(MONTH)
            if (paid := self._wages[end] - self._wages[start])
        }

    def balance_by_time(self, span: int = 1) -> dict[int, int]:
        """What was held once all was done at the first moment, and in each span of seconds."""
        lasts = (end - 1 for _, end in (*islice(self._spans(1), 1), *self._spans(span)))
        return {self.lines[last].time: self.balance_after(last) for last in lasts}

    def _spans(self, span: int) -> Iterator[tuple[int, int]]:
        """Where the lines of each span start and end."""
        start = 0
        while start < len(self.lines):
            over = (self.lines[start].time // span + 1) * span
            end = bisect_left(self.lines, over, start + 1, key=attrgetter("time"))
            yield start, end
            start = end


def company_statement(game: Game) -> Statement:
    return Statement().read(game)


def statement(game: Game, accounts: Collection[str]) -> Statement:
    return Statement(accounts).read(game)
