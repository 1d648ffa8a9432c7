"""Putting loot on the pile. The ledger has it as the account `LOOT`."""

from collections.abc import Iterable, Mapping

from mlt_desk.party import Item
from mlt_desk.party.money import merged
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.holdings import alike


def add_to_pile(
    draft: Draft, items: Iterable[Item] = (), coins: Mapping[int, int] | None = None, why: str = ""
) -> list[str]:
    """Add coins, by their worth, and things. Returns the id of the stack that each thing joins."""
    pile, shop = draft.pile, draft.ruleset.shop
    stacks = {item.id: item for item in pile.items}
    by_name: dict[str, list[str]] = {}
    for item in pile.items:
        by_name.setdefault(item.name, []).append(item.id)
    ids = []
    for item in items:
        item = item.evolve(place="carried", container=None)
        namesakes = by_name.setdefault(item.name, [])
        stack = next((stacks[key] for key in namesakes if alike(stacks[key], item)), None)
        if stack and not item.used and shop.ware_of(item).kind != "container":
            stacks[stack.id] = stack.evolve(quantity=stack.quantity + item.quantity)
            ids.append(stack.id)
        else:
            item_id = draft.holdings.new_item_id()
            stacks[item_id] = item.evolve(id=item_id)
            namesakes.append(item_id)
            ids.append(item_id)
    purse = draft.ruleset.currency.tidy(merged(pile.coins, coins or {}))
    draft.change_party(why, pile=pile.evolve(items=tuple(stacks.values()), coins=purse))
    return ids
