"""Money coming, going and changing hands."""

from collections.abc import Iterator

from mlt_desk.party.money import merged, worth
from mlt_desk.procedures.inputs import (
    THE_FUND,
    agreeing,
    amount_field,
    member_options,
    needed_amount,
    others,
    why_field,
)
from mlt_desk.rules import (
    FUND,
    BadInput,
    Call,
    Draft,
    Field,
    FlagField,
    Game,
    Member,
    PickOne,
    Procedure,
    Refusal,
    Ruleset,
    TextField,
)


def procedures(ruleset: Ruleset) -> Iterator[Procedure]:
    if not ruleset.currency.coins:
        return
    summary = "Hand money to another member, or to the common fund."
    yield Procedure(
        "give", "Give money", _give, summary, "treasure", "one", _give_inputs, _can_give
    )
    for key, title, run, summary, inputs in (
        ("receive", "Receive money", _receive, "Money from outside the party.", _receive_inputs),
        ("spend", "Spend money", _spend, "From safe keeping, then the purse.", _spend_inputs),
        ("draw", "Draw on the fund", _draw, "Take from the common fund.", _draw_inputs),
        ("withdraw", "Fill the purse", _withdraw, "Take coins from safe keeping.", _purse_inputs),
        ("bank", "Put in safe keeping", _bank, "Take coins from the purse.", _bank_inputs),
    ):
        yield Procedure(key, title, run, summary, "treasure", "some", inputs)
    if ruleset.currency.keeps_coins:
        summary = "Change the purse into the fewest everyday coins of the same worth."
        yield Procedure("exchange", "Change coins", _exchange, summary, "treasure", "some")
    for key, title, run, summary, inputs in (
        ("fund-add", "Add to the fund", _fund_add, "Money from outside the party.", _add_inputs),
        ("fund-spend", "Spend from the fund", _fund_spend, "A cost that all bear.", _spend_inputs),
    ):
        yield Procedure(key, title, run, summary, "treasure", "party", inputs)


def account_name(game: Game, account: str) -> str:
    return "the common fund" if account == FUND else game.member(account).called


def transfer(draft: Draft, giver: str, taker: str, amount: int) -> None:
    draft.holdings.pay(giver, amount, f"To {account_name(draft, taker)}")
    draft.holdings.receive(taker, amount, f"From {account_name(draft, giver)}")


def _can_give(game: Game, member: Member) -> bool:
    """What the dead and the departed left can still be handed on."""
    return member.active or (member.standing != "candidate" and member.money > 0)


def _each(call: Call) -> str:
    return " each" if len(call.who) > 1 else ""


def _reason(call: Call) -> str:
    return f" ({why})" if (why := call("why").strip()) else ""


def _give_inputs(game: Game, call: Call) -> Iterator[Field]:
    giver = call.member
    yield amount_field(
        game, help=f"{giver.called} has {game.ruleset.currency.format(giver.money)}."
    )
    options = [THE_FUND, *member_options(game, others(game, call))]
    yield PickOne(key="to", label="To", options=options)
    if giver.role == "henchman" and giver.leader:
        yield FlagField(
            key="taken",
            label="It is taken, not freely given",
            help="A follower’s money is their own, and they may resent losing it.",
            value=call("to") in (giver.leader, FUND),
        )


def _give(draft: Draft, call: Call) -> None:
    transfer(draft, call.member.id, call("to"), needed_amount(call))
    amount = draft.ruleset.currency.format(call("amount"))
    draft.log(f"{call.member.called} gives {amount} to {account_name(draft, call('to'))}.")
    if call.values.get("taken"):
        draft.ruleset.after_taking(draft, call.member.id)


def _coins_field(game: Game, help: str = "") -> TextField:
    """A sum as typed, so that a purse gets the very coins that were named."""
    example = game.ruleset.currency.main.format(10)
    return TextField(key="amount", label="Amount", placeholder=example, help=help)


def _coins(draft: Draft, call: Call) -> dict[int, int]:
    coins = draft.ruleset.currency.parse_coins(call("amount"))
    if not coins:
        raise BadInput("Say how much money, as in amount=10.")
    return coins


def _into_purse(draft: Draft, member: Member, coins: dict[int, int]) -> dict[int, int]:
    return draft.ruleset.currency.tidy(merged(member.purse, coins))


