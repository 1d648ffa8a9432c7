"""Followers changing leaders, and leaders leaving."""

from collections.abc import Iterable, Sequence

from mlt_desk.party import Member, Standing
from mlt_desk.rules.consequences import Employment
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.game import Game
from mlt_desk.rules.wording import agreeing, member_names


def enlist(draft: Draft, member_id: str, leader_id: str | None, *, inherited: bool = False) -> None:
    """Give a member a new leader, with what the game makes of that."""
    if draft.member(member_id).leader != leader_id:
        draft.set_leader(member_id, leader_id)
        Employment.of(draft).after_joining(
            draft, member_id, inherited=inherited and bool(leader_id)
        )


def report_limits(draft: Draft, members: Iterable[Member]) -> None:
    """Tell the GM of any rule that these members' service now breaks, or their leaders'."""
    now = [draft.member(member.id) for member in members]
    for member_id in dict.fromkeys(filter(None, (key for m in now for key in (m.id, m.leader)))):
        for problem in draft.sheet(member_id).problems:
            if problem.step == "retinue":
                draft.log(problem.text, secret=True)


def left_behind(game: Game, leavers: Sequence[Member]) -> list[Member]:
    leaving = {member.id for member in leavers}
    return [f for m in leavers for f in game.followers(m.id) if f.id not in leaving]


def hand_up(draft: Draft, followers: Sequence[Member]) -> None:
    """Say what became of the leavers' followers, who have gone to the next leader up, if any."""
    by_leader: dict[str | None, list[Member]] = {}
    for follower in followers:
        by_leader.setdefault(draft.member(follower.id).leader, []).append(follower)
    if masterless := by_leader.pop(None, None):
        unpaid = ", and unpaid until hired again" if Employment.of(draft).pays_wages else ""
        draft.log(f"Still in the party, but with no leader{unpaid}: {member_names(masterless)}.")
    for leader_id, members in by_leader.items():
        _announce(draft, members, leader_id or "")
        for member in members:
            Employment.of(draft).after_joining(draft, member.id, inherited=True)
        report_limits(draft, members)


def _announce(draft: Draft, followers: Sequence[Member], leader_id: str) -> None:
    if followers:
        leader = draft.member(leader_id).called
        draft.log(f"{agreeing(followers, 'now follows', 'now follow')} {leader}.")


def bequeath(draft: Draft, followers: Sequence[Member], leader_id: str) -> None:
    """Followers who come with a retinue stay in service: they are not hired anew."""
    _announce(draft, followers, leader_id)
    for follower in followers:
        enlist(draft, follower.id, leader_id, inherited=True)
    report_limits(draft, followers)


def leave_party(draft: Draft, leavers: Sequence[Member], standing: Standing) -> None:
    """Move members to the rolls, and hand their followers to the next leader up."""
    followers = left_behind(draft, leavers)
    for member in leavers:
        draft.release(member.id, standing)
    hand_up(draft, followers)
