"""How many there are of something."""

import re
from typing import NamedTuple

from mlt_desk.reading.vocabulary import NUMBERS

NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,18})"
NUMBER_WORD = "|".join(NUMBERS)
DICE = r"\d{0,3}d\d{1,4}(?:\s?[+-]\s?\d{1,4}(?![\dd]))?"
_UNIT = (
    r"(?:ft|feet|foot|m|metres?|meters?|yards?|inch(?:es)?|lbs?|kg|days?|weeks?|wks?|man|handed"
    r"|(?!ox)[a-z]{2}(?= in | worth |\Z))\b"  # The last is another game's coin.
)
_FIRST = re.compile(rf"(?is)[x×]?({NUMBER})(?:\s?[x*]\s|\s?×|\s(?!\s*{_UNIT}))\s*(\S.*)")
_LAST = re.compile(rf"(?is)(.*\S)(?:(?:\s{{1,9}}x|\s{{0,9}}[×*])\s?({NUMBER})|\s({NUMBER})[x×])")
_IN_BRACKETS = re.compile(rf"(?is)(.*\S)\s?\([x×]?\s?({NUMBER})[x×]?\)")
_IN_WORDS = re.compile(
    rf"(?is)(?:(?P<half>half an?\s(?=dozen))|(?P<number>an?|\d{{1,3}}(?=\sdozen)|{NUMBER_WORD})\s)?"
    rf"(?P<dozen>dozen\s)?(?!{_UNIT})(?P<name>\S.*)"
)
_ROLLED = re.compile(rf"(?is)({DICE})(?:\s?[x×])?\s+(\S.*)")
_PAIR = re.compile(r"(?is)(?:a )?(?:pair|brace|couple) of (\S.*)")


class Counted(NamedTuple):
    name: str
    number: int | None = None
    """None if no number was given."""
    dice: str = ""
    """What to roll for the number."""


def whole_number(text: str) -> int:
    """Of digits or a number's word. `a` is one."""
    digits = text.replace(",", "")
    return int(digits) if digits.isdecimal() else NUMBERS.get(text.lower(), 1)


def count_in_digits(text: str) -> Counted:
    """`3 daggers`, `3x dagger` or `Dagger x3`. A measure, as in `10 ft pole`, is no count."""
    if found := _LAST.fullmatch(text):
        return Counted(found[1], whole_number(found[2] or found[3]))
    if found := _FIRST.fullmatch(text):
        return Counted(found[2], whole_number(found[1]))
    return Counted(text)


def leading_count(text: str, *, creatures: bool = False) -> Counted:
    """`3 daggers`, `three daggers`, `a dozen darts`; of creatures, `2d4 orcs`, `a pair of dogs`."""
    if creatures and (found := _ROLLED.fullmatch(text)):
        return Counted(found[2], dice=found[1].lower())
    if creatures and (found := _PAIR.fullmatch(text)):
        return Counted(found[1], 2)
    found = _IN_WORDS.fullmatch(text)
    if found and found["dozen"]:
        dozens = whole_number(found["number"] or "a")
        return Counted(found["name"], 6 if found["half"] else 12 * dozens)
    if found and found["number"]:
        return Counted(found["name"], whole_number(found["number"]))
    found = _FIRST.fullmatch(text)
    return Counted(found[2], whole_number(found[1])) if found else Counted(text)


def take_count(text: str) -> Counted:
    """Before the name or after it: also `daggers (3)` and `Dagger x3`."""
    text = " ".join(text.split())
    if (counted := leading_count(text)).number is not None:
        return counted
    found = _IN_BRACKETS.fullmatch(text)
    return Counted(found[1], whole_number(found[2])) if found else count_in_digits(text)
