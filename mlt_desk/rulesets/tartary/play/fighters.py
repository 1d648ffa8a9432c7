"""What each side brings to an opposed roll in a fight."""

from typing import NamedTuple

from mlt_desk.rules import (
    Draft,
    Game,
    Member,
    change_combatant,
    combatant_of,
    count_shots,
    figure,
    is_surprised,
    standing_count,
    usual_target,
)
from mlt_desk.rulesets.tartary.play.rolls import Contestant
from mlt_desk.rulesets.tartary.sheet import CompanionAttack, CompanionSheet

TOGETHER = {"usual": "Weapons in hand", "melee": "Close in", "missile": "Shoot"}
"""The ways for several to attack at once."""
MOST_ROLLS = 200


class Fighter(NamedTuple):
    side: Contestant
    damage: int = 0
    strikes: bool = True
    """Whether winning lets it do harm."""
    member: Member | None = None
    attack: CompanionAttack | None = None
    armour: int = 0
    """Of an opponent who is only numbers."""


def shoots(attack: CompanionAttack) -> bool:
    return attack.skill == "Shoot"


def attacks_of(game: Game, member: Member) -> tuple[CompanionAttack, ...]:
    return game.sheet_as(member.id, CompanionSheet).attacks


def attack_for(game: Game, member: Member, key: str) -> CompanionAttack | None:
    """By its own key, or as one of `TOGETHER`."""
    fitting = (
        each
        for each in attacks_of(game, member)
        if key in (each.id, "usual", "missile" if shoots(each) else "melee")
    )
    return next(fitting, None)


def fighter(
    game: Game, member: Member, attack: CompanionAttack, fought: int, *, strikes: bool
) -> Fighter:
    """Who has already `fought` so many this round. One who cannot act has only the die."""
    rules, sheet = game.ruleset.rules, game.sheet_as(member.id, CompanionSheet)
    further = max(0, fought // max(1, member.count) + 1 - sheet.foes_at_once)
    crowded = min(further * figure(rules, "outnumbered"), figure(rules, "outnumbered_most"))
    bonus = int(attack.bonus) - crowded if strikes or game.can_act(member) else 0
    side = Contestant(member.called, bonus - sheet.penalty)
    return Fighter(side, int(attack.damage), strikes and not is_surprised(member), member, attack)


def defender(
    game: Game, member: Member, against: CompanionAttack, fought: int, *, close: bool, caught: bool
) -> Fighter:
    """A shot is answered only with a shot, or by one who is `close`. The rest can but dodge."""
    attacks, able = attacks_of(game, member), game.can_act(member) and not caught
    if shoots(against) and not close and able and not is_surprised(member):
        for each in attacks:
            if (
                shoots(each)
                and each.ready
                and (member.foe or count_shots(game, member, each.ammunition))
            ):
                return fighter(game, member, each, fought, strikes=True)
    blade = next(each for each in attacks if not shoots(each))
    return fighter(game, member, blade, fought, strikes=able and (close or not shoots(against)))


def foes_fought(game: Game, member: Member, other: Member) -> int:
    """In this round, before this roll. The same pair again are not new to each other."""
    row, theirs = combatant_of(game, member.id), combatant_of(game, other.id)
    if row is None:
        return 0
    paired = (
        theirs and theirs.further_attacks and (row.target == other.id or theirs.target == member.id)
    )
    return max(0, row.further_attacks - bool(paired and other.count == member.count == 1))


def rolls_of(game: Game, member: Member) -> int:
    """Of a group, those who have not yet fought this round roll; failing any, all do."""
    row = combatant_of(game, member.id)
    idle = member.count - (row.further_attacks if row else 0)
    return min(MOST_ROLLS, idle if idle > 0 else member.count)


def note_bout(draft: Draft, attacker: Member, target: Member, fought: tuple[int, int]) -> None:
    """How many each has now fought. One who had no target turns on the attacker."""
    change_combatant(draft, attacker.id, target=target.id, further_attacks=max(0, fought[0]))
    change_combatant(draft, target.id, further_attacks=max(0, fought[1]))
    if usual_target(draft, target) is None and standing_count(draft, attacker):
        change_combatant(draft, target.id, target=attacker.id)
