"""Inputs and tests that several procedures share."""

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
    Ruleset,
    TextField,
    dotted,
    nested,
)

NO_ONE = "none"
THE_FUND = Option(FUND, "The common fund")


def others(game: Game, call: Call) -> list[Member]:
    """Those now in the party, but for those whom the procedure is for."""
    chosen = {member.id for member in call.who}
    return [member for member in game.members if member.id not in chosen]


def able_to_lead(game: Game, members: Iterable[Member]) -> list[Member]:
    return [member for member in members if member.is_character and game.is_alive(member)]


def someone(picked: str) -> str | None:
    """The member chosen in an input that also offers no one."""
    return None if picked == NO_ONE else picked


def has_money(ruleset: Ruleset) -> bool:
    return bool(ruleset.currency.coins)


def has_henchmen(ruleset: Ruleset) -> bool:
    return "henchman" in ruleset.roles


def has_followers(ruleset: Ruleset) -> bool:
    return len(ruleset.roles) > 1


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


def ask_why(call: Call, placeholder: str) -> str:
    return call.ask(TextField(key="why", label="For the ledger", placeholder=placeholder)).strip()


def needed(amount: int) -> int:
    if not amount:
        raise BadInput("Say how much money.", example="amount=10")
    return amount
