"""The procedures that roll the d10: against a number, against someone, and in a fight."""

from collections.abc import Iterator
from typing import NamedTuple

from mlt_desk.rules import (
    Call,
    Draft,
    Field,
    Game,
    NumberField,
    Odds,
    Option,
    PickOne,
    Procedure,
    plus_dice,
)
from mlt_desk.rulesets.common.play import is_alive, modifier_field, others, spend_shot
from mlt_desk.rulesets.common.tables import figure
from mlt_desk.rulesets.tartary.choices import Companion
from mlt_desk.rulesets.tartary.play.d10 import Throw, chance, opposed_chance, throw
from mlt_desk.rulesets.tartary.play.wounds import strike
from mlt_desk.rulesets.tartary.sheet import Arm, sheet_of
from mlt_desk.rulesets.tartary.skills import CLASS, listed_as
from mlt_desk.rulesets.tartary.tables import ATTRIBUTES, CLASSES

_d10 = plus_dice("d10")


class Side(NamedTuple):
    """One side of an opposed roll."""

    name: str
    bonus: int
    risk: int = 0
    damage: int = 0
    armour: int = 0
    member_id: str = ""


def _risk_inputs() -> Iterator[Field]:
    yield modifier_field()
    hint = "It adds to the roll, but a first die of this or less threatens a botch."
    yield NumberField(key="risk", label="Extra risk", value=0, high=9, help=hint)


def _usual_attribute(game: Game, call: Call) -> str:
    rules, key = game.ruleset.rules, f"skill_{call('skill')}"
    if key == CLASS:
        row = rules[CLASSES].get(Companion.of(call.member).class_id)
        return row.attributes[0] if row and row.attributes else "none"
    stat = game.sheet(call.member.id).stats.get(key)
    listed = listed_as(rules, stat.label) if stat else None
    return listed.attribute if listed and listed.attribute else "none"


def _trait_inputs(game: Game, call: Call) -> Iterator[Field]:
    sheet = sheet_of(game, call.member.id)
    skills = [
        Option(each.stat.key.removeprefix("skill_"), each.name, badge=each.stat.text)
        for each in sheet.skills
    ]
    yield PickOne(key="skill", label="Skill", options=[Option("", "No skill"), *skills])
    scores = [Option(key, name, badge=sheet.stats[key].text) for key, name in ATTRIBUTES.items()]
    options = [*scores, Option("none", "No attribute")]
    usual = _usual_attribute(game, call)
    yield PickOne(key="attribute", label="Attribute", options=options, value=usual, beside=True)
    yield from _risk_inputs()


def _roller(game: Game, call: Call) -> Side:
    sheet = sheet_of(game, call.member.id)
    traits = sheet.number(call("attribute")) + sheet.number(f"skill_{call('skill')}")
    return Side(call.member.called, traits + call("modifier") - sheet.penalty, call("risk"))


def _traits(game: Game, call: Call) -> str:
    stats = game.sheet(call.member.id).stats
    keys = (call("attribute"), f"skill_{call('skill')}")
    return " and ".join(stats[key].label for key in keys if key in stats) or "luck"


def _roll_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield from _trait_inputs(game, call)
    usual = min(99, max(0, figure(game.ruleset.rules, "difficulty")))
    yield NumberField(key="difficulty", label="Number to beat", value=usual, high=99)


def _roll_odds(game: Game, call: Call) -> Odds:
    side, needed = _roller(game, call), call("difficulty")
    text = f"Must beat {needed} on {_d10(side.bonus + side.risk)}"
    return Odds(chance(side.bonus, needed, side.risk), text)


def _roll(draft: Draft, call: Call) -> None:
    side, needed, traits = _roller(draft, call), call("difficulty"), _traits(draft, call)
    result = throw(draft.dice, traits, side.bonus, side.risk)
    verdict = "succeeds" if result.beats(needed) else "fails"
    draft.log(f"{side.name} {verdict} with {traits}: {result.text}, against {needed}.")


def _contest_odds(ours: Side, theirs: Side) -> Odds:
    bonus = ours.bonus + ours.risk
    text = f"{_d10(bonus)} must beat {_d10(theirs.bonus)}"
    return Odds(opposed_chance(bonus - theirs.bonus, ours.risk), text)


def _contest(draft: Draft, ours: Side, theirs: Side) -> tuple[Side, Side, int] | None:
    """The winner, the loser and the margin."""
    throws: list[Throw] = []
    for side in (ours, theirs):
        throws.append(throw(draft.dice, side.name, side.bonus, side.risk))
        draft.log(f"{side.name} rolls {throws[-1].text}.")
    margin = throws[0].total - throws[1].total
    if throws[0].beats(throws[1].total):
        return ours, theirs, margin
    if throws[1].beats(throws[0].total):
        return theirs, ours, -margin
    draft.log("Neither gets the better of the other.")
    return None


