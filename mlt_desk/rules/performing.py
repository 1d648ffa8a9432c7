"""Running a procedure: its members, its inputs and its outcome."""

from collections.abc import Mapping, Sequence
from typing import (
    NamedTuple,
)

from mlt_desk.errors import BadInput, CannotAct, Refusal
from mlt_desk.party import JournalLine, Member, Party, open_lines
from mlt_desk.rules.combat import Combat
from mlt_desk.rules.dice import Dice, Rolled
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.fights import take_offer
from mlt_desk.rules.forms import (
    Field,
)
from mlt_desk.rules.game import Game, check_can_act
from mlt_desk.rules.procedure import Call, Procedure
from mlt_desk.text import did_you_mean, listed


class Outcome(NamedTuple):
    party: Party
    lines: tuple[JournalLine, ...]
    rolls: tuple[Rolled, ...]
    added: tuple[str, ...]
    """The ids of new members."""
    secret: bool = False
    """Whether players may not see its dice, or even its name."""


class Prepared(NamedTuple):
    call: Call
    fields: list[Field]
    """Each holding its current value."""
    faults: list[BadInput]

    @property
    def warning(self) -> str:
        return self.call.warning


def prepare(
    game: Game, procedure: Procedure, who: Sequence[str], given: Mapping[str, object]
) -> Prepared:
    """A procedure's members and inputs. A faulty input keeps its default, and is listed."""
    call = procedure.call_type(_members(game, procedure, who), given)
    call.actors, call.known_members = call.who if procedure.acts else (), game
    for field in procedure.inputs(game, call):
        call.ask(field)
    call.ask_inputs(game)
    try:
        check_can_act(game, *call.actors)
    except CannotAct as refusal:
        call.warning = str(refusal)
    return Prepared(call, call.fields, call.faults)


def perform(
    game: Game,
    procedure: Procedure,
    who: Sequence[str] = (),
    given: Mapping[str, object] | None = None,
    dice: Dice | None = None,
    *,
    insist: bool = False,
) -> Outcome:
    """Run a procedure on members given by id. The game is not changed.

    With `insist`, the GM has been warned that one of them cannot act, and goes on.
    """
    call, _, faults = prepare(game, procedure, who, given or {})
    if call.warning and not insist:
        raise CannotAct(call.warning)
    for key in given or ():
        if key not in call.values and not faults:
            takes = f" It takes {listed(call.values)}." if call.values else " It takes none."
            raise BadInput(
                f"{procedure.id} has no input “{key}”.{did_you_mean(key, call.values) or takes}"
            )
    if faults:
        raise faults[0]
    draft = Draft(game, dice, why=procedure.title)
    # What is done for a foe would give its figures away, unless a line says otherwise.
    draft.secret = call.secret or any(member.band for member in call.who)
    take_offer(draft, procedure.id, [member.id for member in call.who], call.values)
    procedure.run(draft, call)
    if draft.fight:
        Combat.of(draft).offer_what_is_due(draft)
    lines = tuple(draft.lines)
    secret = call.secret or (bool(lines) and not open_lines(lines))
    return Outcome(draft.finish(), lines, tuple(draft.dice.rolls), draft.added, secret)


def _members(game: Game, procedure: Procedure, who: Sequence[str]) -> tuple[Member, ...]:
    members = tuple(game.member(member_id) for member_id in dict.fromkeys(who))
    if procedure.who == "party":
        if members:
            raise BadInput(f"{procedure.id} is for the whole party, and takes no member.")
        return ()
    if not members:
        members = procedure.everyone(game)
        if not members:
            raise Refusal(f"There is no one whom “{procedure.title}” applies to.")
        if procedure.who != "any" and len(game.members) > 1:
            raise BadInput(f"Say whom “{procedure.title}” is for.")
    if procedure.who == "one" and len(members) > 1:
        raise BadInput(f"“{procedure.title}” is for one member at a time.")
    for member in members:
        if (member.foe and not procedure.for_foes) or not procedure.applies(game, member):
            reason = _why_not(game, procedure, member)
            raise Refusal(f"“{procedure.title}” does not apply to {member.called}{reason}.")
    return members


def _why_not(game: Game, procedure: Procedure, member: Member) -> str:
    if not game.is_alive(member):
        return ", who is dead"
    if member.foe and not procedure.for_foes:
        return ", who is a foe with only a stat block"
    if not member.active:
        return ", who is not in the party"
    return f". It is for {procedure.meant_for}" if procedure.meant_for else ""
