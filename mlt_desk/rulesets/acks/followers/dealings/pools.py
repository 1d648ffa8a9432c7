"""What a town has of each kind of hireling and of goods, which is rolled once a month."""

from collections.abc import Sequence

from mlt_desk.rules import MONTH, Draft, FlagField, Game, Member
from mlt_desk.rulesets.acks.character.tables import at
from mlt_desk.rulesets.acks.followers.tables import MARKETS, dice_and_chance
from mlt_desk.rulesets.acks.followers.terms import change_hireling, hireling
from mlt_desk.rulesets.acks.states import MarketPool, Town


def in_market(game: Game, available: Sequence[str], market: str, better: int = 0) -> str:
    place = list(game.ruleset.rules[MARKETS]).index(market)
    return at(available or ("0",), place - better)


def _keeper(game: Game) -> Member | None:
    """Whoever holds the company's record of towns, or else the first on the rolls."""
    return max(game.everyone, key=lambda member: bool(hireling(member).towns), default=None)


def pools_in(game: Game, market: str) -> dict[str, MarketPool]:
    """Those rolled within the last month, in the town of this class where the company deals."""
    keeper = _keeper(game)
    pools = hireling(keeper).towns.get(market, Town()).pools if keeper else {}
    return {key: pool for key, pool in pools.items() if game.clock < pool.rolled_at + MONTH}


def roll_pool(draft: Draft, available: str, label: str) -> MarketPool:
    dice, chance = dice_and_chance(available)
    if chance < 100 and draft.dice.die(100, f"{label}, on {chance} or less") > chance:
        return MarketPool(rolled_at=draft.clock)
    return MarketPool(rolled_at=draft.clock, size=max(0, draft.dice.roll(dice, label).total))


def keep_pools(draft: Draft, market: str, pools: dict[str, MarketPool]) -> None:
    if keeper := _keeper(draft):
        towns = {**hireling(keeper).towns, market: Town(pools=pools)}
        change_hireling(draft, keeper.id, towns=towns)


def new_town_field(hint: str, *, usual: bool = False) -> FlagField:
    return FlagField(key="new_town", label="This is a new town", help=hint, value=usual)
