"""How a member is faring, and what that calls for."""

from collections.abc import Iterable, Iterator

from mlt_desk.rules import Condition, Draft, Game, Member, Procedure, Ruleset, counted, plain
from mlt_desk.text import capital

_NOW = "_now"


def time_left(game: Game, condition: Condition) -> str:
    """Nothing, if it has no set end."""
    return "" if condition.until is None else _span(game.ruleset, condition.until - game.clock)


def _span(ruleset: Ruleset, seconds: int) -> str:
    """In the largest of the game's units that there are two of, rounded up."""
    units = sorted(ruleset.time_units, key=lambda unit: unit[1])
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
        if whole and whole.key != "hp" and now.value < whole.value:
            yield f"{whole.label} {plain(now.value)} of {plain(whole.value)}"
    for each in member.conditions:
        left = time_left(game, each)
        yield each.name + (left and f" ({left})")


def called_for(game: Game, member: Member, procedures: Iterable[Procedure]) -> list[Procedure]:
    """Those that apply only because the member is hurt or has a condition."""
    if not (member.conditions or game.sheet(member.id).status):
        return []
    well = Draft(game)
    hale = well.change(member.id, damage=0, conditions=())
    now = (each for each in procedures if each.topic == "play" and each.applies(game, member))
    return [each for each in now if not each.applies(well, hale)]
