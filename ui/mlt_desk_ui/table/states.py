"""How a member is faring, and what that calls for."""

from collections.abc import Iterator

from mlt_desk.rules import Condition, Game, Member, Ruleset, counted, plain
from mlt_desk.text import capital

_NOW = "_now"
_ABBREVIATED = 3
"""A key this short is the game's own abbreviation."""


def time_left(game: Game, condition: Condition) -> str:
    """Nothing, if it has no set end."""
    return "" if condition.until is None else _span(game.ruleset, condition.until - game.clock)


def _span(ruleset: Ruleset, seconds: int) -> str:
    """In the largest of the game's units that there are two of, rounded up."""
    units = sorted(ruleset.timekeeping.units, key=lambda unit: unit[1])
    fitting = [unit for unit in units if seconds == unit[1] or seconds >= 2 * unit[1]]
    word, size = fitting[-1] if fitting else units[0]
    return counted(max(0, -(-seconds // size)), word)


def states(game: Game, member: Member) -> Iterator[str]:
    """The status, any score that is down, and each condition with the time that it has to run."""
    sheet = game.sheet(member.id)
    named = {each.name.casefold() for each in member.conditions}
    if sheet.status and sheet.status.casefold() not in named:
        yield capital(sheet.status)
    for key, now in sheet.stats.items():
        whole = sheet.stats.get(key.removesuffix(_NOW)) if key.endswith(_NOW) else None
        if (
            whole
            and whole.key != "hp"
            and not (now.secret or whole.secret)
            and now.value < whole.value
        ):
            name = whole.key.upper() if len(whole.key) <= _ABBREVIATED else whole.label
            yield f"{name} {plain(now.value)} of {plain(whole.value)}"
    for each in member.conditions:
        left = time_left(game, each)
        yield each.name + (left and f" ({left})")
