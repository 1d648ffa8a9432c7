"""A character's age, and its passing in a game that has no rules for that."""

from typing import Annotated

from pydantic import Field

from mlt_desk.party import DAY
from mlt_desk.rules.draft import Draft

OLDEST = 2000
Years = Annotated[int, Field(ge=1, le=OLDEST)]
_YEAR = 365 * DAY


def grow_older(draft: Draft, seconds: int) -> None:
    """Add a year to each living member's `age`, for each year of the party's clock that ends."""
    years = (draft.clock + seconds) // _YEAR - draft.clock // _YEAR
    for member in draft.members if years else ():
        age = getattr(draft.ruleset.member_choices.of(member), "age", None)
        if age and draft.is_alive(member):
            draft.choose(member.id, age=min(OLDEST, age + years))
