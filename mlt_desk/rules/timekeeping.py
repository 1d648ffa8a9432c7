"""How a game counts and writes time."""

from collections.abc import Sequence
from dataclasses import dataclass

from mlt_desk.party import DAY, HOUR, MINUTE


@dataclass(frozen=True)
class Timekeeping:
    units: Sequence[tuple[str, int]] = (("minute", MINUTE), ("hour", HOUR), ("day", DAY))
    """The clock's steps, in seconds."""
    round_seconds: int = 10

    def clock_text(self, seconds: int) -> str:
        day, rest = divmod(seconds, DAY)
        time = f"{rest // HOUR:02}:{rest % HOUR // MINUTE:02}"
        return f"Day {day + 1}, {time}" + (f":{rest % MINUTE:02}" if rest % MINUTE else "")