def _receive_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield _coins_field(game, "For each of them." if _each(call) else "")
    yield FlagField(key="purse", label="Into the purse, not safe keeping")
    yield why_field("A reward")


def _receive(draft: Draft, call: Call) -> None:
    coins, why = _coins(draft, call), call("why").strip() or "Received"
    for member in call.who:
        if call("purse"):
            draft.change(member.id, why, purse=_into_purse(draft, member, coins))
        else:
            draft.holdings.receive(member.id, worth(coins), why)
    amount = draft.ruleset.currency.format_coins(coins)
    draft.log(f"{agreeing(call.who, 'receives', 'receive')} {amount}{_each(call)}{_reason(call)}.")


def _spend_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield amount_field(game, help="For each of them." if _each(call) else "")
    yield why_field("A bribe")


def _spend(draft: Draft, call: Call) -> None:
    for member in call.who:
        draft.holdings.pay(member.id, needed_amount(call), call("why").strip() or "Spent")
    amount = draft.ruleset.currency.format(call("amount"))
    draft.log(f"{agreeing(call.who, 'spends', 'spend')} {amount}{_each(call)}{_reason(call)}.")


def _draw_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield amount_field(game, help=f"The fund has {game.ruleset.currency.format(game.fund)}.")


def _draw(draft: Draft, call: Call) -> None:
    for member in call.who:
        transfer(draft, FUND, member.id, needed_amount(call))
    amount = draft.ruleset.currency.format(call("amount"))
    draft.log(f"{agreeing(call.who, 'draws', 'draw')} {amount}{_each(call)} from the common fund.")


def _purse_inputs(game: Game, call: Call) -> Iterator[Field]:
    safe = game.ruleset.currency.format(call.member.safe)
    yield _coins_field(game, "For each of them." if _each(call) else f"{safe} is in safe keeping.")


def _withdraw(draft: Draft, call: Call) -> None:
    coins, currency = _coins(draft, call), draft.ruleset.currency
    for member in call.who:
        if worth(coins) > member.safe:
            held = currency.format(member.safe)
            raise Refusal(f"{member.called} has only {held} in safe keeping.")
        purse = _into_purse(draft, member, coins)
        draft.change(member.id, safe=member.safe - worth(coins), purse=purse)
        draft.log(f"{member.called}’s purse now holds {currency.format_coins(purse)}.")


def _bank_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield _coins_field(game, "Leave it empty to empty the purse.")


def _bank(draft: Draft, call: Call) -> None:
    currency = draft.ruleset.currency
    for member in call.who:
        coins = _coins(draft, call) if call("amount").strip() else member.purse
        amount = worth(coins)
        if amount > member.in_purse:
            held = currency.format(member.in_purse)
            raise Refusal(f"{member.called}’s purse holds only {held}.")
        if all(member.purse.get(coin, 0) >= number for coin, number in coins.items()):
            purse = merged(member.purse, {coin: -number for coin, number in coins.items()})
        else:
            purse = currency.after_paying(member.purse, amount)
        draft.change(member.id, safe=member.safe + amount, purse=purse)
        draft.log(f"{member.called} puts {currency.format(amount)} in safe keeping.")


def _exchange(draft: Draft, call: Call) -> None:
    currency = draft.ruleset.currency
    for member in call.who:
        purse = draft.change(member.id, purse=currency.as_written(member.in_purse)).purse
        draft.log(f"{member.called}’s purse now holds {currency.format_coins(purse)}.")


def _add_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield amount_field(game)
    yield why_field("A patron’s fee")


def _fund_add(draft: Draft, call: Call) -> None:
    draft.holdings.receive(FUND, needed_amount(call), call("why").strip() or "Received")
    _log_fund(draft, call, "gains")


def _fund_spend(draft: Draft, call: Call) -> None:
    draft.holdings.pay(FUND, needed_amount(call), call("why").strip() or "Spent")
    _log_fund(draft, call, "pays")


def _log_fund(draft: Draft, call: Call, verb: str) -> None:
    money = draft.ruleset.currency.format
    draft.log(
        f"The common fund {verb} {money(call('amount'))}{_reason(call)}, "
        f"and now holds {money(draft.fund)}."
    )