def _against_field(game: Game, label: str) -> Field:
    usual = min(99, max(0, figure(game.ruleset.rules, "fight_rank")))
    return modifier_field(label, "against", usual)


def _opposed_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield from _trait_inputs(game, call)
    yield _against_field(game, "Opponent’s bonus")


def _stranger(call: Call) -> Side:
    return Side("The opponent", call("against"))


def _opposed(draft: Draft, call: Call) -> None:
    if won := _contest(draft, _roller(draft, call), _stranger(call)):
        draft.log(f"{won[0].name} wins by {won[2]}.")


def _fight_inputs(game: Game, call: Call) -> Iterator[Field]:
    arms = sheet_of(game, call.member.id).arms
    weapons = [Option(arm.id, arm.name, badge=f"{arm.skill} {arm.bonus.text}") for arm in arms]
    yield PickOne(key="weapon", label="Weapon", options=weapons, value=arms[0].id, beside=True)
    yield from _risk_inputs()
    rivals = [Option("", "Someone outside the party"), *others(game, call.member)]
    yield PickOne(key="opponent", label="Opponent", options=rivals)
    surprises = [
        Option("none", "No one: both can do harm"),
        Option("opponent", "The opponent, or out of reach"),
        Option("self", call.member.called),
    ]
    yield PickOne(key="surprised", label="Surprised", options=surprises, value="none", beside=True)
    if not call("opponent"):
        yield _against_field(game, "Opponent’s skill")
        yield modifier_field("Opponent’s weapon bonus", "their_weapon")
        yield NumberField(key="their_armour", label="Opponent’s armour", value=0, high=99)


def _arm(game: Game, call: Call) -> Arm:
    return next(arm for arm in sheet_of(game, call.member.id).arms if arm.id == call("weapon"))


def _fighter(game: Game, member_id: str, arm: Arm) -> Side:
    bonus = int(arm.bonus) - sheet_of(game, member_id).penalty
    return Side(game.member(member_id).called, bonus, damage=int(arm.damage), member_id=member_id)


def _fighters(game: Game, call: Call) -> tuple[Side, Side]:
    ours = _fighter(game, call.member.id, _arm(game, call))
    ours = ours._replace(bonus=ours.bonus + call("modifier"), risk=call("risk"))
    if rival := call("opponent"):
        return ours, _fighter(game, rival, sheet_of(game, rival).arms[0])
    return ours, _stranger(call)._replace(damage=call("their_weapon"), armour=call("their_armour"))


def _fight(draft: Draft, call: Call) -> None:
    ours, theirs = _fighters(draft, call)
    won = _contest(draft, ours, theirs)
    surprised = {"self": ours, "opponent": theirs}.get(call("surprised"))
    if surprised is not ours and (ammunition := _arm(draft, call).ammunition):
        spend_shot(draft, ours.member_id, ammunition)
    if theirs.member_id and surprised is not theirs:
        ammunition = sheet_of(draft, theirs.member_id).arms[0].ammunition
        if ammunition:
            spend_shot(draft, theirs.member_id, ammunition)
    if not won:
        return
    winner, loser, margin = won
    if winner is surprised:
        draft.log(f"{winner.name} escapes harm, but cannot strike back.")
        return
    draft.log(f"{winner.name} wins by {margin}.")
    damage = max(0, margin + winner.damage)
    if loser.member_id:
        strike(draft, loser.member_id, damage)
    else:
        draft.log(f"{loser.name} takes {max(0, damage - loser.armour)}.")


PROCEDURES = (
    Procedure(
        "roll",
        "Roll",
        _roll,
        "A 10 rolls again and adds; a 1 threatens a botch.",
        "roll",
        inputs=_roll_inputs,
        applies=is_alive,
        odds=_roll_odds,
    ),
    Procedure(
        "opposed",
        "Opposed roll",
        _opposed,
        "Both sides roll, and the higher wins.",
        "roll",
        inputs=_opposed_inputs,
        applies=is_alive,
        odds=lambda game, call: _contest_odds(_roller(game, call), _stranger(call)),
    ),
    Procedure(
        "attack",
        "Fight a round",
        _fight,
        "Both roll at once. The winner deals the margin and the weapon’s bonus.",
        "roll",
        inputs=_fight_inputs,
        applies=is_alive,
        odds=lambda game, call: _contest_odds(*_fighters(game, call)),
    ),
)
