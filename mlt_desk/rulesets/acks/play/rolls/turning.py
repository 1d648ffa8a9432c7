"""Turning undead: how many Hit Dice it affects, and the kinds that need no throw."""

from collections.abc import Iterator

from mlt_desk.rules import Call, Draft, Field, Game, Member, Option, PickOne, Procedure, Refusal
from mlt_desk.rulesets.acks.character.tables import UNDEAD, at
from mlt_desk.rulesets.acks.character.throws import righteous_bonus, turning_level
from mlt_desk.rulesets.acks.parts import acks_of
from mlt_desk.rulesets.acks.play.rolls.situations import sum_text
from mlt_desk.rulesets.acks.play.rules import able, character_of

_FATES = {"T": "turned", "D": "destroyed"}


def roll_hit_dice(draft: Draft, member: Member, fate: str) -> None:
    character = acks_of(draft).character(member)
    if character.hindered:
        raise Refusal(f"{member.called} cannot turn undead in gear that the class is barred from.")
    bonus = righteous_bonus(character)
    rolled = draft.dice.roll("2d6", f"Hit Dice {fate}").total
    figures = f" ({sum_text(rolled, [('Righteous Turning', bonus)])})" if bonus else ""
    draft.log(f"Undead of {rolled + bonus} Hit Dice{figures} are {fate}, and at least one of them.")


def _certain(game: Game, member: Member) -> dict[str, str]:
    """What becomes of each kind of undead that the member needs no throw for."""
    character = character_of(game, member)
    level = turning_level(character) if character else 0
    rows = game.ruleset.rules[UNDEAD].rows if level else ()
    return {row.id: fate for row in rows if (fate := _FATES.get(at(row.turning, level - 1)))}


def _inputs(game: Game, call: Call) -> Iterator[Field]:
    table, fates = game.ruleset.rules[UNDEAD], _certain(game, call.member)
    options = [Option(kind, table[kind].name, badge=fate) for kind, fate in fates.items()]
    yield PickOne(key="undead", label="Undead", options=options, value=options[0].id)


def _turn(draft: Draft, call: Call) -> None:
    kind = draft.ruleset.rules[UNDEAD][call("undead")]
    draft.log(f"{call.member.called} needs no throw against a {kind.name.lower()}.")
    roll_hit_dice(draft, call.member, _certain(draft, call.member)[kind.id])


TURN_UNDEAD = Procedure(
    "turn-undead",
    "Turn lesser undead",
    _turn,
    "Roll the Hit Dice turned or destroyed, of a kind that needs no throw.",
    "roll",
    inputs=_inputs,
    applies=lambda game, member: able(game, member) and bool(_certain(game, member)),
    meant_for="those who turn some undead without a throw",
)
