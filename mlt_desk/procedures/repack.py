"""Moving baggage about so that the column goes as fast as it can."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import ceil
from typing import NamedTuple

from mlt_desk.rules import (
    CARRIERS,
    Button,
    Call,
    Draft,
    Game,
    Item,
    Member,
    Number,
    carried,
    in_column,
    listed,
    member_names,
    procedure,
    stack_label,
)
from mlt_desk.rules.column import column, column_text, pacemakers

ARMS = ("weapon", "armour", "shield", "ammunition")


class Stack(NamedTuple):
    """Baggage that may be moved."""

    owner: str
    item: Item
    each: Fraction


class Move(NamedTuple):
    stack: Stack
    quantity: int
    to: str


@dataclass(eq=False)
class Bearer:
    """One who sets the pace, with the baggage on them and on their riders, heaviest first."""

    member: Member
    household: str
    load: Number = 0
    limits: dict[int, Number] = field(default_factory=dict)
    """The greatest load at each speed."""
    stacks: list[Stack] = field(default_factory=list)
    takes_more: bool = False

    @cached_property
    def baggage(self) -> Number:
        """The weight of the stacks."""
        return sum(stack.each * stack.item.quantity for stack in self.stacks)

    @cached_property
    def best_speed(self) -> int:
        """With all the baggage taken off."""
        bare = self.load - self.baggage
        return max((pace for pace, limit in self.limits.items() if bare <= limit), default=0)

    def room_at(self, speed: int) -> Number:
        """What more they could bear at a speed within their reach."""
        return max(limit for pace, limit in self.limits.items() if pace >= speed) - self.load


@procedure(
    "repack",
    title="Repack",
    summary="Move baggage so that the column goes fastest. All keep their arms and armour.",
    topic="retinue",
    who="party",
    offered=lambda ruleset: ruleset.weight_unit,
    buttons=(Button("baggage", order=10, main=True),),
)
def repack(draft: Draft, call: Call) -> None:
    before = column(draft)
    if before is None:
        draft.log("No one is on the march.")
        return
    bearers = _bearers(draft)
    best = min(bearer.best_speed for bearer in bearers)
    speeds = {pace for bearer in bearers for pace in bearer.limits if before.speed < pace <= best}
    for speed in sorted(speeds, reverse=True):
        if moves := _plan(bearers, speed):
            _carry_out(draft, moves)
            draft.log(f"Now {column_text(draft)}. Before, it {_past(before.pace(draft))}.")
            return
    draft.log(f"No move would help: {column_text(draft)}.")
    if stuck := [bearer.member for bearer in bearers if bearer.best_speed <= before.speed]:
        draft.log(f"Moving baggage cannot make {member_names(stuck)} any faster.")
    else:
        draft.log("No one has room for the baggage. Another pack animal would help.")


def _past(pace: str) -> str:
    return pace.replace("moves", "moved", 1).replace("cannot", "could not", 1)


def _bearers(game: Game) -> list[Bearer]:
    bearers = {member.id: _bearer(game, member, speed) for member, speed in pacemakers(game)}
    for member in game.members:
        rides = member.aboard if member.role not in CARRIERS else None
        bearer = bearers.get(member.id) or bearers.get(rides or "")
        if bearer and bearer.takes_more and in_column(game, member):
            bearer.stacks += _baggage(game, member)
    for bearer in bearers.values():
        bearer.stacks.sort(key=lambda stack: -stack.each)
    # Beasts and carts are loaded before people.
    return sorted(bearers.values(), key=lambda bearer: bearer.member.role not in CARRIERS)


def _bearer(game: Game, member: Member, speed: int) -> Bearer:
    head = member
    while leader := game.leader(head):
        head = leader
    carrying = game.sheet(member.id).carrying
    if carrying is None or not game.can_act(member):
        return Bearer(member, head.id, limits={speed: 0})
    # What does not come from the load, such as a GM's override, holds at every load.
    extra = speed - carrying.speed_with(carrying.load)
    limits = {band.speed + extra: band.limit for band in carrying.bands}
    return Bearer(member, head.id, carrying.load, limits, takes_more=True)


def _baggage(game: Game, member: Member) -> Iterator[Stack]:
    for item in carried(member.items):
        ware = game.ruleset.ware_of(item)
        in_use = item.container is None and item.place in ("worn", "hand")
        if ware.weight and not in_use and (member.role in CARRIERS or ware.kind not in ARMS):
            yield Stack(member.id, item, ware.weight)


def _plan(bearers: list[Bearer], speed: int) -> list[Move] | None:
    """Moves that bring everyone to this speed: a few if a few will do, or else a fresh packing."""
    rooms = {bearer: bearer.room_at(speed) for bearer in bearers if bearer.takes_more}
    if sum(rooms.values()) < 0:
        return None
    return _lighten(_Space(rooms)) or _pack_afresh(
        _Space({bearer: room + bearer.baggage for bearer, room in rooms.items()})
    )


class _Space:
    """The room that each bearer has left."""

    def __init__(self, rooms: dict[Bearer, Number]) -> None:
        self.rooms = dict(rooms)
        self._households: dict[str, list[Bearer]] = {}
        for bearer in rooms:
            self._households.setdefault(bearer.household, []).append(bearer)
        self._open: dict[Fraction, list[Bearer]] = {}

    def take(self, bearer: Bearer, stack: Stack, most: int) -> int:
        """Load a bearer with as many as fit."""
        taken = max(0, min(most, self.rooms[bearer] // stack.each))
        self.rooms[bearer] -= taken * stack.each
        return taken

    def stow(self, giver: Bearer, stack: Stack, quantity: int) -> list[Move]:
        """Find room for as many as fit: in the giver's own retinue first."""
        moves = []
        for bearer in chain(self._households[giver.household], self._with_room(stack.each)):
            if bearer is not giver and (taken := self.take(bearer, stack, quantity)):
                moves.append(Move(stack, taken, bearer.member.id))
                quantity -= taken
                if not quantity:
                    break
        return moves

    def _with_room(self, weight: Fraction) -> Iterator[Bearer]:
        # Those found full are dropped, so that a long column is not searched again and again.
        if weight not in self._open:
            self._open[weight] = list(reversed(self.rooms))
        waiting = self._open[weight]
        while waiting and self.rooms[waiting[-1]] < weight:
            waiting.pop()
        return reversed(waiting)


