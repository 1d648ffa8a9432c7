"""Letting game time pass."""

from collections.abc import Iterator

from mlt_desk.procedures.wages import MONTH, next_payday, pay_everyone, payday_text, payrolls
from mlt_desk.rules import (
    DAY,
    HOUR,
    MINUTE,
    BadInput,
    Call,
    Draft,
    Field,
    FlagField,
    Game,
    NumberField,
    Procedure,
    Ruleset,
    counted,
    listed,
)
from mlt_desk.rules.clock import advance as advance

UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
LONGEST_WAIT = 36_500 * DAY
MOST_PAYDAYS = 60


def procedures(ruleset: Ruleset) -> Iterator[Procedure]:
    summary = "Move the clock on for everyone, with all that time brings."
    yield Procedure("wait", "Pass time", _wait, summary, "time", "party", _inputs)


def _inputs(game: Game, call: Call) -> Iterator[Field]:
    for word, size in UNITS.items():
        yield NumberField(
            key=f"{word}s",
            label=f"{word.title()}s",
            high=min(1_000_000, LONGEST_WAIT // size),
            optional=True,
        )
    if game.ruleset.pays_wages:
        yield FlagField(key="pay", label="Pay wages as they fall due", help=f"{payday_text(game)}.")


def _wait(draft: Draft, call: Call) -> None:
    given = {word: call(f"{word}s") for word in UNITS if call(f"{word}s")}
    if not given:
        raise BadInput("Say how long to wait, as in days=7 or minutes=10.")
    end = draft.clock + sum(number * UNITS[word] for word, number in given.items())
    if call.values.get("pay") and end - draft.clock > MOST_PAYDAYS * MONTH:
        raise BadInput(f"Wages can be paid for at most {MOST_PAYDAYS} months in one wait.")
    while call.values.get("pay") and next_payday(draft) <= end:
        if next_payday(draft) > draft.clock:
            advance(draft, next_payday(draft) - draft.clock)
        draft.log(f"Payday: {draft.ruleset.clock_text(draft.clock)}.")
        pay_everyone(draft)
    if end > draft.clock:
        advance(draft, end - draft.clock)
    span = listed(counted(number, word) for word, number in given.items())
    verb = "passes" if list(given.values()) == [1] else "pass"
    draft.log(f"{span} {verb}. It is now {draft.ruleset.clock_text(end)}.")
    if draft.ruleset.pays_wages and next_payday(draft) <= end:
        _note_payday(draft)


def _note_payday(draft: Draft) -> None:
    if owed := sum(roll.wages + roll.arrears for roll in payrolls(draft)):
        bill = draft.ruleset.currency.format(owed)
        draft.log(f"{payday_text(draft)}. The next one costs {bill}.")
    else:
        # Months with no one to pay must not fall due from whoever is hired next.
        draft.change_party(last_payday=draft.clock)
