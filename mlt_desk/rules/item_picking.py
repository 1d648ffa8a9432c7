"""Asking which of a member's items is meant."""

from collections import Counter

from mlt_desk.party import PLACES, Member, nested
from mlt_desk.rules.forms import Option, PickOne
from mlt_desk.text import dotted


def item_field(member: Member) -> PickOne:
    """One of a member's items. A second stack of a name is numbered, so that it can be typed."""
    seen: Counter[str] = Counter()
    options = []
    for item, _ in nested(member.items):
        seen[item.name] += 1
        label = item.name if seen[item.name] == 1 else f"{item.name} ({seen[item.name]})"
        where = f"In {member.item(item.container).name}" if item.container else PLACES[item.place]
        badge = dotted(f"× {item.quantity:,}" if item.quantity > 1 else "", where)
        options.append(Option(item.id, label, badge=badge))
    return PickOne(key="item", label="Item", options=options)
