"""How many there are of something, and the figures typed beside it."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from mlt_desk.errors import BadInput
from mlt_desk.reading.vocabulary import NUMBERS

NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,18})"
NUMBER_WORD = "|".join(NUMBERS)
DICE = r"\d{0,3}d[1-9]\d{0,3}(?:[+−-]\d{1,4})?"
_UNIT = r"(?:ft|feet|foot|m|metres?|meters?|yards?|inch(?:es)?|lbs?|kg|days?|weeks?|wks?|man)\b"
_FIRST = re.compile(rf"(?is)[x×]?({NUMBER})(?:\s?[x*]\s|\s?×|\s(?!\s*{_UNIT}))\s*(\S.*)")
_LAST = re.compile(rf"(?is)(.*\S)(?:\s+x|\s*[×*])\s?({NUMBER})")
_IN_BRACKETS = re.compile(rf"(?is)(.*\S)\s?\([x×]?\s?({NUMBER})[x×]?\)")
_IN_WORDS = re.compile(
    rf"(?is)(?:(?P<half>half an?\s(?=dozen))|(?P<number>an?|\d{{1,3}}(?=\sdozen)|{NUMBER_WORD})\s)?"
    rf"(?P<dozen>dozen\s)?(?!{_UNIT})(?P<name>\S.*)"
)
_ROLLED = re.compile(rf"(?is)({DICE})\s+(\S.*)")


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
        return Counted(found[1], whole_number(found[2]))
    if found := _FIRST.fullmatch(text):
        return Counted(found[2], whole_number(found[1]))
    return Counted(text)


def take_count(text: str, *, dice: bool = False) -> Counted:
    """Also `daggers (3)`, `three daggers`, `a dozen darts` and, if allowed, `2d4 orcs`."""
    text = " ".join(text.split())
    if dice and (found := _ROLLED.fullmatch(text)):
        return Counted(found[2], dice=found[1].lower())
    found = _IN_WORDS.fullmatch(text)
    if found and found["dozen"]:
        dozens = whole_number(found["number"] or "a")
        return Counted(found["name"], 6 if found["half"] else 12 * dozens)
    if found and found["number"]:
        return Counted(found["name"], whole_number(found["number"]))
    if found := _IN_BRACKETS.fullmatch(text):
        return Counted(found[1], whole_number(found[2]))
    return count_in_digits(text)


def take_figures(text: str, labels: Mapping[str, Iterable[str]]) -> tuple[str, dict[str, str]]:
    """The rest of the text, and each figure by its key: `Seuthes 14 hp AC 5`.

    `labels` has the words for each key. A figure is a number or dice, before or after its word.
    """
    keys = {word.casefold(): key for key, words in labels.items() for word in words}
    label = "|".join(map(re.escape, sorted(keys, key=len, reverse=True)))
    value = rf"{DICE}|[+−-]?\d{{1,9}}"
    figures: dict[str, str] = {}

    def take(found: re.Match[str]) -> str:
        word, figure = found[1] or found[4], found[2] or found[3]
        if figures.setdefault(keys[word.casefold()], figure) != figure:
            raise BadInput(f"“{text}” gives {word} twice.")
        return " "

    pattern = rf"(?i)(?<!\w)(?:({label})\s?[:=]?\s?({value})\+?|({value})\s?({label}))(?!\w)"
    rest = re.sub(pattern, take, " ".join(text.split())) if keys else text
    return " ".join(re.sub(r"\([\s,]*\)", "", rest).split()).strip(" ,:"), figures
