"""`mlt-desk show`: the GM's view of those now in the party."""

import textwrap
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from mlt_desk.cli.console import Parser, say
from mlt_desk.cli.show_fight import fight_json, fight_lines
from mlt_desk.exchange.sources import open_game
from mlt_desk.party import Member
from mlt_desk.procedures.clock import WHEREABOUTS
from mlt_desk.procedures.due import due_list
from mlt_desk.rules import Game, Travel, equipment_text
from mlt_desk.rules.stats import Number
from mlt_desk.text import counted, dotted

_WIDTH = 96
_GLUE = "\N{NO-BREAK SPACE}"


def add_arguments(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the party")
    parser.add_argument("--json", action="store_true", help="for scripts, with every reason")


def run(given: Namespace) -> None:
    game = open_game(given.file)
    if given.json:  # The json module takes ten times as long to indent.
        say(to_json(as_json(game), indent=1, ensure_ascii=True).decode())
    else:
        say("\n".join(_lines(game)))


def as_json(game: Game) -> dict[str, Any]:
    party = game.party
    return {
        "name": party.name,
        "ruleset": party.ruleset,
        "premise": party.premise,
        "clock": party.clock,
        "date": game.date,
        "where": game.where if Travel.of(game).overland else None,
        "due": [
            {"text": line.text, "member": game.member(line.member).name if line.member else None}
            for line in due_list(game)
        ],
        "fund": party.fund,
        "members": [_member_json(game, member) for member in game.members],
        "others": [_member_json(game, other) | {"band": other.band} for other in game.others],
        "xp_due": game.xp_due,
        "fight": fight_json(game),
    }


def _member_json(game: Game, member: Member) -> dict[str, Any]:
    sheet, leader = game.sheet(member.id), game.leader(member)
    stats = [stat for stat in sheet.stats.values() if stat.listed]
    return {
        "id": member.id,
        "name": member.name,
        "player": member.player,
        "role": member.role,
        "leader": leader.name if leader else None,
        "class": sheet.kind,
        "count": member.count,
        "values": {stat.key: _number(stat.value) for stat in stats} | sheet.words,
        "why": {
            stat.key: [
                {"label": part.label, "amount": _number(part.amount), "origin": part.origin}
                for part in stat.parts
            ]
            for stat in stats
        },
        "items": [{"name": item.name, "quantity": item.quantity} for item in member.items],
        "conditions": [condition.name for condition in member.conditions],
        "background": member.background,
        "notes": member.notes,
        "gm_notes": member.gm_notes,
        "problems": [problem.text for problem in sheet.problems],
        "todo": [todo.text for todo in sheet.todo],
    }


def _number(number: Number) -> int | float:
    return int(number) if number.denominator == 1 else float(number)


def _lines(game: Game) -> Iterator[str]:
    ruleset, party = game.ruleset, game.party
    yield party.called
    yield dotted(
        ruleset.name,
        ruleset.premise.name,
        counted(len(game.members), "member"),
        ruleset.timekeeping.clock_text(party.clock),
        WHEREABOUTS[game.where] if Travel.of(ruleset).overland else "",
        f"common fund {ruleset.currency.format(party.fund)}" if party.fund else "",
    )
    for number, line in enumerate(due_list(game), 1):
        yield f"Due, {number}: {line.text}"
    for head in game.heads():
        yield from _member_lines(game, head, "")
    yield from fight_lines(game)


def _member_lines(game: Game, member: Member, indent: str) -> Iterator[str]:
    sheet, leader = game.sheet(member.id), game.leader(member)
    role = game.ruleset.roles.get(member.role, (member.role,))[0]
    yield ""
    yield indent + dotted(
        member.called,
        sheet.title,
        f"{role} of {leader.called}" if leader else role,
        f"played by {member.player}" if member.player else "",
        "at base" if member.at_base else "",
        sheet.status,
    )
    figures = [f"{stat.label} {stat.text}" for stat in sheet.stats.values() if stat.listed]
    paragraphs = {
        "": ", ".join(figure.replace(" ", _GLUE) for figure in figures),
        "Background: ": member.background,
        "Equipment: ": equipment_text(game, member),
        "Conditions: ": ", ".join(condition.name for condition in member.conditions),
        "Notes: ": member.notes,
        "GM’s notes: ": member.gm_notes,
        "Broken rules: ": " ".join(problem.text for problem in sheet.problems),
        "To do: ": " ".join(todo.text for todo in sheet.todo),
    }
    inner = indent + "  "
    for label, text in paragraphs.items():
        if text:
            lines = textwrap.fill(
                label + text, _WIDTH, initial_indent=inner, subsequent_indent=inner
            )
            yield lines.replace(_GLUE, " ")
    for follower in game.followers(member.id):
        yield from _member_lines(game, follower, indent + "    ")
