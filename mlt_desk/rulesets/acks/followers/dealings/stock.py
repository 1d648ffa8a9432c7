"""What a market has for sale, or can make to order."""

from collections.abc import Iterator

from mlt_desk.rules import Call, Draft, Field, FlagField, Game, Option, Procedure, counted
from mlt_desk.rulesets.acks.character.tables import at
from mlt_desk.rulesets.acks.followers.dealings.inputs import market_field, pick
from mlt_desk.rulesets.acks.followers.dealings.market import in_market, roll_available
from mlt_desk.rulesets.acks.followers.tables import ANIMALS, CARTS, MARKETS, SHIPS, STOCK
from mlt_desk.rulesets.acks.parts import acks_of


def _goods(game: Game) -> dict[str, tuple[str, int]]:
    ruleset = acks_of(game)
    rules = ruleset.rules
    goods = {ware.id: (ware.name, ware.price or 0) for ware in ruleset.wares.values()}
    rows = (*rules[ANIMALS].rows, *rules[CARTS].rows, *rules[SHIPS].rows)
    return goods | {row.id: (row.name, ruleset.gear.price(row)) for row in rows}


def _stock_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield market_field(game, None)
    money = game.ruleset.currency.format
    options = [Option(key, name, badge=money(price)) for key, (name, price) in _goods(game).items()]
    yield pick("goods", "Looking for", options, "mule")
    yield FlagField(
        key="commission",
        label="To be made to order",
        help="As plentiful as the next cheaper class of goods, but it takes time.",
    )


def _days_to_supply(game: Game, goods_id: str, price: int) -> int:
    ruleset, rate = acks_of(game), "commission_goods"
    if goods_id in ruleset.rules[ANIMALS]:
        rate = "commission_animal"
    elif goods_id in ruleset.rules[CARTS] or goods_id in ruleset.rules[SHIPS]:
        rate = "commission_vehicle"
    a_day = ruleset.gear.coins(max(1, ruleset.followers.figure(rate)))
    return max(1, -(-price // a_day))


def _stock(draft: Draft, call: Call) -> None:
    rules, from_copper = draft.ruleset.rules, acks_of(draft).gear.from_copper
    name, price = _goods(draft)[call("goods")]
    bands = rules[STOCK].rows
    tops = (row.highest_acks_price_cp for row in bands[:-1])
    band = sum(top is not None and price > from_copper(top) for top in tops)
    available = in_market(draft, at(bands, band - call("commission")).available, call("market"))
    number = roll_available(draft, available, name)
    market = rules[MARKETS][call("market")].name
    offered = "to order" if call("commission") else "for sale"
    draft.log(
        f"{name}: {f'{number:,}' if number else 'none'} {offered} this month in a {market} market."
    )
    if number and call("commission"):
        draft.log(f"An order takes {counted(_days_to_supply(draft, call('goods'), price), 'day')}.")


PROCEDURES = (
    Procedure(
        "stock",
        "What is for sale",
        _stock,
        "How many of a thing a market has this month.",
        "treasure",
        "party",
        _stock_inputs,
    ),
)
