"""The bands and the fight in hand, for `mlt-desk show`."""

from collections.abc import Iterator
from typing import Any

from mlt_desk.procedures.fight.foes import figures_text
from mlt_desk.procedures.fight.view import DueRoll, acting_member, due_rolls, sides
from mlt_desk.rules import Game, cell_text, plain
from mlt_desk.text import dotted


def fight_json(game: Game) -> dict[str, Any] | None:
    if game.fight is None:
        return None
    acting = acting_member(game)
    return {
        "round": game.fight.round,
        "acting": acting.id if acting else None,
        "order": [
            {"id": row.member, "initiative": row.initiative, "target": row.target or None}
            for row in game.fight.order
        ],
        "offers": [
            {
                "text": _due_text(due),
                "procedure": due.action.procedure,
                "who": due.who,
                "inputs": due.action.inputs,
            }
            for due in due_rolls(game)
        ],
    }


def fight_lines(game: Game) -> Iterator[str]:
    for band, members in game.bands.items():
        yield from ("", f"Band: {band}")
        for member in members:
            yield f"  {dotted(figures_text(game, member), game.sheet(member.id).status)}"
    if game.xp_due:
        yield from ("", f"Experience to share: {game.xp_due:,}")
    if game.fight is None:
        return
    yield from ("", f"Round {game.fight.round} of a fight")
    for side in sides(game):
        yield f"  {dotted(side.name, side.tally)}"
        for row in side.rows:
            count = "" if row.initiative is None else f"on {plain(row.initiative)}"
            armour = cell_text(row.protection) and f"armour {cell_text(row.protection)}"
            words = dotted(row.member.called, count, armour, row.points, *row.badges)
            yield f"  {'>' if row.acting else ' '} {row.place + 1}. {words}"
    for due in due_rolls(game):
        yield f"  Due: {_due_text(due)}"


def _due_text(due: DueRoll) -> str:
    return f"{due.title} {due.text}".strip()
