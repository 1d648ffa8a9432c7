"""How long a condition has to run."""

from mlt_desk.party import Condition
from mlt_desk.rules.game import Game
from mlt_desk.text import counted


def time_left(game: Game, condition: Condition) -> str:
    """In the largest of the game's units that there are two of, rounded up. Empty with no end."""
    if condition.until is None:
        return ""
    seconds = condition.until - game.clock
    units = sorted(game.ruleset.timekeeping.units, key=lambda unit: unit[1])
    fitting = [unit for unit in units if seconds == unit[1] or seconds >= 2 * unit[1]]
    word, size = fitting[-1] if fitting else units[0]
    return counted(max(0, -(-seconds // size)), word)


def timed_name(game: Game, condition: Condition) -> str:
    """`Dying (4 minutes left)`."""
    left = time_left(game, condition)
    return condition.name + (left and f" ({left} left)")
