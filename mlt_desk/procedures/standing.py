"""Setting up and ending standing income and costs."""

from mlt_desk.party.campaign import StandingSum
from mlt_desk.party.limits import LONGEST_NAME, MOST_MONEY, check_length
from mlt_desk.procedures.inputs import THE_FUND, amount_field, has_money, needed
from mlt_desk.rules import (
    DAY,
    FUND,
    BadInput,
    Button,
    Call,
    Draft,
    Game,
    NumberField,
    Option,
    PickOne,
    Refusal,
    TextField,
    capital,
    counted,
    member_options,
    procedure,
)
from mlt_desk.rules.living import account_name, current_sums, pay_standing

_KINDS = (Option("income", "An income"), Option("cost", "A cost"))
_MOST_SUMS = 200


def terms_text(game: Game, each: StandingSum) -> str:
    """`500 dr every 30 days`."""
    every = "a day" if each.every == 1 else f"every {each.every:,} days"
    return f"{game.ruleset.currency.format(abs(each.amount))} {every}"


class NewStandingSum(Call):
    def ask_inputs(self, game: Game) -> None:
        hint = "A patron’s contract, a rent, an estate"
        self.text = self.ask(TextField(key="why", label="What it is", placeholder=hint)).strip()
        self.kind = self.ask(PickOne(key="kind", label="Kind", options=_KINDS, value="income"))
        people = member_options(game, (member for member in game.members if member.is_character))
        self.account = self.ask(
            PickOne(key="for", label="Whose", options=[THE_FUND, *people], value=FUND, beside=True)
        )
        self.amount = self.ask(amount_field(game))
        self.every = self.ask(
            NumberField(key="every", label="Every", value=30, low=1, high=3650, suffix=" days")
        )
        self.first = self.ask(
            NumberField(key="first", label="First in", value=self.every, high=3650, suffix=" days")
        )
        self.times = self.ask_optional(NumberField(key="times", label="Times, if it ends", low=1))


@procedure(
    "add-standing",
    title="Standing income or cost",
    summary="A sum that is received or paid by itself as the days pass.",
    topic="treasure",
    who="party",
    offered=has_money,
    buttons=(Button("standing", "Add an income or a cost", order=10),),
)
def add_standing(draft: Draft, call: NewStandingSum) -> None:
    text = call.text or f"Standing {call.kind}"
    check_length("Its name", text, LONGEST_NAME)
    if needed(call.amount) > MOST_MONEY:
        raise BadInput("That is more money than a party can hold.")
    if len(sums := current_sums(draft)) >= _MOST_SUMS:
        raise Refusal(f"A party has at most {_MOST_SUMS} standing incomes and costs.")
    new = StandingSum(
        account=call.account,
        text=text,
        amount=call.amount if call.kind == "income" else -call.amount,
        every=call.every,
        next_at=(draft.clock // DAY + call.first) * DAY,
        times=call.times,
    )
    draft.change_party(standing_sums=(*sums, new))
    verb = "gets" if new.amount > 0 else "pays"
    times = f", {counted(call.times, 'time')}" if call.times else ""
    draft.log(
        f"{text}: {account_name(draft, call.account)} {verb} {terms_text(draft, new)}{times}, "
        f"from {draft.ruleset.timekeeping.date_text(new.next_at)}."
    )
    pay_standing(draft)


class WhichStandingSum(Call):
    def ask_inputs(self, game: Game) -> None:
        options = [
            Option(
                str(number),
                f"{each.text} · {capital(account_name(game, each.account))}",
                badge=terms_text(game, each),
                aliases=(each.text,),
            )
            for number, each in enumerate(current_sums(game), 1)
        ]
        only = options[0].id if len(options) == 1 else ""
        self.number = self.ask(PickOne(key="which", label="Which", options=options, value=only))


@procedure(
    "end-standing",
    title="End an income or a cost",
    summary="No more is received or paid, and whatever is owed on it is written off.",
    topic="hidden",
    who="party",
    offered=has_money,
    timely=lambda game: game.standing_sums,
)
def end_standing(draft: Draft, call: WhichStandingSum) -> None:
    sums = current_sums(draft)
    ended = sums.pop(int(call.number) - 1)
    draft.change_party(standing_sums=tuple(sums))
    owed = draft.ruleset.currency.format(ended.owed)
    draft.log(f"{ended.text} ends" + (f", with {owed} unpaid." if ended.owed else "."))


@procedure(
    "pay-standing",
    title="Pay what is owed",
    summary="Pay off the debt on a standing cost.",
    topic="hidden",
    who="party",
    offered=has_money,
    timely=lambda game: any(each.owed for each in game.standing_sums),
)
def pay_debt(draft: Draft, call: WhichStandingSum) -> None:
    sums, place = current_sums(draft), int(call.number) - 1
    if not (cost := sums[place]).owed:
        draft.log(f"Nothing is owed on {cost.text}.")
        return
    draft.holdings.pay(cost.account, cost.owed, cost.text)
    sums[place] = cost.evolve(owed=0)
    draft.change_party(standing_sums=tuple(each for each in sums if each.times != 0 or each.owed))
    owed = draft.ruleset.currency.format(cost.owed)
    draft.log(f"{cost.text}: {account_name(draft, cost.account)} pays the {owed} owed.")
