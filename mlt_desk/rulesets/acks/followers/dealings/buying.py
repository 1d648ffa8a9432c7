"""Buying and selling animals, carts and ships."""

from math import ceil

from mlt_desk.rules import (
    Call,
    Draft,
    FlagField,
    Game,
    Item,
    Member,
    MoneyField,
    NumberField,
    Option,
    Role,
    can_lead,
    counted,
    dotted,
    feet,
    listed,
    procedure,
)
from mlt_desk.rulesets.acks.followers.dealings.hiring import add_hirelings, welcome
from mlt_desk.rulesets.acks.followers.dealings.inputs import (
    name_field,
    pay_field,
    pick,
    priced_option,
)
from mlt_desk.rulesets.acks.followers.naming import baggage_name, introduced, owned_name
from mlt_desk.rulesets.acks.followers.service import Followers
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
from mlt_desk.rulesets.acks.gear.shop import Gear
from mlt_desk.rulesets.acks.gear.tables import Priced


def add_baggage(draft: Draft, leader_id: str, row: Priced, number: int = 1, name: str = "") -> str:
    role: Role = "animal" if isinstance(row, Animal) else "vehicle"
    name = name or baggage_name(draft, leader_id, row, number)
    member = draft.add(role, leader_id, name=name, count=number)
    return change_hireling(draft, member.id, kind=row.id).id


def tack_for(game: Game, row: Animal, *, ridden: bool) -> list[Item]:
    saddle = ("war_saddle" if row.war else "riding_saddle") if ridden else "draught_saddle"
    return Gear.of(game).items([saddle] if row.load else [])


def animal_price(game: Game, row: Animal, tack: list[Item]) -> int:
    return Gear.of(game).price(row) + game.ruleset.shop.price_of(tack)


def add_animal(
    draft: Draft, leader_id: str, row: Animal, tack: list[Item], number: int = 1, name: str = ""
) -> str:
    animal_id = add_baggage(draft, leader_id, row, number, name)
    for item in tack:
        draft.holdings.acquire(animal_id, item.evolve(place="worn", quantity=number))
    return animal_id


def _pay_for(draft: Draft, buyer: Member, bought: str, price: int, *, pay: bool) -> None:
    if pay:
        draft.holdings.pay(buyer.id, price, f"Bought {bought}")
        draft.log(f"{buyer.called} buys {bought} for {draft.ruleset.currency.format(price)}.")
    else:
        draft.log(f"{buyer.called} comes by {bought}.")


class AnimalOrder(Call):
    def ask_inputs(self, game: Game) -> None:
        animals = game.ruleset.rules[ANIMALS]
        options = [
            priced_option(
                game, row, dotted(feet(row.speed), f"{row.load} stone" if row.load else "")
            )
            for row in animals.rows
        ]
        self.kind = self.ask(pick("kind", "Animal", options, "mule"))
        self.count = self.ask(NumberField(key="count", label="How many", value=1, low=1))
        row = animals.get(self.kind)
        self.use = self._ask_use(row) if row and row.load else "bare"
        self.tack = (
            tack_for(game, row, ridden=self.use != "pack") if row and self.use != "bare" else []
        )
        self.name = self.ask(name_field()).strip()
        each = animal_price(game, row, self.tack) if row else 0
        self.price = game.ruleset.shop.price_for(self.member, each * self.count)
        self.pay = self.ask(pay_field(game, "the price", self.price))

    def _ask_use(self, row: Animal) -> str:
        uses = [Option("pack", "A pack saddle"), Option("bare", "No tack")]
        if row.mount:
            uses[:0] = [
                Option("ride", f"A saddle, and {self.member.called} rides it"),
                Option("saddle", "A saddle, for someone else"),
            ]
        return self.ask(pick("use", "With", uses, "ride" if "horse" in row.id else "pack"))


@procedure(
    "buy-animal",
    title="Buy an animal",
    summary="A mount, a pack animal, a dog or livestock. Several are one row.",
    topic="hire",
    applies=can_lead,
    acts=True,
)
def buy_animal(draft: Draft, call: AnimalOrder) -> None:
    row, leader = draft.ruleset.rules[ANIMALS][call.kind], call.member
    animal_id = add_animal(draft, leader.id, row, call.tack, call.count, call.name)
    if call.use == "ride":
        draft.change(leader.id, aboard=animal_id)
    _pay_for(draft, leader, introduced(draft, animal_id), call.price, pay=call.pay)


def _vehicles(game: Game) -> dict[str, Cart | Ship]:
    return {**game.ruleset.rules[CARTS], **game.ruleset.rules[SHIPS]}


