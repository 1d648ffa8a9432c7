"""Buying, selling and handing over items and kits."""

from collections.abc import Sequence

from mlt_desk.party import PLACES
from mlt_desk.procedures.inputs import THE_FUND, has_money, others
from mlt_desk.procedures.stowing import Spot, acquire_at
from mlt_desk.rules import (
    MOST_OF_A_KIND,
    BadInput,
    Button,
    Call,
    Draft,
    Game,
    Item,
    Kit,
    Member,
    MoneyField,
    NumberField,
    Option,
    PickOne,
    Refusal,
    Ruleset,
    TextField,
    account_name,
    counted,
    dotted,
    fold,
    item_field,
    listed,
    member_options,
    procedure,
    stack_label,
    with_options,
)


def has_items(game: Game, member: Member) -> bool:
    return member.standing != "candidate" and bool(member.items)


class StackCall(Call):
    def ask_inputs(self, game: Game) -> None:
        self.item_id = self.ask(item_field(self.member))
        held = self.member.item(self.item_id).quantity if self.item_id else MOST_OF_A_KIND
        value = held if self.item_id else 1
        self.quantity = self.ask(
            NumberField(key="quantity", label="How many", value=value, low=1, high=held)
        )

    @property
    def label(self) -> str:
        return stack_label(self.member.item(self.item_id).name, self.quantity)


class ItemGift(StackCall):
    def ask_inputs(self, game: Game) -> None:
        super().ask_inputs(game)
        options = member_options(game, others(game, self))
        self.taker_id = self.ask(PickOne(key="to", label="To", options=options))


@procedure(
    "give-item",
    title="Give an item",
    summary="Hand an item, with all that is in it, to another member.",
    topic="treasure",
    applies=has_items,
    buttons=(Button("departed", order=40), Button("goods", order=10), Button("baggage", order=70)),
)
def give_item(draft: Draft, call: ItemGift) -> None:
    giver, taker = call.member, draft.member(call.taker_id)
    why = f"From {giver.called} to {taker.called}"
    draft.holdings.move(giver.id, call.item_id, taker.id, quantity=call.quantity, why=why)
    draft.log(f"{why}: {call.label}.")


class Acquisition(Call):
    payer = "free"
    usual_payer = ""
    """If not whoever the goods are for, or an animal's leader."""

    def ask_payer(self, game: Game) -> None:
        if not has_money(game.ruleset):
            return
        options = [
            Option("own", "Their own money"),
            Option("leader", "Their leader"),
            THE_FUND,
            Option("free", "No one: it is found or given"),
            *member_options(game, (member for member in game.members if member.is_character)),
        ]
        usual = "own" if all(member.is_character for member in self.who) else "leader"
        usual = self.usual_payer or usual
        self.payer = self.ask(PickOne(key="payer", label="Paid by", options=options, value=usual))
        accounts = (_account(member, self.payer) for member in self.who)
        self.actors = tuple(game.member(account) for account in accounts if account in game)

    @property
    def why(self) -> str:
        return "Found or given" if self.payer == "free" else "Bought"


def _account(member: Member, payer: str) -> str:
    return {"own": member.id, "leader": member.leader or member.id}.get(payer, payer)


def price_paid(game: Game, member: Member, payer: str, listed_price: int) -> int:
    """The better bargainer does the talking: whom the goods are for, or whoever pays."""
    account = _account(member, payer)
    buyers = [member, *([game.member(account)] if account in game else [])]
    return min(game.ruleset.shop.price_for(buyer, listed_price) for buyer in buyers)


def charge(
    draft: Draft, call: Acquisition, member: Member, items: Sequence[Item], what: str
) -> None:
    payer = call.payer
    price = price_paid(draft, member, payer, draft.ruleset.shop.price_of(items))
    paid = ""
    if payer != "free" and price:
        account = _account(member, payer)
        why = "Bought" if account == member.id else f"{what} for {member.called}"
        draft.holdings.pay(account, price, why)
        paid = f" for {draft.ruleset.currency.format(price)}"
        paid += "" if account == member.id else f", paid by {account_name(draft, account)}"
    draft.log(f"{member.called} gets {what}{paid}.")


class Purchase(Acquisition):
    def ask_inputs(self, game: Game) -> None:
        ruleset, money = game.ruleset, game.ruleset.currency.format
        options = [
            Option(
                ware.id,
                ware.title,
                ware.summary,
                badge="" if ware.price is None else money(ware.price * ware.markup),
                aliases=(ware.name, *ware.aliases),
            )
            for ware in ruleset.shop.wares.values()
        ]
        ware_id = self.ask(PickOne(key="item", label="Item", options=options))
        quantity = self.ask(
            NumberField(key="quantity", label="How many", value=1, low=1, high=MOST_OF_A_KIND)
        )
        if ware_id:
            self.item = ask_options(self, ruleset, ruleset.new_item(ware_id, quantity))
        self.ask_payer(game)
        self.spot = self._ask_spot(game)

    def _ask_spot(self, game: Game) -> Spot | None:
        spots: dict[str, Spot] = {place: Spot(place) for place in PLACES}
        options = [Option("usual", "Where it belongs"), *map(Option, PLACES, PLACES.values())]
        held = self.member.items if len(self.who) == 1 else ()
        filled = {item.container for item in held}
        for item in held:
            if item.id in filled or game.ruleset.ware_of(item).kind == "container":
                spots[item.id] = Spot(container=item.id)
                options.append(Option(item.id, f"In {item.name}", aliases=(item.name,)))
        return spots.get(self.ask(PickOne(key="to", label="Goes", options=options, value="usual")))


