"""Turning undead: how many Hit Dice it affects, and the kinds that need no throw."""

from mlt_desk.rules import (
    Call,
    Draft,
    Game,
    Member,
    Option,
    PickOne,
    Refusal,
    procedure,
)
from mlt_desk.rulesets.acks.character.sheet import (
    CharacterSheet,
    character_of,
)
from mlt_desk.rulesets.acks.character.tables import UNDEAD, at
from mlt_desk.rulesets.acks.character.throws import righteous_bonus, turning_level
from mlt_desk.rulesets.acks.play.situations import (
    sum_text,
)

_FATES = {"T": "turned", "D": "destroyed"}


def roll_hit_dice(draft: Draft, member: Member, fate: str) -> None:
    character = draft.sheet_as(member.id, CharacterSheet).character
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


class Turning(Call):
    def ask_inputs(self, game: Game) -> None:
        table, fates = game.ruleset.rules[UNDEAD], _certain(game, self.member)
        options = [Option(kind, table[kind].name, badge=fate) for kind, fate in fates.items()]
        kind = self.ask(PickOne(key="undead", label="Undead", options=options, value=options[0].id))
        self.undead, self.fate = table[kind], fates[kind]


@procedure(
    "turn-undead",
    title="Turn lesser undead",
    summary="Roll the Hit Dice turned or destroyed, of a kind that needs no throw.",
    topic="roll",
    applies=lambda game, member: member.active and bool(_certain(game, member)),
    meant_for="those who turn some undead without a throw",
    acts=True,
)
def turn_undead(draft: Draft, call: Turning) -> None:
    draft.log(f"{call.member.called} needs no throw against a {call.undead.name.lower()}.")
    roll_hit_dice(draft, call.member, call.fate)
