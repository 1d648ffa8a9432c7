"""Buying, selling and handing over items and kits."""

from collections.abc import Iterator, Sequence

from mlt_desk.party.limits import MOST_OF_A_KIND
from mlt_desk.procedures.inputs import THE_FUND, item_field, member_options, others
from mlt_desk.procedures.money import account_name
from mlt_desk.rules import (
    BadInput,
    Call,
    Draft,
    Field,
    Game,
    Item,
    Kit,
    Member,
    MoneyField,
    NumberField,
    Option,
    PickOne,
    Procedure,
    Ruleset,
    TextField,
    counted,
    dotted,
    fold,
    listed,
)
from mlt_desk.rules.wares import stack_label


def procedures(ruleset: Ruleset) -> Iterator[Procedure]:
    summary = "Hand an item, with all that is in it, to another member."
    yield Procedure(
        "give-item", "Give an item", _give, summary, "treasure", "one", _give_inputs, _has_items
    )
    if ruleset.currency.coins:
        summary = "Buy from the game’s catalogue."
        yield Procedure("buy", "Buy an item", _buy, summary, "treasure", "some", _buy_inputs)
        summary = "Sell an item for the price agreed."
        yield Procedure(
            "sell", "Sell an item", _sell, summary, "treasure", "one", _sell_inputs, _has_items
        )
    summary = "Give the same set of gear to each."
    yield Procedure("give-kit", "Give a kit", _give_kit, summary, "treasure", "some", _kit_inputs)
    summary = "Keep this member’s gear as a kit, to give to others."
    yield Procedure(
        "save-kit", "Save gear as a kit", _save, summary, "treasure", "one", _name_input, _has_items
    )
    summary = "Remove one of the party’s saved kits."
    yield Procedure(
        "forget-kit", "Forget a kit", _forget, summary, "treasure", "party", _forget_inputs
    )


def _has_items(game: Game, member: Member) -> bool:
    return member.standing != "candidate" and bool(member.items)


def _stack_inputs(call: Call) -> Iterator[Field]:
    yield item_field(call.member)
    held = call.member.item(call("item")).quantity if call("item") else MOST_OF_A_KIND
    value = held if call("item") else 1
    yield NumberField(key="quantity", label="How many", value=value, low=1, high=held)


def _give_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield from _stack_inputs(call)
    yield PickOne(key="to", label="To", options=member_options(game, others(game, call)))


def _give(draft: Draft, call: Call) -> None:
    giver, taker = call.member, draft.member(call("to"))
    why = f"From {giver.called} to {taker.called}"
    draft.holdings.move(giver.id, call("item"), taker.id, quantity=call("quantity"), why=why)
    draft.log(f"{why}: {stack_label(giver.item(call('item')).name, call('quantity'))}.")


def _payer_inputs(game: Game, call: Call) -> Iterator[Field]:
    if game.ruleset.currency.coins:
        options = [
            Option("own", "Their own money"),
            Option("leader", "Their leader"),
            THE_FUND,
            Option("free", "No one: it is found or given"),
            *member_options(game, (member for member in game.members if member.is_character)),
        ]
        own = all(member.is_character for member in call.who)
        yield PickOne(
            key="payer", label="Paid by", options=options, value="own" if own else "leader"
        )


def _account(member: Member, payer: str) -> str:
    return {"own": member.id, "leader": member.leader or member.id}.get(payer, payer)


def price_paid(game: Game, member: Member, payer: str, listed_price: int) -> int:
    """The better bargainer does the talking: whom the goods are for, or whoever pays."""
    account = _account(member, payer)
    buyers = [member, *([game.member(account)] if account in game else [])]
    return min(game.ruleset.price_for(buyer, listed_price) for buyer in buyers)


def _charge(draft: Draft, call: Call, member: Member, items: Sequence[Item], what: str) -> None:
    payer = call.values.get("payer", "free")
    price = price_paid(draft, member, payer, draft.ruleset.price_of(items))
    paid = ""
    if payer != "free" and price:
        account = _account(member, payer)
        why = "Bought" if account == member.id else f"{what} for {member.called}"
        draft.holdings.pay(account, price, why)
        paid = f" for {draft.ruleset.currency.format(price)}"
        paid += "" if account == member.id else f", paid by {account_name(draft, account)}"
    draft.log(f"{member.called} gets {what}{paid}.")


def _why_acquired(call: Call) -> str:
    return "Found or given" if call.values.get("payer", "free") == "free" else "Bought"


