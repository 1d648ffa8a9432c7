"""The lucky medallion, which is spent to roll one failure again."""

from collections.abc import Callable
from fractions import Fraction

from mlt_desk.rules import Call, Draft, FlagField, Game, Item, Member, at_hand
from mlt_desk.rulesets.tartary.play.d10 import D10Throw
from mlt_desk.rulesets.tartary.tables import GEAR


def _medallions(game: Game, member: Member) -> list[Item]:
    return at_hand(member, [row.id for row in game.ruleset.rules[GEAR].rows if row.rerolls])


def has_medallion(game: Game, member: Member) -> bool:
    return bool(_medallions(game, member))


def ask_medallion(game: Game, call: Call, *members: Member) -> bool:
    field = FlagField(key="medallion", label="Spend the lucky medallion to roll a failure again")
    return any(has_medallion(game, member) for member in members) and call.ask(field)


def with_second_try(chance: Fraction, lucky: bool) -> Fraction:
    return 1 - (1 - chance) ** 2 if lucky else chance


def throw_to_beat(
    draft: Draft, member_id: str, needed: int, roll: Callable[[], D10Throw], *, lucky: bool
) -> D10Throw:
    result = roll()
    if lucky and not result.beats(needed) and (held := _medallions(draft, draft.member(member_id))):
        draft.holdings.use_up(member_id, held[0].id, 1, "Its luck is spent")
        name = draft.member(member_id).called
        draft.log(
            f"{name} gets {result.text}, and spends the {held[0].name.lower()} to roll again."
        )
        return roll()
    return result
