"""Moving the clock, and ending conditions."""

from collections import Counter

from mlt_desk.errors import BadInput
from mlt_desk.party import DAY, MONTH, Condition
from mlt_desk.rules.combat import Combat
from mlt_desk.rules.consequences import Employment
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.fights import tell
from mlt_desk.rules.living import in_town, next_standing, pay_living, pay_standing
from mlt_desk.rules.travel import Travel
from mlt_desk.rules.wording import member_names
from mlt_desk.text import counted, listed

MOST_STANDING_PAYMENTS = 2_000


class Passage:
    """Time passing in several steps, with one summing up.

    A long step is cut wherever something changes, so that it does what single days would.
    """

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._short: Counter[str] = Counter()
        self._lacking: Counter[str] = Counter()
        self._living = 0
        self._left: dict[str, int] = {}
        """The days of each supply. Counted before it is eaten, which changes most sheets."""

    def advance(self, seconds: int, *, marching: bool = False) -> None:
        draft, end = self.draft, self.draft.clock + seconds
        payments = (
            min(seconds // DAY // each.every, seconds if each.times is None else each.times)
            for each in draft.standing_sums
        )
        if max(payments, default=0) > MOST_STANDING_PAYMENTS:
            raise BadInput(
                f"A standing sum is paid at most {MOST_STANDING_PAYMENTS:,} times in one wait. "
                "Pass less time at once."
            )
        while draft.clock < end:
            self._step(min(end - draft.clock, self._steady(end)), marching)

    def _steady(self, end: int) -> int:
        """In whole days, so that no night is cut in two."""
        draft = self.draft
        if end - draft.clock <= DAY:
            return DAY
        spans = [end - draft.clock]
        if (due := next_standing(draft)) is not None:
            spans.append(-((draft.clock - due) // DAY) * DAY)
        if (days := Travel.of(draft).steady_days(draft)) is not None:
            spans.append(days * DAY)
        return max(DAY, min(spans))

    def _step(self, seconds: int, marching: bool) -> None:
        draft, start, travel = self.draft, self.draft.clock, Travel.of(self.draft)
        days = (start + seconds) // DAY - start // DAY
        if days and travel.overland and not in_town(draft):
            for supply in draft.ruleset.supplies(draft):
                self._short[supply.name] += max(0, days - supply.days)
                self._left[supply.name] = max(0, supply.days - days)
        costs = list(travel.living_costs(draft)) if days and in_town(draft) else []
        (travel.pass_marching if marching else draft.ruleset.pass_time)(draft, seconds)
        if days and draft.others:
            Combat.of(draft).heal_bands(draft, days)
        draft.change_party(clock=start + seconds)
        for member in (*draft.members, *draft.others):
            timed = (each for each in member.conditions if each.until is not None)
            over = [each for each in timed if (each.until or 0) <= draft.clock]
            # Of the dead, it would read as a recovery.
            end_conditions(
                draft, member.id, over, quietly=bool(over) and not draft.is_alive(member)
            )
        paid, lacking = pay_living(draft, costs, start)
        self._living += paid
        self._lacking += lacking
        pay_standing(draft)
        _note_months_unpaid(draft, start)

    def sum_up(self) -> None:
        draft, money = self.draft, self.draft.ruleset.currency.format
        for name, left in self._left.items():
            if short := self._short[name]:
                draft.log(f"The column is short of {name.lower()} for {counted(short, 'day')}.")
            elif left:
                draft.log(f"There is {name.lower()} for {counted(left, 'more day')}.")
            else:
                draft.log(f"There is not enough {name.lower()} for another day.")
        if self._living:
            draft.log(f"Living in town costs {money(self._living)}.")
        if self._lacking:
            names = member_names([draft.member(key) for key in self._lacking])
            draft.log(f"Out of money for living: {names}, by {money(self._lacking.total())}.")


def _note_months_unpaid(draft: Draft, start: int) -> None:
    """Each whole month that a payday is put off."""
    before, now = ((time - draft.last_payday) // MONTH - 1 for time in (start, draft.clock))
    if Employment.of(draft).pays_wages and now > max(0, before):
        for member in draft.members:
            if member.leader and draft.is_alive(member) and draft.sheet(member.id).number("wage"):
                Employment.of(draft).after_going_unpaid(draft, member.id)


def advance(draft: Draft, seconds: int) -> None:
    """Let the rules act, move the clock, and drop the conditions that have run out."""
    passage = Passage(draft)
    passage.advance(seconds)
    passage.sum_up()


def end_conditions(
    draft: Draft, member_id: str, ended: list[Condition], *, quietly: bool = False
) -> None:
    if ended:
        kept = tuple(each for each in draft.member(member_id).conditions if each not in ended)
        member = draft.change(member_id, conditions=kept)
        if quietly:
            return
        names = [f"“{name}”" for name in dict.fromkeys(each.name for each in ended)]
        line = f"{listed(names)} {'ends' if len(names) == 1 else 'end'} for {member.called}."
        tell(draft, [member], line, line)
