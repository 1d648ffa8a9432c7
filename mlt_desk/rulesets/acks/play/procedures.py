"""The list of play's procedures, and resting."""

from collections.abc import Iterator

from mlt_desk.procedures.clock import advance
from mlt_desk.rules import (
    DAY,
    HOUR,
    Call,
    Draft,
    Field,
    FlagField,
    Game,
    NumberField,
    Procedure,
    counted,
)
from mlt_desk.rulesets.acks.play.experience import SETTLE
from mlt_desk.rulesets.acks.play.health import harm, mortal_wounds
from mlt_desk.rulesets.acks.play.health.treatment import TREAT
from mlt_desk.rulesets.acks.play.provisions import PROVISION
from mlt_desk.rulesets.acks.play.rolls import encounters
from mlt_desk.rulesets.acks.play.rolls.attacks import ATTACK
from mlt_desk.rulesets.acks.play.rolls.throws import THROW
from mlt_desk.rulesets.acks.play.rolls.turning import TURN_UNDEAD
from mlt_desk.rulesets.acks.play.rules import Play, play_of
from mlt_desk.rulesets.acks.spells import procedures as spells


def procedures(play: Play) -> Iterator[Procedure]:
    yield from (ATTACK, THROW, *encounters.PROCEDURES, *harm.PROCEDURES, TREAT, PROVISION)
    yield from mortal_wounds.PROCEDURES
    summary = "The whole company rests: wounds heal, and supplies are eaten."
    yield Procedure("rest", "Rest", _rest, summary, "play", "party", _rest_inputs)
    if play.has_magic:
        yield from (*spells.PROCEDURES, TURN_UNDEAD)
    yield SETTLE if play.ruleset.options.experience else SETTLE._replace(topic="hidden")


def _rest_inputs(game: Game, call: Call) -> Iterator[Field]:
    if play_of(game).has_magic:
        yield FlagField(key="night", label="Only long enough to regain spells")
    if not call.values.get("night"):
        yield NumberField(key="days", label="Days", value=1, low=1, high=3650)


def _rest(draft: Draft, call: Call) -> None:
    if call.values.get("night"):
        hours = max(1, play_of(draft).figure("night_hours"))
        draft.log(f"The company rests for {counted(hours, 'hour')}.")
        advance(draft, hours * HOUR)
    else:
        draft.log(f"The company rests for {counted(call('days'), 'day')}.")
        advance(draft, call("days") * DAY)
