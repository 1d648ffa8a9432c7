"""Procedures: inputs and dice to a new party. One dialog and one command serve them all."""

from collections.abc import Callable, Container, Iterable, Mapping
from fractions import Fraction
from inspect import get_annotations
from types import ModuleType
from typing import (
    TYPE_CHECKING,
    Any,
    Literal,
    NamedTuple,
    Protocol,
    TypedDict,
    TypeVar,
    Unpack,
    overload,
)

from mlt_desk.errors import BadInput
from mlt_desk.party import Item, Member
from mlt_desk.rules.buttons import ButtonPlace
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.forms import (
    Field,
    FlagField,
    MoneyField,
    NumberField,
    Picker,
    PickMany,
    PickOne,
    TextField,
)
from mlt_desk.rules.game import Game
from mlt_desk.rules.page import Tile
from mlt_desk.rules.stats import Action

if TYPE_CHECKING:
    from mlt_desk.rules.ruleset import Ruleset

Topic = Literal["build", "play", "roll", "hire", "retinue", "treasure", "time", "hidden"]
"""Where the window offers a procedure. A `hidden` one is in no menu, but on a form or a panel."""


Who = Literal["party", "one", "some", "any"]
"""No member; exactly one; one or more; or any, where none means all that it applies to."""
MemberTest = Callable[[Game, Member], bool]


class Button(NamedTuple):
    """`buttons=(Button("treasure", order=5, main=True),)` leads the Treasure page."""

    place: ButtonPlace
    label: str = ""
    """If not the procedure's title. The window adds the `…`."""
    order: int = 50
    """Lowest first. The common procedures' buttons count 10, 20, 30…"""
    main: bool = False
    """Whether it stands out from the others."""
    hides: bool = False
    """Whether it goes, and is not just greyed, when it applies to none of those selected."""
    fits: Callable[[Game, Item], object] = lambda game, item: True
    """In the place `item`, which items it is offered for."""


class Odds(NamedTuple):
    chance: Fraction | None
    text: str
    """What is needed: `Needs 12+ on d20`."""
    secret: bool = False
    """Whether it would give away a secret, such as a follower's morale."""


class Outlook(NamedTuple):
    """What can be told before a procedure runs, whatever the dice."""

    tiles: tuple[Tile, ...] = ()
    """With these, it takes the place of the dialog's preview, and nothing is run to make one."""
    lines: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    actions: tuple[Action, ...] = ()
    """What the GM may want to do first, for the whole party."""
    rolls: bool = False
    """Without a preview, whether to ask for the table's dice."""


class Call:
    """Who a procedure is for, and its inputs. A subclass asks for them, and keeps each by name.

    class Blow(Call):
        def ask_inputs(self, game: Game) -> None:
            self.amount = self.ask(NumberField(key="amount", label="Damage"))
    """

    secret = False
    """Whether the result is the GM's alone: its lines, its dice and the name of its undo step."""

    def __init__(self, who: tuple[Member, ...], given: Mapping[str, object]) -> None:
        self.who = who
        self.values: dict[str, Any] = {}
        self.fields: list[Field] = []
        self.faults: list[BadInput] = []
        self.actors: tuple[Member, ...] = ()
        """Those who must be able to act: `who` if the procedure `acts`, unless it is set here."""
        self.warning = ""
        """Why one of the actors cannot act."""
        self.known_members: Container[str] = ()
        self._given = given

    @property
    def member(self) -> Member:
        return self.who[0]

    def gives(self, key: str) -> bool:
        """Whether an input was given, and not left to its default."""
        return key in self._given

    def ask_inputs(self, game: Game) -> None:
        """Ask for each input in the dialog's order. A later one may depend on an earlier."""

    def odds(self, game: Game) -> Odds | None:
        """Shown before the dice are rolled, once every input is sound."""
        return None

    def outlook(self, game: Game) -> Outlook | None:
        """Shown in the dialog, once every input is sound."""
        return None

    def was_given(self, key: str) -> bool:
        return key in self._given

    @overload
    def ask(self, field: NumberField | MoneyField) -> int: ...
    @overload
    def ask(self, field: TextField | PickOne) -> str: ...
    @overload
    def ask(self, field: FlagField) -> bool: ...
    @overload
    def ask(self, field: PickMany) -> tuple[str, ...]: ...
    @overload
    def ask(self, field: Field) -> object: ...
    def ask(self, field: Field) -> object:
        """The input's value. A faulty one gives its default, and the procedure will not run."""
        if isinstance(field, Picker):
            field.members = self.known_members
        try:
            field.value = field.accept(self._given.get(field.key, field.value))
        except BadInput as fault:
            self.faults.append(fault)
        self.values[field.key] = field.value
        self.fields.append(field)
        return field.low if isinstance(field, NumberField) and field.value is None else field.value

    def ask_optional(self, field: NumberField) -> int | None:
        """A number that may be left empty."""
        field.optional = True
        self.ask(field)
        return field.value

    def __call__(self, key: str) -> Any:
        """An input by its key, for a procedure whose `inputs` yields them."""
        return self.values[key]


