"""Payday, and how long each employer can keep it up."""

from typing import NamedTuple

from mlt_desk.procedures.inputs import NO_ONE, THE_FUND
from mlt_desk.procedures.money import transfer
from mlt_desk.rules import (
    DAY,
    FUND,
    MONTH,
    Button,
    Call,
    Draft,
    Employment,
    FlagField,
    Game,
    Member,
    Option,
    PickOne,
    Refusal,
    Ruleset,
    account_name,
    counted,
    member_names,
    member_options,
    procedure,
)

WAGES = "wages"
"""The kind of a ledger line for wages paid."""
ANYONE = "company"


class PayTerms(NamedTuple):
    source: str = NO_ONE
    """Who makes up what an employer lacks: an account, or `ANYONE`."""
    in_part: bool = False


class Payroll(NamedTuple):
    employer: Member
    staff: list[tuple[Member, int]]
    """Each follower who is paid or owed anything, with the month's wage, in roster order."""

    @property
    def wages(self) -> int:
        return sum(wage for _, wage in self.staff)

    @property
    def arrears(self) -> int:
        return sum(follower.arrears for follower, _ in self.staff)

    @property
    def bill(self) -> int:
        return self.wages + self.arrears

    @property
    def months(self) -> int | None:
        """How many more paydays the employer can meet in full; None if there are no wages."""
        return max(0, self.employer.money - self.arrears) // self.wages if self.wages else None


def payroll(game: Game, employer_id: str) -> Payroll:
    sheets = ((follower, game.sheet(follower.id)) for follower in game.followers(employer_id))
    living = ((follower, max(0, sheet.number("wage"))) for follower, sheet in sheets if sheet.alive)
    return Payroll(game.member(employer_id), [(f, wage) for f, wage in living if wage or f.arrears])


def payrolls(game: Game) -> list[Payroll]:
    """Those of every employer, in roster order."""
    if not Employment.of(game).pays_wages:
        return []
    members = game.members
    leaders = {member.leader for member in members}
    return [roll for m in members if m.id in leaders and (roll := payroll(game, m.id)).staff]


def next_payday(game: Game) -> int:
    """When wages next fall due, on the party's clock."""
    return game.last_payday + MONTH


