"""Buying and selling animals, carts and ships."""

from collections.abc import Iterator
from math import ceil

from mlt_desk.rules import (
    Call,
    Draft,
    Field,
    FlagField,
    Game,
    Item,
    Member,
    MoneyField,
    NumberField,
    Option,
    Procedure,
    Role,
    TextField,
    can_lead,
    counted,
    dotted,
    feet,
    listed,
)
from mlt_desk.rulesets.acks.followers.dealings.hiring import add_hirelings, welcome
from mlt_desk.rulesets.acks.followers.dealings.inputs import pay_field, pick, priced_option
from mlt_desk.rulesets.acks.followers.naming import baggage_name, introduced, owned_name
from mlt_desk.rulesets.acks.followers.tables import (
    ANIMALS,
    CARTS,
    SHIPS,
    SPECIALISTS,
    Animal,
    Cart,
    Ship,
)
from mlt_desk.rulesets.acks.followers.terms import change_hireling
from mlt_desk.rulesets.acks.gear.tables import Priced
from mlt_desk.rulesets.acks.parts import acks_of


def add_baggage(draft: Draft, leader_id: str, row: Priced, number: int = 1, name: str = "") -> str:
    role: Role = "animal" if isinstance(row, Animal) else "vehicle"
    name = name or baggage_name(draft, leader_id, row, number)
    member = draft.add(role, leader_id, name=name, count=number)
    return change_hireling(draft, member.id, kind=row.id).id


def tack_for(game: Game, row: Animal, *, ridden: bool) -> list[Item]:
    saddle = ("war_saddle" if row.war else "riding_saddle") if ridden else "draught_saddle"
    return acks_of(game).gear.items([saddle] if row.load else [])


def animal_price(game: Game, row: Animal, tack: list[Item]) -> int:
    ruleset = acks_of(game)
    return ruleset.gear.price(row) + ruleset.price_of(tack)


def add_animal(
    draft: Draft, leader_id: str, row: Animal, tack: list[Item], number: int = 1, name: str = ""
) -> str:
    animal_id = add_baggage(draft, leader_id, row, number, name)
    for item in tack:
        draft.holdings.acquire(animal_id, item.evolve(place="worn", quantity=number))
    return animal_id


def _tack(game: Game, call: Call, row: Animal) -> list[Item]:
    use = call.values.get("use", "bare")
    return [] if use == "bare" else tack_for(game, row, ridden=use != "pack")


def _animal_inputs(game: Game, call: Call) -> Iterator[Field]:
    animals = game.ruleset.rules[ANIMALS]
    options = [
        priced_option(game, row, dotted(feet(row.speed), f"{row.load} stone" if row.load else ""))
        for row in animals.rows
    ]
    yield pick("kind", "Animal", options, "mule")
    yield NumberField(key="count", label="How many", value=1, low=1)
    row = animals.get(call("kind"))
    if row and row.load:
        uses = [Option("pack", "A pack saddle"), Option("bare", "No tack")]
        if row.mount:
            uses[:0] = [
                Option("ride", f"A saddle, and {call.member.called} rides it"),
                Option("saddle", "A saddle, for someone else"),
            ]
        yield pick("use", "With", uses, "ride" if "horse" in row.id else "pack")
    yield TextField(key="name", label="Name", placeholder="Chosen for you")
    yield pay_field(game, "the price", _animals_price(game, call, row) if row else 0)


def _animals_price(game: Game, call: Call, row: Animal) -> int:
    each = animal_price(game, row, _tack(game, call, row))
    return game.ruleset.price_for(call.member, each * call("count"))


def _buy_animal(draft: Draft, call: Call) -> None:
    row, leader, number = draft.ruleset.rules[ANIMALS][call("kind")], call.member, call("count")
    tack, price = _tack(draft, call, row), _animals_price(draft, call, row)
    animal_id = add_animal(draft, leader.id, row, tack, number, call("name").strip())
    if call.values.get("use") == "ride":
        draft.change(leader.id, aboard=animal_id)
    _settle(draft, call, animal_id, price)


def _settle(draft: Draft, call: Call, member_id: str, price: int, more: str = "") -> None:
    bought = introduced(draft, member_id) + more
    if call("pay"):
        draft.holdings.pay(call.member.id, price, f"Bought {bought}")
        draft.log(f"{call.member.called} buys {bought} for {draft.ruleset.currency.format(price)}.")
    else:
        draft.log(f"{call.member.called} comes by {bought}.")


def _vehicles(game: Game) -> dict[str, Cart | Ship]:
    return {**game.ruleset.rules[CARTS], **game.ruleset.rules[SHIPS]}


