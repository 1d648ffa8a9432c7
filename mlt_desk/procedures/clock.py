"""Letting game time pass, and setting the date."""

from mlt_desk.party.campaign import Whereabouts
from mlt_desk.procedures.wages import (
    PayTerms,
    ask_pay_terms,
    next_payday,
    pay_everyone,
    payday_text,
    payroll,
    payrolls,
)
from mlt_desk.rules import (
    DAY,
    HOUR,
    MINUTE,
    MONTH,
    BadInput,
    Button,
    Call,
    Draft,
    Employment,
    FlagField,
    Game,
    NumberField,
    Option,
    Outlook,
    PickOne,
    TextField,
    Travel,
    counted,
    hunger_outlook,
    listed,
    procedure,
)
from mlt_desk.rules.clock import Passage

UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
WHEREABOUTS: dict[Whereabouts, str] = {"town": "in town", "field": "in the field"}
LONGEST_WAIT = 36_500 * DAY
MOST_PAYDAYS = 60


class PaidPassage(Passage):
    """Time passing with its paydays: met on these terms or, with none, left to fall due."""

    def __init__(self, draft: Draft, terms: PayTerms | None) -> None:
        super().__init__(draft)
        self._terms = terms

    def advance(self, seconds: int, *, marching: bool = False) -> None:
        draft, end = self.draft, self.draft.clock + seconds
        while self._terms and next_payday(draft) <= end:
            super().advance(next_payday(draft) - draft.clock, marching=marching)
            draft.log(f"Payday: {draft.date}.")
            pay_everyone(draft, self._terms)
        super().advance(end - draft.clock, marching=marching)
        employers = (member for member in draft.members if payroll(draft, member.id).staff)
        if Employment.of(draft).pays_wages and not any(employers):
            # Time with no one to pay must not fall due from whoever is hired next.
            draft.change_party(last_payday=draft.clock)


def log_payday_due(draft: Draft) -> None:
    if next_payday(draft) <= draft.clock and (rolls := payrolls(draft)):
        bill = draft.ruleset.currency.format(sum(roll.bill for roll in rolls))
        draft.log(f"{payday_text(draft)}. The next one costs {bill}.")


def ask_to_pay(game: Game, call: Call, pay: FlagField) -> PayTerms | None:
    wanted = Employment.of(game).pays_wages and call.ask(pay)
    return ask_pay_terms(game, call) if wanted else None


class Wait(Call):
    def ask_inputs(self, game: Game) -> None:
        self.spans: dict[str, int] = {}
        for word, size in UNITS.items():
            most = min(1_000_000, LONGEST_WAIT // size)
            field = NumberField(key=f"{word}s", label=f"{word.title()}s", high=most)
            if number := self.ask_optional(field):
                self.spans[word] = number
        self.seconds = sum(number * UNITS[word] for word, number in self.spans.items())
        self.where = game.where
        if Travel.of(game).overland:
            options = [Option(key, words.capitalize()) for key, words in WHEREABOUTS.items()]
            hint = "In town, living is paid for. In the field, the stores are eaten."
            where = PickOne(
                key="where", label="Where", options=options, value=game.where, help=hint
            )
            self.where = "town" if self.ask(where) == "town" else "field"
        pay = FlagField(key="pay", label="Pay wages as they fall due", help=f"{payday_text(game)}.")
        self.terms = ask_to_pay(game, self, pay)

    def outlook(self, game: Game) -> Outlook | None:
        days = (game.clock + self.seconds) // DAY - game.clock // DAY
        return hunger_outlook(game, days) if self.where == "field" else None


def go_to(draft: Draft, where: Whereabouts) -> None:
    if where != draft.where:
        draft.change_party(where=where)
        draft.log(f"The company is {WHEREABOUTS[where]}.")


@procedure(
    "wait",
    title="Pass time",
    summary="Move the clock on for everyone, with all that time brings.",
    topic="time",
    who="party",
    buttons=(Button("calendar", order=10),),
)
def wait(draft: Draft, call: Wait) -> None:
    if not call.spans and not call.was_given("where"):
        raise BadInput("Say how long to wait.", example="days=7 or minutes=10")
    if call.terms and call.seconds > MOST_PAYDAYS * MONTH:
        raise BadInput(f"Wages can be paid for at most {MOST_PAYDAYS} months in one wait.")
    go_to(draft, call.where)
    if not call.spans:
        return
    if outlook := call.outlook(draft):
        draft.log(" ".join(outlook.warnings))
    passage = PaidPassage(draft, call.terms)
    passage.advance(call.seconds)
    passage.sum_up()
    span = listed(counted(number, word) for word, number in call.spans.items())
    verb = "passes" if list(call.spans.values()) == [1] else "pass"
    now = draft.ruleset.timekeeping.clock_text(draft.clock, exact=draft.fight is not None)
    draft.log(f"{span} {verb}. It is now {now}.")
    log_payday_due(draft)


def date_field(game: Game) -> TextField:
    hint = "No time passes, and earlier entries keep their distance from today."
    return TextField(key="date", label="Today’s date", value=game.date, help=hint, apply=_set_today)


def _set_today(draft: Draft, date: str) -> None:
    day = draft.ruleset.timekeeping.calendar.day_of(date, draft.today)
    draft.change_party(first_day=day - draft.clock // DAY)


class NewDate(Call):
    def ask_inputs(self, game: Game) -> None:
        self.date = self.ask(date_field(game))


@procedure(
    "set-date",
    title="Set the date",
    summary="Say what day it is in the game’s calendar.",
    topic="time",
    who="party",
    buttons=(Button("calendar", order=70),),
)
def set_date(draft: Draft, call: NewDate) -> None:
    _set_today(draft, call.date)
    draft.log(f"Today is {draft.date}.")
