"""Inputs and tests that several procedures share."""

from collections.abc import Iterable

from mlt_desk.rules import (
    FUND,
    BadInput,
    Call,
    Game,
    Member,
    MoneyField,
    Option,
    Ruleset,
    TextField,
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


def amount_field(game: Game, label: str = "Amount", help: str = "", value: int = 0) -> MoneyField:
    currency = game.ruleset.currency
    return MoneyField(key="amount", label=label, help=help, currency=currency, value=value)


def ask_why(call: Call, placeholder: str) -> str:
    return call.ask(TextField(key="why", label="For the ledger", placeholder=placeholder)).strip()


def needed(amount: int) -> int:
    if not amount:
        raise BadInput("Say how much money.", example="amount=10")
    return amount
