"""How a game counts and writes time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from mlt_desk.party import DAY, HOUR, MINUTE, Choices
from mlt_desk.rules.calendar import CALENDAR, Calendar
from mlt_desk.rules.tables import Rulebook


@dataclass(frozen=True)
class Timekeeping:
    """A game with `CALENDAR` among its tables has dates. Any other counts days."""

    units: Sequence[tuple[str, int]] = (("minute", MINUTE), ("hour", HOUR), ("day", DAY))
    """The clock's steps, in seconds."""
    round_seconds: int = 10
    calendar_option: str = ""
    """Where the table has several calendars, the party's choice that names one."""

    # The party's own, from `for_party`.
    rules: Rulebook | None = None
    calendar_id: str = ""
    first_day: int = 0

    def for_party(self, rules: Rulebook, choices: Choices, first_day: int) -> Self:
        chosen = getattr(choices, self.calendar_option, "")
        return replace(self, rules=rules, calendar_id=chosen, first_day=first_day)

    @cached_property
    def calendar(self) -> Calendar:
        if self.rules is None or CALENDAR not in self.rules:
            return Calendar.model_construct(id="days", name="Days")
        table = self.rules[CALENDAR]
        return table.get(self.calendar_id) or table.rows[0]

    def day_at(self, seconds: int) -> int:
        """The calendar's day at a time on the party's clock."""
        return self.first_day + seconds // DAY

    def date_text(self, seconds: int) -> str:
        """`Monday 3 March 1890`."""
        return self.calendar.text(self.day_at(seconds))

    def time_text(self, seconds: int, *, exact: bool = False) -> str:
        """`09:30`, or nothing as the day begins. A fight asks for the `exact` second."""
        hours, rest = divmod(seconds % DAY, HOUR)
        time = f"{hours:02}:{rest // MINUTE:02}"
        if exact:
            return f"{time}:{rest % MINUTE:02}"
        return time if hours or rest >= MINUTE else ""

    def clock_text(self, seconds: int, *, exact: bool = False) -> str:
        time = self.time_text(seconds, exact=exact)
        return self.date_text(seconds) + (f", {time}" if time else "")
