"""A game's calendar: writing a day as a date, and reading a date as people type it."""

import re
from calendar import isleap, leapdays
from typing import Annotated, NamedTuple

from pydantic import Field

from mlt_desk.errors import BadInput
from mlt_desk.rules.tables import Row, TableSpec
from mlt_desk.text import counted, did_you_mean, fold

LAST_YEAR = 99_999
_WORD = re.compile(r"\d{1,9}|[^\W\d_]+")
_ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th)\b", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"(\d{3,5})-(\d\d?)-(\d\d?)")
_NEGATIVE = re.compile(r"(?<![^\s,])[-−]\d")
_FILLERS = ("the", "of", "day", "month", "year")
Name = Annotated[str, Field(min_length=1)]


class Date(NamedTuple):
    year: int
    """0 is the year before year 1."""
    month: int
    """From 0, as is the day."""
    day: int


class Calendar(Row):
    """Days are counted from the first of `first_year`. One with no months only counts them."""

    months: tuple[Name, ...] = Field(
        default=(), description="In order. With none, days are counted"
    )
    month_days: tuple[Annotated[int, Field(ge=1, le=1000)], ...] = Field(
        default=(30,), min_length=1, description="Each month's length; a short list repeats"
    )
    leap_month: int = Field(
        default=0, ge=0, description="The month that gains a day in our leap years; 0 for none"
    )
    weekdays: tuple[Name, ...] = Field(default=(), description="Starting with the first day's")
    first_year: int = Field(default=1, ge=-LAST_YEAR, le=LAST_YEAR, description="Negative for BC")
    written: Name = Field(
        default="{weekday} {day} {month} {year}", description="How a date is written"
    )
    era: Name = Field(default="{year}", description="How a year is written")
    era_before: Name = Field(default="{year} BC", description="And one before year 1")

    # Counting

    @property
    def _first(self) -> int:
        return self.first_year + (self.first_year < 0)

    @property
    def _leaps(self) -> bool:
        return 0 < self.leap_month <= len(self.months)

    def _lengths(self, year: int) -> list[int]:
        days = self.month_days
        lengths = [days[month % len(days)] for month in range(len(self.months))]
        if self._leaps and isleap(year):
            lengths[self.leap_month - 1] += 1
        return lengths

    def _start_of(self, year: int) -> int:
        extra = leapdays(self._first, year) if self._leaps else 0
        return (year - self._first) * sum(self._lengths(1)) + extra

    def date_of(self, day: int) -> Date:
        year = self._first + int(day // (self._start_of(self._first + 400) / 400))
        while self._start_of(year) > day:
            year -= 1
        while self._start_of(year + 1) <= day:
            year += 1
        month, rest, lengths = 0, day - self._start_of(year), self._lengths(year)
        while rest >= lengths[month]:
            month, rest = month + 1, rest - lengths[month]
        return Date(year, month, rest)

    # Writing

    def _year_text(self, year: int) -> str:
        pattern, number = (self.era, year) if year > 0 else (self.era_before, 1 - year)
        return pattern.replace("{year}", str(number))

    def _weekday(self, day: int) -> str:
        return self.weekdays[day % len(self.weekdays)] if self.weekdays else ""

    def text(self, day: int) -> str:
        """`Monday 3 March 1890`, or `Day 62`."""
        if not self.months:
            return f"Day {day + 1}"
        date = self.date_of(day)
        words = {
            "weekday": self._weekday(day),
            "day": str(date.day + 1),
            "month": self.months[date.month],
            "year": self._year_text(date.year),
        }
        return re.sub(r"\{(\w+)\}", lambda m: words.get(m[1], m[0]), self.written).strip(" ,")

    def short_text(self, day: int) -> str:
        """Without the weekday or the year: `3 March`."""
        short = self.written.replace("{weekday}", "").replace("{year}", "")
        return self.model_copy(update={"written": short}).text(day)

    def month_name(self, day: int) -> str:
        return self.months[self.date_of(day).month] if self.months else ""

    # Reading

    def day_of(self, text: str, today: int) -> int:
        """The day that a date names. Without a year, it is in this one."""
        try:
            return self._read(text.strip(), today)
        except ValueError as fault:
            raise BadInput(f"“{text.strip()}” is not a date: {fault}") from None

    def _read(self, text: str, today: int) -> int:
        unclear = ValueError(f"write it like “{self.text(today)}”.")
        if year_first := _YEAR_FIRST.fullmatch(text):
            text = " ".join(reversed(year_first.groups()))
        if _NEGATIVE.search(text):
            raise ValueError("it has a negative number.")
        words = _words(_ORDINAL.sub("", text))
        month = _take(words, self.months)
        weekday = _take(words, self.weekdays)
        before = _take(words, (self.era_before.replace("{year}", ""), "BCE", "B.C.")) is not None
        after = _take(words, ("AD", "CE", "A.D.")) is not None
        known = {*_FILLERS, *_words(self.written), *_words(self.era)}
        for word in [word for word in words if not word.isdecimal() and word not in known]:
            begun = [n for n, name in enumerate(self.months) if fold(name).startswith(word)]
            if month is None and len(word) >= 3 and len(begun) == 1:
                month = begun[0]
            elif self.months and month is None:
                hint = did_you_mean(word, self.months) or f" Write it like “{self.text(today)}”."
                raise ValueError(f"this calendar has no month “{word.capitalize()}”.{hint}")
            else:
                raise unclear
        numbers = [int(word) for word in words if word.isdecimal()]
        if not self.months:
            if len(numbers) != 1 or not 0 < numbers[0] <= 365 * LAST_YEAR:
                raise unclear
            return numbers[0] - 1
        if month is None and len(numbers) > 1:
            month = numbers.pop(1) - 1
        if month is None or not 0 < len(numbers) <= 2:
            raise unclear
        if len(numbers) == 2 and words[0] == "year":
            numbers.reverse()
        year = self.date_of(today).year
        if len(numbers) == 2:
            if not 0 < numbers[1] <= LAST_YEAR:
                raise ValueError(f"years run from 1 to {LAST_YEAR:,}.")
            year = 1 - numbers[1] if before or (self.first_year < 0 and not after) else numbers[1]
        day = self._day_number(Date(year, month, numbers[0] - 1))
        if weekday is not None and self.weekdays[weekday] != self._weekday(day):
            raise ValueError(f"that day is a {self._weekday(day)}.")
        return day

    def _day_number(self, date: Date) -> int:
        lengths = self._lengths(date.year)
        if not 0 <= date.month < len(lengths):
            raise ValueError(f"a year has {counted(len(lengths), 'month')}.")
        if not 0 <= date.day < lengths[date.month]:
            leaps = date.month + 1 == self.leap_month
            which = self.months[date.month] + (f" {self._year_text(date.year)}" if leaps else "")
            raise ValueError(f"{which} has {counted(lengths[date.month], 'day')}.")
        return self._start_of(date.year) + sum(lengths[: date.month]) + date.day


def _words(text: str) -> list[str]:
    return [fold(word) for word in _WORD.findall(text)]


def _take(words: list[str], names: tuple[str, ...]) -> int | None:
    """Which of the names is among the words, the longest first. Its words are taken out."""
    spellings = sorted(enumerate(map(_words, names)), key=lambda each: -len(each[1]))
    for number, name in spellings:
        if any(not word.isdecimal() for word in name) and not set(name) <= set(_FILLERS):
            for place in range(len(words)):
                if words[place : place + len(name)] == name:
                    del words[place : place + len(name)]
                    return number
    return None


CALENDAR = TableSpec("calendar", Calendar, fixed=True)
