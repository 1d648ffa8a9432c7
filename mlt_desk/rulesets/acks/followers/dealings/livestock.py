"""Animals and carts that are taken as loot."""

from collections.abc import Sequence

from mlt_desk.rules import Draft, Item, Livestock, Ware, deferred_imports, ware_from_row
from mlt_desk.rulesets.acks.followers.tables import ANIMALS, CARTS
from mlt_desk.rulesets.acks.gear.shop import Gear

with deferred_imports():  # Reading a roster needs only the wares: 8 ms.
    from mlt_desk.rulesets.acks.followers.dealings import buying


class AcksLivestock(Livestock):
    def __init__(self, gear: Gear) -> None:
        self._gear = gear

    def wares(self) -> Sequence[Ware]:
        return [
            ware_from_row(table, row, table.title, "livestock")._replace(
                id=f"{table.spec.id}:{row.id}",
                price=self._gear.price(row),
                aliases=(*row.aliases, row.several),
            )
            for table in (self._gear.rules[ANIMALS], self._gear.rules[CARTS])
            for row in table.rows
        ]

    def add(self, draft: Draft, leader_id: str, item: Item) -> str:
        table_id, _, row_id = item.ware.partition(":")
        rules = self._gear.rules
        row = rules[ANIMALS][row_id] if table_id == ANIMALS.id else rules[CARTS][row_id]
        return buying.add_baggage(
            draft, leader_id, row, item.quantity, item.name if item.named else ""
        )
