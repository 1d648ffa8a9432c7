"""A member's items as a roster's Equipment cell."""

import re
from collections.abc import Iterator, Sequence

from mlt_desk.errors import BadInput
from mlt_desk.party import PLACES, Item, Member
from mlt_desk.reading.item_options import option_words
from mlt_desk.reading.limits import MOST_ENTRIES, check_cell_length
from mlt_desk.reading.references import references
from mlt_desk.reading.things import SUPPLIES, counts_singly, is_bundle
from mlt_desk.rules import Ruleset, Ware
from mlt_desk.rules.holdings import natural_place
from mlt_desk.text import counted

_PLAIN_NAME = re.compile(r"[^\W\d_][^;,()\[\]\"\n\d]*(?<!\s)")
_PLAIN_WARE = re.compile(r"[^;\"\n]+")


def equipment_cell(ruleset: Ruleset, member: Member) -> str:
    if len(member.items) > MOST_ENTRIES:
        raise BadInput(f"{member.called} has more items than a roster allows, {MOST_ENTRIES:,}.")
    holders = references((item.id, item.name) for item in member.items)
    ready = [item for item in member.items if item.place in ("worn", "hand")]
    entries = []
    for item in member.items:
        place = []
        if item.container:
            place = [f"in {_text(holders[item.container])}"]
        elif {item.place, natural_place(ruleset.shop, member.role, ready, item)} != {"carried"}:
            place = [PLACES[item.place].lower()]
        entries.append(_entry(ruleset, item, place))
        check_cell_length(entries[-1], f"An item of {member.called[:80]}")
    return "; ".join(entries)


def _entry(ruleset: Ruleset, item: Item, place: Sequence[str] = ()) -> str:
    ware = ruleset.shop.wares.get(item.ware)
    plain = ware and item.name == ware.name and _PLAIN_WARE.fullmatch(ware.name)
    name = item.name if plain else _text(item.name)
    words = [] if plain else [f"counts as {_text(ware.name)}" if ware else "custom"]
    count, amounts = _amount(ware, item, name)
    words += [*amounts, *option_words(ruleset, item), *place, *_particulars(ruleset, item)]
    return name + (f" x{count}" if count else "") + (f" ({', '.join(words)})" if words else "")


def _amount(ware: Ware | None, item: Item, name: str) -> tuple[int, list[str]]:
    """The count to write after the name, if any, and the words for what it leaves unsaid."""
    used = [f"used {item.used}"] if item.used else []
    if not ware or not is_bundle(ware) or (item.quantity, item.used) == (1, 0):
        return item.quantity if item.quantity > 1 else 0, used
    if item.used >= ware.bundle or item.uses is not None or name != ware.name:
        return 0, [counted(item.quantity, "bundle"), *used]
    if ware.kind in SUPPLIES:
        return 0, [counted(ware.left_in(item), "day")]
    if counts_singly(ware, name):
        return ware.left_in(item), []
    return item.quantity if item.quantity > 1 else 0, used


def _particulars(ruleset: Ruleset, item: Item) -> Iterator[str]:
    if item.damage:
        yield f"damage {item.damage}"
    if item.armour is not None:
        yield f"armour {item.armour}"
    if item.uses is not None:
        yield f"uses {item.uses}"
    yield from (f"effect {effect}" for effect in item.effects)
    if item.weight is not None:
        yield f"weight {item.weight}"
    if item.price is not None and ruleset.currency.coins:
        yield f"price {ruleset.currency.format(item.price).replace(',', '')}"
    if item.note:
        yield f"note: {_text(item.note)}"
    if item.truth:
        yield f"really: {_text(_entry(ruleset, item.truth))}"
    if item.gm_note:
        yield f"gm note: {_text(item.gm_note)}"


def _text(text: str) -> str:
    return text if _PLAIN_NAME.fullmatch(text) else '"' + text.replace('"', '""') + '"'
