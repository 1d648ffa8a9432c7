"""Moving items about, handing them over and throwing them away. Each is one undo step."""

from collections.abc import Sequence

from mlt_desk.procedures.stowing import Spot, outermost, spot_of, stow
from mlt_desk.rules import Draft, Game, Item, counted, item_label
from mlt_desk_ui.desk import Desk

_VERBS = {"worn": "Wear {}", "hand": "Take {} in hand", "carried": "Carry {}", "stored": "Store {}"}


def described(game: Game, items: Sequence[Item]) -> str:
    if len(items) == 1:
        return item_label(game.ruleset.ware_of(items[0]), items[0])
    return counted(len(items), "item")


def put(desk: Desk, member_id: str, item_ids: Sequence[str], spot: Spot) -> None:
    game = desk.document.gm_game
    member = game.member(member_id)
    items = [item for item in outermost(member, item_ids) if spot_of(item) != spot]

    def move(draft: Draft) -> None:
        for item in items:
            stow(draft, member_id, item, spot)

    if items:
        what = items[0].name if len(items) == 1 else described(game, items)
        bag = spot.container and member.item(spot.container).name
        desk.document.edit(f"Put {what} in {bag}" if bag else _VERBS[spot.place].format(what), move)


def hand_over(desk: Desk, member_id: str, item_ids: Sequence[str], to_id: str) -> None:
    game = desk.document.gm_game
    if member_id == to_id or member_id not in game:
        return
    giver, taker = game.member(member_id), game.member(to_id)
    items = outermost(giver, item_ids)
    why, what = f"From {giver.called} to {taker.called}", described(game, items)

    def give(draft: Draft) -> None:
        for item in items:
            draft.holdings.move(member_id, item.id, to_id, why=why)
        draft.log(f"{why}: {what}.")

    if items and desk.document.edit(f"Give {what} to {taker.called}", give):
        desk.notify(f"{why}: {what}.")


def discard(desk: Desk, member_id: str, item_ids: Sequence[str]) -> None:
    """What a bag held stays, unless it is discarded too."""
    game = desk.document.gm_game
    items = [game.member(member_id).item(key) for key in item_ids]

    def throw_away(draft: Draft) -> None:
        for item in items:
            draft.holdings.discard(member_id, item.id, why="Discarded")

    if items:
        desk.document.edit(f"Discard {described(game, items)}", throw_away)
