"""Reading and changing the terms on which a member serves."""

from typing import Any

from mlt_desk.rules import Draft, Member
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.acks.states import Allegiance, Hireling


def hireling(member: Member) -> Hireling:
    return MemberChoices.of(member).hireling


def change_hireling(draft: Draft, member_id: str, **changes: Any) -> Member:
    return draft.choose(member_id, hireling=hireling(draft.member(member_id)).evolve(**changes))


def allegiance_of(member: Member) -> Allegiance | None:
    """For one who came at name level, and still serves on those terms."""
    own = hireling(member).allegiance
    return own if own and own.terms else None