def _team(game: Game, call: Call) -> tuple[Animal, int] | None:
    """The beasts bought with a cart: their kind and their number."""
    cart = game.ruleset.rules[CARTS].get(call("kind"))
    beast = game.ruleset.rules[ANIMALS].get(call.values.get("team", ""))
    if not cart or not beast:
        return None
    number = max(1, ceil((cart.full_team if call("full") else cart.small_team) / beast.pull))
    return beast, number


def _vehicle_inputs(game: Game, call: Call) -> Iterator[Field]:
    vehicles = _vehicles(game)
    options = [
        priced_option(
            game, row, f"{row.cargo if isinstance(row, Ship) else row.full_team_load:,} stone"
        )
        for row in vehicles.values()
    ]
    yield pick("kind", "Vehicle", options)
    row = vehicles.get(call("kind"))
    if isinstance(row, Cart):
        beasts = [
            priced_option(game, beast, "")
            for beast in game.ruleset.rules[ANIMALS].rows
            if beast.pull and not beast.war
        ]
        yield pick("team", "Drawn by", [*beasts, Option("none", "Animals already owned")], "mule")
        if call("team") != "none":
            yield FlagField(key="full", label="A full team, for a greater load")
    elif row:
        yield FlagField(key="crew", label="Hire a crew, and pay its first month", value=True)
    yield TextField(key="name", label="Name", placeholder="Chosen for you")
    yield pay_field(game, "the price", _vehicle_price(game, call, row) if row else 0)


def _vehicle_price(game: Game, call: Call, row: Cart | Ship) -> int:
    price = acks_of(game).gear.price(row)
    if team := _team(game, call):
        beast, number = team
        price += number * animal_price(game, beast, tack_for(game, beast, ridden=False))
    return game.ruleset.price_for(call.member, price)


def _buy_vehicle(draft: Draft, call: Call) -> None:
    row, leader = _vehicles(draft)[call("kind")], call.member
    vehicle_id = add_baggage(draft, leader.id, row, name=call("name").strip())
    more = ""
    if team := _team(draft, call):
        beast, number = team
        name = owned_name(draft, leader.id, "team") if number > 1 else ""
        tack = tack_for(draft, beast, ridden=False)
        draft.change(add_animal(draft, leader.id, beast, tack, number, name), aboard=vehicle_id)
        more = f" and {counted(number, beast.name.lower(), beast.several)}"
    _settle(draft, call, vehicle_id, _vehicle_price(draft, call, row), more)
    if isinstance(row, Ship) and call("crew"):
        trades = draft.ruleset.rules[SPECIALISTS]
        for trade, number in row.crew.items():
            if trade in trades:
                hands = add_hirelings(draft, leader.id, trades[trade], number)
                draft.change(hands.id, aboard=vehicle_id)
                welcome(draft, hands.id, pay=call("pay"))


def _is_property(game: Game, member: Member) -> bool:
    return member.active and member.role in ("animal", "vehicle") and member.leader is not None


def _sale_inputs(game: Game, call: Call) -> Iterator[Field]:
    ruleset = acks_of(game)
    row = ruleset.followers.row_of(call.member)
    price = ruleset.gear.price(row) * call.member.count if isinstance(row, Priced) else 0
    asked = ruleset.price_for(game.member(call.member.leader or ""), price, selling=True)
    yield MoneyField(key="price", label="Price", currency=ruleset.currency, value=asked)


def _sell(draft: Draft, call: Call) -> None:
    sold, owner = call.member, draft.member(call.member.leader or "")
    why = f"Sold {sold.called}"
    unloaded = [item for item in sold.items if item.container is None]
    for item in unloaded:
        draft.holdings.move(sold.id, item.id, owner.id, place="stored", why=why)
    draft.holdings.receive(owner.id, call("price") + sold.money, why)
    draft.delete(sold.id)
    price = draft.ruleset.currency.format(call("price"))
    draft.log(f"{owner.called} sells {sold.called} for {price}.")
    if unloaded:
        names = listed(item.name for item in unloaded)
        draft.log(f"{owner.called} stores {counted(len(unloaded), 'thing')} from it: {names}.")


PROCEDURES = (
    Procedure(
        "buy-animal",
        "Buy an animal",
        _buy_animal,
        "A mount, a pack animal, a dog or livestock. Several are one row.",
        "hire",
        inputs=_animal_inputs,
        applies=can_lead,
    ),
    Procedure(
        "buy-vehicle",
        "Buy a cart or ship",
        _buy_vehicle,
        "A cart with its team, or a ship with its crew.",
        "hire",
        inputs=_vehicle_inputs,
        applies=can_lead,
    ),
    Procedure(
        "sell-baggage",
        "Sell an animal or vehicle",
        _sell,
        "The owner takes the price, and stores what it carried.",
        "retinue",
        inputs=_sale_inputs,
        applies=_is_property,
        meant_for="animals and vehicles that have an owner",
    ),
)
