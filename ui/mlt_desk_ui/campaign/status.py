"""The party in one line, for the status bar."""

from mlt_desk.procedures.wages import days_to_payday, payday_text, payrolls
from mlt_desk.rules import Game, dotted
from mlt_desk.rules.column import column_text


def status_text(game: Game) -> str:
    ruleset = game.ruleset
    wages = sum(roll.wages for roll in payrolls(game))
    return dotted(
        *game.headcount(game.members),
        f"wages {ruleset.currency.format(wages)} a month" if wages else "",
        payday_text(game).lower() if wages and days_to_payday(game) <= 0 else "",
        column_text(game),
    )
