"""Trying a procedure on the side, as far as it goes without the app rolling."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from mlt_desk.errors import BadInput, DeskError
from mlt_desk.rules import (
    Dice,
    Field,
    Game,
    MoneyField,
    NumberField,
    Odds,
    Outcome,
    Outlook,
    Procedure,
    Rolled,
    TextField,
    counted,
    parse_dice,
    perform,
    prepare,
)
from mlt_desk.rules.dice import ImpossibleRoll, parse_faces


class _NeedsDice(Exception):
    """A trial run reached a roll that the table has not supplied."""

    def __init__(self, dice: str, label: str, done: Sequence[Rolled]) -> None:
        super().__init__(f"{dice} ({label})")
        self.totals = [str(rolled.total) for rolled in done]

    def advice(self, totals: bool) -> str:
        so_far = f"So far: {', '.join(self.totals)}. " if self.totals else ""
        what = "each total" if totals else "each face, or each total"
        return (
            f"{so_far}Next: {self}.\n"
            f"Type {what}, with spaces between. The app rolls any that you leave out."
        )


class _TableDice(Dice):
    """Only the faces that were typed, so that a preview never gives a roll away."""

    def roll(self, dice: str, label: str) -> Rolled:
        short = parse_dice(dice).number > len(self.supplied) and not self.total_is_next
        rolled = super().roll(dice, label)  # Even then, it refuses a face that cannot be.
        if short:
            raise _NeedsDice(dice, label, self.rolls[:-1])
        return rolled


@dataclass
class Trial:
    game: Game
    """The state that it was tried on."""
    fields: list[Field] = field(default_factory=list)
    inputs: dict[str, object] = field(default_factory=dict)
    """What was given for the fields that are asked for now."""
    odds: Odds | None = None
    outlook: Outlook | None = None
    outcome: Outcome | None = None
    """Known only if no dice are left for the app to roll."""
    needs_dice: bool = False
    dice_advice: str = ""
    totals: bool = False
    """Whether the typed numbers were read as totals, and not as faces."""
    dice_fit: bool = True
    """Whether the dice can show what was typed."""
    dice_left_over: bool = False
    fault: str = ""
    warning: str = ""
    """Why someone cannot act. The GM may go on."""
    secret: bool = False
    may_be_unfinished: bool = False
    """Whether the fault may only be that a box is still empty."""

    @property
    def foretold(self) -> bool:
        """Whether the outlook says enough, so that a long procedure need not be tried."""
        return bool(self.outlook and self.outlook.tiles and not self.fault)

    @property
    def ready(self) -> bool:
        return self.needs_dice or self.foretold or self.outcome is not None


def try_out(
    game: Game,
    procedure: Procedure,
    who: Sequence[str],
    given: Mapping[str, object],
    seed: int,
    faces: str,
    totals: bool | None = None,
) -> Trial:
    """`faces` are the table's dice, as typed. Unless told, they are totals if only that fits."""
    if totals is None:
        as_faces = try_out(game, procedure, who, given, seed, faces, totals=False)
        if as_faces.dice_fit:
            return as_faces
        as_totals = try_out(game, procedure, who, given, seed, faces, totals=True)
        return as_totals if as_totals.dice_fit and not as_totals.dice_left_over else as_faces
    trial = Trial(game, totals=totals)
    try:
        call, trial.fields, faults = prepare(game, procedure, who, given)
        trial.warning, trial.secret = call.warning, call.secret
        trial.inputs = {key: given[key] for key in call.values if key in given}
        if faults:
            # An input not yet filled in is no fault to shout about.
            trial.fault = str(faults[0]) if trial.inputs else ""
            return trial
        trial.odds = procedure.odds(game, call)
        trial.outlook = call.outlook(game)
        trial.secret |= bool(trial.odds and trial.odds.secret)
        dice = _TableDice(seed, parse_faces(faces, totals=totals))
        if trial.outlook and trial.foretold:
            trial.needs_dice = trial.outlook.rolls
            return trial
        trial.outcome = perform(game, procedure, who, trial.inputs, dice, insist=True)
        if dice.supplied:
            trial.dice_left_over = True
            trial.dice_advice = f"{counted(len(dice.supplied), 'die is', 'dice are')} not needed."
    except _NeedsDice as need:
        trial.needs_dice, trial.dice_advice = True, need.advice(totals)
    except DeskError as error:
        trial.fault, trial.dice_fit = str(error), not isinstance(error, ImpossibleRoll)
        trial.may_be_unfinished = isinstance(error, BadInput) and any(map(_is_blank, trial.fields))
    return trial


def _is_blank(box: Field) -> bool:
    return isinstance(box, TextField | NumberField | MoneyField) and not box.value
