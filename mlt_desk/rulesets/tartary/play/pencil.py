"""What the players' pencils change."""

from mlt_desk.rules import Draft, Game, Member, Pencil, PencilFigure, experience_figure, hit_points


def _store_damage(draft: Draft, member_id: str, lost: int) -> None:
    """What is written down is all that there is, so a surge has passed."""
    draft.change(member_id, damage=lost)
    draft.choose(member_id, surge=0)


class TartaryPencil(Pencil):
    def health(self, game: Game, member: Member) -> list[PencilFigure]:
        return [hit_points(_store_damage)]

    def progress(self, game: Game, member: Member) -> list[PencilFigure]:
        return [experience_figure("XP to spend")] if member.is_character else []
