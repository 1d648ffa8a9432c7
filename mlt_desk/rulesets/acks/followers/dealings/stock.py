"""What a market has for sale, or can make to order."""

from mlt_desk.rules import Call, Draft, FlagField, Game, Option, counted, procedure
from mlt_desk.rulesets.acks.character.tables import at
from mlt_desk.rulesets.acks.followers.dealings.inputs import market_field, pick
from mlt_desk.rulesets.acks.followers.dealings.pools import (
    in_market,
    keep_pools,
    new_town_field,
    pools_in,
    roll_pool,
)
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.followers.tables import ANIMALS, CARTS, MARKETS, SHIPS, STOCK
from mlt_desk.rulesets.acks.gear.shop import Gear


def _goods(game: Game) -> dict[str, tuple[str, int]]:
    rules, gear = game.ruleset.rules, Gear.of(game)
    goods = {
        ware.id: (ware.name, (ware.price or 0) * ware.markup)
        for ware in gear.shop.wares.values()
        if ware.price is not None or not ware.rare
    }
    rows = (*rules[ANIMALS].rows, *rules[CARTS].rows, *rules[SHIPS].rows)
    return goods | {row.id: (row.name, gear.price(row)) for row in rows}


def _days_to_supply(game: Game, goods_id: str, price: int) -> int:
    rules, rate = game.ruleset.rules, "commission_goods"
    if goods_id in rules[ANIMALS]:
        rate = "commission_animal"
    elif goods_id in rules[CARTS] or goods_id in rules[SHIPS]:
        rate = "commission_vehicle"
    a_day = Gear.of(game).coins(max(1, Followers.of(game).figure(rate)))
    return max(1, -(-price // a_day))


class StockEnquiry(Call):
    def ask_inputs(self, game: Game) -> None:
        self.market = self.ask(market_field(game, None))
        money, goods = game.ruleset.currency.format, _goods(game).items()
        options = [Option(key, name, badge=money(price)) for key, (name, price) in goods]
        self.goods = self.ask(pick("goods", "Looking for", options, "mule"))
        self.commission = self.ask(
            FlagField(
                key="commission",
                label="To be made to order",
                help="As plentiful as the next cheaper class of goods, but it takes time.",
            )
        )
        self.new_town = self.ask(new_town_field("The same town has the same stock all month."))


@procedure(
    "stock",
    title="What is for sale",
    summary="How many of a thing a market has this month.",
    topic="treasure",
    who="party",
)
def stock(draft: Draft, call: StockEnquiry) -> None:
    rules, from_copper = draft.ruleset.rules, Gear.of(draft).from_copper
    name, price = _goods(draft)[call.goods]
    bands = rules[STOCK].rows
    tops = (row.highest_price_cp for row in bands[:-1])
    band = sum(top is not None and price > from_copper(top) for top in tops)
    available = in_market(draft, at(bands, band - call.commission).available, call.market)
    offered = "to order" if call.commission else "for sale"
    pools, key = {} if call.new_town else pools_in(draft, call.market), f"{call.goods} {offered}"
    pool = pools.get(key) or roll_pool(draft, available, name)
    keep_pools(draft, call.market, {**pools, key: pool})
    number, market = f"{pool.size:,}" if pool.size else "none", rules[MARKETS][call.market].name
    draft.log(f"{name}: {number} {offered} this month in a {market} market.")
    if pool.size and call.commission:
        draft.log(f"An order takes {counted(_days_to_supply(draft, call.goods, price), 'day')}.")
