"""What the shop's card has on it, to be bought by a button, by Enter or by a drag."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from PySide6.QtCore import QMimeData

from mlt_desk.procedures.goods import buy
from mlt_desk.procedures.stowing import Spot, acquire_at
from mlt_desk.rules import Draft, Item, Ruleset, with_options
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.equipment.moves import described
from mlt_desk_ui.widgets import dragging


class Order(NamedTuple):
    ware_id: str
    given: Mapping[str, Any]
    """The quantity, the options and the payer, as far as the GM has set them."""

    @classmethod
    def dropped(cls, data: QMimeData) -> Self:
        ware_id, given = dragging.unpacked(dragging.WARE, data)
        return cls(ware_id, json.loads(given))

    def packed(self) -> QMimeData:
        return dragging.packed(dragging.WARE, [self.ware_id, json.dumps(self.given)])

    def item(self, ruleset: Ruleset) -> Item:
        item = ruleset.new_item(self.ware_id, self.given.get("quantity", 1))
        return with_options(ruleset, item, self.given)

    def is_for_sale(self, ruleset: Ruleset) -> bool:
        return bool(ruleset.currency.coins) and ruleset.shop.wares[self.ware_id].price is not None

    def inputs(self, ruleset: Ruleset) -> dict[str, object]:
        """For `buy`."""
        item = self.item(ruleset)
        inputs = {field.key: field.value for field in ruleset.item_options(item)}
        payer = {"payer": self.given["payer"]} if "payer" in self.given else {}
        return inputs | payer | {"item": self.ware_id, "quantity": item.quantity}

    def fill(
        self, desk: Desk, member_ids: Sequence[str], spot: Spot | None = None, *, free: bool = False
    ) -> None:
        """Buy it for each or, if it has no price, just add it."""
        game = desk.document.gm_game
        item = self.item(game.ruleset)

        def add(draft: Draft) -> None:
            for member_id in member_ids:
                acquire_at(draft, member_id, item, spot, "Found or given")

        if free or not self.is_for_sale(game.ruleset):
            desk.document.edit(f"Add {described(game, [item])}", add)
        else:
            where = {"to": spot.container or spot.place} if spot else {}
            desk.run(
                buy, member_ids, self.inputs(game.ruleset) | where, f"Buy {described(game, [item])}"
            )
