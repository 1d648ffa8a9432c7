"""What heads a sheet, a follower's part of a page, and a page that continues another."""

from typing import NamedTuple

from mlt_desk.printing.flow import Box, LayoutTier, PieceStack, RowFlow, Strip, tier_of
from mlt_desk.printing.listings import text_rows
from mlt_desk.printing.look import SMALL, Look
from mlt_desk.printing.marks import Mark, Outline, Picture, Rule, set_lines
from mlt_desk.printing.portraits import Portrait
from mlt_desk.printing.typeset import Style, natural_width, one_line, shortened, wrap

NO_PLAYER = "Player ________________"

_ROOM_TO_WRITE = 5
_GAME = Style("serif-italic", 11, "accent")
_ASIDE = Style("sans", 8.5, "grey")
_RUNNING = Style("serif-bold", 16)


class Nameplate(NamedTuple):
    name: str
    """Empty on a blank sheet, which gets a line to write on."""
    subtitle: str = ""
    asides: tuple[str, ...] = ()
    """Small lines at the right: the party, the leader, the player."""
    portrait: Portrait | None = None
    background: str = ""


def sheet_header(plate: Nameplate, game_name: str, width: float, look: Look) -> list[LayoutTier]:
    stacks, x = _portrait(plate.portrait, 62)
    wanted = [natural_width(game_name, _GAME), *(natural_width(a, _ASIDE) for a in plate.asides)]
    right = min(max(wanted), width * 0.36)
    left = width - x - right - 14
    size = look.figure_size + 5
    while size > 16 and natural_width(plate.name, Style("serif-bold", size)) > left:
        size -= 1
    names = _name_rows(plate.name, Style("serif-bold", size), left)
    names += text_rows(plate.subtitle, Style("sans", look.body_size + 1, "grey"), left)
    asides = text_rows(game_name, _GAME, right, "right")
    for aside in plate.asides:
        asides += [Strip(look.padding / 2), *text_rows(aside, _ASIDE, right, "right")]
    stacks += [
        PieceStack(x, [RowFlow(names)]),
        PieceStack(width - right, [RowFlow([Strip(3), *asides])]),
    ]
    return [LayoutTier(stacks), _rule(width, 1.4, 4), *_background(plate, width, look)]


def brief_header(plate: Nameplate, width: float, look: Look) -> list[LayoutTier]:
    """On one line where it fits."""
    stacks, x = _portrait(plate.portrait, 30)
    room, name = width - x, Style("serif-bold", look.figure_size + 1)
    subtitle = Style("sans", look.body_size + 0.5, "grey")
    about, aside = one_line(plate.subtitle), one_line(" · ".join(plate.asides))
    lead = natural_width(one_line(plate.name), name) + 10 if plate.name else room * 0.36
    aside_width = natural_width(aside, SMALL)
    rows = _name_rows(plate.name, name, room if plate.name else lead - 10)
    beside: list[Mark] = []
    below = [about]
    if (len(rows) == 1 or not plate.name) and lead + aside_width <= room:
        top = name.ascent - SMALL.ascent
        beside += set_lines(wrap(aside, SMALL, room), SMALL, 0, top, room, "right")
        if not x and lead + natural_width(about, subtitle) + aside_width + 10 <= room:
            top = name.ascent - subtitle.ascent
            beside += set_lines(wrap(below.pop(), subtitle, room), subtitle, lead, top)
        rows[0] = Strip(rows[0].height, [*rows[0].marks, *beside])
    else:
        below.append(aside)
    rows += text_rows(" · ".join(filter(None, below)), subtitle, room)
    return [
        LayoutTier([*stacks, PieceStack(x, [RowFlow(rows)])], look.gap * 3),
        _rule(width, 1.1, 1),
        *_background(plate, width, look),
    ]


def _background(plate: Nameplate, width: float, look: Look) -> list[LayoutTier]:
    rows = text_rows(plate.background.strip(), Style("serif-italic", look.body_size + 1), width)
    return [tier_of(RowFlow(rows), look.padding / 2)] if rows else []


def running_head(title: str, aside: str, width: float, size: float = _RUNNING.size) -> Strip:
    style = _RUNNING._replace(size=size)
    aside = shortened(aside, _GAME, width * 0.4)
    title = shortened(title, style, width - _GAME.width(aside) - 10)
    marks = set_lines([title], style, 0, 0)
    marks += set_lines([aside], _GAME, 0, style.ascent - _GAME.ascent, width, "right")
    return Strip(style.leading, marks)


def _name_rows(name: str, style: Style, width: float) -> list[Strip]:
    rows = text_rows(one_line(name), style, width)
    line = Rule(0, style.leading - 3, width, colour="grey")
    return rows or [Strip(style.leading, [line]), Strip(_ROOM_TO_WRITE)]


def _rule(width: float, weight: float, gap: float) -> LayoutTier:
    return tier_of(RowFlow([Strip(weight, [Rule(0, weight / 2, width, 0, weight, "accent")])]), gap)


def _portrait(portrait: Portrait | None, most: float) -> tuple[list[PieceStack], float]:
    """The picture's stack, and where the text after it starts."""
    if portrait is None:
        return [], 0
    width = min(most * portrait.aspect, most * 1.4)
    height = width / portrait.aspect
    marks: list[Mark] = [Picture(0, 0, width, height, portrait.jpeg)]
    marks.append(Outline(0, 0, width, height, 0, 0.5, "grey"))
    return [PieceStack(0, [Box(height, lambda _: marks)])], width + most / 6