def _buy_inputs(game: Game, call: Call) -> Iterator[Field]:
    ruleset, money = game.ruleset, game.ruleset.currency.format
    options = [
        Option(
            ware.id,
            ware.title,
            ware.summary,
            badge=money(ware.price),
            aliases=(ware.name, *ware.aliases),
        )
        for ware in ruleset.wares.values()
        if ware.price is not None
    ]
    yield PickOne(key="item", label="Item", options=options)
    yield NumberField(key="quantity", label="How many", value=1, low=1, high=MOST_OF_A_KIND)
    if call("item"):
        yield from _option_inputs(ruleset, call)
    yield from _payer_inputs(game, call)


def _wanted(ruleset: Ruleset, call: Call) -> Item:
    return ruleset.with_options(ruleset.new_item(call("item"), call("quantity")), call.values)


def _option_inputs(ruleset: Ruleset, call: Call) -> Iterator[Field]:
    """One choice can open another, so the fields are asked for again after each."""
    offered = ruleset.item_options(_wanted(ruleset, call))
    if field := next((each for each in offered if each.key not in call.values), None):
        yield field
        yield from _option_inputs(ruleset, call)


def _buy(draft: Draft, call: Call) -> None:
    item = _wanted(draft.ruleset, call)
    what = stack_label(draft.ruleset.ware_of(item).name, item.quantity)
    for member in call.who:
        _charge(draft, call, member, [item], what)
        draft.holdings.acquire(member.id, item, _why_acquired(call))


def _merchant(game: Game, owner: Member) -> Member:
    """A mule neither bargains nor keeps money."""
    return owner if owner.is_character else game.leader(owner) or owner


def _sell_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield from _stack_inputs(call)
    each = game.ruleset.ware_of(call.member.item(call("item"))).price if call("item") else 0
    yield MoneyField(
        key="price",
        label="For",
        help="In all. It starts at the shop’s price.",
        currency=game.ruleset.currency,
        value=game.ruleset.price_for(
            _merchant(game, call.member), (each or 0) * call("quantity"), selling=True
        ),
    )


def _sell(draft: Draft, call: Call) -> None:
    seller = call.member
    what = stack_label(seller.item(call("item")).name, call("quantity"))
    draft.holdings.discard(seller.id, call("item"), call("quantity"), "Sold")
    paid = _merchant(draft, seller)
    draft.holdings.receive(paid.id, call("price"), "Sold" if paid is seller else f"Sold {what}")
    draft.log(f"{paid.called} sells {what} for {draft.ruleset.currency.format(call('price'))}.")


def _kits(game: Game, member: Member) -> dict[str, Kit]:
    """The party's own kits, and then the game's."""
    kits: dict[str, Kit] = {}
    for kit in (*game.kits, *game.ruleset.kits(game, member)):
        kits.setdefault(kit.name, kit)
    return kits


def _kit_option(game: Game, kit: Kit) -> Option:
    ruleset = game.ruleset
    price = ruleset.price_of(kit.items)
    badge = dotted(counted(len(kit.items), "item"), ruleset.currency.format(price))
    contents = listed(stack_label(item.name, item.quantity) for item in kit.items)
    return Option(kit.name, kit.name, contents, badge=badge)


def _kit_inputs(game: Game, call: Call) -> Iterator[Field]:
    options = [_kit_option(game, kit) for kit in _kits(game, call.member).values()]
    yield PickOne(key="kit", label="Kit", options=options)
    yield from _payer_inputs(game, call)


def _give_kit(draft: Draft, call: Call) -> None:
    kit = _kits(draft, call.member)[call("kit")]
    for member in call.who:
        _charge(draft, call, member, kit.items, f"the kit “{kit.name}”")
        draft.holdings.acquire_all(member.id, kit.items, _why_acquired(call))


def _name_input(game: Game, call: Call) -> Iterator[Field]:
    yield TextField(
        key="name",
        label="Name",
        help="A saved kit of the same name is replaced.",
        value=f"{call.member.called}’s kit",
    )


def _save(draft: Draft, call: Call) -> None:
    name = call("name").strip()
    if not name:
        raise BadInput("Name the kit, as in name=Scout.")
    kit = Kit(name=name, items=tuple(item.evolve(used=0) for item in call.member.items))
    draft.change_party(kits=(*(k for k in draft.kits if fold(k.name) != fold(name)), kit))
    draft.log(f"“{name}” is saved, with {counted(len(kit.items), 'item')}.")


def _forget_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield PickOne(key="kit", label="Kit", options=[_kit_option(game, kit) for kit in game.kits])


def _forget(draft: Draft, call: Call) -> None:
    draft.change_party(kits=tuple(kit for kit in draft.kits if kit.name != call("kit")))
    draft.log(f"The kit “{call('kit')}” is forgotten.")
