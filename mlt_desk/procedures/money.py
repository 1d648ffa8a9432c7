"""Money coming, going and changing hands."""

from mlt_desk.party.money import merged
from mlt_desk.procedures.inputs import THE_FUND, amount_field, ask_why, has_money, needed, others
from mlt_desk.rules import (
    FUND,
    Button,
    Call,
    Draft,
    Employment,
    FlagField,
    Game,
    Member,
    PickOne,
    Refusal,
    TextField,
    account_name,
    agreeing,
    member_options,
    procedure,
    worth,
)


def transfer(draft: Draft, giver: str, taker: str, amount: int) -> None:
    draft.holdings.pay(giver, amount, f"To {account_name(draft, taker)}")
    draft.holdings.receive(taker, amount, f"From {account_name(draft, giver)}")


def _can_give(game: Game, member: Member) -> bool:
    """What the dead and the departed left can still be handed on."""
    return member.active or (member.standing != "candidate" and member.money > 0)


def _each(call: Call) -> str:
    return " each" if len(call.who) > 1 else ""


def _reason(why: str) -> str:
    return f" ({why})" if why else ""


class MoneyGift(Call):
    taken = False

    def ask_inputs(self, game: Game) -> None:
        giver, money = self.member, game.ruleset.currency.format
        self.amount = self.ask(amount_field(game, help=f"{giver.called} has {money(giver.money)}."))
        options = [THE_FUND, *member_options(game, others(game, self))]
        self.account = self.ask(PickOne(key="to", label="To", options=options))
        if giver.role == "henchman" and giver.leader:
            self.taken = self.ask(
                FlagField(
                    key="taken",
                    label="It is taken, not freely given",
                    help="A follower’s money is their own, and they may resent losing it.",
                    value=self.account in (giver.leader, FUND),
                )
            )


@procedure(
    "give",
    title="Give money",
    summary="Hand money to another member, or to the common fund.",
    topic="treasure",
    applies=_can_give,
    offered=has_money,
    buttons=(Button("departed", order=30), Button("holdings", order=10), Button("money", order=50)),
)
def give_money(draft: Draft, call: MoneyGift) -> None:
    transfer(draft, call.member.id, call.account, needed(call.amount))
    amount = draft.ruleset.currency.format(call.amount)
    draft.log(f"{call.member.called} gives {amount} to {account_name(draft, call.account)}.")
    if call.taken:
        Employment.of(draft).after_taking(draft, call.member.id)


class CoinsCall(Call):
    """A sum as typed, so that a purse gets the very coins that were named."""

    def ask_coins(self, game: Game, hint: str) -> None:
        example = game.ruleset.currency.main.format(10)
        self.typed = self.ask(
            TextField(key="amount", label="Amount", placeholder=example, help=hint)
        )

    def coins(self, game: Game) -> dict[int, int]:
        coins = game.ruleset.currency.parse_coins(self.typed)
        needed(worth(coins))
        return coins


def _into_purse(draft: Draft, member: Member, coins: dict[int, int]) -> dict[int, int]:
    return draft.ruleset.currency.tidy(merged(member.purse, coins))


class Income(CoinsCall):
    def ask_inputs(self, game: Game) -> None:
        self.ask_coins(game, "For each of them." if _each(self) else "")
        self.into_purse = self.ask(FlagField(key="purse", label="Into the purse, not safe keeping"))
        self.why = ask_why(self, "A reward")


@procedure(
    "receive",
    title="Receive money",
    summary="Money from outside the party.",
    topic="treasure",
    who="some",
    offered=has_money,
    buttons=(Button("holdings", order=20), Button("money", order=10)),
)
def receive(draft: Draft, call: Income) -> None:
    coins, why = call.coins(draft), call.why or "Received"
    for member in call.who:
        if call.into_purse:
            draft.change(member.id, why, purse=_into_purse(draft, member, coins))
        else:
            draft.holdings.receive(member.id, worth(coins), why)
    amount = draft.ruleset.currency.format_coins(coins)
    who = agreeing(call.who, "receives", "receive")
    draft.log(f"{who} {amount}{_each(call)}{_reason(call.why)}.")


class Expense(Call):
    def ask_inputs(self, game: Game) -> None:
        self.amount = self.ask(amount_field(game, help="For each of them." if _each(self) else ""))
        self.why = ask_why(self, "A bribe")


