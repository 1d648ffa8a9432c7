"""Limits on what is typed. Only what changes is checked, so that any saved party still opens."""

from mlt_desk.party.inventory import Item
from mlt_desk.party.limits import LONGEST_LINE, LONGEST_NAME, LONGEST_TEXT, check_length
from mlt_desk.party.member import Condition, Member
from mlt_desk.party.model import Model
from mlt_desk.party.party import Party

_NAME = ("name", "A name", LONGEST_NAME)
_NOTE = ("note", "A note", LONGEST_LINE)
_GM_NOTES = ("gm_notes", "The GM’s notes", LONGEST_TEXT)
_LIMITS: dict[type[Model], tuple[tuple[str, str, int], ...]] = {
    Party: (_NAME, _GM_NOTES),
    Member: (
        _NAME,
        ("player", "A player’s name", LONGEST_NAME),
        ("band", "A band’s name", LONGEST_NAME),
        ("background", "A background", LONGEST_TEXT),
        ("notes", "Notes", LONGEST_TEXT),
        _GM_NOTES,
    ),
    Item: (_NAME, _NOTE, ("gm_note", "The GM’s note", LONGEST_LINE)),
    Condition: (_NAME, _NOTE),
}


def check_lengths(new: Model, *old: Model) -> None:
    """Raise BadInput if a text of `new` is too long, unless one of `old` already had it."""
    for field, what, longest in _LIMITS[type(new)]:
        text = getattr(new, field)
        if len(text) > longest and all(getattr(each, field) != text for each in old):
            check_length(what, text, longest)


def check_member_lengths(new: Member, old: Member) -> None:
    check_lengths(new, old)
    if new.items != old.items:
        for item in new.items:
            check_lengths(item, *old.items)
    for condition in new.conditions:
        check_lengths(condition, *old.conditions)
