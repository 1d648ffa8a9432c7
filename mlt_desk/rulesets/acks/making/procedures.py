"""The procedures behind the links of a character's form."""

import re
from collections.abc import Callable

from mlt_desk.rules import (
    BadInput,
    Call,
    Draft,
    Game,
    Member,
    Option,
    PickOne,
    Procedure,
    Refusal,
    Ruleset,
    TextField,
    listed,
    procedure,
)
from mlt_desk.rulesets.acks.character.derive import Characters
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.rules import CharacterRules
from mlt_desk.rulesets.acks.character.tables import TEMPLATES
from mlt_desk.rulesets.acks.character.training import TAKEN
from mlt_desk.rulesets.acks.choices import ABILITIES, HIGHEST_SCORE, LOWEST_SCORE, MemberChoices
from mlt_desk.rulesets.acks.making import identity, proficiencies, wealth
from mlt_desk.rulesets.acks.making.ageing import keep_time_of_life
from mlt_desk.rulesets.acks.making.builder import Builder
from mlt_desk.rulesets.acks.making.classes import build_for, peers_of
from mlt_desk.rulesets.acks.setting import Setting

MakingStep = Callable[[Draft, Member], str]
"""Changes a character, and says what came of it."""


def _is_character(game: Game, member: Member) -> bool:
    return member.is_character


def _step(
    key: str,
    *,
    title: str,
    summary: str,
    acts: bool = False,
    offered: Callable[[Ruleset], bool] = lambda ruleset: True,
) -> Callable[[MakingStep], Procedure]:
    """Declares a procedure without inputs, which logs what its function says."""

    def declare(step: MakingStep) -> Procedure:
        @procedure(
            key,
            title=title,
            summary=summary,
            topic="hidden",
            applies=_is_character,
            acts=acts,
            offered=offered,
        )
        def logged(draft: Draft, call: Call) -> None:
            outcome = step(draft, call.member)
            draft.log(f"{draft.member(call.member.id).called} {outcome}.")

        return logged

    return declare


def _now(draft: Draft, member: Member) -> Character:
    """The member as the draft has changed it."""
    return Characters.of(draft).character(draft.member(member.id))


@_step("roll-abilities", title="Roll abilities", summary="Replaces the scores.")
def roll_abilities(draft: Draft, member: Member) -> str:
    Builder.of(draft).scores.roll_scores(draft, member.id)
    return "rolls " + listed(map(str, _now(draft, member).choices.pool or ()))


@_step("arrange", title="Arrange scores", summary="Puts each score where it suits.")
def arrange(draft: Draft, member: Member) -> str:
    builder, choices = Builder.of(draft), MemberChoices.of(member)
    pool = choices.pool or tuple(filter(None, choices.scores))
    if len(pool) < len(ABILITIES):
        builder.choose_scores_and_class(draft, member.id)
    else:
        builder.scores.take_array(draft, member.id, pool)
        if not choices.class_id:
            builder.choose_scores_and_class(draft, member.id, ())
        builder.scores.arrange(draft, member.id, build_for(draft, choices))
    return f"has scores to suit the {_now(draft, member).class_row.name}"


@_step("choose-class", title="Choose a class", summary="Takes one that suits the scores.")
def choose_class(draft: Draft, member: Member) -> str:
    before = MemberChoices.of(member)
    if before.class_id:
        faces = () if _now(draft, member).has_class else before.hit_dice
        draft.choose(member.id, class_id="", trade={}, age=None, hit_dice=faces)
    # Counting the class just left makes a second click offer another.
    peers = [*peers_of(draft, member), member]
    Builder.of(draft).choose_scores_and_class(draft, member.id, peers)
    if before.class_id:
        keep_time_of_life(draft, member.id, before)
    return f"takes the {_now(draft, member).class_row.name} class"


@_step("choose-powers", title="Choose for the class", summary="Settles its choices.")
def choose_powers(draft: Draft, member: Member) -> str:
    choices, training = MemberChoices.of(member), _now(draft, member).training
    if not training.open_choices():
        kept = {power.id: TAKEN for power in training.powers if power.optional}
        choices = MemberChoices.of(draft.choose(member.id, powers=kept))
    proficiencies.fill_powers(draft, member.id, build_for(draft, choices))
    now = _now(draft, member)
    return "has " + listed(map(now.name_of, now.training.free)) + " free"


@_step("choose-proficiencies", title="Choose proficiencies", summary="Fills empty slots.")
def choose_proficiencies(draft: Draft, member: Member) -> str:
    build = Builder.of(draft).choose_scores_and_class(draft, member.id)
    proficiencies.choose_proficiencies(draft, member.id, build)
    return "has " + listed(each.label for each in _now(draft, member).training.held)


