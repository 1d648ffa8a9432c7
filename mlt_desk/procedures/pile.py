"""The pile of loot: adding to it, taking from it, and selling. `loot` splits what remains."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from mlt_desk.party.pile import Taken
from mlt_desk.procedures.inputs import has_money
from mlt_desk.procedures.spoils import Spoil, Whereabouts, spoils, worth_of
from mlt_desk.rules import (
    BadInput,
    Call,
    Draft,
    Game,
    Item,
    Livestock,
    Member,
    MoneyField,
    NumberField,
    Option,
    PickMany,
    PickOne,
    Refusal,
    add_to_pile,
    dotted,
    item_label,
    listed,
    member_options,
    procedure,
    stack_label,
)
from mlt_desk.text import abridged

_MOST_NAMED = 8
_FROM_THE_LOOT = "From the loot"


def things_text(game: Game, items: Iterable[Item]) -> str:
    labels = (item_label(game.ruleset.ware_of(item), item) for item in items)
    return listed(abridged(labels, _MOST_NAMED))


def _options(game: Game, things: Iterable[Spoil]) -> list[Option]:
    """A second stack of a name is numbered, so that it can be typed."""
    seen: Counter[str] = Counter()
    options = []
    for item, holder in things:
        name = game.ruleset.ware_of(item).name
        seen[name] += 1
        label = name if seen[name] == 1 else f"{name} ({seen[name]})"
        badge = dotted(
            game.ruleset.currency.format(worth) if (worth := worth_of(game, item)) else "",
            f"with {holder.called}" if holder else "",
        )
        aliases = (label,) if item.name == name else (label, item.name)
        shown = stack_label(label, item.quantity)
        options.append(Option(item.id, shown, badge=badge, aliases=aliases))
    return options


def _found(game: Game, *places: Whereabouts) -> dict[str, Spoil]:
    return {each.item.id: each for each in spoils(game) if each.whereabouts in places}


def _ask_things(
    call: Call, game: Game, found: Mapping[str, Spoil], usual: Iterable[str]
) -> list[Spoil]:
    options = _options(game, found.values())
    field = PickMany(key="things", label="Things", options=options, value=tuple(usual))
    return [found[key] for key in call.ask(field)]


def _off_the_pile(draft: Draft, item_id: str, quantity: int, why: str) -> Item:
    pile = draft.pile
    item = pile.item(item_id)
    left = [item.evolve(quantity=item.quantity - quantity)] if quantity < item.quantity else []
    items = tuple(kept for each in pile.items for kept in (left if each is item else [each]))
    draft.change_party(why, pile=pile.evolve(items=items))
    return item.evolve(id="", quantity=quantity, used=0) if left else item


def replace_on_pile(draft: Draft, item: Item) -> None:
    items = tuple(item if each.id == item.id else each for each in draft.pile.items)
    draft.change_party(pile=draft.pile.evolve(items=items))


def _remove(draft: Draft, things: Sequence[Spoil], why: str) -> None:
    """From the pile, or from whoever has them."""
    pile, gone = draft.pile, {each.item.id for each in things}
    items = tuple(each for each in pile.items if each.id not in gone)
    taken = tuple(each for each in pile.taken if each.item.id not in gone)
    draft.change_party(why, pile=pile.evolve(items=items, taken=taken))
    for item, holder in things:
        if holder is None:
            continue
        if draft.ruleset.ware_of(item).kind != "livestock":
            draft.holdings.discard(holder.id, item.id, item.quantity, why)
        elif (beast := draft.member(item.id)).items or beast.money:
            raise Refusal(f"Unload {beast.called} first.")
        else:
            draft.delete(beast.id)


def put_back(draft: Draft, things: Sequence[Spoil]) -> list[str]:
    """Returns their ids on the pile."""
    ids = []
    for spoil in things:
        if spoil.holder:
            _remove(draft, [spoil], "Back on the pile")
            ids += add_to_pile(draft, [spoil.item], why=f"Back from {spoil.holder.called}")
        else:
            ids.append(spoil.item.id)
    return ids


def take(draft: Draft, member: Member, item_id: str, quantity: int) -> None:
    """Off the pile to a member. An animal joins whoever takes it."""
    item = _off_the_pile(draft, item_id, quantity, f"To {member.called}")
    holder = member
    if draft.ruleset.ware_of(item).kind == "livestock":
        holder = member if member.is_character else draft.leader(member) or member
        if not holder.is_character:
            raise Refusal(f"{member.called} cannot lead {things_text(draft, [item])}.")
        new_id = Livestock.of(draft).add(draft, holder.id, item)
    else:
        as_cargo = not member.is_character or quantity > 1
        new_id = draft.holdings.acquire(member.id, item, _FROM_THE_LOOT, as_placed=as_cargo).id
    if not has_money(draft.ruleset):
        return  # With no split to come, there is no more to remember.
    pile = draft.pile
    earlier = sum(each.item.quantity for each in pile.taken if each.item.id == new_id)
    others = tuple(each for each in pile.taken if each.item.id != new_id)
    taken = Taken(member=holder.id, item=item.evolve(id=new_id, quantity=quantity + earlier))
    draft.change_party(pile=pile.evolve(taken=(*others, taken)))


class Taking(Call):
    def ask_inputs(self, game: Game) -> None:
        found = _found(game, "pile", "carried", "kept")
        self.things = _ask_things(self, game, found, list(found)[:1])
        self.quantity = None
        if len(self.things) == 1 and (held := self.things[0].item.quantity) > 1:
            field = NumberField(key="quantity", label="How many", value=held, low=1, high=held)
            self.quantity = self.ask(field)


def _chosen(things: Sequence[Spoil]) -> Sequence[Spoil]:
    if not things:
        raise BadInput("Choose some of the loot.", example="things=Dagger")
    return things


@procedure(
    "take-loot",
    title="Take from the loot",
    summary="A character keeps what they take. An animal or a cart carries it for the company.",
    topic="treasure",
)
def take_loot(draft: Draft, call: Taking) -> None:
    taken = []
    for spoil in _chosen(call.things):
        taken.append(spoil.item.evolve(quantity=call.quantity or spoil.item.quantity))
        take(draft, call.member, put_back(draft, [spoil])[0], taken[-1].quantity)
    verb = "takes" if call.member.is_character else "is given"
    draft.log(f"{call.member.called} {verb} {things_text(draft, taken)} from the loot.")


class Returning(Call):
    def ask_inputs(self, game: Game) -> None:
        found = _found(game, "carried", "kept")
        loaded = tuple(key for key, each in found.items() if each.whereabouts == "carried")
        self.things = _ask_things(self, game, found, loaded or found)


@procedure(
    "return-loot",
    title="Put loot back on the pile",
    summary="Take back what has been handed out since the last split.",
    topic="treasure",
    who="party",
    offered=has_money,
)
def return_loot(draft: Draft, call: Returning) -> None:
    put_back(draft, _chosen(call.things))
    draft.log(f"Back on the pile: {things_text(draft, (each.item for each in call.things))}.")


class LootSale(Call):
    def ask_inputs(self, game: Game) -> None:
        shop, found = game.ruleset.shop, _found(game, "pile", "carried")
        # What is unidentified would fetch only what it seems to be.
        known = {key: each for key, each in found.items() if each.item.truth is None}
        priced = tuple(key for key, each in known.items() if worth_of(game, each.item))
        self.things = _ask_things(self, game, found, priced)
        percent = self.ask(
            NumberField(key="percent", label="Of their worth", value=100, high=1000, suffix="%")
        )
        price = sum(worth_of(game, each.item) for each in self.things) * percent // 100
        currency, hint = game.ruleset.currency, "In all. The money goes on the pile."
        hagglers = [m for m in game.members if game.ruleset.haggling(m) and game.can_act(m)]
        if hagglers:
            best = max(hagglers, key=game.ruleset.haggling)
            sellers = [Option("none", "No one bargains"), *member_options(game, hagglers)]
            seller = self.ask(
                PickOne(key="seller", label="Sold by", options=sellers, value=best.id)
            )
            if seller in game:
                plain, price = price, shop.price_for(game.member(seller), price, selling=True)
                hint = f"Bargaining adds {currency.format(price - plain)}. {hint}"
        self.price = self.ask(
            MoneyField(key="price", label="For", help=hint, currency=currency, value=price)
        )


@procedure(
    "sell-loot",
    title="Sell loot",
    summary="Sell what is on the pile or on the baggage train, and that no one keeps.",
    topic="treasure",
    who="party",
    offered=has_money,
)
def sell_loot(draft: Draft, call: LootSale) -> None:
    currency = draft.ruleset.currency
    _remove(draft, _chosen(call.things), "Loot sold")
    add_to_pile(draft, coins=currency.as_written(call.price), why="Loot sold")
    if spent := [each.item for each in call.things if _is_used_rarity(draft, each.item)]:
        worth_of_all = draft.ruleset.shop.worth_of(each.item for each in call.things)
        part = call.price * draft.ruleset.shop.worth_of(spent) // max(1, worth_of_all)
        draft.change_party(pile=draft.pile.evolve(untallied=draft.pile.untallied + part))
    sold = things_text(draft, (each.item for each in call.things))
    draft.log(f"Sold for {currency.format(call.price)}: {sold}.")
    if hidden := [each.item.revealed() for each in call.things if each.item.truth]:
        draft.log(f"Sold for what they seemed: {things_text(draft, hidden)}.", secret=True)
    draft.log(f"The pile now has {currency.format(draft.pile.money)}.")


def _is_used_rarity(game: Game, item: Item) -> bool:
    """Such as a wand that has spent a charge."""
    real = item.revealed()
    return bool(real.used) and game.ruleset.ware_of(real).rare


class Leaving(Call):
    def ask_inputs(self, game: Game) -> None:
        found = _found(game, "pile", "carried")
        self.things = _ask_things(self, game, found, ())
        self.coins = 0
        if game.pile.money:
            hint = f"The pile has {game.ruleset.currency.format(game.pile.money)}."
            currency = game.ruleset.currency
            self.coins = self.ask(
                MoneyField(key="amount", label="Coins", help=hint, currency=currency)
            )


@procedure(
    "leave-loot",
    title="Leave loot behind",
    summary="Drop what is not worth carrying.",
    topic="treasure",
    who="party",
)
def leave_loot(draft: Draft, call: Leaving) -> None:
    currency, left = draft.ruleset.currency, []
    if call.coins > draft.pile.money:
        raise Refusal(f"The pile has only {currency.format(draft.pile.money)}.")
    if call.coins:
        coins = _without_small_change(draft, call.coins)
        draft.change_party("Left behind", pile=draft.pile.evolve(coins=coins))
        left.append(currency.format(call.coins))
    if call.things or not call.coins:
        _remove(draft, _chosen(call.things), "Left behind")
        left.append(things_text(draft, (each.item for each in call.things)))
    draft.log(f"Left behind: {'; '.join(left)}.")


def _without_small_change(game: Game, amount: int) -> dict[int, int]:
    """The smallest coins go first, as they weigh the most for their worth."""
    coins = dict(game.pile.coins)
    for coin in sorted(coins):
        dropped = min(coins[coin], amount // coin)
        coins[coin] -= dropped
        amount -= dropped * coin
    return game.ruleset.currency.after_paying(coins, amount)
