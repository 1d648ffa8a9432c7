"""Moving the clock, and ending conditions."""

from mlt_desk.party import Condition
from mlt_desk.rules.draft import Draft
from mlt_desk.text import listed


def advance(draft: Draft, seconds: int) -> None:
    """Let the rules act, move the clock, and drop the conditions that have run out."""
    draft.ruleset.pass_time(draft, seconds)
    draft.change_party(clock=draft.clock + seconds)
    now = draft.clock
    for member in draft.members:
        over = [each for each in member.conditions if each.until is not None and each.until <= now]
        end_conditions(draft, member.id, over)


def end_conditions(draft: Draft, member_id: str, ended: list[Condition]) -> None:
    if ended:
        kept = tuple(each for each in draft.member(member_id).conditions if each not in ended)
        member = draft.change(member_id, conditions=kept)
        draft.log(f"Over for {member.called}: {listed(each.name for each in ended)}.")
