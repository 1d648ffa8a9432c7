"""What can be done with the selected items, for those who would rather not drag."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from mlt_desk.party import PLACES
from mlt_desk.procedures.goods import give_item
from mlt_desk.procedures.stowing import Spot, spot_of, with_contents
from mlt_desk.rules import Game, Member
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.equipment import moves
from mlt_desk_ui.forms.takers import fill_takers
from mlt_desk_ui.widgets.basics import caption


def fill_move_menu(desk: Desk, menu: QMenu, member: Member, item_ids: Sequence[str]) -> None:
    ware_of, moving = desk.document.game.ruleset.ware_of, with_contents(member, item_ids)
    now = {spot_of(member.item(key)) for key in item_ids}
    filled = {item.container for item in member.items}

    def offer(into: QMenu, words: str, spot: Spot) -> None:
        entry = into.addAction(words, partial(moves.put, desk, member.id, item_ids, spot))
        entry.setEnabled(now != {spot})

    for place, title in PLACES.items():
        offer(menu, f"&{title}", Spot(place))
    menu.addSeparator()
    own = QMenu("Into a custom item", menu)
    for item in member.items:
        is_bag = ware_of(item).kind == "container" or item.id in filled
        if item.id not in moving and (is_bag or not item.ware):
            words = caption(f"Into {ware_of(item).name}" if is_bag else item.name)
            offer(menu if is_bag else own, words, Spot(container=item.id))
    if not own.isEmpty():
        menu.addMenu(own)


def fill_give_menu(desk: Desk, menu: QMenu, member: Member, item_ids: Sequence[str]) -> None:
    game = desk.document.game
    give = partial(moves.hand_over, desk, member.id, item_ids)
    takers = _nearest_first(game, member)
    fill_takers(desk, menu, takers, give)
    if takers and len(item_ids) == 1 and member.item(item_ids[0]).quantity > 1:
        inputs = {"item": item_ids[0], "quantity": 1}
        menu.addAction("&Only some of them…", partial(desk.ask, give_item, [member.id], inputs))


def _nearest_first(game: Game, member: Member) -> list[Member]:
    """The member's leader, followers and fellows; then the other leaders; then the rest."""
    near = {member.id, member.leader} - {None}
    others = (other for other in game.members if other.id != member.id)
    return sorted(others, key=lambda o: (not near & {o.id, o.leader}, o.leader is not None))
