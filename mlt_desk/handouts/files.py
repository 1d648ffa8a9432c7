"""Choosing how each file that comes in is merged."""

from collections.abc import Collection, Sequence
from functools import partial

from mlt_desk.errors import BadInput
from mlt_desk.handouts.changes import Decision, Offer, Returned
from mlt_desk.handouts.comparison import check_usable
from mlt_desk.handouts.refreshing import is_refresh, refresh_offer
from mlt_desk.handouts.returning import Merge
from mlt_desk.handouts.reviewing import Review
from mlt_desk.handouts.whole import WholeMembers
from mlt_desk.rules import Game


def review(
    game: Game,
    files: Sequence[Returned],
    existing: Decision | None = None,
    who: Collection[str] = (),
) -> Review:
    """What the files would change. With `existing`, members are taken whole, or those in `who`."""
    for source, _ in files:
        check_can_join(game, source)
    ordered: list[Returned] = []
    for file in sorted(files, key=_order):
        copy_id = _order(file)[1]
        if file.readings or not copy_id or not ordered or copy_id != _order(ordered[-1])[1]:
            ordered.append(file)
    return Review(game, [partial(_offer, each, existing, who) for each in ordered])


def check_can_join(game: Game, source: Game) -> None:
    if source.ruleset.id != game.ruleset.id:
        raise BadInput(
            f"Members of {source.ruleset.name} cannot join a party of {game.ruleset.name}."
        )
    check_usable(source)


def _order(file: Returned) -> tuple[str, str, int]:
    """The same however the files were picked, and of one player's the latest first."""
    handout = file.game.party.handout
    return (handout.player.casefold(), handout.copy_id, -handout.number) if handout else ("", "", 0)


def _offer(file: Returned, existing: Decision | None, who: Collection[str], game: Game) -> Offer:
    source = file.game
    if existing or not source.party.handout or source.party.id != game.party.id:
        return WholeMembers(game, source, existing, who).offer()
    if is_refresh(game, source):
        offer = refresh_offer(game, source)
        offer.remarks += ["What is written in its boxes is left for the GM."] * bool(file.readings)
        return offer
    if game.party.handout:
        return WholeMembers(game, source, None, who).offer()
    return Merge(game, source, file.readings).offer()
