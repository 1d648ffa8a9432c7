"""What the pages of characters and of other followers have in common."""

from fractions import Fraction

from mlt_desk.rules import Group, Heading, Sheet, Tile, feet, plain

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


def round_text(speed: int) -> str:
    return feet(speed // _ROUNDS_A_MOVE)


def move_text(speed: int) -> str:
    return f"Move {round_text(speed)} a round, {feet(speed)} a turn, {travel_text(speed)}"


def pace_group(sheet: Sheet, *, blank: bool = False) -> Group:
    stats, cleaves = sheet.stats, sheet.number("cleaves")
    tiles = [Tile("initiative", stats["initiative"])] if "initiative" in stats else []
    tiles += [Tile("a round", round_text(sheet.number("speed")))] if "speed" in stats else []
    if cleaves or blank:
        tiles.append(Tile("cleave" if cleaves == 1 else "cleaves", stats["cleaves"], minor=True))
    return Group("Pace", tuple(tiles))


def defence_widths(saves: int) -> tuple[int, ...]:
    """Of the boxes for hit points, armour class, this many saving throws, and pace."""
    return (8, 6, 7, 6) if saves <= 3 else (7, 4, 11, 6)
