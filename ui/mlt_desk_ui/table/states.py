"""How a member is faring, and what that calls for."""

from collections.abc import Iterator

from mlt_desk.rules import Game, Member, plain, time_left
from mlt_desk.text import capital

_NOW = "_now"
_ABBREVIATED = 3
"""A key this short is the game's own abbreviation."""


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
