"""The procedures that make a character, and raise one a level."""

from collections.abc import Iterator

from mlt_desk.rules import (
    Call,
    Draft,
    Field,
    Game,
    Member,
    NumberField,
    Option,
    PickOne,
    Procedure,
    Refusal,
    counted,
    listed,
)
from mlt_desk.rulesets.common.making import choose_procedure
from mlt_desk.rulesets.common.play import is_living_character
from mlt_desk.rulesets.common.tables import figure
from mlt_desk.rulesets.dreadful.choices import HIGHEST_LEVEL, Character, Written
from mlt_desk.rulesets.dreadful.making import generator
from mlt_desk.rulesets.dreadful.sheet import sheet_of
from mlt_desk.rulesets.dreadful.shop import outfit
from mlt_desk.rulesets.dreadful.tables import CLASSES, POWERS, SAVES, SKILLS

_IMPROVING = {"hp": "hit points", "ac": "AC", "attack_melee": "melee", "attack_missile": "shooting"}


def _roll_abilities(draft: Draft, call: Call) -> None:
    draft.choose(call.member.id, scores=(None,) * 6, rolled=())
    generator.roll_scores(draft, call.member.id)


def _roll_hit_points(draft: Draft, call: Call) -> None:
    member = call.member
    if not Character.of(member).unrolled_levels:
        draft.choose(member.id, hit_dice=(), recorded_hp=0, recorded_levels=0)
    generator.roll_hit_dice(draft, member.id)
    draft.log(f"{member.called} has {counted(draft.sheet(member.id).number('hp'), 'hit point')}.")


def _assign(draft: Draft, member_id: str) -> None:
    """Place what is in the tray or, if it is empty, every score afresh."""
    scores = Character.of(draft.member(member_id)).scores
    if None not in scores:
        draft.choose(member_id, rolled=scores, scores=(None,) * len(scores))
    generator.assign_scores(draft, member_id)


def _choose_talents(draft: Draft, member_id: str) -> None:
    """Afresh, but what the player wrote stays."""
    member, rules = draft.member(member_id), draft.ruleset.rules
    if not sheet_of(draft, member_id).calling:
        raise Refusal(f"{member.called} needs a class before skills can be suggested.")
    suggested = [Written.suggested(row) for row in (*rules[SKILLS].rows, *rules[POWERS].rows)]
    draft.choose(member_id, skills=(), powers=())
    generator.choose_talents(draft, member_id)
    for key in ("skills", "powers"):
        own = [each for each in getattr(Character.of(member), key) if each not in suggested]
        names = {each.name for each in own}
        new = getattr(Character.of(draft.member(member_id)), key)
        draft.choose(member_id, **{key: (*own, *(each for each in new if each.name not in names))})


def _choose_station(draft: Draft, member_id: str) -> None:
    generator.choose_station(draft, member_id)
    generator.roll_funds(draft, member_id)


def _can_rise(game: Game, member: Member) -> bool:
    top = min(HIGHEST_LEVEL, figure(game.ruleset.rules, "top_level"))
    able = is_living_character(game, member) and sheet_of(game, member.id).hit_die
    return bool(able) and Character.of(member).level < top


def _level_up(draft: Draft, call: Call) -> None:
    for member in call.who:
        character, before = Character.of(member), draft.sheet(member.id).stats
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


def _hire_inputs(game: Game, call: Call) -> Iterator[Field]:
    classes = (Option(row.id, row.name, row.summary) for row in game.ruleset.rules[CLASSES].rows)
    yield PickOne(key="class", label="Class", options=[Option("", "Any"), *classes])
    yield NumberField(key="level", label="Level", value=1, low=1, high=HIGHEST_LEVEL)


def _hire(draft: Draft, call: Call) -> None:
    follower = draft.add("henchman", call.member.id, Character(level=call("level")))
    with draft.quietly():
        generator.add_finished(draft, follower, call("class"))
    name, title = draft.member(follower.id).name, draft.sheet(follower.id).title
    draft.log(f"{name} ({title}) enters the service of {call.member.called}.")


PROCEDURES = (
    Procedure(
        "roll-abilities",
        "Roll abilities",
        _roll_abilities,
        "Six scores, each the best three of four dice.",
        "hidden",
    ),
    Procedure("roll-hit-points", "Roll hit points", _roll_hit_points, "A die a level.", "hidden"),
    Procedure(
        "roll-funds",
        "Roll starting funds",
        lambda draft, call: generator.roll_funds(draft, call.member.id),
        "Pounds, then shillings, then pence. They replace any rolled before.",
        "hidden",
    ),
    choose_procedure(
        {
            "abilities": _assign,
            "class": generator.choose_class_afresh,
            "station": _choose_station,
            "equipment": outfit,
            "talents": _choose_talents,
            "name": generator.choose_name,
        }
    ),
    Procedure(
        "level-up",
        "Level up",
        _level_up,
        "Roll another hit die, up to the limit that Constitution sets.",
        "build",
        "any",
        applies=_can_rise,
        meant_for="those who have a class and are below the highest level",
    ),
    Procedure(
        "hire",
        "Engage a henchman",
        _hire,
        "A whole character enters this leader’s service.",
        "hire",
        inputs=_hire_inputs,
        applies=is_living_character,
    ),
)