def ask_options(call: Call, ruleset: Ruleset, item: Item) -> Item:
    """One choice can open another, so the fields are looked for again after each."""
    for field in ruleset.item_options(item):
        if field.key not in call.values:
            chosen = with_options(ruleset, item, {field.key: call.ask(field)})
            return ask_options(call, ruleset, chosen)
    return item


@procedure(
    "buy",
    title="Buy an item",
    summary="Buy from the game’s catalogue.",
    topic="treasure",
    who="some",
    offered=has_money,
)
def buy(draft: Draft, call: Purchase) -> None:
    what = stack_label(draft.ruleset.ware_of(call.item).name, call.item.quantity)
    if call.payer != "free" and draft.ruleset.ware_of(call.item).price is None:
        raise Refusal(f"{what} has no price. Add it as found, or give it a price in the rules.")
    for member in call.who:
        charge(draft, call, member, [call.item], what)
        acquire_at(draft, member.id, call.item, call.spot, call.why)


def _merchant(game: Game, owner: Member) -> Member:
    """A mule neither bargains nor keeps money."""
    return owner if owner.is_character else game.leader(owner) or owner


class Sale(StackCall):
    def ask_inputs(self, game: Game) -> None:
        super().ask_inputs(game)
        self.merchant = _merchant(game, self.member)
        self.actors = (self.merchant,)
        each = game.ruleset.ware_of(self.member.item(self.item_id)).price if self.item_id else 0
        price = game.ruleset.shop.price_for(
            self.merchant, (each or 0) * self.quantity, selling=True
        )
        hint, currency = "In all. It starts at the shop’s price.", game.ruleset.currency
        self.price = self.ask(
            MoneyField(key="price", label="For", help=hint, currency=currency, value=price)
        )


@procedure(
    "sell",
    title="Sell an item",
    summary="Sell an item for the price agreed.",
    topic="treasure",
    applies=has_items,
    offered=has_money,
    buttons=(Button("holdings", order=40),),
)
def sell(draft: Draft, call: Sale) -> None:
    paid = call.merchant
    draft.holdings.discard(call.member.id, call.item_id, call.quantity, "Sold")
    draft.holdings.receive(
        paid.id, call.price, "Sold" if paid is call.member else f"Sold {call.label}"
    )
    draft.log(f"{paid.called} sells {call.label} for {draft.ruleset.currency.format(call.price)}.")


def _kits(game: Game, member: Member) -> dict[str, Kit]:
    """The party's own kits, and then the game's."""
    kits: dict[str, Kit] = {}
    for kit in (*game.kits, *game.ruleset.kits(game, member)):
        kits.setdefault(kit.name, kit)
    return kits


def _kit_option(game: Game, kit: Kit) -> Option:
    ruleset = game.ruleset
    price = ruleset.shop.price_of(kit.items)
    badge = dotted(counted(len(kit.items), "item"), ruleset.currency.format(price))
    contents = listed(stack_label(item.name, item.quantity) for item in kit.items)
    return Option(kit.name, kit.name, contents, badge=badge)


class KitGift(Acquisition):
    def ask_inputs(self, game: Game) -> None:
        options = [_kit_option(game, kit) for kit in _kits(game, self.member).values()]
        usual = options[0].id if options else ""
        self.kit_name = self.ask(PickOne(key="kit", label="Kit", options=options, value=usual))
        self.ask_payer(game)


@procedure(
    "give-kit",
    title="Give a kit",
    summary="Give the same set of gear to each.",
    topic="treasure",
    who="some",
    buttons=(
        Button("kits", order=10),
        Button("goods", order=20),
        Button("followers-more", order=10),
    ),
)
def give_kit(draft: Draft, call: KitGift) -> None:
    kit = _kits(draft, call.member)[call.kit_name]
    for member in call.who:
        charge(draft, call, member, kit.items, f"the kit “{kit.name}”")
        draft.holdings.acquire_all(member.id, kit.items, call.why)


class NewKit(Call):
    def ask_inputs(self, game: Game) -> None:
        hint, usual = "A saved kit of the same name is replaced.", f"{self.member.called}’s kit"
        self.name = self.ask(TextField(key="name", label="Name", help=hint, value=usual)).strip()


@procedure(
    "save-kit",
    title="Save gear as a kit",
    summary="Keep this member’s gear as a kit, to give to others.",
    topic="treasure",
    applies=has_items,
    buttons=(Button("kits", order=20), Button("followers-more", order=20)),
)
def save_kit(draft: Draft, call: NewKit) -> None:
    if not (name := call.name):
        raise BadInput("Name the kit.", example="name=Scout")
    kit = Kit(name=name, items=tuple(item.evolve(used=0) for item in call.member.items))
    draft.change_party(kits=(*(k for k in draft.kits if fold(k.name) != fold(name)), kit))
    draft.log(f"“{name}” is saved, with {counted(len(kit.items), 'item')}.")


class SavedKit(Call):
    def ask_inputs(self, game: Game) -> None:
        options = [_kit_option(game, kit) for kit in game.kits]
        self.name = self.ask(PickOne(key="kit", label="Kit", options=options))


@procedure(
    "forget-kit",
    title="Forget a kit",
    summary="Remove one of the party’s saved kits.",
    topic="treasure",
    who="party",
    buttons=(Button("kits", order=30),),
)
def forget_kit(draft: Draft, call: SavedKit) -> None:
    draft.change_party(kits=tuple(kit for kit in draft.kits if kit.name != call.name))
    draft.log(f"The kit “{call.name}” is forgotten.")
