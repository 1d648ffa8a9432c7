"""What the pages of characters and of other followers have in common."""

from fractions import Fraction

from mlt_desk.rules import Heading, feet, plain

FEET_A_TURN_TO_A_MILE_A_DAY = 5
_ROUNDS_A_MOVE = 3

ATTACK_HEADINGS = (
    Heading("Throw", 2, "centre"),
    Heading("Damage", 3, "centre"),
    Heading("Range", 4),
    Heading("Notes", 9),
)
"""Those that follow the attack's name."""


def travel_text(speed: int) -> str:
    miles = Fraction(speed, FEET_A_TURN_TO_A_MILE_A_DAY)
    return f"{plain(miles)} {'mile' if miles == 1 else 'miles'} a day"


def move_text(speed: int) -> str:
    a_round = feet(speed // _ROUNDS_A_MOVE)
    return f"Move {a_round} a round, {feet(speed)} a turn, {travel_text(speed)}"


def defence_widths(saves: int) -> tuple[int, ...]:
    """Of the boxes for hit points, armour class and this many saving throws."""
    return (3, 3, 3) if saves <= 3 else (3, 2, 5)
