"""What the players' pencils change: hit points, a unit's ranks and experience."""

from collections.abc import Callable
from dataclasses import replace

from mlt_desk.rules import (
    Draft,
    Game,
    Member,
    Pencil,
    PencilFigure,
    Store,
    Tally,
    experience_figure,
    hit_points,
    store_damage,
)
from mlt_desk.rulesets.acks.health.vitality import Vitality
from mlt_desk.rulesets.acks.health.wounds import change_state, state_of
from mlt_desk.rulesets.acks.play.healing.harm import end_crisis, is_unit, stats_of


def minding_falls(store: Store) -> Callable[[Draft, str, int], None]:
    """The store, keeping track of whether the member is down."""

    def store_and_mind(draft: Draft, member_id: str, lost: int) -> None:
        vitality = Vitality.of(draft)
        was_down = vitality.is_down(stats_of(draft, member_id))
        store(draft, member_id, lost)
        member, is_down = draft.member(member_id), vitality.is_down(stats_of(draft, member_id))
        if state_of(member).nonlethal > vitality.missing(member):
            change_state(draft, member_id, nonlethal=vitality.missing(member))
        if was_down and not is_down:
            end_crisis(draft, member_id)
        elif is_down and not was_down and member.role != "vehicle":
            change_state(draft, member_id, fell_at=draft.clock)

    return store_and_mind


def _store_count(draft: Draft, member_id: str, count: int) -> None:
    draft.change(member_id, count=count, damage=draft.member(member_id).damage if count else 0)


HEAD_COUNT = Tally(
    key="count",
    label="Head count",
    column="Hit points",
    unit=("left", "left"),
    read=lambda game, member_id: game.member(member_id).count,
    write=_store_count,
)
_HIT_POINTS = hit_points(minding_falls(store_damage))


class AcksPencil(Pencil):
    def health(self, game: Game, member: Member) -> list[PencilFigure]:
        if is_unit(game, member) and member.role != "vehicle" and member.count != 1:
            return [HEAD_COUNT, replace(_HIT_POINTS, minor=True, below_zero=False)]
        return [_HIT_POINTS]

    def progress(self, game: Game, member: Member) -> list[PencilFigure]:
        earns = member.is_character and "xp" in game.own_sheet(member).stats
        return [experience_figure()] if earns else []
