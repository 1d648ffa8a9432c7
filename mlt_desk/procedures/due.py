"""The one list of what waits for the GM, and waving a line of it away."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from mlt_desk.party.campaign import Reminder
from mlt_desk.procedures.march import march_on
from mlt_desk.procedures.route import legs_text
from mlt_desk.procedures.standing import pay_debt
from mlt_desk.procedures.wages import (
    ANYONE,
    next_payday,
    pay_arrears,
    payday,
    payday_text,
    payrolls,
    spare_money,
)
from mlt_desk.rules import (
    DAY,
    FUND,
    MONTH,
    Action,
    Agenda,
    BadInput,
    Button,
    Call,
    Draft,
    Due,
    Game,
    NumberField,
    Option,
    PickOne,
    Procedure,
    TextField,
    Travel,
    account_name,
    agreeing,
    capital,
    counted,
    in_town,
    procedure,
    remind,
)
from mlt_desk.rules.living import current_sums

LOW_STORES = 3
"""The days of a supply that are left when it is first mentioned."""
_RESTOCK_DAYS = 14


def due_list(game: Game) -> list[Due]:
    """The urgent first. It reads every sheet, and never the ledger or the journal."""
    waved = set(game.party.waved)
    lines = (line for line in _all_lines(game) if line.key not in waved)
    return sorted(lines, key=lambda line: not line.urgent)


def waved_list(game: Game) -> list[Due]:
    """What has been waved away, and still holds. Each one's `wave` brings it back."""
    waved = set(game.party.waved)
    lines = [
        line._replace(wave=partial(_unwave, line.key))
        for line in (_all_lines(game) if waved else ())
        if line.key in waved
    ]
    for member in game.members:
        for problem in game.sheet(member.id).allowed if member.allowed else ():
            text, back = _about(member.called, problem.text), partial(_bar, member.id, problem.text)
            lines.append(Due(f"rule:{member.id}:{text}", f"Allowed: {text}", member.id, wave=back))
    return lines


def wave_away(draft: Draft, line: Due) -> None:
    if line.wave:
        line.wave(draft)
        return
    # Keys whose lines are gone are dropped, so that the list of them stays short.
    standing = {each.key for each in _all_lines(draft)}
    draft.change_party(waved=(*(key for key in draft.party.waved if key in standing), line.key))


def _unwave(key: str, draft: Draft) -> None:
    draft.change_party(waved=tuple(each for each in draft.party.waved if each != key))


def _all_lines(game: Game) -> Iterator[Due]:
    """A player's file has only its sheets to see to."""
    if game.ruleset.absent:
        return
    for source in (_sheets,) if game.party.handout else _SOURCES:
        yield from source(game)


def _perils(game: Game) -> Iterator[Due]:
    """The Table tab has each game's remedies."""
    for member in game.members:
        sheet = game.sheet(member.id)
        if sheet.peril and sheet.alive:
            yield Due(
                f"peril:{member.id}:{sheet.peril}:{game.today}",
                f"{agreeing([member], 'is', 'are')} {sheet.peril}, and may die without help.",
                member.id,
                place="table",
                urgent=True,
            )


def _reminders(game: Game) -> Iterator[Due]:
    calendar = game.ruleset.timekeeping.calendar
    for each in game.reminders:
        if each.day <= game.today:
            text = (
                each.text if each.day == game.today else f"{calendar.text(each.day)}: {each.text}"
            )
            member = each.member if each.member in game else ""
            yield Due(
                f"reminder:{each.day}:{each.member}:{each.text}",
                text,
                member,
                place="table" if member else "",
                wave=partial(forget, each),
                wave_label="Done",
                secret=True,
            )


def forget(reminder: Reminder, draft: Draft) -> None:
    draft.change_party(reminders=tuple(each for each in draft.reminders if each != reminder))


def _journey(game: Game) -> Iterator[Due]:
    if journey := game.journey:
        to = f" to {journey.to}" if journey.to else ""
        yield Due(
            "march",
            f"The march{to} has {legs_text(game, journey.legs)} to go.",
            action=march_on.action(),
            wave=lambda draft: draft.change_party(journey=None),
            wave_label="Give it up",
        )


def _wages(game: Game) -> Iterator[Due]:
    rolls, money = payrolls(game), game.ruleset.currency.format
    if rolls and next_payday(game) <= game.clock:
        bills = {roll.employer.id: roll.bill for roll in rolls}
        text = f"{payday_text(game)}: {money(sum(bills.values()))}."
        if short := _shortfalls(game, bills):
            who = agreeing([game.member(key) for key in short], "is", "are")
            text += f" {who} {money(sum(short.values()))} short."
        yield Due(f"payday:{game.last_payday}", text, "", _paying(game, payday, bills), urgent=True)
    elif bills := {roll.employer.id: roll.arrears for roll in rolls if roll.arrears}:
        who = agreeing([game.member(key) for key in bills], "owes", "owe")
        yield Due(
            f"arrears:{game.last_payday}",
            f"{who} {money(sum(bills.values()))} in wages.",
            next(iter(bills)) if len(bills) == 1 else "",
            _paying(game, pay_arrears, bills),
            urgent=True,
        )


def _shortfalls(game: Game, bills: dict[str, int]) -> dict[str, int]:
    lacking = {key: bill - game.member(key).money for key, bill in bills.items()}
    return {key: amount for key, amount in lacking.items() if amount > 0}


