"""Parts of the forms and procedures that make a character."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from mlt_desk.party import Member
from mlt_desk.rules.ages import OLDEST
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.forms import (
    Ability,
    AbilityBoard,
    Field,
    Figures,
    NumberField,
    Option,
    PickOne,
    Section,
    TextField,
    sets_choice,
    sets_member,
)
from mlt_desk.rules.game import Game
from mlt_desk.rules.page import Tile
from mlt_desk.rules.procedure import Call, Procedure, procedure
from mlt_desk.rules.stats import Action

MakeChoice = Callable[[Draft, str], object]
"""Makes one choice afresh for the member with this id."""


def choose_procedure(choosers: Mapping[str, MakeChoice], acting: Collection[str] = ()) -> Procedure:
    """What `choose_for_me` runs. Those in `acting`, such as shopping, need one who can act."""

    class ChoiceCall(Call):
        def ask_inputs(self, game: Game) -> None:
            options = [Option(key, key.capitalize()) for key in choosers]
            self.what = self.ask(
                PickOne(key="what", label="What", options=options, value=options[0].id)
            )
            self.actors = self.who if self.what in acting else ()

    summary = "Make one choice as a good player would."

    @procedure("choose", title="Choose for me", summary=summary, topic="hidden")
    def choose(draft: Draft, call: ChoiceCall) -> None:
        choosers[call.what](draft, call.member.id)

    return choose


def choose_for_me(what: str, label: str = "Choose for me") -> Action:
    return Action(label, "choose", {"what": what}, ask=False)


def roll_actions(procedure: str, label: str = "Roll", **inputs: object) -> list[Action]:
    """With the app's dice, or with the table's."""
    return [Action(label, procedure, inputs, ask=False), Action("Type my dice", procedure, inputs)]


def in_tray(pool: Sequence[int], scores: Sequence[int | None]) -> list[int]:
    """The rolled scores still to be placed, best first, and no more than there is room for."""
    left = Counter(pool) - Counter(score for score in scores if score is not None)
    return sorted(left.elements(), reverse=True)[: scores.count(None)]


def _tokens(pool: Sequence[int], scores: Sequence[int | None]) -> tuple[int, ...]:
    """The scores placed or typed, and those in the tray."""
    return (*(score for score in scores if score is not None), *in_tray(pool, scores))


class MemberForm:
    """A base for the class that builds one member's steps."""

    def __init__(self, game: Game, member: Member) -> None:
        self.game = game
        self.member = member
        self.rules = game.ruleset.rules

    def stored(self, key: str, label: str = "") -> dict[str, Any]:
        """What a field needs to show and store a choice: `TextField(**self.stored("home"))`."""
        value = getattr(self.game.ruleset.member_choices.of(self.member), key)
        apply = sets_choice(self.member.id, key)
        return {"key": key, "label": label, "value": value, "apply": apply}

    def figures(self, **labels: str) -> Figures:
        """Those of these stats that the member has, each under its label."""
        stats = self.game.sheet(self.member.id).stats
        tiles = tuple(Tile(label, stats[key]) for key, label in labels.items() if key in stats)
        return Figures(key="figures_" + next(iter(labels)), value=tiles)

    def name_section(self) -> Section:
        """It needs a `name` among the choices of `choose_procedure`. It has any `age` too."""
        apply = sets_member(self.member.id, "name")
        name = TextField(key="name", label="Name", value=self.member.name, apply=apply)
        fields: list[Field] = [name]
        if self.member.is_character and "age" in self.game.ruleset.member_choices.model_fields:
            age = self.stored("age", "Age")
            fields.append(NumberField(**age, low=1, high=OLDEST, optional=True))
        return Section("Name", fields, [choose_for_me("name", "Suggest a name")])

    def score_board(self, abilities: Sequence[Ability], low: int, high: int) -> AbilityBoard:
        """For a game whose choices keep `scores` and the `rolled` tokens that they come from."""
        scores = self.stored("scores")["value"]
        pool = _tokens(self.stored("rolled")["value"], scores)

        def place(draft: Draft, placed: Sequence[int | None]) -> None:
            draft.choose(self.member.id, scores=tuple(placed), rolled=_tokens(pool, placed))

        return AbilityBoard(
            key="scores",
            abilities=abilities,
            pool=pool,
            value=scores,
            typed=(low, high),
            apply=place,
        )
