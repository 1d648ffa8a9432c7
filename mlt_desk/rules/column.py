"""The column on the march: who is in it, and how fast it goes."""

from collections.abc import Iterator
from typing import NamedTuple

from mlt_desk.party import Member
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.game import Game
from mlt_desk.rules.wording import member_names

CARRIERS = ("animal", "vehicle")


class Column(NamedTuple):
    speed: int
    slowest: list[Member]
    """Those who hold the rest back: no one, if it is the unburdened pace of most."""

    def pace(self, game: Game) -> str:
        """`moves 18 miles a day`."""
        return f"moves {game.ruleset.travel_text(self.speed)}" if self.speed else "cannot move"


def in_column(game: Game, member: Member) -> bool:
    return member.in_company and not member.at_base and game.is_alive(member)


def carrier_of(game: Game, member: Member) -> Member:
    """Whose legs or wheels move this member: their own, unless they ride."""
    while member.aboard and in_column(game, mount := game.member(member.aboard)):
        member = mount
    return member


def pacemakers(game: Game) -> Iterator[tuple[Member, int]]:
    """Each one in the column who moves under their own power, with their speed."""
    for member in game.members:
        if in_column(game, member) and carrier_of(game, member) is member:
            speed = game.sheet(member.id).stats.get("speed")
            if speed is not None:
                yield member, max(0, int(speed)) if game.can_act(member) else 0


def column(game: Game) -> Column | None:
    """None if the game has no loads to march with, or no one is marching."""
    speeds = list(pacemakers(game)) if game.ruleset.weight_unit else []
    if not speeds:
        return None
    least = min(speed for _, speed in speeds)
    slowest = [member for member, speed in speeds if speed == least]
    usual = 2 * len(slowest) > len(speeds) and not any(_burdened(game, m) for m in slowest)
    return Column(least, [] if usual and least else slowest)


def _burdened(game: Game, member: Member) -> bool:
    carrying = game.sheet(member.id).carrying
    return bool(carrying and carrying.bands and carrying.load > carrying.bands[0].limit)


def column_text(game: Game, most: int = 3) -> str:
    """`the column moves 18 miles a day (slowest: Bato and Timon)`, or nothing."""
    if (march := column(game)) is None:
        return ""
    slowest = f" (slowest: {member_names(march.slowest, most)})" if march.slowest else ""
    return f"the column {march.pace(game)}{slowest}"


def log_pace(draft: Draft) -> None:
    if text := column_text(draft):
        draft.log(f"Now {text}.")
