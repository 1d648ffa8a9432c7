"""Moving members between the company and other bands."""

from collections.abc import Iterable

from mlt_desk.party.party import LINKS
from mlt_desk.rules.draft import Draft


def move_to_band(draft: Draft, member_ids: Iterable[str], band: str) -> None:
    """With an empty name, to the company. Links that would cross bands are cut."""
    moving = dict.fromkeys(member_ids)
    why = "Leaves the company" if band else "Joins the company"
    for member_id in moving:
        draft.change(
            member_id, why, band=band, standing="active", former_leader=None, at_base=False
        )
    for member in (*draft.everyone, *draft.others):
        links = {link: getattr(member, link) for link in LINKS}
        cut = [link for link, to in links.items() if to and draft.member(to).band != member.band]
        if cut:
            draft.change(member.id, "", **dict.fromkeys(cut))