@_step("take-wealth", title="Take starting wealth", summary="Goes into safe keeping.")
def take_wealth(draft: Draft, member: Member) -> str:
    if MemberChoices.of(member).has_wealth:
        raise Refusal(f"{member.called} has already had starting wealth.")
    return f"starts with {draft.ruleset.currency.format(wealth.take_wealth(draft, member.id))}"


@_step("buy-kit", title="Buy a kit", summary="Buys what suits, within the purse.", acts=True)
def buy_kit(draft: Draft, member: Member) -> str:
    if not MemberChoices.of(member).has_wealth:
        wealth.take_wealth(draft, member.id)
    Builder.of(draft).outfit(draft, _now(draft, member))
    return f"buys a kit, and has {draft.ruleset.currency.format(draft.member(member.id).money)}"


@_step("choose-name", title="Suggest a name", summary="Gives a name of the right people.")
def choose_name(draft: Draft, member: Member) -> str:
    identity.choose_name(draft, member.id)
    return f"is the new name of {member.name}" if member.name else "has a name"


@_step("roll-age", title="Roll age", summary="Rolls what is missing, or all afresh.")
def roll_age(draft: Draft, member: Member) -> str:
    builder = Builder.of(draft)
    if not any(builder.character_rules.age_todo(MemberChoices.of(member))):
        draft.choose(member.id, **dict.fromkeys(builder.age_fields))
    builder.choose_age(draft, member.id)
    return builder.age_news(_now(draft, member).choices)


@_step("choose-languages", title="Choose languages", summary="Fills empty slots.")
def choose_languages(draft: Draft, member: Member) -> str:
    identity.choose_languages(draft, _now(draft, member))
    return "speaks " + listed(_now(draft, member).languages)


@_step(
    "roll-hit-points",
    title="Roll hit points",
    summary="Rolls each hit die.",
    offered=lambda ruleset: CharacterRules.of(ruleset).dice_to_roll(1) > 0,
)
def roll_hit_points(draft: Draft, member: Member) -> str:
    character = _now(draft, member)
    if not character.has_class:
        raise Refusal("Choose a class first: it sets the hit die.")
    if len(character.choices.hit_dice) >= character.character_rules.dice_to_roll(character.level):
        draft.choose(member.id, hit_dice=())
    Builder.of(draft).roll_hit_dice(draft, member.id)
    return f"has {draft.sheet(member.id).number('hp')} hit points"


@_step(
    "take-template",
    title="Take the template",
    summary="Ready-made proficiencies and gear, in place of starting wealth.",
    offered=lambda ruleset: bool(ruleset.rules[TEMPLATES]),
)
def take_template(draft: Draft, member: Member) -> str:
    template = _now(draft, member).template
    if template is None:
        raise Refusal(f"{member.called}’s class has no template.")
    wealth.take_template(draft, member.id, template)
    return f"takes the {template.name} template"


class TypedScores(Call):
    def ask_inputs(self, game: Game) -> None:
        field = TextField(key="scores", label="Six scores", placeholder="16 14 13 11 10 8")
        self.scores = self.ask(field)


@procedure(
    "type-scores",
    title="Type scores",
    summary="Enter six scores that were rolled at the table.",
    topic="hidden",
    applies=_is_character,
)
def type_scores(draft: Draft, call: TypedScores) -> None:
    words = re.findall(r"[^\s,;/]+", call.scores)
    allowed = [str(score) for score in range(LOWEST_SCORE, HIGHEST_SCORE + 1)]
    if len(words) != len(ABILITIES) or any(word not in allowed for word in words):
        raise BadInput("Give six scores from 3 to 18, as in 16 14 13 11 10 8.")
    scores, builder = list(map(int, words)), Builder.of(draft)
    if builder.character_rules.assigns_freely:
        scores.sort(reverse=True)
    draft.choose(call.member.id, arrays=(scores,))
    builder.scores.take_array(draft, call.member.id, tuple(scores))
    draft.log(f"{call.member.called} has {listed(map(str, scores))}.")


class SecondRoll(Call):
    def ask_inputs(self, game: Game) -> None:
        options = [Option(key, name) for key, name in ABILITIES.items()]
        chosen = self.ask(PickOne(key="ability", label="Ability", options=options, value="str"))
        self.ability = next(key for key in ABILITIES if key == chosen)


@procedure(
    "roll-again",
    title="Roll one score again",
    summary="The better of the two rolls stands.",
    topic="hidden",
    applies=_is_character,
    offered=lambda ruleset: Setting.of(ruleset).tier.rerolls > 0,
)
def roll_again(draft: Draft, call: SecondRoll) -> None:
    rolled = Builder.of(draft).scores.roll_again(draft, call.member.id, call.ability)
    draft.log(f"{call.member.called} rolls {rolled} for {ABILITIES[call.ability]}.")
