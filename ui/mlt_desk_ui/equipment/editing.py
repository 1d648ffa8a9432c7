"""Opening the editor on a member's item, or on a new one."""

from collections.abc import Mapping
from typing import Any

from mlt_desk.procedures.own_items import replace_item
from mlt_desk.rules import CannotAct, Draft, FlagField, Item, check_can_act, lowered
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.forms.item_dialog import ItemDialog


def edit_item(desk: Desk, member_id: str, item_id: str) -> None:
    game = desk.document.gm_game
    item = game.member(member_id).item(item_id)

    def store(draft: Draft, edited: Item, answers: Mapping[str, Any]) -> None:
        replace_item(draft, member_id, edited)

    ItemDialog(desk, game.ruleset.ware_of(item).name, item, store, owner_id=member_id).open()


def edit_truth(desk: Desk, member_id: str, item_id: str) -> None:
    game = desk.document.gm_game
    item = game.member(member_id).item(item_id)

    def store(draft: Draft, real: Item, answers: Mapping[str, Any]) -> None:
        shared = {"quantity": real.quantity, "gm_note": real.gm_note}
        used = {"used": real.used} if real.uses is None else {}
        replace_item(draft, member_id, item.evolve(truth=real.evolve(gm_note=""), **shared, **used))

    title = f"What the {lowered(game.ruleset.ware_of(item).name)} really is"
    dialog = ItemDialog(desk, title, item.revealed(), store, owner_id=member_id, for_shop=False)
    desk.document.secrets_hidden.connect(dialog.reject)
    dialog.open()


def add_custom_item(desk: Desk, member_id: str, name: str = "") -> None:
    ruleset = desk.document.gm_game.ruleset
    pay = FlagField(key="pay", label="Pay its worth now")

    def store(draft: Draft, item: Item, answers: Mapping[str, Any]) -> None:
        why = "Bought" if answers.get(pay.key) else "Found or given"
        if answers.get(pay.key):
            draft.holdings.pay(member_id, ruleset.shop.price_of([item]), why)
        draft.holdings.acquire(member_id, item, why)

    def warn() -> None:
        game = desk.document.gm_game
        try:
            if pay.value:
                check_can_act(game, game.member(member_id))
        except CannotAct as warning:
            desk.warn_after(str(warning))

    blank, flags = ruleset.shop.custom_item(name), [pay] if ruleset.currency.coins else []
    dialog = ItemDialog(
        desk, "A custom item", blank, store, owner_id=member_id, verb="Add", flags=flags
    )
    dialog.accepted.connect(warn)
    dialog.open()