def _paying(game: Game, paying: Procedure, bills: dict[str, int]) -> Action:
    """One click, where the company has enough."""
    lacking = sum(_shortfalls(game, bills).values())
    if not lacking or lacking > sum(spare_money(game, bills).values()):
        return paying.action("Pay", ask=bool(lacking))
    source, words = (FUND, "the fund") if lacking <= game.fund else (ANYONE, "the company")
    return Action(f"Pay, drawing on {words}", paying.id, {"from": source}, ask=False)


def _stores(game: Game) -> Iterator[Due]:
    if in_town(game):
        return
    for supply in game.ruleset.supplies(game):
        if supply.days <= LOW_STORES:
            left = f"will last {counted(supply.days, 'more day')}" if supply.days else "has run out"
            yield Due(
                f"stores:{supply.name}:{game.clock // DAY + supply.days}",
                f"The {supply.name.lower()} {left}.",
                action=Travel.of(game).restock(_RESTOCK_DAYS),
                place="campaign",
                urgent=not supply.days,
            )


def _debts(game: Game) -> Iterator[Due]:
    money = game.ruleset.currency.format
    for number, each in enumerate(current_sums(game), 1):
        if each.owed:
            debtor = capital(account_name(game, each.account))
            yield Due(
                f"debt:{each.account}:{each.text}:{each.next_at}",
                f"{debtor} owes {money(each.owed)}: {each.text}.",
                "" if each.account == FUND else each.account,
                pay_debt.action("Pay", which=str(number)),
            )
    if in_town(game) and game.clock >= DAY:
        costs = Travel.of(game).living_costs(game)
        for account in dict.fromkeys(cost.account for cost in costs if cost.a_month):
            if not (member := game.member(account)).money:
                text = f"{member.called} has no money left to live on in town."
                action = Travel.of(game).economise()
                yield Due(f"living:{account}:{game.clock // MONTH}", text, account, action)


def _sheets(game: Game) -> Iterator[Due]:
    for member in game.members:
        sheet = game.sheet(member.id)
        if sheet.todo and sheet.alive:
            first, more = sheet.todo[0], len(sheet.todo) - 1
            text = _about(member.called, first.text) + (f" And {more} more." if more else "")
            yield Due(f"todo:{member.id}:{sheet.title}:{text}", text, member.id, place=first.step)
        for problem in dict.fromkeys(sheet.problems):
            yield Due(
                f"rule:{member.id}:{problem.text}",
                _about(member.called, problem.text),
                member.id,
                place=problem.step,
                wave=partial(_allow, member.id, problem.text),
                wave_label="Allow it",
            )


def _about(name: str, text: str) -> str:
    return text if name in text else f"{name}: {text}"


def _allow(member_id: str, text: str, draft: Draft) -> None:
    """Allowances for rules that are no longer broken are dropped."""
    kept = (problem.text for problem in draft.sheet(member_id).allowed)
    draft.change(member_id, allowed=tuple(dict.fromkeys((*kept, text))))


def _bar(member_id: str, text: str, draft: Draft) -> None:
    kept = (each for each in draft.member(member_id).allowed if each != text)
    draft.change(member_id, allowed=tuple(kept))


_SOURCES: tuple[Callable[[Game], Iterable[Due]], ...] = (
    _perils,
    _reminders,
    _journey,
    _wages,
    _stores,
    _debts,
    lambda game: Agenda.of(game).due(game),
    _sheets,
)


class WhichLine(Call):
    secret = True

    def ask_inputs(self, game: Game) -> None:
        self.lines = due_list(game)
        options = [
            Option(str(number), line.text, aliases=(line.key,))
            for number, line in enumerate(self.lines, 1)
        ]
        self.number = self.ask(
            PickOne(key="which", label="Which line", options=options, secret=True)
        )


@procedure(
    "wave",
    title="Wave away",
    summary="Take a line off the list of what is due. A broken rule is then allowed.",
    topic="hidden",
    who="party",
    timely=lambda game: False,
)
def wave(draft: Draft, call: WhichLine) -> None:
    line = call.lines[int(call.number) - 1]
    wave_away(draft, line)
    draft.log(f"Waved away: {line.text}")


class NewReminder(Call):
    secret = True

    def ask_inputs(self, game: Game) -> None:
        self.text = self.ask(TextField(key="text", label="Remind me that")).strip()
        self.days = self.ask_optional(NumberField(key="days", label="In days", high=36_500))
        self.date = self.ask(
            TextField(key="date", label="Or on", placeholder=game.date, beside=True)
        ).strip()
        if not self.text:
            example = 'text="The fleet sails" days=10'
            self.faults.append(BadInput("Say what to remind you of.", example=example))


@procedure(
    "remind",
    title="Add a reminder",
    summary="A secret line that falls due on a day.",
    topic="time",
    who="party",
    buttons=(Button("calendar", order=60),),
)
def add_reminder(draft: Draft, call: NewReminder) -> None:
    calendar = draft.ruleset.timekeeping.calendar
    if bool(call.date) == (call.days is not None):
        raise BadInput("Give either a number of days or a date.", example="days=10")
    day = calendar.day_of(call.date, draft.today) if call.date else draft.today + (call.days or 0)
    if day < draft.today:
        raise BadInput(f"{calendar.text(day)} is past: today is {draft.date}. Give the year too.")
    remind(draft, day, call.text)
    draft.log(f"A reminder for {calendar.text(day)}: {call.text}")
