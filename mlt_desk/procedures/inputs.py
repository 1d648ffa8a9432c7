"""Inputs and wording that several procedures share."""

from collections import Counter
from collections.abc import Iterable

from mlt_desk.party import PLACES
from mlt_desk.rules import (
    FUND,
    BadInput,
    Call,
    Game,
    Member,
    MoneyField,
    Option,
    PickOne,
    TextField,
    dotted,
    nested,
)
from mlt_desk.rules.wording import agreeing as agreeing
from mlt_desk.rules.wording import member_names
from mlt_desk.rules.wording import member_options as member_options

names = member_names  # OLD
NO_ONE = "none"
THE_FUND = Option(FUND, "The common fund")


def others(game: Game, call: Call) -> list[Member]:
    """Those now in the party, but for those whom the procedure is for."""
    chosen = {member.id for member in call.who}
    return [member for member in game.members if member.id not in chosen]


def able_to_lead(game: Game, members: Iterable[Member]) -> list[Member]:
    return [m for m in members if m.is_character and game.own_sheet(m).alive]


def picked(call: Call, key: str) -> str | None:
    """The member chosen in an input that also offers no one."""
    member_id: str = call.values.get(key, NO_ONE)
    return None if member_id == NO_ONE else member_id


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


def amount_field(game: Game, label: str = "Amount", help: str = "", value: int = 0) -> MoneyField:
    currency = game.ruleset.currency
    return MoneyField(key="amount", label=label, help=help, currency=currency, value=value)


def why_field(placeholder: str) -> TextField:
    return TextField(key="why", label="For the ledger", placeholder=placeholder)


def needed_amount(call: Call) -> int:
    amount: int = call("amount")
    if not amount:
        raise BadInput("Say how much money, as in amount=10.")
    return amount
