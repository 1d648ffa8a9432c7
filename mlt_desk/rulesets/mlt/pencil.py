"""Wound points among the figures that change in play."""

from mlt_desk.rules import Draft, Game, Member, PencilFigure, Points, hit_points, store_damage
from mlt_desk.rulesets.acks.health.wounds import change_state
from mlt_desk.rulesets.acks.play.pencil import AcksPencil, minding_falls


def _store_wounds(draft: Draft, member_id: str, lost: int) -> None:
    most = draft.sheet(member_id).number("hp")
    draft.change(member_id, damage=min(most, draft.member(member_id).damage))
    change_state(draft, member_id, wound_damage=lost)


_WITH_WOUND_POINTS: list[PencilFigure] = [
    hit_points(minding_falls(store_damage), below_zero=False),
    Points(
        key="wound_points",
        label="Wound points",
        stat="wound_points",
        store_lost=minding_falls(_store_wounds),
    ),
]


class MltPencil(AcksPencil):
    def health(self, game: Game, member: Member) -> list[PencilFigure]:
        has_them = "wound_points" in game.own_sheet(member).stats
        return _WITH_WOUND_POINTS if has_them else super().health(game, member)
