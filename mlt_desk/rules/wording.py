"""Naming members in a sentence, and in a list to pick from."""

from collections.abc import Iterable, Sequence

from mlt_desk.party import Member
from mlt_desk.rules.forms import Option
from mlt_desk.rules.game import Game
from mlt_desk.text import listed


def member_options(game: Game, members: Iterable[Member]) -> list[Option]:
    return [Option(m.id, m.called, badge=game.own_sheet(m).title) for m in members]


def member_names(members: Sequence[Member], most: int = 6) -> str:
    """`Bato, Timon and 12 others`."""
    if len(members) <= most:
        return listed(member.called for member in members)
    first = [member.called for member in members[: most - 1]]
    return listed([*first, f"{len(members) - len(first):,} others"])


def agreeing(members: Sequence[Member], one: str, several: str) -> str:
    """`Bato rides`, `Bato and Timon ride`, `The slingers ride`."""
    alone = len(members) == 1 and members[0].count == 1
    return f"{member_names(members)} {one if alone else several}"
