"""A member's items as a roster's Equipment cell."""

import re
from collections.abc import Iterator

from mlt_desk.errors import BadInput
from mlt_desk.exchange.grid import MOST_ENTRIES, check_cell_length
from mlt_desk.exchange.item_options import option_words
from mlt_desk.exchange.references import references
from mlt_desk.party import PLACES, Item, Member
from mlt_desk.rules import Ruleset
from mlt_desk.rules.holdings import natural_place

_PLAIN_NAME = re.compile(r"[^\W\d_][^;,()\"\n\d]*(?<!\s)")
_PLAIN_WARE = re.compile(r"[^;\"\n]+")


def equipment_cell(ruleset: Ruleset, member: Member) -> str:
    if len(member.items) > MOST_ENTRIES:
        raise BadInput(f"{member.called} has more items than a roster allows, {MOST_ENTRIES:,}.")
    holders = references((item.id, item.name) for item in member.items)
    ready = [item for item in member.items if item.place in ("worn", "hand")]
    entries = []
    for item in member.items:
        words = [*option_words(ruleset, item)]
        if item.container:
            words.append(f"in {_text(holders[item.container])}")
        elif (
            item.place != "carried" or natural_place(ruleset, member.role, ready, item) != "carried"
        ):
            words.append(PLACES[item.place].lower())
        words += _particulars(ruleset, item)
        entries.append(
            _name(ruleset, item)
            + (f" x{item.quantity}" if item.quantity > 1 else "")
            + (f" ({', '.join(words)})" if words else "")
        )
        check_cell_length(entries[-1], f"An item of {member.called[:80]}")
    return "; ".join(entries)


def _name(ruleset: Ruleset, item: Item) -> str:
    ware = ruleset.shop.named(item.name)
    listed = ware and ware.name == item.name and _PLAIN_WARE.fullmatch(item.name)
    return item.name if listed else _text(item.name)


def _particulars(ruleset: Ruleset, item: Item) -> Iterator[str]:
    ware, by_name = ruleset.shop.wares.get(item.ware), ruleset.shop.named(item.name)
    if ware is None:
        yield "custom"
    elif by_name is not ware or ware.name != item.name:
        yield f"counts as {_text(ware.name)}"
    if item.used:
        yield f"used {item.used}"
    if item.weight is not None:
        yield f"weight {item.weight}"
    if item.price is not None and ruleset.currency.coins:
        yield f"price {ruleset.currency.format(item.price).replace(',', '')}"
    if item.note:
        yield f"note: {_text(item.note)}"
    if item.gm_note:
        yield f"gm note: {_text(item.gm_note)}"


def _text(text: str) -> str:
    return text if _PLAIN_NAME.fullmatch(text) else '"' + text.replace('"', '""') + '"'
