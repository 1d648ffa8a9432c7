"""Warning that the stores will not last."""

from collections.abc import Iterator

from mlt_desk.rules.game import Game
from mlt_desk.rules.procedure import Outlook
from mlt_desk.rules.travel import Travel


def shortages(game: Game, days: int) -> Iterator[str]:
    """Warnings for so many days in the field."""
    short = [each for each in game.ruleset.supplies(game) if each.days < days]
    for each in short:
        lasts = f"lasts only {each.days:,} of the {days:,} days"
        yield f"The {each.name.lower()} {lasts if each.days else 'has run out'}."
    if short and (hardship := Travel.of(game).hardship()):
        yield hardship


def hunger_outlook(game: Game, days: int) -> Outlook | None:
    """The warning before days in the field that the stores will not last."""
    travel = Travel.of(game)
    if days and travel.hardship() and (warnings := tuple(shortages(game, days))):
        return Outlook(warnings=warnings, actions=tuple(filter(None, [travel.restock(days)])))
    return None
