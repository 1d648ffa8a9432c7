"""What was gained and lost, as it is jotted down: `+ silver cup 40 dr; - rope`."""

import re
from typing import NamedTuple

from mlt_desk.party.money import worth
from mlt_desk.reading.gear import GearReader, GearReading
from mlt_desk.reading.things import is_bundle
from mlt_desk.reading.words import key_of
from mlt_desk.rules import BadInput, Draft, Item, Livestock, Member, Refusal
from mlt_desk.rules.pencil import Coins
from mlt_desk.rules.wares import stack_label
from mlt_desk.text import capital, did_you_mean, listed

_MINUS = "-−–"
_BREAK = re.compile(rf"[;\r\n]|,\s*(?=[+{_MINUS}](?:\s|[^\W\d]))")
_PURSE = Coins(key="purse", label="Purse")


class Jotting(NamedTuple):
    text: str
    lost: bool

    @property
    def written(self) -> str:
        return f"{'−' if self.lost else '+'} {self.text}"


def is_signed(line: str) -> bool:
    return line.lstrip().startswith(("+", *_MINUS))


def finds_in(text: str) -> list[Jotting]:
    """An entry without a sign has that of the one before, and the first is a gain."""
    finds, lost = [], False
    for entry in filter(None, map(str.strip, _BREAK.split(text))):
        if is_signed(entry):
            lost, entry = entry[0] != "+", entry[1:].strip()
        if not entry:
            raise BadInput("Name what was gained or lost after the sign, as in “- rope”.")
        finds.append(Jotting(entry, lost))
    return finds


def enter_find(draft: Draft, member_id: str, find: Jotting, reader: GearReader) -> str:
    """Returns what happened, in words: `lost Rope`."""
    if find.lost and (held := _called(draft.member(member_id), find.text)):
        return f"lost {_lose_whole(draft, member_id, held, 1)}"
    enter = _lose if find.lost else _gain
    things = [enter(draft, member_id, reading) for reading in reader.read(find.text)]
    if not things:
        raise BadInput(f"“{find.text}” names nothing.")
    return f"{'lost' if find.lost else 'gained'} {listed(things)}"


def _gain(draft: Draft, member_id: str, reading: GearReading) -> str:
    shop, currency, item = draft.ruleset.shop, draft.ruleset.currency, reading.item
    if item is None:
        _PURSE.add(draft, member_id, reading.coins)
        return currency.format_coins(reading.coins)
    item = item.evolve(name=capital(item.name))
    ware = shop.ware_of(item)
    if ware.kind == "livestock":
        owner = draft.member(member_id)
        leader = owner if owner.is_character else draft.patron(owner)
        for _ in range(item.quantity):
            Livestock.of(draft).add(draft, leader.id, item.evolve(quantity=1))
    else:
        placed = item.evolve(place=reading.place or "carried")
        draft.holdings.acquire(member_id, placed, as_placed=True)
    label = ware.uses_text(ware.left_in(item)) if is_bundle(ware) else _label(item, item.quantity)
    each = " each" if item.quantity > 1 else ""
    return f"{label} (worth {currency.format(item.price)}{each})" if item.price else label


def _lose(draft: Draft, member_id: str, reading: GearReading) -> str:
    member, shop, item = draft.member(member_id), draft.ruleset.shop, reading.item
    if item is None:
        if worth(reading.coins) > member.in_purse:
            draft.holdings.pay(member_id, worth(reading.coins))
        else:
            _PURSE.spend(draft, member_id, reading.coins)
        return draft.ruleset.currency.format_coins(reading.coins)
    held = _called(member, item.name) or [
        each for each in member.items if item.ware and each.ware == item.ware
    ]
    held = held or _with_words(member, item.name)
    if not held:
        hint = did_you_mean(item.name, (each.name for each in member.items))
        raise Refusal(f"{member.called} has no “{reading.written}”.{hint}")
    if len(names := dict.fromkeys(each.name for each in held)) > 1:
        raise BadInput(f"“{reading.written}” may be {listed(names, 'or')}. Say which.")
    if not is_bundle(ware := shop.ware_of(item)):
        return _lose_whole(draft, member_id, held, item.quantity)
    wanted = left = ware.left_in(item)
    if wanted > (there := sum(shop.ware_of(each).left_in(each) for each in held)):
        raise Refusal(f"{member.called} has only {ware.uses_text(there)}.")
    for each in held:
        left -= draft.holdings.use_up(member_id, each.id, left) if left else 0
    return ware.uses_text(wanted)


def _called(member: Member, name: str) -> list[Item]:
    """Spare ones first. `arrow` is not a bundle of `Arrows`, so the number must agree."""
    named = [each for each in member.items if each.name.casefold() == name.casefold()]
    return sorted(named, key=lambda each: each.place in ("worn", "hand"))


def _with_words(member: Member, name: str) -> list[Item]:
    """`cup` for a `Silver cup`."""
    words = {key_of(word) for word in name.split()}
    return [each for each in member.items if words <= {key_of(w) for w in each.name.split()}]


def _lose_whole(draft: Draft, member_id: str, held: list[Item], quantity: int) -> str:
    if quantity > (there := sum(each.quantity for each in held)):
        raise Refusal(f"{draft.member(member_id).called} has only {_label(held[0], there)}.")
    left = quantity
    for each in held:
        if taken := min(left, each.quantity):
            draft.holdings.discard(member_id, each.id, taken)
            left -= taken
    return _label(held[0], quantity)


def _label(item: Item, quantity: int) -> str:
    return stack_label(item.name, quantity)
