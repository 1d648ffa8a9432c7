"""Handing members to their players, and merging the players' changes back.

The merge starts at `files.review`. It is not imported here: it would add 4 ms to every export.
"""

from mlt_desk.handouts.changes import Change, ChangeHeading, Reading, Returned, Verdict
from mlt_desk.handouts.making import (
    Player,
    handout,
    invitation,
    noting_handouts,
    players,
    with_retinues,
)

__all__ = [
    "Change",
    "ChangeHeading",
    "Player",
    "Reading",
    "Returned",
    "Verdict",
    "handout",
    "invitation",
    "noting_handouts",
    "players",
    "with_retinues",
]
