"""The procedures behind a character form's links, and levelling up."""

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from mlt_desk.rules import (
    BadInput,
    Call,
    Draft,
    Field,
    Game,
    Member,
    Option,
    PickOne,
    Procedure,
    Refusal,
    TextField,
    listed,
)
from mlt_desk.rulesets.acks.character.making.classes import build_for, peers_of
from mlt_desk.rulesets.acks.character.making.identity import choose_languages, choose_name
from mlt_desk.rulesets.acks.character.making.proficiencies import choose_proficiencies, fill_powers
from mlt_desk.rulesets.acks.character.making.wealth import take_template, take_wealth
from mlt_desk.rulesets.acks.character.tables import TEMPLATES
from mlt_desk.rulesets.acks.character.training import TAKEN
from mlt_desk.rulesets.acks.choices import (
    ABILITIES,
    HIGHEST_SCORE,
    LOWEST_SCORE,
    UNASSIGNED,
    MemberChoices,
    Move,
)

if TYPE_CHECKING:
    from mlt_desk.rulesets.acks.ruleset import Acks

Run = Callable[[Draft, Member], str]
"""Changes a character, and says what came of it."""


def is_character(game: Game, member: Member) -> bool:
    return member.is_character


class Making:
    def __init__(self, ruleset: "Acks") -> None:
        self.ruleset = ruleset
        self.builder = ruleset.builder

    def procedures(self) -> Iterator[Procedure]:
        advancement = self.ruleset.advancement
        yield Procedure(
            "level-up",
            "Level up",
            advancement.level_up,
            "Raise one character or everyone by a level, and see what changes.",
            "retinue",
            "any",
            advancement.inputs,
            advancement.can_rise,
            meant_for="living characters below their class’s highest level",
        )
        steps: list[tuple[str, str, str, Run]] = [
            ("roll-abilities", "Roll abilities", "Replaces the scores.", self._roll),
            ("arrange", "Arrange scores", "Puts each score where it suits.", self._arrange),
            ("choose-class", "Choose a class", "Takes one that suits the scores.", self._class),
            ("choose-powers", "Choose for the class", "Settles its choices.", self._powers),
            ("choose-proficiencies", "Choose proficiencies", "Fills empty slots.", self._fill),
            ("take-wealth", "Take starting wealth", "Goes into safe keeping.", self._wealth),
            ("buy-kit", "Buy a kit", "Buys what suits, within the purse.", self._kit),
            ("choose-name", "Suggest a name", "Gives a name of the right people.", self._name),
            ("roll-age", "Roll age", "Rolls what is missing, or all afresh.", self._age),
            ("choose-languages", "Choose languages", "Fills empty slots.", self._languages),
        ]
        if self.ruleset.figures.dice_to_roll(1):
            steps.append(("roll-hit-points", "Roll hit points", "Rolls each hit die.", self._hp))
        if self.ruleset.rules[TEMPLATES]:
            summary = "Ready-made proficiencies and gear, in place of starting wealth."
            steps.append(("take-template", "Take the template", summary, self._template))
        for key, title, summary, run in steps:
            yield Procedure(key, title, _logged(run), summary, "hidden", applies=is_character)
        yield Procedure(
            "type-scores",
            "Type scores",
            self._typed,
            "Enter six scores that were rolled at the table.",
            "hidden",
            inputs=_six_scores,
            applies=is_character,
        )
        if self.ruleset.tier.rerolls:
            yield Procedure(
                "roll-again",
                "Roll one score again",
                self._again,
                "The better of the two rolls stands.",
                "hidden",
                inputs=_which_ability,
                applies=is_character,
            )

    def _roll(self, draft: Draft, member: Member) -> str:
        self.builder.scores.roll_scores(draft, member.id)
        return "rolls " + listed(map(str, _choices(draft, member).pool or ()))

    def _typed(self, draft: Draft, call: Call) -> None:
        words = re.findall(r"[^\s,;/]+", call("scores"))
        allowed = [str(score) for score in range(LOWEST_SCORE, HIGHEST_SCORE + 1)]
        if len(words) != len(ABILITIES) or any(word not in allowed for word in words):
            raise BadInput("Give six scores from 3 to 18, as in 16 14 13 11 10 8.")
        scores = list(map(int, words))
        array = tuple(
            sorted(scores, reverse=True) if self.ruleset.figures.assigns_freely else scores
        )
        draft.choose(call.member.id, arrays=(array,))
        self.builder.scores.take_array(draft, call.member.id, array)
        draft.log(f"{call.member.called} has {listed(map(str, array))}.")

    def _again(self, draft: Draft, call: Call) -> None:
        rolled = self.builder.scores.roll_again(draft, call.member.id, call("ability"))
        draft.log(f"{call.member.called} rolls {rolled} for {ABILITIES[call('ability')]}.")

    def _arrange(self, draft: Draft, member: Member) -> str:
        choices = MemberChoices.of(member)
        pool = choices.pool or (None if None in choices.scores else choices.scores)
        if pool is None:
            self.builder.choose_scores_and_class(draft, member.id)
        else:
            scores = UNASSIGNED if self.ruleset.figures.assigns_freely else pool
            draft.choose(member.id, pool=pool, scores=scores, move=Move(), trade={})
            if not choices.class_id:
                self.builder.choose_scores_and_class(draft, member.id, ())
            self.builder.scores.arrange(draft, member.id, build_for(draft, choices))
        return f"has scores to suit the {self._kind(draft, member)}"

    def _class(self, draft: Draft, member: Member) -> str:
        draft.choose(member.id, class_id="")
        peers = peers_of(draft, member)
        # Counting the class just left makes a second click offer another.
        self.builder.choose_scores_and_class(draft, member.id, [*peers, member])
        return f"takes the {self._kind(draft, member)} class"

    def _kind(self, draft: Draft, member: Member) -> str:
        return self.ruleset.class_row(_choices(draft, member)).name

    def _hp(self, draft: Draft, member: Member) -> str:
        choices = MemberChoices.of(member)
        if not choices.class_id:
            raise Refusal("Choose a class first: it sets the hit die.")
        if len(choices.hit_dice) >= self.ruleset.figures.dice_to_roll(choices.level):
            draft.choose(member.id, hit_dice=())
        self.builder.roll_hit_dice(draft, member.id)
        return f"has {draft.sheet(member.id).number('hp')} hit points"

    def _powers(self, draft: Draft, member: Member) -> str:
        choices, training = MemberChoices.of(member), self.ruleset.character(member).training
        if not training.open_choices():
            kept = {p.id: TAKEN for p in training.powers if p.optional}
            choices = MemberChoices.of(draft.choose(member.id, powers=kept))
        fill_powers(draft, member.id, build_for(draft, choices))
        now = self.ruleset.character(draft.member(member.id))
        return "has " + listed(map(now.name_of, now.training.free)) + " free"

    def _fill(self, draft: Draft, member: Member) -> str:
        build = self.builder.choose_scores_and_class(draft, member.id)
        choose_proficiencies(draft, member.id, build)
        held = self.ruleset.character(draft.member(member.id)).training.held
        return "has " + listed(each.label for each in held)

    def _wealth(self, draft: Draft, member: Member) -> str:
        if MemberChoices.of(member).has_wealth:
            raise Refusal(f"{member.called} has already had starting wealth.")
        amount = take_wealth(draft, member.id)
        return f"starts with {self.ruleset.currency.format(amount)}"

    def _kit(self, draft: Draft, member: Member) -> str:
        if not MemberChoices.of(member).has_wealth:
            take_wealth(draft, member.id)
        self.ruleset.gear.outfit(draft, member.id)
        return f"buys a kit, and has {self.ruleset.currency.format(draft.member(member.id).money)}"

    def _template(self, draft: Draft, member: Member) -> str:
        template = self.ruleset.character(member).template
        if template is None:
            raise Refusal(f"{member.called}’s class has no template.")
        take_template(draft, member.id, template)
        return f"takes the {template.name} template"

    def _name(self, draft: Draft, member: Member) -> str:
        choose_name(draft, member.id)
        return f"is the new name of {member.name}" if member.name else "has a name"

    def _age(self, draft: Draft, member: Member) -> str:
        if not any(self.ruleset.figures.age_todo(MemberChoices.of(member))):
            draft.choose(member.id, age=None, prime=None)
        self.builder.choose_age(draft, member.id)
        now = _choices(draft, member)
        return f"is {now.age} years old" + (f", with a Prime of {now.prime}" if now.prime else "")

    def _languages(self, draft: Draft, member: Member) -> str:
        choose_languages(draft, member.id)
        return "speaks " + listed(self.ruleset.character(draft.member(member.id)).languages)


def _logged(run: Run) -> Callable[[Draft, Call], None]:
    def procedure(draft: Draft, call: Call) -> None:
        outcome = run(draft, call.member)
        draft.log(f"{draft.member(call.member.id).called} {outcome}.")

    return procedure


def _choices(draft: Draft, member: Member) -> MemberChoices:
    return MemberChoices.of(draft.member(member.id))


def _six_scores(game: Game, call: Call) -> Iterator[Field]:
    yield TextField(key="scores", label="Six scores", placeholder="16 14 13 11 10 8")


def _which_ability(game: Game, call: Call) -> Iterator[Field]:
    options = [Option(key, name) for key, name in ABILITIES.items()]
    yield PickOne(key="ability", label="Ability", options=options, value="str")
