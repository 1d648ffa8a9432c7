"""A foe's page for the GM, with boxes for each creature of a group."""

from mlt_desk.party import Member
from mlt_desk.rules import creature_wounds
from mlt_desk.rules.game import Game
from mlt_desk.rules.page import Band, Heading, Line, Listing, Page, Track, band

_MOST_CREATURES, _MOST_BOXES = 120, 60
_ACROSS_FOR_BOXES = ((10, 4), (20, 3), (_MOST_BOXES, 2))


def stat_block(game: Game, member: Member, page: Page) -> Page:
    """Room for a pencil stands in for what has too many boxes, or an unknown number."""
    if member.count < 2:
        return page
    sheet = game.sheet(member.id)
    hp, what = sheet.toughness, sheet.stats.get("toughness")
    boxes, wounds = hp if hp <= _MOST_BOXES else 0, creature_wounds(member)
    lines = tuple(
        Line((str(place + 1),), boxes=boxes, ticked=min(boxes, sum(wounds[place : place + 1])))
        for place in range(min(member.count, _MOST_CREATURES))
    )
    across = next(number for most, number in _ACROSS_FOR_BOXES if boxes <= most)
    each = Listing(
        f"{what.label if what else 'Hit points'} of each", (Heading(),), lines, across=across
    )
    return page._replace(brief=(*map(_without_boxes, page.brief or page.bands), band(each)))


def _without_boxes(row: Band) -> Band:
    columns = (
        tuple(
            each._replace(boxes=0, scale=()) if isinstance(each, Track) else each for each in column
        )
        for column in row.columns
    )
    return row._replace(columns=tuple(columns))