class VehicleOrder(Call):
    def ask_inputs(self, game: Game) -> None:
        vehicles = _vehicles(game)
        options = [
            priced_option(
                game, row, f"{row.cargo if isinstance(row, Ship) else row.full_team_load:,} stone"
            )
            for row in vehicles.values()
        ]
        self.kind = self.ask(pick("kind", "Vehicle", options))
        row = vehicles.get(self.kind)
        self.team = self._ask_team(game, row) if isinstance(row, Cart) else None
        crew = FlagField(key="crew", label="Hire a crew, and pay its first month", value=True)
        self.crew = row.crew if isinstance(row, Ship) and self.ask(crew) else {}
        self.name = self.ask(name_field()).strip()
        price = Gear.of(game).price(row) if row else 0
        if self.team:
            beast, number = self.team
            price += number * animal_price(game, beast, tack_for(game, beast, ridden=False))
        self.price = game.ruleset.shop.price_for(self.member, price)
        self.pay = self.ask(pay_field(game, "the price", self.price))

    def _ask_team(self, game: Game, cart: Cart) -> tuple[Animal, int] | None:
        """The beasts bought with a cart: their kind and their number."""
        animals = game.ruleset.rules[ANIMALS]
        beasts = [priced_option(game, row, "") for row in animals.rows if row.pull and not row.war]
        owned = Option("none", "Animals already owned")
        beast = animals.get(self.ask(pick("team", "Drawn by", [*beasts, owned], "mule")))
        if beast is None:
            return None
        full = self.ask(FlagField(key="full", label="A full team, for a greater load"))
        return beast, max(1, ceil((cart.full_team if full else cart.small_team) / beast.pull))


@procedure(
    "buy-vehicle",
    title="Buy a cart or ship",
    summary="A cart with its team, or a ship with its crew.",
    topic="hire",
    applies=can_lead,
    acts=True,
)
def buy_vehicle(draft: Draft, call: VehicleOrder) -> None:
    leader, trades = call.member, draft.ruleset.rules[SPECIALISTS]
    vehicle_id = add_baggage(draft, leader.id, _vehicles(draft)[call.kind], name=call.name)
    bought = introduced(draft, vehicle_id)
    if call.team:
        beast, number = call.team
        name = owned_name(draft, leader.id, "team") if number > 1 else ""
        tack = tack_for(draft, beast, ridden=False)
        draft.change(add_animal(draft, leader.id, beast, tack, number, name), aboard=vehicle_id)
        bought += f" and {counted(number, beast.name.lower(), beast.several)}"
    _pay_for(draft, leader, bought, call.price, pay=call.pay)
    for trade, number in call.crew.items():
        if trade in trades:
            hands = add_hirelings(draft, leader.id, trades[trade], number)
            draft.change(hands.id, aboard=vehicle_id)
            welcome(draft, hands.id, pay=call.pay)


def _is_property(game: Game, member: Member) -> bool:
    return member.active and member.role in ("animal", "vehicle") and member.leader is not None


class BaggageSale(Call):
    def ask_inputs(self, game: Game) -> None:
        self.owner = game.member(self.member.leader or "")
        self.actors = (self.owner,)
        row, currency = Followers.of(game).row_of(self.member), game.ruleset.currency
        price = Gear.of(game).price(row) * self.member.count if isinstance(row, Priced) else 0
        asked = game.ruleset.shop.price_for(self.owner, price, selling=True)
        self.price = self.ask(
            MoneyField(key="price", label="Price", currency=currency, value=asked)
        )


@procedure(
    "sell-baggage",
    title="Sell an animal or vehicle",
    summary="The owner takes the price, and stores what it carried.",
    topic="retinue",
    applies=_is_property,
    meant_for="animals and vehicles that have an owner",
)
def sell_baggage(draft: Draft, call: BaggageSale) -> None:
    sold, owner = call.member, call.owner
    why = f"Sold {sold.called}"
    unloaded = [item for item in sold.items if item.container is None]
    for item in unloaded:
        draft.holdings.move(sold.id, item.id, owner.id, place="stored", why=why)
    draft.holdings.receive(owner.id, call.price + sold.money, why)
    draft.delete(sold.id)
    price = draft.ruleset.currency.format(call.price)
    draft.log(f"{owner.called} sells {sold.called} for {price}.")
    if unloaded:
        names = listed(item.name for item in unloaded)
        draft.log(f"{owner.called} stores {counted(len(unloaded), 'thing')} from it: {names}.")
