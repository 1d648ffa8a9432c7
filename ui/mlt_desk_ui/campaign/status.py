"""The party in one line, for the status bar."""

from collections import Counter

from mlt_desk.procedures.column import column_text
from mlt_desk.procedures.wages import days_to_payday, payday_text, payrolls
from mlt_desk.rules import Game, counted, dotted


def status_text(game: Game) -> str:
    ruleset = game.ruleset
    heads: Counter[str] = Counter()
    for member in game.members:
        heads[member.role] += member.count
    roles = (counted(heads[role], *words) for role, words in ruleset.roles.items() if heads[role])
    wages = sum(roll.wages for roll in payrolls(game))
    return dotted(
        *roles,
        f"wages {ruleset.currency.format(wages)} a month" if wages else "",
        payday_text(game).lower() if wages and days_to_payday(game) <= 0 else "",
        column_text(game),
    )
