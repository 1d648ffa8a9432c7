"""Animals and vehicles as loot: things on the pile, and members once someone takes them."""

from mlt_desk.party import Item
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.parts import GamePart
from mlt_desk.rules.shop import LivestockWares


class Livestock(LivestockWares, GamePart):
    attribute = "livestock"

    def add(self, draft: Draft, leader_id: str, item: Item) -> str:
        """Add a member for an item of one of those wares, and return its id."""
        raise NotImplementedError
