"""Who a job prints, and in whose packet."""

from collections.abc import Iterable

from mlt_desk.party import Member
from mlt_desk.printing.job import PrintJob
from mlt_desk.rules.game import Game


def in_order(game: Game) -> list[Member]:
    """Those now in the party, each leader before the retinue."""
    return [member for head in game.heads() for member in (head, *game.retinue(head.id))]


def chosen(game: Game, job: PrintJob) -> list[Member]:
    members = in_order(game)
    if job.who is None:
        followers = [member for member in members if member.role != "pc"]
        return followers if job.layout == "cards" and followers else members
    named = [game.member(member_id) for member_id in dict.fromkeys(job.who)]
    ids = set(job.who)
    if job.layout == "packets" and job.retinues:
        for member in members:
            if member.leader in ids and member.role != "pc":
                ids.add(member.id)
    departed = [member for member in named if not member.active]
    return [member for member in members if member.id in ids] + departed


def by_packet(game: Game, members: Iterable[Member]) -> dict[str, list[Member]]:
    """The members, under the id of their packet's owner."""
    packets: dict[str, list[Member]] = {}
    for member in members:
        packets.setdefault(game.patron(member).id, []).append(member)
    return packets
