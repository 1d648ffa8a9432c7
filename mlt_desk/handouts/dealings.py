"""One edit's money and goods: what went where, at the GM's prices, and whether a rule gives it."""

from collections.abc import Callable, Container, Iterable, Mapping
from typing import NamedTuple

from mlt_desk.errors import Refusal
from mlt_desk.handouts.stock import GoodsInHand, appearance, uses_in
from mlt_desk.party import FUND, PLACES, Item, Member
from mlt_desk.party.handouts import AccountEdit, Edit
from mlt_desk.rules import Game, stack_label
from mlt_desk.text import abridged, capital, listed, lowered

BOTH_SIDES = "Changed on both sides."
UNIDENTIFIED = "is unidentified: only you know what it is."
_FREE_TO_CHANGE = frozenset({"name", "named", "note"})
_UNCOUNTED = ("armour", "food", "water", "fodder")


class Flow(NamedTuple):
    """Items that left an account, reached one, or both."""

    uses: int
    giver: str = ""
    given: Item | None = None
    taker: str = ""
    got: Item | None = None

    @property
    def item(self) -> Item:
        item = self.got or self.given
        assert item
        return item


class Rework(NamedTuple):
    account: str
    before: Item
    after: Item

    @property
    def changed(self) -> set[str]:
        was, now = appearance(self.before), appearance(self.after)
        return {key for key in was | now if was.get(key) != now.get(key)}


def flows_in(game: Game, accounts: Mapping[str, AccountEdit]) -> tuple[list[Flow], list[Rework]]:
    losses, gains, reworks = [], [], []
    for account, edit in accounts.items():
        for each in edit.items:
            before, after = each.before, each.after
            if before and after:
                recounted = after.evolve(quantity=before.quantity, used=before.used)
                reworks += [Rework(account, before, after)] if recounted != before else []
                before = recounted
            more = (uses_in(game, after) if after else 0) - (uses_in(game, before) if before else 0)
            if more > 0:
                gains.append(Flow(more, taker=account, got=after))
            elif more < 0:
                losses.append(Flow(-more, account, each.before))
    flows = []
    for same_id in (True, False):
        for at in range(len(gains)):
            for other, loss in enumerate(losses):
                gain = gains[at]
                uses, one, two = min(gain.uses, loss.uses), gain.item, loss.item
                if uses and one.name == two.name and (one.id == two.id or not same_id):
                    if appearance(one) != appearance(two):
                        continue
                    flows.append(Flow(uses, loss.giver, two, gain.taker, one))
                    gains[at] = gain._replace(uses=gain.uses - uses)
                    losses[other] = loss._replace(uses=loss.uses - uses)
    return flows + [each for each in (*losses, *gains) if each.uses], reworks


