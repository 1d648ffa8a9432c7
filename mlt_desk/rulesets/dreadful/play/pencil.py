"""What the players' pencils change."""

from mlt_desk.rules import Draft, Game, Member, Pencil, PencilFigure, Points, hit_points
from mlt_desk.rulesets.dreadful.choices import DreadfulChoices
from mlt_desk.rulesets.dreadful.play import wounds


def _store_con_lost(draft: Draft, member_id: str, lost: int) -> None:
    """Bleeding and shock were played out at the table, so a loss brings neither."""
    regained = DreadfulChoices.of(draft.member(member_id)).con_lost - lost
    if regained > 0:
        wounds.restore(draft, member_id, con=regained)
    else:
        draft.choose(member_id, con_lost=lost)


_HEALTH: list[PencilFigure] = [
    hit_points(below_zero=False),
    Points(key="con", label="Constitution", stat="con", store_lost=_store_con_lost),
]


class DreadfulPencil(Pencil):
    shows_all_money = True

    def health(self, game: Game, member: Member) -> list[PencilFigure]:
        return _HEALTH if "con_now" in game.own_sheet(member).stats else _HEALTH[:1]
