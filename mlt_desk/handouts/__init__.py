"""Handing members to their players, and merging their changes back, from `files.review`."""

from mlt_desk.deferred import deferred_exports

with deferred_exports(globals()):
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
