"""The bands and the fight in hand, for `mlt-desk show`."""

import shlex
from collections.abc import Iterator
from typing import Any

from mlt_desk.deferred import deferred_imports
from mlt_desk.rules import Game, cell_text, plain
from mlt_desk.text import dotted

with deferred_imports():  # Most parties are not in a fight.
    from mlt_desk.procedures.fight import foes, view


def fight_json(game: Game) -> dict[str, Any] | None:
    if game.fight is None:
        return None
    acting = view.acting_member(game)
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
            for due in view.due_rolls(game)
        ],
    }


def fight_lines(game: Game) -> Iterator[str]:
    for band, members in game.bands.items():
        yield from ("", f"Band: {band}")
        for member in members:
            yield f"  {dotted(foes.figures_text(game, member), game.sheet(member.id).status)}"
    if game.xp_due:
        yield from ("", f"Experience to share: {game.xp_due:,}")
    if game.fight is None:
        return
    yield from ("", f"Round {game.fight.round} of a fight")
    for side in view.sides(game):
        yield f"  {dotted(side.name, side.tally)}"
        for row in side.rows:
            count = "" if row.initiative is None else f"on {plain(row.initiative)}"
            armour = cell_text(row.protection) and f"armour {cell_text(row.protection)}"
            words = dotted(row.member.called, count, armour, row.points, *row.badges)
            yield f"  {'>' if row.acting else ' '} {row.place + 1}. {words}"
    for due in view.due_rolls(game):
        yield f"  Due: {_due_text(due)}"


def fight_news(before: Game, after: Game) -> Iterator[str]:
    """What the window would now show, and the journal does not keep."""
    if after.fight is None:
        return
    known = {due.skip.inputs["offer"]: due.action for due in view.due_rolls(before)}
    for due in view.due_rolls(after):
        if known.get(due.skip.inputs["offer"]) != due.action:
            inputs = (f"{key}={_typed(value)}" for key, value in due.action.inputs.items())
            names = (word for key in due.who for word in ("--who", after.member(key).name or key))
            yield f"{_due_text(due)}\n  {shlex.join([due.action.procedure, *inputs, *names])}"
    acting, same_round = (
        view.acting_member(after),
        before.fight and before.fight.round == after.fight.round,
    )
    was = view.acting_member(before) if same_round else None
    if acting and (was is None or was.id != acting.id):
        yield f"To act: {acting.called}."


def _typed(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _due_text(due: "view.DueRoll") -> str:
    return f"{due.title} {due.text}".strip()