def _lighten(space: _Space) -> list[Move] | None:
    """Take from the overloaded as little as will do."""
    moves: list[Move] = []
    for giver in [bearer for bearer, room in space.rooms.items() if room < 0]:
        left = {(stack.owner, stack.item.id): stack.item.quantity for stack in giver.stacks}
        for stack, may_overshoot in _shedding(giver.stacks):
            key, excess = (stack.owner, stack.item.id), -space.rooms[giver]
            enough = ceil(excess / stack.each) if may_overshoot else excess // stack.each
            number = min(left[key], enough)
            for move in space.stow(giver, stack, number) if number > 0 else ():
                moves.append(move)
                left[key] -= move.quantity
                space.rooms[giver] += move.quantity * stack.each
        if space.rooms[giver] < 0:
            return None
    return moves


def _shedding(stacks: list[Stack]) -> Iterator[tuple[Stack, bool]]:
    """Heavy things while they do not overshoot, and then the lightest that make up the rest."""
    yield from ((stack, False) for stack in stacks)
    yield from ((stack, True) for stack in reversed(stacks))


def _pack_afresh(space: _Space) -> list[Move] | None:
    """Place all the baggage, heaviest first, each piece where it is if it fits there."""
    moves: list[Move] = []
    pieces = [(bearer, stack) for bearer in space.rooms for stack in bearer.stacks]
    for giver, stack in sorted(pieces, key=lambda piece: -piece[1].each):
        if rest := stack.item.quantity - space.take(giver, stack, stack.item.quantity):
            stowed = space.stow(giver, stack, rest)
            if sum(move.quantity for move in stowed) < rest:
                return None
            moves += stowed
    return moves


def _carry_out(draft: Draft, moves: list[Move]) -> None:
    handed: dict[tuple[str, str], Counter[str]] = {}
    for (owner, item, _), quantity, to in moves:
        held = draft.member(owner).item(item.id)
        if quantity == held.quantity:
            # A bag is weighed apart from its contents, so it goes without them.
            for inner in draft.member(owner).items:
                if inner.container == item.id:
                    draft.holdings.move(owner, inner.id, container=held.container)
        draft.holdings.move(owner, item.id, to, quantity=quantity)
        handed.setdefault((owner, to), Counter())[item.name] += quantity
    for (owner, to), goods in handed.items():
        what = listed(stack_label(name, count) for name, count in goods.items())
        draft.log(f"{draft.member(owner).called} to {draft.member(to).called}: {what}.")
