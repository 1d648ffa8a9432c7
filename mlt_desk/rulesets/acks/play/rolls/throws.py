"""Proficiency throws and saving throws."""

from collections.abc import Iterator

from mlt_desk.rules import (
    Call,
    Draft,
    Field,
    Game,
    Member,
    NumberField,
    Odds,
    Option,
    PickOne,
    Procedure,
    Refusal,
    Stat,
    feet,
)
from mlt_desk.rulesets.acks.character.tables import THROWS
from mlt_desk.rulesets.acks.play.health.harm import hurt
from mlt_desk.rulesets.acks.play.rolls import situations
from mlt_desk.rulesets.acks.play.rolls.situations import D20, NONE, Modifier, Offer
from mlt_desk.rulesets.acks.play.rolls.turning import roll_hit_dice
from mlt_desk.rulesets.acks.play.rules import able, character_of, living, play_of
from mlt_desk.rulesets.acks.play.tables import REACTIONS
from mlt_desk.rulesets.common.tables import row_for

_CLIMBS = ("climb_walls", "climb_with_gear")


def _throws(game: Game, member: Member) -> list[Stat]:
    stats = game.sheet(member.id).stats.values()
    return [stat for stat in stats if stat.roll and stat.roll.procedure == THROW.id]


def _offers(game: Game, call: Call) -> list[Offer]:
    key = call("stat")
    return situations.offers(game, call.member, "save" if key.startswith("save_") else key)


def _inputs(game: Game, call: Call) -> Iterator[Field]:
    options = [Option(s.key, s.label, badge=s.text) for s in _throws(game, call.member)]
    yield PickOne(key="stat", label="Throw", options=options, value=options[0].id)
    if call("stat") == "brute_force":
        others = (m for m in game.members if m.is_character and m.id != call.member.id)
        helpers = [
            Option(NONE, "No one"),
            *(Option(m.id, m.called) for m in others if able(game, m)),
        ]
        yield PickOne(key="helper", label="Helped by", options=helpers, value=NONE)
    elif call("stat") == "pick_pockets":
        yield NumberField(key="victim_level", label="Victim’s level", value=0, high=99)
    elif call("stat") in _CLIMBS:
        stretch = max(1, play_of(game).figure("climb_stretch"))
        yield NumberField(
            key="height", label="Feet to climb now", value=min(20, stretch), low=1, high=stretch
        )
        yield NumberField(key="climbed", label="Feet already climbed", value=0, high=5000)
    yield from situations.situation_fields(_offers(game, call))


def _help_at_a_door(game: Game, call: Call) -> list[Modifier]:
    """Two people use the stronger one's adjustment, and gain a bonus."""
    if call.values.get("helper", NONE) == NONE:
        return []
    pair = (character_of(game, member) for member in (call.member, game.member(call("helper"))))
    own, helpers = (character.modifiers["str"] if character else 0 for character in pair)
    a_point = game.ruleset.rules[THROWS]["brute_force"].per_point
    return [
        ("a stronger helper", max(0, helpers - own) * a_point),
        ("two together", play_of(game).figure("second_shoulder")),
    ]


def _throw(game: Game, call: Call) -> D20:
    sheet, key = game.sheet(call.member.id), call("stat")
    applied = situations.modifiers(situations.chosen(_offers(game, call), call), call)
    applied += _help_at_a_door(game, call)
    if key == "pick_pockets":
        applied.append(("victim’s level", min(0, sheet.number("level") - call("victim_level"))))
    lucky = key in play_of(game).lucky_throws
    return D20(
        sheet.number(key), applied, one_fails=lucky or key == "brute_force", twenty_succeeds=lucky
    )


def _odds(game: Game, call: Call) -> Odds:
    return _throw(game, call).odds()


def _run(draft: Draft, call: Call) -> None:
    member, key, throw = call.member, call("stat"), _throw(draft, call)
    if key in _CLIMBS and (wound := play_of(draft).barring(member, "climbing")):
        raise Refusal(f"{member.called} cannot climb: {wound.lower()}.")
    label = draft.sheet(member.id).stats[key].label
    face = draft.dice.die(20, label)
    success = throw.succeeds(face)
    draft.log(f"{member.called} {'succeeds' if success else 'fails'}: {label}, {throw.text(face)}.")
    if success and key.startswith("turn_"):
        roll_hit_dice(draft, member, "turned")
    elif not success and key in _CLIMBS:
        _fall(draft, member, call("climbed") + call("height") // 2)
    elif not success and key == "pick_pockets" and 2 * throw.total(face) < throw.target:
        total = draft.dice.roll("2d6", "The victim’s reaction").total
        total += play_of(draft).figure("caught_reaction")
        reaction = row_for(draft.ruleset.rules[REACTIONS], total)
        draft.log(f"The victim notices, and is {reaction.name.lower()}. {reaction.summary}")


def _fall(draft: Draft, member: Member, distance: int) -> None:
    draft.log(f"{member.called} falls {feet(distance)}.")
    if dice := distance // 10:
        rolled = draft.dice.roll(f"{dice}{play_of(draft).die('fall_die')}", "The fall")
        hurt(draft, member.id, rolled.total)


THROW = Procedure(
    "throw",
    "Throw",
    _run,
    "A saving throw or a proficiency throw.",
    "roll",
    inputs=_inputs,
    applies=lambda game, member: living(game, member) and bool(_throws(game, member)),
    odds=_odds,
)
