"""Money that comes and goes as the days pass: the cost of living, and standing sums."""

from collections import Counter

from mlt_desk.party import DAY, FUND, MONTH
from mlt_desk.party.campaign import StandingSum
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.game import Game
from mlt_desk.rules.travel import LivingCost, Travel

_MONTH_DAYS = MONTH // DAY


def account_name(game: Game, account: str) -> str:
    return "the common fund" if account == FUND else game.member(account).called


def in_town(game: Game) -> bool:
    return game.where == "town" and Travel.of(game).overland


def cost_between(a_month: int, start: int, end: int) -> int:
    """Rounded by the clock's own days, so that short stays add up to a long one."""
    return a_month * (end // DAY) // _MONTH_DAYS - a_month * (start // DAY) // _MONTH_DAYS


def pay_living(draft: Draft, costs: list[LivingCost], start: int) -> tuple[int, Counter[str]]:
    """For the days since `start`. Returns what was paid, and what each could not pay."""
    paid = 0
    lacking: Counter[str] = Counter()
    by_account: dict[str, list[LivingCost]] = {}
    for cost in costs:
        by_account.setdefault(cost.account, []).append(cost)
    for account, own in by_account.items():
        label = ", ".join(cost.label for cost in own)
        a_month = sum(cost.a_month for cost in own)
        owed = cost_between(a_month, start, draft.clock)
        lacking[account] = max(0, owed - draft.holdings.balance(account))
        paid += owed - lacking[account]
        if owed <= draft.member(account).safe or not draft.ruleset.currency.keeps_coins:
            draft.holdings.pay(account, owed - lacking[account], label)
            continue
        # A day's bill breaks other coins in the purse than a month's would.
        for day in range(start + DAY, draft.clock + DAY, DAY):
            if not (held := draft.holdings.balance(account)):
                break
            bill = cost_between(a_month, day - DAY, min(day, draft.clock))
            draft.holdings.pay(account, min(held, bill), label)
    return paid, +lacking


def current_sums(game: Game) -> list[StandingSum]:
    """Those of the fund and of the living in the party. Any other's has lapsed."""

    def is_open(account: str) -> bool:
        member = game.member(account) if account in game else None
        return member is not None and member.active and game.is_alive(member)

    return [each for each in game.standing_sums if each.account == FUND or is_open(each.account)]


def next_standing(game: Game) -> int | None:
    """When the next standing sum falls due."""
    return min((each.next_at for each in game.standing_sums if each.times != 0), default=None)


def pay_standing(draft: Draft) -> None:
    """Those that have fallen due: every income, and then the costs."""
    if (due := next_standing(draft)) is None or due > draft.clock:
        return
    sums = current_sums(draft)
    for lapsed in (each for each in draft.standing_sums if each not in sums):
        draft.log(f"{lapsed.text} ends: the one whom it concerned is gone.")
    for place in sorted(range(len(sums)), key=lambda place: sums[place].amount < 0):
        if sums[place].times != 0 and sums[place].next_at <= draft.clock:
            sums[place] = _settle(draft, sums[place])
    draft.change_party(standing_sums=tuple(each for each in sums if each.times != 0 or each.owed))


def _settle(draft: Draft, each: StandingSum) -> StandingSum:
    money, name = draft.ruleset.currency.format, account_name(draft, each.account)
    owed = 0
    if each.amount > 0:
        draft.holdings.receive(each.account, each.amount, each.text)
        told = f"{name} gets {money(each.amount)}"
    else:
        bill = each.owed - each.amount
        paid = min(bill, draft.holdings.balance(each.account))
        draft.holdings.pay(each.account, paid, each.text)
        owed = bill - paid
        told = f"{name} pays {money(paid)}" + (f", and owes {money(owed)}" if owed else "")
    times = None if each.times is None else each.times - 1
    draft.log(f"{each.text}: {told}." + (" That was the last." if times == 0 else ""))
    return each.evolve(next_at=each.next_at + each.every * DAY, times=times, owed=owed)