class Dealing:
    """It is taken whole or not at all. Accounts go by their ids in the player's file."""

    def __init__(self, game: Game, edit: Edit, accounts: Mapping[str, AccountEdit]) -> None:
        self.game, self.edit, self.accounts = game, edit, accounts
        self.flows, self.reworks = flows_in(game, accounts)
        self.gained = [each for each in self.flows if not each.giver]
        self.lost = [each for each in self.flows if not each.taker]
        self.gifts = [f for f in self.flows if f.giver and f.taker not in ("", f.giver)]
        self.money = {key: each.money for key, each in accounts.items() if each.money}
        """What each account gains, at the GM's prices."""
        self.unruled = ""
        self.note = ""
        self.doubt = ""
        """Found as it is carried out: why the GM may not want it."""
        self.starting = False
        """Whether it is part of making a character."""

    @property
    def net(self) -> int:
        return sum(self.money.values())

    def _price(self, flows: Iterable[Flow], known: Mapping[str, Item]) -> int:
        total, shop = 0, self.game.ruleset.shop
        for flow in flows:
            item = known.get(flow.item.id, flow.item)
            if not flow.giver and item.ware in shop.wares and item.price is not None:
                item = max(item, item.evolve(price=None), key=lambda i: shop.price_of([i]))
            ware = shop.ware_of(item)
            total += (ware.price or 0) * -(-flow.uses // ware.bundle)
        return total

    def judge(
        self, members: Mapping[str, Member], known: Mapping[str, Item], unmade: Container[str]
    ) -> None:
        """`known` has each item as the GM has it, or else as the player first did.

        For the `unmade`, any choice may bring money or gear.
        """
        shop, accounts = self.game.ruleset.shop, self.accounts
        gainers = {f.taker for f in self.gained} | {k for k, gain in self.money.items() if gain > 0}
        gaining = {key: each for key, each in accounts.items() if key in gainers}
        self.starting = bool(gainers) and all(
            each.added or (self.net >= 0 and each.paths and (each.settles or key in unmade))
            for key, each in gaining.items()
        )
        if self.starting:
            return
        traders = [members[key] for key in accounts if key in members]
        listed_there = sum(each.listed for each in accounts.values())
        improved = [each for each in self.reworks if each.changed - _FREE_TO_CHANGE]
        if self.gained or improved:
            cost = self._price(self.gained, {}) + sum(
                shop.price_of([each.after]) - shop.price_of([each.before]) for each in improved
            )
            paid = self._price(self.lost, known) - self.net
            if not self.gained and (paid <= 0 or cost <= 0):
                self.unruled = "No rule changes an item so."
            elif paid <= 0 or (self.lost and paid < cost):
                self.unruled = "Nothing was paid, and no rule gives it."
            elif any(f.item.ware and f.item.ware not in shop.wares for f in self.gained):
                self.unruled = "The shop here does not have it."
            elif not self.lost and not any(each.added for each in accounts.values()):
                fair = min((shop.price_for(each, cost) for each in traders), default=cost)
                # A bargainer's saving is rounded for each item.
                if cost != listed_there or paid < fair - len(self.gained):
                    self._reprice(-fair)
        elif self.net > 0:
            if proceeds := self._price(self.lost, known):
                prices = (shop.price_for(each, proceeds, selling=True) for each in traders)
                fair = max(prices, default=proceeds)
                if proceeds != -listed_there or self.net > fair:
                    self._reprice(fair)
            elif self.lost or any(e.removed or "standing" in e.paths for e in accounts.values()):
                self.unruled = "It has no price here, so what it fetches is for you to say."
            else:
                self.unruled = "Money from nowhere: no rule gives this."

    def _reprice(self, net: int) -> None:
        if net != self.net:
            theirs = self.game.ruleset.currency.format(abs(self.net))
            self.note = f"At the price here. In the player’s file it was {theirs}."
            self.money[max(self.money, key=lambda key: abs(self.money[key]))] += net - self.net

    def carry_out(self, stock: GoodsInHand, ids: Mapping[str, str]) -> None:
        """`ids` gives each account's id here."""
        doubts = []
        for account, before, after in self.reworks:
            if not stock.stacks_of(ids[account], before) and not (self.flows or self.money):
                raise Refusal(f"It is no longer theirs here: {before.name}.")
            doubts += [BOTH_SIDES] if stock.rework(ids[account], before, after) else []
        arriving = []
        for flow in self.flows:
            if flow.given:
                pieces = stock.take(ids[flow.giver], flow.given, flow.uses)
            else:
                pieces = [stock.make(flow.item, flow.uses)]
            parted = flow in self.gifts or (not flow.taker and self.net > 0)
            if any(piece.truth and (parted or (piece.id and not flow.taker)) for piece in pieces):
                doubts.append(f"{flow.item.name} {UNIDENTIFIED}")
            arriving += [(flow, piece) for piece in pieces if flow.taker]
        for flow, piece in arriving:
            stock.put(ids[flow.taker], flow.item, piece)
        for account, edit in self.accounts.items():
            safe = edit.safe + self.money.get(account, 0) - edit.money
            if safe or edit.purse:
                stock.move_money(ids[account], safe, edit.purse)
        stock.commit(self.edit.why or self.edit.title)
        self.doubt = " ".join(dict.fromkeys(doubts))

    @property
    def subject(self) -> str:
        """The member under whom it is listed."""
        paying = sorted(self.money, key=lambda key: -self.money[key])
        takers = [flow.taker for flow in (*self.gifts, *self.gained)]
        return next(
            key
            for key in (*takers, *paying, *self.accounts, FUND)
            if key != FUND or len(self.accounts) == 1
        )

    def words(self, name_of: Callable[[str], str]) -> str:
        amount, subject = self.game.ruleset.currency.format, self.subject
        payers = listed(name_of(key) for key, gain in self.money.items() if gain < 0)
        own = self.money.get(subject, 0)
        if self.gifts:
            givers = listed(dict.fromkeys(name_of(flow.giver) for flow in self.gifts))
            return f"Given {goods_text(self.game, self.gifts)} by {givers}"
        if self.gained and self.net < 0:
            others = "" if own == self.net else f", paid by {payers}"
            return f"Bought {goods_text(self.game, self.gained)} for {amount(-self.net)}{others}"
        if self.gained:
            coins = f", and {amount(self.net)}" if self.net else ""
            return f"Gained {goods_text(self.game, self.gained)}{coins}"
        if self.lost and self.net > 0:
            return f"Sold {goods_text(self.game, self.lost)} for {amount(self.net)}"
        if self.money and not self.net:
            gave = f"Gave {amount(-own)} to the common fund"
            return f"Given {amount(own)} by {payers}" if own > 0 else gave
        if self.money:
            verb, why = "Received" if self.net > 0 else "Spent", self.edit.why
            reason = "" if why in ("", verb) else f" ({why})"
            return f"{verb} {amount(abs(self.net))}{reason}"
        if self.lost:
            return loss_text(self.game, self.lost)
        if len(self.reworks) == 1 and not self.flows:
            return _rework_text(self.reworks[0])
        if items := [each.after for each in self.reworks] + [flow.item for flow in self.flows]:
            return f"Repacked {listed(abridged(dict.fromkeys(lowered(i.name) for i in items), 4))}"
        carried = -self.accounts[subject].safe
        if carried < 0:
            return f"Put {amount(-carried)} in safe keeping"
        return f"Put {amount(carried)} in the purse" if carried else "Changed coins"


def _rework_text(rework: Rework) -> str:
    _, before, after = rework
    if before.name != after.name:
        return f"Renamed {lowered(before.name)} “{after.name}”"
    if changed := sorted(rework.changed):
        what = listed("options" if key == "choices" else key for key in changed)
        return f"{after.name}: changed its {what}"
    return f"{after.name}: {'packed' if after.container else lowered(PLACES[after.place])}"


def loss_text(game: Game, flows: Iterable[Flow]) -> str:
    flows = list(flows)
    used = all(game.ruleset.ware_of(flow.item).bundle > 1 for flow in flows)
    return capital(f"{'used' if used else 'no longer has'} {goods_text(game, flows)}")


def goods_text(game: Game, flows: Iterable[Flow]) -> str:
    """`a composite bow and 20 arrows`."""
    totals: dict[str, tuple[Item, int]] = {}
    for flow in flows:
        name = game.ruleset.ware_of(flow.item).name
        totals[name] = (flow.item, totals.get(name, (None, 0))[1] + flow.uses)
    return listed(abridged((item_text(game, *each) for each in totals.values()), 5))


def item_text(game: Game, item: Item, uses: int) -> str:
    ware = game.ruleset.ware_of(item)
    if ware.bundle > 1:
        text = ware.uses_text(uses)
        named = not ware.use_words or ware.use_words[0].split(" ")[0].lower() in ware.name.lower()
        return text if named else f"{text} of {lowered(ware.name)}"
    if uses > 1 or item.named or not item.ware:
        return stack_label(ware.name, uses)
    name = ware.name if ware.name[1:2].isupper() else lowered(ware.name)
    if ware.kind in _UNCOUNTED or name.endswith("s"):
        return name
    return f"{'an' if name[:1] in 'aeiou' else 'a'} {name}"