@procedure(
    "spend",
    title="Spend money",
    summary="From safe keeping, then the purse.",
    topic="treasure",
    who="some",
    acts=True,
    offered=has_money,
    buttons=(Button("holdings", order=30), Button("money", order=20)),
)
def spend(draft: Draft, call: Expense) -> None:
    for member in call.who:
        draft.holdings.pay(member.id, needed(call.amount), call.why or "Spent")
    who, amount = agreeing(call.who, "spends", "spend"), draft.ruleset.currency.format(call.amount)
    draft.log(f"{who} {amount}{_each(call)}{_reason(call.why)}.")


class FundDraw(Call):
    def ask_inputs(self, game: Game) -> None:
        hint = f"The fund has {game.ruleset.currency.format(game.fund)}."
        self.amount = self.ask(amount_field(game, help=hint))


@procedure(
    "draw",
    title="Draw on the fund",
    summary="Take from the common fund.",
    topic="treasure",
    who="some",
    acts=True,
    offered=has_money,
    buttons=(Button("money", order=60),),
)
def draw(draft: Draft, call: FundDraw) -> None:
    for member in call.who:
        transfer(draft, FUND, member.id, needed(call.amount))
    amount = draft.ruleset.currency.format(call.amount)
    draft.log(f"{agreeing(call.who, 'draws', 'draw')} {amount}{_each(call)} from the common fund.")


class Withdrawal(CoinsCall):
    def ask_inputs(self, game: Game) -> None:
        safe = game.ruleset.currency.format(self.member.safe)
        self.ask_coins(game, "For each of them." if _each(self) else f"{safe} is in safe keeping.")


@procedure(
    "withdraw",
    title="Fill the purse",
    summary="Take coins from safe keeping.",
    topic="treasure",
    who="some",
    offered=has_money,
    buttons=(Button("money", order=30),),
)
def withdraw(draft: Draft, call: Withdrawal) -> None:
    coins, currency = call.coins(draft), draft.ruleset.currency
    for member in call.who:
        if worth(coins) > member.safe:
            held = currency.format(member.safe)
            raise Refusal(f"{member.called} has only {held} in safe keeping.")
        purse = _into_purse(draft, member, coins)
        draft.change(member.id, safe=member.safe - worth(coins), purse=purse)
        draft.log(f"{member.called}’s purse now holds {currency.format_coins(purse)}.")


class Deposit(CoinsCall):
    def ask_inputs(self, game: Game) -> None:
        self.ask_coins(game, "Leave it empty to empty the purse.")


@procedure(
    "bank",
    title="Put in safe keeping",
    summary="Take coins from the purse.",
    topic="treasure",
    who="some",
    offered=has_money,
    buttons=(Button("money", order=40),),
)
def bank(draft: Draft, call: Deposit) -> None:
    currency = draft.ruleset.currency
    for member in call.who:
        coins = call.coins(draft) if call.typed.strip() else member.purse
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


@procedure(
    "exchange",
    title="Change coins",
    summary="Change the purse into the fewest everyday coins of the same worth.",
    topic="treasure",
    who="some",
    acts=True,
    offered=lambda ruleset: ruleset.currency.keeps_coins,
    buttons=(Button("money", order=70),),
)
def exchange(draft: Draft, call: Call) -> None:
    currency = draft.ruleset.currency
    for member in call.who:
        purse = draft.change(member.id, purse=currency.as_written(member.in_purse)).purse
        draft.log(f"{member.called}’s purse now holds {currency.format_coins(purse)}.")


class FundIncome(Call):
    def ask_inputs(self, game: Game) -> None:
        self.amount = self.ask(amount_field(game))
        self.why = ask_why(self, "A patron’s fee")


@procedure(
    "fund-add",
    title="Add to the fund",
    summary="Money from outside the party.",
    topic="treasure",
    who="party",
    offered=has_money,
    buttons=(Button("treasure", order=40),),
)
def fund_add(draft: Draft, call: FundIncome) -> None:
    draft.holdings.receive(FUND, needed(call.amount), call.why or "Received")
    _log_fund(draft, "gains", call.amount, call.why)


@procedure(
    "fund-spend",
    title="Spend from the fund",
    summary="A cost that all bear.",
    topic="treasure",
    who="party",
    offered=has_money,
    buttons=(Button("treasure", order=50),),
)
def fund_spend(draft: Draft, call: Expense) -> None:
    draft.holdings.pay(FUND, needed(call.amount), call.why or "Spent")
    _log_fund(draft, "pays", call.amount, call.why)


def _log_fund(draft: Draft, verb: str, amount: int, why: str) -> None:
    money = draft.ruleset.currency.format
    draft.log(
        f"The common fund {verb} {money(amount)}{_reason(why)}, and now holds {money(draft.fund)}."
    )