def days_to_payday(game: Game) -> int:
    """0 or less once it is due."""
    return -((game.clock - next_payday(game)) // DAY)


def payday_text(game: Game) -> str:
    days = days_to_payday(game)
    if days > 0:
        return f"Payday is in {counted(days, 'day')}"
    months = 1 + (game.clock - next_payday(game)) // MONTH
    if months > 1:
        return f"{months:,} paydays are due"
    return f"Payday was due {counted(-days, 'day')} ago" if days else "Payday is due"


def ask_pay_terms(game: Game, call: Call) -> PayTerms:
    options = [
        Option(NO_ONE, "No one"),
        THE_FUND._replace(badge=game.ruleset.currency.format(game.fund)),
        Option(ANYONE, f"The fund, then the {game.ruleset.roles['pc'][1]} with most to spare"),
        *member_options(game, _backers(game)),
    ]
    label = "If an employer is short, draw on"
    source = call.ask(PickOne(key="from", label=label, options=options, value=NO_ONE))
    in_part = call.ask(FlagField(key="part", label="If still short, pay everyone in part"))
    return PayTerms(source, in_part)


def _backers(game: Game) -> list[Member]:
    return [member for member in game.members if member.role == "pc" and game.is_alive(member)]


def spare_money(game: Game, bills: dict[str, int]) -> dict[str, int]:
    """What the fund and each PC hold beyond their own bills: the fund, then the richest."""
    spare = {each.id: max(0, each.money - bills.get(each.id, 0)) for each in _backers(game)}
    return {FUND: game.fund, **dict(sorted(spare.items(), key=lambda each: -each[1]))}


def _make_up(draft: Draft, bills: dict[str, int], source: str) -> None:
    """Move what each employer lacks from the source, which keeps enough for its own bill."""
    if source == NO_ONE:
        return
    spare = {
        key: held for key, held in spare_money(draft, bills).items() if source in (key, ANYONE)
    }
    for employer_id, bill in bills.items():
        for account in spare:
            amount = min(spare[account], bill - draft.holdings.balance(employer_id))
            if amount > 0:
                spare[account] -= amount
                transfer(draft, account, employer_id, amount)
                draft.log(
                    f"{draft.member(employer_id).called} gets "
                    f"{draft.ruleset.currency.format(amount)} from {account_name(draft, account)}."
                )


def pay_everyone(draft: Draft, terms: PayTerms) -> None:
    rolls = payrolls(draft)
    _make_up(draft, {roll.employer.id: roll.bill for roll in rolls}, terms.source)
    for roll in rolls:
        _pay(draft, roll, terms.in_part)
    if not rolls:
        draft.log("No one is owed wages.")
    for member in draft.members:
        wage = draft.sheet(member.id).stats.get("wage")
        if wage and wage.note and member.leader:
            draft.log(wage.note)
    # A late payday keeps the rhythm of the months; an early one starts the month afresh.
    draft.change_party(last_payday=min(next_payday(draft), draft.clock))


def _pays_wages(ruleset: Ruleset) -> bool:
    return Employment.of(ruleset).pays_wages


class Paying(Call):
    def ask_inputs(self, game: Game) -> None:
        self.terms = ask_pay_terms(game, self)


@procedure(
    "payday",
    title="Payday",
    summary="Every employer pays a month’s wages and any arrears, in roster order.",
    topic="time",
    who="party",
    offered=_pays_wages,
    buttons=(Button("calendar", order=30),),
)
def payday(draft: Draft, call: Paying) -> None:
    pay_everyone(draft, call.terms)
    if days_to_payday(draft) <= 0:
        draft.log(f"That was for one month. {payday_text(draft)}.")


def _shares(held: int, owed: dict[str, int], in_part: bool) -> dict[str, int]:
    """Each is paid in full, in order, if the money allows; or all in proportion."""
    total = sum(owed.values())
    shares = {
        key: each * held // total if in_part and held < total else 0 for key, each in owed.items()
    }
    left = held - sum(shares.values())
    for key, each in owed.items():
        more = min(left, each - shares[key]) if in_part or each <= left else 0
        shares[key] += more
        left -= more
    return shares


def _pay(draft: Draft, roll: Payroll, in_part: bool) -> None:
    money, employer = draft.ruleset.currency.format, roll.employer
    held = draft.holdings.balance(employer.id)
    owed = {follower.id: wage + follower.arrears for follower, wage in roll.staff}
    shares = _shares(held, owed, in_part)
    for follower, _ in roll.staff:
        if (arrears := owed[follower.id] - shares[follower.id]) != follower.arrears:
            draft.change(follower.id, arrears=arrears)
    staff = [(draft.member(follower.id), wage) for follower, wage in roll.staff]
    if paid := [follower for follower, _ in staff if shares[follower.id]]:
        total = sum(shares.values())
        draft.holdings.pay(employer.id, total, f"Wages of {member_names(paid)}", WAGES)
        months = Payroll(draft.member(employer.id), staff).months
        lasting = f", enough for {counted(months, 'more month')}" if months else ""
        draft.log(
            f"{employer.called} pays {money(total)} to {member_names(paid)}, "
            f"and has {money(held - total)} left{lasting}."
        )
    for follower, wage in staff:
        if follower.arrears:
            _log_debt(draft, employer, follower, in_part=bool(shares[follower.id]))
        if follower.arrears >= wage > 0:
            Employment.of(draft).after_going_unpaid(draft, follower.id)


def _log_debt(draft: Draft, employer: Member, follower: Member, *, in_part: bool) -> None:
    arrears = draft.ruleset.currency.format(follower.arrears)
    whom = follower.called + (" in full" if in_part else "")
    draft.log(f"{employer.called} cannot pay {whom}, and owes {arrears}.")


@procedure(
    "pay-arrears",
    title="Pay arrears",
    summary="Every employer pays what is owed from earlier months. The next payday stays.",
    topic="time",
    who="party",
    offered=_pays_wages,
    buttons=(Button("calendar", order=40),),
)
def pay_arrears(draft: Draft, call: Paying) -> None:
    if not (rolls := [roll for roll in payrolls(draft) if roll.arrears]):
        raise Refusal("No one is owed arrears.")
    _make_up(draft, {roll.employer.id: roll.arrears for roll in rolls}, call.terms.source)
    for roll in rolls:
        owed = {follower.id: follower.arrears for follower, _ in roll.staff if follower.arrears}
        held = draft.holdings.balance(roll.employer.id)
        for member_id, share in _shares(held, owed, call.terms.in_part).items():
            pay_owed(draft, member_id, share)
            if share < owed[member_id]:
                _log_debt(draft, roll.employer, draft.member(member_id), in_part=bool(share))


def pay_owed(draft: Draft, member_id: str, amount: int | None = None) -> None:
    """A follower's leader pays so much of what is owed, or all of it."""
    member, money = draft.member(member_id), draft.ruleset.currency.format
    amount = member.arrears if amount is None else amount
    if amount and (leader := draft.leader(member)):
        wage = draft.sheet(member_id).number("wage")
        draft.holdings.pay(leader.id, amount, f"Arrears of {member.called}", WAGES)
        left = draft.change(member_id, arrears=member.arrears - amount).arrears
        part = f"{money(amount)} of " if left else ""
        draft.log(f"{leader.called} pays {member.called} {part}the {money(member.arrears)} owed.")
        if left < wage <= member.arrears < 2 * wage and days_to_payday(draft) > 0:
            Employment.of(draft).after_amends(draft, member_id)