class Procedure(NamedTuple):
    id: str
    title: str
    run: Callable[[Draft, Any], object]
    """Changes the draft and logs what happened. It raises Refusal only for what it cannot do."""
    summary: str = ""
    topic: Topic = "play"
    who: Who = "one"
    inputs: Callable[[Game, Call], Iterable[Field]] = lambda game, call: ()
    """Fields that need no name in the code, such as those of another form."""
    applies: MemberTest = lambda game, member: member.active
    odds: Callable[[Game, Call], Odds | None] = lambda game, call: call.odds(game)
    meant_for: str = ""
    """Whom it applies to, for a refusal to say: `those with a class, below the highest level`."""
    usually: MemberTest = lambda game, member: True
    """Narrows those that it applies to, when no one is named."""
    for_selected: bool = False
    """Whether its dialog starts on the one selected, though it could be for everyone."""
    remedy: bool = False
    """Whether the Table tab puts it forward for one who is in a bad way."""
    acts: bool = False
    """Whether its members do something, which the dead and the unconscious cannot."""
    offered: "Callable[[Ruleset], object]" = lambda ruleset: True
    """Whether a party under these rules has it at all."""
    buttons: tuple[Button, ...] = ()
    for_foes: bool = False
    """Whether it can apply to a foe who is only a stat block, with none of the game's choices."""
    keeps_selection: bool = False
    """Whether those that it adds, though it builds, are no one to go on with."""
    timely: Callable[[Game], object] = lambda game: True
    """Whether the window's search offers it now: a fight's procedures, only in a fight."""
    call_type: type[Call] = Call

    def everyone(self, game: Game) -> tuple[Member, ...]:
        """Who is meant when no one is named."""
        fitting = [m for m in game.everyone if self.applies(game, m) and self.usually(game, m)]
        able = [member for member in fitting if not self.acts or game.can_act(member)]
        return tuple(able or fitting)

    def action(self, label: str = "", *, ask: bool = True, **inputs: object) -> Action:
        return Action(label or self.title, self.id, inputs, ask)


class ProcedureOptions(TypedDict, total=False):
    summary: str
    topic: Topic
    who: Who
    inputs: Callable[[Game, Call], Iterable[Field]]
    applies: MemberTest
    meant_for: str
    usually: MemberTest
    for_selected: bool
    remedy: bool
    acts: bool
    offered: "Callable[[Ruleset], object]"
    buttons: tuple[Button, ...]
    for_foes: bool
    keeps_selection: bool
    timely: Callable[[Game], object]


C = TypeVar("C", bound=Call)
F = TypeVar("F")
_REPLACED: dict[object, tuple[str, ...]] = {}


class _Declaration(Protocol):
    def __call__(self, run: Callable[[Draft, C], object]) -> Procedure: ...


def procedure(
    procedure_id: str, *, title: str, **options: Unpack[ProcedureOptions]
) -> _Declaration:
    """Make a procedure of a function. The annotation of its `call` says what it asks for."""

    def declare(run: Callable[[Draft, C], object]) -> Procedure:
        call_type = get_annotations(run, eval_str=True).get("call", Call)
        return Procedure(procedure_id, title, run, call_type=call_type, **options)

    return declare


def procedures_in(*modules: ModuleType) -> list[Procedure]:
    """Those that the modules declare, in their order. `isinstance` would load deferred imports."""
    return [
        each
        for module in modules
        for each in vars(module).values()
        if type(each) is Procedure and each.run.__module__ == module.__name__
    ]


def replacing_only(*common_ids: str) -> Callable[[F], F]:
    """For a ruleset's `procedures`, so that a command can run a common one without calling it."""

    def declare(method: F) -> F:
        _REPLACED[method] = common_ids
        return method

    return declare


def may_replace(ruleset: "Ruleset", procedure_id: str) -> bool:
    replaced = _REPLACED.get(type(ruleset).procedures)
    return replaced is None or procedure_id in replaced


def can_lead(game: Game, member: Member) -> bool:
    return member.active and member.is_character
