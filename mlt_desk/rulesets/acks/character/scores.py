"""Ability scores before ageing: as assigned, moved and traded."""

from collections.abc import Mapping, Sequence

from mlt_desk.rulesets.acks.character.tables import CharacterClass
from mlt_desk.rulesets.acks.choices import ABILITIES, AbilityKey, MemberChoices

AVERAGE = 10
"""What an ability counts as until it has a score."""


def moved(choices: MemberChoices) -> dict[AbilityKey, int]:
    """The change that moving points makes, once both ends are chosen."""
    move = choices.move
    if move.source == "" or move.target == "" or move.source == move.target:
        return {}
    return {move.source: -move.points, move.target: move.points}


def qualifying_scores(
    choices: MemberChoices, placed: Sequence[int | None] | None = None
) -> dict[AbilityKey, int]:
    """The scores with any points moved, but none traded for a class."""
    shifts = moved(choices)
    scores = zip(ABILITIES, placed or choices.scores, strict=True)
    return {key: (score or AVERAGE) + shifts.get(key, 0) for key, score in scores}


def minimums(row: CharacterClass, prime_requisite: int) -> dict[AbilityKey, int]:
    least: dict[AbilityKey, int] = {"con": row.minimum_con} if row.minimum_con else {}
    return least | dict.fromkeys(row.prime_requisites, prime_requisite)


def shortfalls(
    row: CharacterClass, scores: Mapping[AbilityKey, int], prime_requisite: int
) -> list[str]:
    """What the class needs and the scores lack: `Strength 9`."""
    needed = minimums(row, prime_requisite)
    return [f"{ABILITIES[key]} {least}" for key, least in needed.items() if scores[key] < least]
