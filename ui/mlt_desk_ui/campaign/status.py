"""What is always in sight: the party in one line, and what is due."""

from mlt_desk.procedures.wages import days_to_payday, payday_text, payrolls
from mlt_desk.rules import Due, Game, dotted
from mlt_desk.rules.column import column_text
from mlt_desk_ui.document import Document


def status_text(game: Game) -> str:
    ruleset = game.ruleset
    wages = sum(roll.wages for roll in payrolls(game))
    return dotted(
        *game.headcount(game.members),
        f"wages {ruleset.currency.format(wages)} a month" if wages else "",
        payday_text(game).lower() if wages and days_to_payday(game) <= 0 else "",
        column_text(game),
    )


def due_in_view(document: Document) -> list[Due]:
    from mlt_desk.procedures.due import due_list  # It would add 5 ms to every launch.

    lines = due_list(document.game)
    return [line for line in lines if not (line.secret and document.players_looking)]
