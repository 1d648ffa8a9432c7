"""Parts of the forms and procedures that make a character."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from mlt_desk.rules import (
    Ability,
    AbilityBoard,
    Action,
    Call,
    Draft,
    Field,
    Game,
    Member,
    Option,
    PickOne,
    Procedure,
    TextField,
    sets_member,
)

Chooser = Callable[[Draft, str], object]
"""Makes one choice afresh for the member with this id."""


def choose_procedure(choosers: Mapping[str, Chooser]) -> Procedure:
    def inputs(game: Game, call: Call) -> Iterator[Field]:
        options = [Option(key, key.capitalize()) for key in choosers]
        yield PickOne(key="what", label="What", options=options, value=options[0].id)

    def run(draft: Draft, call: Call) -> None:
        choosers[call("what")](draft, call.member.id)

    summary = "Make one choice as a good player would."
    return Procedure("choose", "Choose for me", run, summary, "hidden", inputs=inputs)


def choose_for_me(what: str, label: str = "Choose for me") -> Action:
    return Action(label, "choose", {"what": what}, ask=False)


def rolling(procedure: str, label: str = "Roll", **inputs: object) -> list[Action]:
    """With the app's dice, or with the table's."""
    return [Action(label, procedure, inputs, ask=False), Action("Use my dice…", procedure, inputs)]


def name_field(member: Member) -> TextField:
    apply = sets_member(member.id, "name")
    return TextField(key="name", label="Name", value=member.name, apply=apply)


def in_tray(pool: Sequence[int], scores: Sequence[int | None]) -> list[int]:
    """The rolled scores still to be placed, best first, and no more than there is room for."""
    left = Counter(pool) - Counter(score for score in scores if score is not None)
    return sorted(left.elements(), reverse=True)[: scores.count(None)]


def _tokens(pool: Sequence[int], scores: Sequence[int | None]) -> tuple[int, ...]:
    """The scores placed or typed, and those in the tray."""
    return (*(score for score in scores if score is not None), *in_tray(pool, scores))


def score_board(
    member_id: str,
    abilities: Sequence[Ability],
    rolled: Sequence[int],
    scores: tuple[int | None, ...],
    typed: tuple[int, int],
) -> AbilityBoard:
    """For a game whose choices keep `scores` and the `rolled` tokens that they come from."""
    pool = _tokens(rolled, scores)

    def place(draft: Draft, placed: Sequence[int | None]) -> None:
        draft.choose(member_id, scores=tuple(placed), rolled=_tokens(pool, placed))

    return AbilityBoard(
        key="scores", abilities=abilities, pool=pool, value=scores, typed=typed, apply=place
    )
