"""Who a job prints, and in whose packet."""

from collections.abc import Iterable

from mlt_desk.handouts.making import Player, holder_of, with_retinues
from mlt_desk.party import Member
from mlt_desk.printing.job import PrintJob, safe_file_name
from mlt_desk.rules.game import Game


def in_order(game: Game) -> list[Member]:
    """Those now in the party, each leader before the retinue."""
    return [member for head in game.heads() for member in (head, *game.retinue(head.id))]


def _in_bands(game: Game, job: PrintJob) -> list[Member]:
    """One who is named brings the band, as a leader brings the retinue."""
    others = [member for members in game.bands.values() for member in members]
    if job.who is None:
        return others
    bands = {game.member(member_id).band for member_id in job.who if job.retinues}
    return [member for member in others if member.id in job.who or member.band in bands]


def chosen(game: Game, job: PrintJob) -> list[Member]:
    if job.layout == "bands":
        return _in_bands(game, job)
    members = in_order(game)
    if job.who is None:
        followers = [member for member in members if member.role != "pc"]
        return followers if job.layout == "cards" and followers else members
    named = [game.member(member_id) for member_id in dict.fromkeys(job.who)]
    ids = set(job.who)
    if job.layout == "packets" and job.retinues:
        ids = set(with_retinues(game, job.who))
    departed = [member for member in named if not member.active]
    return [member for member in members if member.id in ids] + departed


def by_packet(game: Game, members: Iterable[Member]) -> dict[str, list[Member]]:
    """The members, under the id of their packet's owner."""
    packets: dict[str, list[Member]] = {}
    for member in members:
        packets.setdefault(holder_of(game, member).id, []).append(member)
    return packets


def by_file_name(players: Iterable[Player]) -> dict[str, Player]:
    """Each under a name, without its suffix, that no other has."""
    files, taken = {}, set()
    for player in players:
        stem, number = safe_file_name(player.name), 1
        while (unique := f"{stem} {number}" if number > 1 else stem).casefold() in taken:
            number += 1
        taken.add(unique.casefold())
        files[unique] = player
    return files
