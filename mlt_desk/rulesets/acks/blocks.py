"""What the pages of characters and of other followers have in common."""

from mlt_desk.rules import Heading, Ruleset, feet

_ROUNDS_A_MOVE = 3

ATTACK_HEADINGS = (
    Heading("Throw", 2, "centre"),
    Heading("Damage", 3, "centre"),
    Heading("Range", 4),
    Heading("Notes", 9),
)
"""Those that follow the attack's name."""


def move_text(ruleset: Ruleset, speed: int) -> str:
    a_round = feet(speed // _ROUNDS_A_MOVE)
    return f"Move {a_round} a round, {feet(speed)} a turn, {ruleset.travel_text(speed)}"


def defence_widths(saves: int) -> tuple[int, ...]:
    """Of the boxes for hit points, armour class and this many saving throws."""
    return (3, 3, 3) if saves <= 3 else (3, 2, 5)
