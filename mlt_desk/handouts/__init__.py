"""Handing members to their players, and merging the players' changes back."""

from mlt_desk.handouts.changes import Change, ChangeHeading, Reading, Returned, Verdict
from mlt_desk.handouts.files import review
from mlt_desk.handouts.making import (
    Player,
    handout,
    invitation,
    noting_handouts,
    players,
    with_retinues,
)
from mlt_desk.handouts.reviewing import Merged, Review
from mlt_desk.handouts.whole import Decision

__all__ = [
    "Change",
    "ChangeHeading",
    "Decision",
    "Merged",
    "Player",
    "Reading",
    "Returned",
    "Review",
    "Verdict",
    "handout",
    "invitation",
    "noting_handouts",
    "players",
    "review",
    "with_retinues",
]
