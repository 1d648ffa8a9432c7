"""A game's coins: reading and writing sums, and making change."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from mlt_desk.errors import BadInput
from mlt_desk.party.limits import MOST_MONEY
from mlt_desk.text import fold, listed

Purse = dict[int, int]

_GROUPED = r"\d{1,3}(?:[,'’\s]\d{3})+(?!\d)"
_TERM = re.compile(
    rf"(?P<before>[£$€]?)\s*(?P<whole>{_GROUPED}|\d{{1,18}})(?P<part>[.,]\d{{1,6}})?"
    r"\s*(?P<after>(?!and\b)[^\W\d]+(?: (?!and\b)[^\W\d]+)?)?\.?(?:\s*(?:[,;+]|and\b))?\s*"
)


class Coin(NamedTuple):
    symbol: str
    worth: int
    """In the smallest coin."""
    names: tuple[str, ...] = ()
    """Other words for it, the singular first."""
    written: bool = True
    """Whether sums are written in it, or it is only understood."""
    template: str = "{number} {symbol}"

    def format(self, number: int) -> str:
        return self.template.format(number=f"{number:,}", symbol=self.symbol)


class Currency(NamedTuple):
    coins: tuple[Coin, ...] = ()
    """Largest first, down to one of worth 1. A game without money has none."""
    unit: str = ""
    """The symbol of the coin that a bare number means."""
    keeps_coins: bool = False
    """Whether a purse keeps the very coins put in it, or holds its sum as it is written."""
    everyday: str = ""
    """The symbol of the coin that shares of treasure round down to, if it is not `unit`."""

    @property
    def everyday_worth(self) -> int:
        return next(
            coin.worth for coin in self.coins if coin.symbol == (self.everyday or self.unit)
        )

    @property
    def main(self) -> Coin:
        return next(coin for coin in self.coins if coin.symbol == self.unit)

    def as_written(self, amount: int) -> Purse:
        """The fewest everyday coins that make the amount."""
        coins = {}
        for coin in self.coins:
            if coin.written and amount >= coin.worth:
                coins[coin.worth], amount = divmod(amount, coin.worth)
        return coins

    def format(self, amount: int | Fraction) -> str:
        """`1,250 dr 3 ob`."""
        sign = "−" if amount < 0 else ""
        return sign + self.format_coins(self.as_written(abs(round(amount))))

    def format_coins(self, purse: Mapping[int, int]) -> str:
        terms = [coin.format(purse[coin.worth]) for coin in self.coins if purse.get(coin.worth)]
        return " ".join(terms) or (self.main.format(0) if self.coins else "")

    def parse(self, text: str) -> int:
        return worth(self.parse_coins(text))

    def parse_coins(self, text: str) -> Purse:
        """The coins named in a sum as people write it."""
        text = text.strip()
        if text and not self.coins:
            raise BadInput("This game has no money.")
        if text.startswith(("-", "−")):
            raise BadInput(f"“{text}” is negative; a sum of money cannot be.")
        purse: Purse = {}
        position = 0
        while position < len(text):
            term = _TERM.match(text, position)
            word = term and (term["before"] + (term["after"] or ""))
            coin = self._coin(word or self.unit)
            if not term or not coin or (not word and term.span() != (0, len(text))):
                symbols = listed((coin.symbol for coin in self.coins), "or")
                raise BadInput(f"“{text}” is not a sum of money. Write it in {symbols}.")
            purse = merged(purse, self._term(text, term["whole"], term["part"] or "", coin))
            position = term.end()
        if worth(purse) > MOST_MONEY:
            raise BadInput(f"“{text}” is more money than a party can hold.")
        return self.tidy(purse)

    def _coin(self, word: str) -> Coin | None:
        for coin in self.coins:
            names = {fold(name) for name in (coin.symbol, *coin.names)} - {""}
            spelt = {fold(word), fold(word).removesuffix("s")} if word[0].isalpha() else set()
            if word == coin.symbol or names & spelt:
                return coin
        return None

    def _term(self, text: str, whole: str, part: str, coin: Coin) -> Purse:
        number = int(re.sub(r"\D", "", whole))
        if len(part) == 4 and whole.isdigit() and 0 < number < 1000:
            raise BadInput(
                f"“{text}” is ambiguous: write {whole}{part[1:]} for thousands, "
                "or name the smaller coins."
            )
        rest = Fraction(f"0.{part[1:] or 0}") * coin.worth
        if rest.denominator != 1:
            raise BadInput(f"“{text}” cannot be made of whole coins.")
        return merged({coin.worth: number}, self.as_written(int(rest)))

    def tidy(self, purse: Mapping[int, int]) -> Purse:
        """The coins as a purse of this game holds them."""
        return merged(purse) if self.keeps_coins else self.as_written(worth(purse))

    def after_paying(self, purse: Mapping[int, int], amount: int) -> Purse:
        """What is left in the purse, with change made. It must hold the amount."""
        left = dict(purse)
        for coin_worth in sorted(left, reverse=True):
            spent = min(left[coin_worth], amount // coin_worth)
            left[coin_worth] -= spent
            amount -= spent * coin_worth
        if amount:
            # Every coin left is worth more than is still owed: break the smallest.
            broken = min(coin_worth for coin_worth, number in left.items() if number)
            left[broken] -= 1
            left = merged(left, self.as_written(broken - amount))
        return self.tidy(left)


def worth(purse: Mapping[int, int]) -> int:
    return sum(coin_worth * number for coin_worth, number in purse.items())


def merged(*purses: Mapping[int, int]) -> Purse:
    total: Purse = {}
    for purse in purses:
        for coin_worth, number in purse.items():
            total[coin_worth] = total.get(coin_worth, 0) + number
    return {key: total[key] for key in sorted(total, reverse=True) if total[key]}
