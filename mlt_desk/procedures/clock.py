"""Letting game time pass."""

from mlt_desk.procedures.wages import next_payday, pay_everyone, payday_text, payrolls
from mlt_desk.rules import (
    DAY,
    HOUR,
    MINUTE,
    MONTH,
    BadInput,
    Call,
    Draft,
    FlagField,
    Game,
    NumberField,
    advance,
    counted,
    listed,
    procedure,
)

UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
LONGEST_WAIT = 36_500 * DAY
MOST_PAYDAYS = 60


class Wait(Call):
    def ask_inputs(self, game: Game) -> None:
        self.spans: dict[str, int] = {}
        for word, size in UNITS.items():
            most = min(1_000_000, LONGEST_WAIT // size)
            field = NumberField(key=f"{word}s", label=f"{word.title()}s", high=most)
            if number := self.ask_optional(field):
                self.spans[word] = number
        self.pay = game.ruleset.employment.pays_wages and self.ask(
            FlagField(key="pay", label="Pay wages as they fall due", help=f"{payday_text(game)}.")
        )


@procedure(
    "wait",
    title="Pass time",
    summary="Move the clock on for everyone, with all that time brings.",
    topic="time",
    who="party",
)
def wait(draft: Draft, call: Wait) -> None:
    if not call.spans:
        raise BadInput("Say how long to wait.", example="days=7 or minutes=10")
    end = draft.clock + sum(number * UNITS[word] for word, number in call.spans.items())
    if call.pay and end - draft.clock > MOST_PAYDAYS * MONTH:
        raise BadInput(f"Wages can be paid for at most {MOST_PAYDAYS} months in one wait.")
    while call.pay and next_payday(draft) <= end:
        if next_payday(draft) > draft.clock:
            advance(draft, next_payday(draft) - draft.clock)
        draft.log(f"Payday: {draft.ruleset.timekeeping.clock_text(draft.clock)}.")
        pay_everyone(draft)
    if end > draft.clock:
        advance(draft, end - draft.clock)
    span = listed(counted(number, word) for word, number in call.spans.items())
    verb = "passes" if list(call.spans.values()) == [1] else "pass"
    draft.log(f"{span} {verb}. It is now {draft.ruleset.timekeeping.clock_text(end)}.")
    if draft.ruleset.employment.pays_wages and next_payday(draft) <= end:
        _note_payday(draft)


def _note_payday(draft: Draft) -> None:
    if owed := sum(roll.wages + roll.arrears for roll in payrolls(draft)):
        bill = draft.ruleset.currency.format(owed)
        draft.log(f"{payday_text(draft)}. The next one costs {bill}.")
    else:
        # Months with no one to pay must not fall due from whoever is hired next.
        draft.change_party(last_payday=draft.clock)
