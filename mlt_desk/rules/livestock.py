"""Animals and vehicles as loot: things on the pile, and members once someone takes them."""

from collections.abc import Sequence

from mlt_desk.party import Item
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.wares import Ware


class Livestock:
    def wares(self) -> Sequence[Ware]:
        """Each of the kind `livestock`, with an id that the catalogue does not have."""
        return ()

    def add(self, draft: Draft, leader_id: str, item: Item) -> str:
        """Add a member for an item of one of those wares, and return its id."""
        raise NotImplementedError
