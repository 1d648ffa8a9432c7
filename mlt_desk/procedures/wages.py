"""Payday, and how long each employer can keep it up."""

from typing import NamedTuple

from mlt_desk.rules import (
    DAY,
    MONTH,
    Call,
    Draft,
    Game,
    Member,
    Refusal,
    Ruleset,
    counted,
    member_names,
    procedure,
)

WAGES = "wages"
"""The kind of a ledger line for wages paid."""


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
    def months(self) -> int | None:
        """How many more paydays the employer can meet in full; None if there are no wages."""
        return max(0, self.employer.money - self.arrears) // self.wages if self.wages else None


def payroll(game: Game, employer_id: str) -> Payroll:
    sheets = ((follower, game.sheet(follower.id)) for follower in game.followers(employer_id))
    living = ((follower, max(0, sheet.number("wage"))) for follower, sheet in sheets if sheet.alive)
    return Payroll(game.member(employer_id), [(f, wage) for f, wage in living if wage or f.arrears])


def payrolls(game: Game) -> list[Payroll]:
    """Those of every employer, in roster order."""
    if not game.ruleset.employment.pays_wages:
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


def pay_everyone(draft: Draft) -> None:
    rolls = payrolls(draft)
    for roll in rolls:
        _pay(draft, roll)
    if not rolls:
        draft.log("No one is owed wages.")
    for member in draft.members:
        wage = draft.sheet(member.id).stats.get("wage")
        if wage and wage.note and member.leader:
            draft.log(wage.note)
    # A late payday keeps the rhythm of the months; an early one starts the month afresh.
    draft.change_party(last_payday=min(next_payday(draft), draft.clock))


def _pays_wages(ruleset: Ruleset) -> bool:
    return ruleset.employment.pays_wages


@procedure(
    "payday",
    title="Payday",
    summary="Every employer pays a month’s wages and any arrears, in roster order.",
    topic="time",
    who="party",
    offered=_pays_wages,
)
def payday(draft: Draft, call: Call) -> None:
    pay_everyone(draft)
    if days_to_payday(draft) <= 0:
        draft.log(f"That was for one month. {payday_text(draft)}.")


def _pay(draft: Draft, roll: Payroll) -> None:
    money, employer = draft.ruleset.currency.format, roll.employer
    left, paid, unpaid = draft.holdings.balance(employer.id), [], []
    total = 0
    for follower, wage in roll.staff:
        owed = wage + follower.arrears
        if owed <= left - total:
            total += owed
            paid.append(follower)
            if follower.arrears:
                draft.change(follower.id, arrears=0)
        else:
            unpaid.append(draft.change(follower.id, arrears=owed))
    if paid:
        draft.holdings.pay(employer.id, total, f"Wages of {member_names(paid)}", WAGES)
        staff = [(draft.member(follower.id), wage) for follower, wage in roll.staff]
        months = Payroll(draft.member(employer.id), staff).months
        lasting = f", enough for {counted(months, 'more month')}" if months else ""
        draft.log(
            f"{employer.called} pays {money(total)} to {member_names(paid)}, "
            f"and has {money(left - total)} left{lasting}."
        )
    for follower in unpaid:
        _log_debt(draft, employer, follower)


def _log_debt(draft: Draft, employer: Member, follower: Member) -> None:
    arrears = draft.ruleset.currency.format(follower.arrears)
    draft.log(f"{employer.called} cannot pay {follower.called}, and owes {arrears}.")


@procedure(
    "pay-arrears",
    title="Pay arrears",
    summary="Every employer pays what is owed from earlier months. The next payday stays.",
    topic="time",
    who="party",
    offered=_pays_wages,
)
def pay_arrears(draft: Draft, call: Call) -> None:
    owed = [(roll.employer, f) for roll in payrolls(draft) for f, _ in roll.staff if f.arrears]
    if not owed:
        raise Refusal("No one is owed arrears.")
    for employer, follower in owed:
        if follower.arrears <= draft.holdings.balance(employer.id):
            pay_owed(draft, follower.id)
        else:
            _log_debt(draft, employer, follower)


def pay_owed(draft: Draft, member_id: str) -> None:
    """A follower's leader pays all that is owed."""
    member = draft.member(member_id)
    if member.arrears and (leader := draft.leader(member)):
        draft.holdings.pay(leader.id, member.arrears, f"Arrears of {member.called}", WAGES)
        draft.change(member_id, arrears=0)
        owed = draft.ruleset.currency.format(member.arrears)
        draft.log(f"{leader.called} pays {member.called} the {owed} owed.")
