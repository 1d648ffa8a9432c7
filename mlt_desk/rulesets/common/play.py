"""Parts of the procedures of play."""

from collections.abc import Collection

from mlt_desk.rules import Draft, Game, Item, Member, NumberField, Option, carried, counted

_MOST_BOXES = 30

TWO_DICE = tuple(first + second for first in range(1, 7) for second in range(1, 7))
"""The total of each way that 2d6 can fall."""


def is_alive(game: Game, member: Member) -> bool:
    return member.active and game.sheet(member.id).alive


def is_living_character(game: Game, member: Member) -> bool:
    return member.is_character and is_alive(game, member)


def modifier_field(label: str = "Modifier", key: str = "modifier", value: int = 0) -> NumberField:
    return NumberField(key=key, label=label, value=value, low=-99, high=99)


def others(game: Game, member: Member) -> list[Option]:
    """The rest of the living party, to pick from."""
    rest = (other for other in game.members if other.id != member.id and is_alive(game, other))
    return [Option(other.id, other.called) for other in rest]


def has_condition(member: Member, kind: str) -> bool:
    return any(condition.kind == kind for condition in member.conditions)


def drop_conditions(draft: Draft, member_id: str, kinds: Collection[str]) -> None:
    held = draft.member(member_id).conditions
    kept = tuple(condition for condition in held if condition.kind not in kinds)
    if len(kept) < len(held):
        draft.change(member_id, conditions=kept)


def at_hand(member: Member, wares: Collection[str]) -> Item | None:
    """The first item of any of these wares that is not in store."""
    return next((item for item in carried(member.items) if item.ware in wares), None)


def shot_boxes(game: Game, member: Member, wares: Collection[str]) -> int:
    """A box to tick for each shot, as far as one line has room."""
    items = (item for item in carried(member.items) if item.ware in wares)
    return min(_MOST_BOXES, sum(game.ruleset.ware_of(item).left_in(item) for item in items))


def spend_shot(draft: Draft, member_id: str, wares: Collection[str]) -> None:
    """A shot is never refused: the GM may know of ammunition that is not written down."""
    member = draft.member(member_id)
    item = at_hand(member, wares)
    if item is None:
        draft.log(f"{member.called} has no ammunition for this on the sheet.")
        return
    left = draft.ruleset.ware_of(item).left_in(item) - 1
    draft.holdings.use_up(member_id, item.id, 1, "Shot")
    draft.log(f"{item.name}: {counted(max(0, left), 'shot')} left.")
