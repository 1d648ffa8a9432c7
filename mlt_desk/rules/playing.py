"""Parts of the procedures of play."""

from collections.abc import Collection

from mlt_desk.party import Member
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.forms import NumberField, Option
from mlt_desk.rules.game import Game


def is_living(game: Game, member: Member) -> bool:
    """For a procedure's `applies`: in the party, and alive as the draft now stands."""
    return member.active and game.is_alive(game.member(member.id))


def is_living_character(game: Game, member: Member) -> bool:
    return member.is_character and is_living(game, member)


def living_others(game: Game, member: Member) -> list[Option]:
    """The rest of the living party, to pick from."""
    rest = (other for other in game.members if other.id != member.id and is_living(game, other))
    return [Option(other.id, other.called) for other in rest]


def modifier_field(label: str = "Modifier", key: str = "modifier", value: int = 0) -> NumberField:
    return NumberField(key=key, label=label, value=value, low=-99, high=99)


def has_condition(member: Member, kind: str) -> bool:
    return any(condition.kind == kind for condition in member.conditions)


def drop_conditions(draft: Draft, member_id: str, kinds: Collection[str]) -> None:
    held = draft.member(member_id).conditions
    kept = tuple(condition for condition in held if condition.kind not in kinds)
    if len(kept) < len(held):
        draft.change(member_id, conditions=kept)
