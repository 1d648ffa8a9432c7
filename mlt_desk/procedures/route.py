"""Planning a march day by day: walking, resting and hunting."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple

from mlt_desk.party.campaign import Journey, Leg
from mlt_desk.rules import (
    BadInput,
    Game,
    Member,
    Refusal,
    Travel,
    counted,
    listed,
    plain,
    weight_text,
)
from mlt_desk.rules.column import Column, column
from mlt_desk.text import abridged

LONGEST_MARCH = 730
"""In days."""
_MOST_NAMED = 4


class MarchDay(NamedTuple):
    kind: Literal["walk", "forced", "rest", "hunt"]
    after: Journey
    """What is left of the march at the day's end."""

    @property
    def on_the_move(self) -> bool:
        return self.kind in ("walk", "forced")


def moving_column(game: Game) -> Column:
    """Raises Refusal, with the cause, if it cannot move."""
    if (march := column(game)) is None:
        raise Refusal("There is no one in the column to march.")
    if not march.speed:
        causes = abridged((_hindrance(game, each) for each in march.slowest), _MOST_NAMED)
        raise Refusal(
            f"The column cannot move: {'; '.join(causes)}. "
            "Repack, let them ride, or leave them at base."
        )
    return march


def _hindrance(game: Game, member: Member) -> str:
    sheet = game.sheet(member.id)
    if reason := game.why_unable(member):
        return f"{member.called} is {reason}"
    if (carrying := sheet.carrying) and carrying.bands and carrying.load > carrying.bands[-1].limit:
        load, most = weight_text(carrying.load), plain(carrying.bands[-1].limit)
        return (
            f"{member.called} has {load} {game.ruleset.weight_unit} to carry, and can take {most}"
        )
    return f"{member.called} has no speed" + (f" ({sheet.status.lower()})" if sheet.status else "")


def legs_text(game: Game, legs: Sequence[Leg]) -> str:
    """`90 miles (road) and 60 miles (hills)`."""
    names = {each.id: each.name.lower() for each in Travel.of(game).terrains()}
    return listed(
        f"{counted(ceil(leg.miles), 'mile')} ({names.get(leg.terrain, leg.terrain)})"
        for leg in legs
    )


def plan(game: Game, journey: Journey, speed: int, hunts: int = 0) -> list[MarchDay]:
    """The pace is that of setting out. Days of hunting are spread along the way."""
    travel = Travel.of(game)
    paces = {each.id: travel.miles_a_day(speed) * each.rate for each in travel.terrains()}
    for leg in journey.legs:
        if not paces.get(leg.terrain):
            raise Refusal(f"The rules give no pace for the terrain “{leg.terrain}”.")

    def days_in(legs: Sequence[Leg]) -> Fraction:
        return sum((leg.miles / paces[leg.terrain] for leg in legs), Fraction(0))

    whole, hunted, forced_rate = days_in(journey.legs), 0, travel.forced_rate()
    days: list[MarchDay] = []
    while journey.legs or journey.must_rest:
        if len(days) >= LONGEST_MARCH:
            raise BadInput(f"A march lasts at most {LONGEST_MARCH} days. Take it in parts.")
        left = days_in(journey.legs)
        forced = journey.forced == "yes" or (journey.forced == "last" and 1 < left <= forced_rate)
        effort = forced_rate if forced else Fraction(1)
        if journey.must_rest or journey.walked >= travel.days_between_rests():
            journey = journey.evolve(walked=0, must_rest=False)
            days.append(MarchDay("rest", journey))
        elif hunted < hunts and (left <= effort or left <= whole * (hunts - hunted) / (hunts + 1)):
            hunted += 1
            days.append(MarchDay("hunt", journey))
        else:
            legs = _after(journey.legs, effort, paces)
            journey = journey.evolve(legs=legs, walked=journey.walked + 1, must_rest=forced)
            days.append(MarchDay("forced" if forced else "walk", journey))
    return days


def _after(legs: tuple[Leg, ...], effort: Fraction, paces: dict[str, Fraction]) -> tuple[Leg, ...]:
    """What is left after so much of a day's walking. One day may run on into the next leg."""
    for place, leg in enumerate(legs):
        if (miles := leg.miles - effort * paces[leg.terrain]) > 0:
            return (leg.evolve(miles=miles), *legs[place + 1 :])
        effort -= leg.miles / paces[leg.terrain]
    return ()


def days_text(days: Sequence[MarchDay]) -> str:
    """`10 days’ walking and 1 of rest`."""
    kinds: list[str] = [day.kind for day in days]
    words = {"walk": "walking", "forced": "forced march", "rest": "rest", "hunt": "hunting"}
    numbers = [(number, word) for kind, word in words.items() if (number := kinds.count(kind))]
    (number, word), *others = numbers
    first = f"{number:,} {'day’s' if number == 1 else 'days’'} {word}"
    return listed([first, *(f"{number:,} of {word}" for number, word in others)])
