"""The procedures that make a character, and raise one a level."""

from mlt_desk.rules import (
    Button,
    Call,
    Draft,
    Game,
    Member,
    NumberField,
    Option,
    PickOne,
    Refusal,
    choose_procedure,
    counted,
    figure,
    is_living_character,
    listed,
    procedure,
)
from mlt_desk.rulesets.dreadful.choices import HIGHEST_LEVEL, DreadfulChoices, WrittenTalent
from mlt_desk.rulesets.dreadful.making import generator
from mlt_desk.rulesets.dreadful.sheet import DreadfulSheet
from mlt_desk.rulesets.dreadful.shop import outfit
from mlt_desk.rulesets.dreadful.tables import CLASSES, POWERS, SAVES, SKILLS

_IMPROVING = {"hp": "hit points", "ac": "AC", "attack_melee": "melee", "attack_missile": "shooting"}


@procedure(
    "roll-abilities",
    title="Roll abilities",
    summary="Six scores, each the best three of four dice.",
    topic="hidden",
)
def roll_abilities(draft: Draft, call: Call) -> None:
    draft.choose(call.member.id, scores=(None,) * 6, rolled=())
    generator.roll_scores(draft, call.member.id)


@procedure("roll-hit-points", title="Roll hit points", summary="A die a level.", topic="hidden")
def roll_hit_points(draft: Draft, call: Call) -> None:
    member = call.member
    if not DreadfulChoices.of(member).unrolled_levels:
        draft.choose(member.id, hit_dice=(), recorded_hp=0, recorded_levels=0)
    generator.roll_hit_dice(draft, member.id)
    draft.log(f"{member.called} has {counted(draft.sheet(member.id).number('hp'), 'hit point')}.")


@procedure(
    "roll-funds",
    title="Roll starting funds",
    summary="Pounds, then shillings, then pence. They replace any rolled before.",
    topic="hidden",
)
def roll_starting_funds(draft: Draft, call: Call) -> None:
    generator.roll_funds(draft, call.member.id)


def _assign(draft: Draft, member_id: str) -> None:
    """Place what is in the tray or, if it is empty, every score afresh."""
    scores = DreadfulChoices.of(draft.member(member_id)).scores
    if None not in scores:
        draft.choose(member_id, rolled=scores, scores=(None,) * len(scores))
    generator.assign_scores(draft, member_id)


def _choose_talents(draft: Draft, member_id: str) -> None:
    """Afresh, but what the player wrote stays."""
    member, rules = draft.member(member_id), draft.ruleset.rules
    if not draft.sheet_as(member_id, DreadfulSheet).calling:
        raise Refusal(f"{member.called} needs a class before skills can be suggested.")
    suggested = [WrittenTalent.suggested(row) for row in (*rules[SKILLS].rows, *rules[POWERS].rows)]
    draft.choose(member_id, skills=(), powers=())
    generator.choose_talents(draft, member_id)
    for key in ("skills", "powers"):
        own = [each for each in getattr(DreadfulChoices.of(member), key) if each not in suggested]
        names = {each.name for each in own}
        new = getattr(DreadfulChoices.of(draft.member(member_id)), key)
        draft.choose(member_id, **{key: (*own, *(each for each in new if each.name not in names))})


def _choose_station(draft: Draft, member_id: str) -> None:
    generator.choose_station(draft, member_id)
    generator.roll_funds(draft, member_id)


choose = choose_procedure(
    {
        "abilities": _assign,
        "class": generator.choose_class_afresh,
        "station": _choose_station,
        "equipment": outfit,
        "talents": _choose_talents,
        "name": generator.choose_name,
    },
    acting=("equipment",),
)


def _can_rise(game: Game, member: Member) -> bool:
    top = min(HIGHEST_LEVEL, figure(game.ruleset.rules, "top_level"))
    able = is_living_character(game, member) and game.sheet_as(member.id, DreadfulSheet).hit_die
    return bool(able) and DreadfulChoices.of(member).level < top


@procedure(
    "level-up",
    title="Level up",
    summary="Roll another hit die, up to the limit that Constitution sets.",
    topic="build",
    who="any",
    applies=_can_rise,
    for_selected=True,
    meant_for="those who have a class and are below the highest level",
    buttons=(Button("followers", order=10),),
)
def level_up(draft: Draft, call: Call) -> None:
    for member in call.who:
        character, before = DreadfulChoices.of(member), draft.sheet(member.id).stats
        kept = character.hit_dice[: max(0, character.level - character.recorded_levels)]
        draft.choose(member.id, level=character.level + 1, hit_dice=kept)
        generator.roll_hit_dice(draft, member.id, newest=True)
        after = draft.sheet(member.id).stats
        changes = [
            f"{word} {before[key].text} → {after[key].text}"
            for key, word in _IMPROVING.items()
            if before[key].value != after[key].value
        ]
        if after["hp"].value == before["hp"].value:
            changes.insert(0, f"hit points stay at {after['hp'].text}")
        if any(before[f"save_{save}"].value != after[f"save_{save}"].value for save in SAVES):
            changes.append("better saving throws")
        draft.log(f"{member.called} reaches level {character.level + 1}: {listed(changes)}.")


class DreadfulHireCall(Call):
    def ask_inputs(self, game: Game) -> None:
        rows = game.ruleset.rules[CLASSES].rows
        options = [Option("", "Any"), *(Option(row.id, row.name, row.summary) for row in rows)]
        self.class_id = self.ask(PickOne(key="class", label="Class", options=options))
        self.level = self.ask(
            NumberField(key="level", label="Level", value=1, low=1, high=HIGHEST_LEVEL)
        )


@procedure(
    "hire",
    title="Engage a henchman",
    summary="A whole character enters this leader’s service.",
    topic="hire",
    applies=is_living_character,
    acts=True,
)
def hire(draft: Draft, call: DreadfulHireCall) -> None:
    follower = draft.add("henchman", call.member.id, DreadfulChoices(level=call.level))
    with draft.quietly():
        generator.add_finished(draft, follower, call.class_id)
    name, title = draft.member(follower.id).name, draft.sheet(follower.id).title
    draft.log(f"{name} ({title}) enters the service of {call.member.called}.")
