"""Procedures: inputs and dice to a new party. One dialog and one command serve them all."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from mlt_desk.errors import BadInput, Refusal
from mlt_desk.party import JournalLine, Member, Party
from mlt_desk.rules.dice import Dice, Rolled
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.forms import Field
from mlt_desk.rules.game import Game
from mlt_desk.text import did_you_mean, listed

Topic = Literal["build", "play", "roll", "hire", "retinue", "treasure", "time", "hidden"]
"""Where the window offers a procedure. A `hidden` one is reached from a form, a stat or a panel."""


class Call(NamedTuple):
    """Who a procedure is for, and its inputs."""

    who: tuple[Member, ...]
    values: dict[str, Any]

    @property
    def member(self) -> Member:
        return self.who[0]

    def __call__(self, key: str) -> Any:
        return self.values[key]


class Odds(NamedTuple):
    chance: Fraction | None
    text: str
    """What is needed: `Needs 12+ on d20`."""
    secret: bool = False
    """Whether it would give away a secret, such as a follower's morale."""


class Procedure(NamedTuple):
    id: str
    title: str
    run: Callable[[Draft, Call], object]
    """Changes the draft and logs what happened. It raises Refusal only for what it cannot do."""
    summary: str = ""
    topic: Topic = "play"
    who: Literal["party", "one", "some", "any"] = "one"
    """No member; exactly one; one or more; or any, where none means all that it applies to."""
    inputs: Callable[[Game, Call], Iterable[Field]] = lambda game, call: ()
    """As a generator, it can read in `call` the value of each field that it has yielded."""
    applies: Callable[[Game, Member], bool] = lambda game, member: member.active
    odds: Callable[[Game, Call], Odds | None] = lambda game, call: None
    """Shown before the dice are rolled."""
    meant_for: str = ""
    """Whom it applies to, for a refusal to say: `those with a class, below the highest level`."""
    usually: Callable[[Game, Member], bool] = lambda game, member: True
    """Narrows those that it applies to, when no one is named."""
    remedy: bool = False
    """Whether the Table tab puts it forward for one who is in a bad way."""

    def everyone(self, game: Game) -> tuple[Member, ...]:
        """Who is meant when no one is named."""
        fitting = (member for member in game.everyone if self.applies(game, member))
        return tuple(member for member in fitting if self.usually(game, member))


def can_lead(game: Game, member: Member) -> bool:
    return member.active and member.is_character


class Outcome(NamedTuple):
    party: Party
    lines: tuple[JournalLine, ...]
    rolls: tuple[Rolled, ...]
    added: tuple[str, ...]
    """The ids of new members."""


class Prepared(NamedTuple):
    call: Call
    fields: list[Field]
    """Each holding its current value."""
    faults: list[BadInput]


def prepare(
    game: Game, procedure: Procedure, who: Sequence[str], given: Mapping[str, object]
) -> Prepared:
    """A procedure's members and inputs. A faulty input keeps its default, and is listed."""
    call = Call(_members(game, procedure, who), {})
    fields, faults = [], []
    for field in procedure.inputs(game, call):
        try:
            field.value = field.accept(given.get(field.key, field.value))
        except BadInput as fault:
            faults.append(fault)
        call.values[field.key] = field.value
        fields.append(field)
    return Prepared(call, fields, faults)


def perform(
    game: Game,
    procedure: Procedure,
    who: Sequence[str] = (),
    given: Mapping[str, object] | None = None,
    dice: Dice | None = None,
) -> Outcome:
    """Run a procedure on members given by id. The game is not changed."""
    call, _, faults = prepare(game, procedure, who, given or {})
    for key in given or ():
        if key not in call.values and not faults:
            takes = f" It takes {listed(call.values)}." if call.values else " It takes none."
            raise BadInput(
                f"{procedure.id} has no input “{key}”.{did_you_mean(key, call.values) or takes}"
            )
    if faults:
        raise faults[0]
    draft = Draft(game, dice, why=procedure.title)
    procedure.run(draft, call)
    return Outcome(draft.finish(), tuple(draft.lines), tuple(draft.dice.rolls), draft.added)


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
        if not procedure.applies(game, member):
            reason = _why_not(game, procedure, member)
            raise Refusal(f"“{procedure.title}” does not apply to {member.called}{reason}.")
    return members


def _why_not(game: Game, procedure: Procedure, member: Member) -> str:
    if member.standing == "dead" or not game.sheet(member.id).alive:
        return ", who is dead"
    if not member.active:
        return ", who is not in the party"
    return f". It is for {procedure.meant_for}" if procedure.meant_for else ""
