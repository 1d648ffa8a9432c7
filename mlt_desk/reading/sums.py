"""Money inside an entry of gear: coins, or what a thing is worth."""

import re
from contextlib import suppress
from typing import NamedTuple

from mlt_desk.errors import BadInput
from mlt_desk.party import Currency
from mlt_desk.party.money import Purse, worth

_LONGEST_SUM = 50
_STARTS = re.compile(r"(?<![\w,.£$€+-])[£$€]?\d")
_AFTER = re.compile(
    r"(?i)(?:\s(?:value|worth))?"
    r"(?:\s?(?P<each>each|ea\.?|apiece)|\s(?P<all>total|in all|the lot))?\Z"
)
_BEFORE = re.compile(
    r"(?i)[\s,:=@–—-]*(?:\b(?P<all>total )?(?:worth|valued?(?: at)?|price|costs?|at)\b:?)?\s*\Z"
)
_LOT = re.compile(r"(?i)(.{2,50}?)['’]?\s(?:worth of|in|of)\s(.+)")
_JUST_COINS = re.compile(r"(?i)(?:\w+ )?(?:coins?|coinage|cash|change)|gold|silver|copper|bronze")


class Worth(NamedTuple):
    rest: str
    """The text without it."""
    amount: int
    of_all: bool = False
    """Whether it is said to be that of the whole lot, and not of each."""
    bare: str = ""
    """The sum as written, if no word calls it a worth. In a bag, it is then coins."""


def coins_in(currency: Currency, text: str) -> Purse:
    """The coins, if the text is nothing but a sum that names them."""
    text = re.sub(r"(?i)\scoins?\Z", "", text)
    if len(text) <= _LONGEST_SUM and re.match(r"[£$€]\d|\d[\d,.\s]*[^\W\d]", text):
        with suppress(BadInput):
            return currency.parse_coins(text)
    return {}


def check_sum(currency: Currency, text: str) -> None:
    """Raise BadInput for a sum that cannot be read, such as `1.250 gp`. It is no item."""
    found = re.fullmatch(r"[−-]?\d[\d,.]{0,40}\s?(\w{1,20})", text)
    if found and coins_in(currency, f"1 {found[1]}"):
        currency.parse_coins(text)


def lot_in(currency: Currency, text: str) -> tuple[Purse, str] | None:
    """`400 gp in gems`, as the sum and what it is in. That is empty for `50 gp in coins`."""
    found = _LOT.fullmatch(text)
    if found and (coins := coins_in(currency, found[1])):
        return coins, "" if _JUST_COINS.fullmatch(found[2]) else found[2]
    return None


def take_worth(currency: Currency, text: str) -> Worth | None:
    """From `silver cup 40 dr`, `gems worth 90 gp in all`, `20gp value` or `50 gp gem`."""
    last = max(0, len(text) - _LONGEST_SUM)
    after = _AFTER.search(text, last)
    end = after.start() if after else len(text)
    for start in _STARTS.finditer(text, last, end):
        if coins := coins_in(currency, text[start.start() : end]):
            before = _BEFORE.search(text, max(0, start.start() - _LONGEST_SUM), start.start())
            of_all = any(found and found["all"] for found in (before, after))
            rest, the_sum = text[: (before or start).start()], text[start.start() : end]
            said = re.search(r"\w", text[len(rest) : start.start()] + text[end:])
            return Worth(rest, worth(coins), of_all, "" if said else the_sum)
    # Only a coin's symbol will do here: `2 silver cups` are not two coins' worth of cups.
    first = re.match(r"([\d,]{1,20}\s?(\w+)|[£$€][\d,]{1,20})\s(?=\w)", text)
    symbols = (None, *(coin.symbol for coin in currency.coins))
    if first and first[2] in symbols and (coins := coins_in(currency, first[1])):
        return Worth(text[first.end() :], worth(coins))
    return None
