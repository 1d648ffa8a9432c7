"""Doing to the GM's money and items what a player did to a copy of them that has no secrets."""

from collections.abc import Iterator, Mapping
from typing import Any

from mlt_desk.errors import Refusal
from mlt_desk.party import FUND, Item
from mlt_desk.party.identity import free_id
from mlt_desk.party.money import merged, worth
from mlt_desk.party.secrets import open_fields, open_value
from mlt_desk.rules import Draft, Game
from mlt_desk.rules.holdings import alike

AMOUNT_AND_PLACE = frozenset({"id", "quantity", "used", "place", "container"})


def appearance(item: Item) -> dict[str, Any]:
    """What players see of it, but for how many there are and where."""
    fields = open_value(item).model_dump(exclude={*AMOUNT_AND_PLACE}, exclude_defaults=True)
    return {key: value for key, value in fields.items() if value != {}}


def uses_in(game: Game, item: Item) -> int:
    """Items are counted in these, so that arrows shot on both sides add up."""
    return max(1, game.ruleset.ware_of(item).left_in(item))


class GoodsInHand:
    """One dealing's changes to some accounts. Nothing reaches the draft until `commit`."""

    def __init__(
        self, draft: Draft, stacks: dict[str, tuple[str, ...]], handed_out: Mapping[str, Item]
    ) -> None:
        self._draft, self._known, self._handed_out = draft, stacks, handed_out
        self._stacks: dict[str, tuple[str, ...]] = {}
        self._items: dict[str, dict[str, Item]] = {}
        self._money: dict[str, tuple[int, dict[int, int]]] = {}
        self._packing: list[tuple[str, str, str]] = []

    def _held(self, account: str) -> dict[str, Item]:
        if account not in self._items:
            self._items[account] = {item.id: item for item in self._draft.member(account).items}
        return self._items[account]

    def _ids(self, their_id: str) -> tuple[str, ...]:
        return self._stacks.get(their_id) or self._known.get(their_id) or (their_id,)

    def stacks_of(self, account: str, theirs: Item) -> list[Item]:
        """A player may have stacked what looks alike, and differs in secret."""
        held = self._held(account)
        return [held[key] for key in self._ids(theirs.id) if key in held]

    def _restacked(self, account: str, theirs: Item) -> Iterator[Item]:
        """Where the GM's own splitting and stacking may have put it."""
        if theirs.id in self._handed_out:
            for item in list(self._held(account).values()):
                was = self._handed_out.get(item.id)
                grown = was is None or item.quantity > was.quantity
                if grown and item.name == theirs.name and not (item.truth or item.gm_note):
                    yield from [item] if appearance(item) == appearance(theirs) else ()

    def _with_uses(self, item: Item, uses: int) -> Item:
        bundle = self._draft.ruleset.ware_of(item).bundle
        quantity = -(-uses // bundle)
        return item.evolve(quantity=quantity, used=quantity * bundle - uses)

    def take(self, account: str, theirs: Item, uses: int) -> list[Item]:
        """The pieces, each with its secrets. One that was split from a stack has no id."""
        held, pieces, wanted = self._held(account), [], uses
        own = sorted(self.stacks_of(account, theirs), key=lambda i: bool(i.truth or i.gm_note))
        for stack in (*own, *(i for i in self._restacked(account, theirs) if i not in own)):
            if not wanted:
                break
            has = uses_in(self._draft, stack)
            if has <= wanted:
                pieces.append(held.pop(stack.id))
            else:
                pieces.append(self._with_uses(stack, wanted).evolve(id=""))
                held[stack.id] = self._with_uses(stack, has - wanted)
            wanted -= min(has, wanted)
        if wanted:
            owner = self._draft.member(account).called
            lacks = "no longer has" if wanted == uses else "has too little left of"
            raise Refusal(f"{owner} {lacks} this here: {theirs.name}.")
        return pieces

    def make(self, theirs: Item, uses: int) -> Item:
        new: Item = open_value(theirs)
        whole = uses == uses_in(self._draft, new)
        return (new if whole else self._with_uses(new, uses)).evolve(id="")

    def put(self, account: str, theirs: Item, piece: Item) -> None:
        held, piece = self._held(account), piece.evolve(place=theirs.place, container=None)
        inside = self._ids(theirs.container) if theirs.container else ()
        placed = piece.evolve(container=next((key for key in inside if key in held), None))
        there = self.stacks_of(account, theirs)
        if stack := next((each for each in there if alike(each, placed)), None):
            uses = uses_in(self._draft, stack) + uses_in(self._draft, piece)
            held[stack.id] = self._with_uses(stack, uses)
            return
        new_id = piece.id or free_id(theirs.id, self._draft.item_ids, account)
        held[new_id] = piece.evolve(id=new_id)
        related = theirs.id in self._handed_out or theirs.id in self._known | self._stacks
        self._stacks[theirs.id] = (*(each.id for each in there if related), new_id)
        if theirs.container:
            self._packing.append((account, new_id, theirs.container))

    def rework(self, account: str, before: Item, after: Item) -> bool:
        """Change what the player changed of a stack. True if the GM has changed that too."""
        keys = [key for key in open_fields(after) if key not in ("id", "quantity", "used")]
        was, now = (appearance(each) | {"place": each.place} for each in (before, after))
        changed = [key for key in keys if was.get(key) != now.get(key)]
        held, both = self._held(account), False
        for stack in self.stacks_of(account, before):
            here = appearance(stack) | {"place": stack.place}
            both |= any(here.get(key) not in (was.get(key), now.get(key)) for key in changed)
            held[stack.id] = stack.evolve(**{key: getattr(after, key) for key in changed})
            if before.container != after.container:
                ends = (self._ids(c) if c else (None,) for c in (before.container, after.container))
                both |= not any(stack.container in each for each in ends)
                held[stack.id] = held[stack.id].evolve(container=None)
                self._packing += [(account, stack.id, after.container)] if after.container else []
        return both

    def move_money(self, account: str, safe: int, purse: Mapping[int, int]) -> None:
        """What one of safe keeping and the purse lacks here comes from the other."""
        draft, currency, amount = self._draft, self._draft.ruleset.currency, safe + worth(purse)
        if (held := draft.holdings.balance(account)) + amount < 0:
            payer = "The common fund" if account == FUND else draft.member(account).called
            raise Refusal(
                f"{payer} has {currency.format(held)} here, and cannot pay "
                f"{currency.format(-amount)}."
            )
        old = {} if account == FUND else draft.member(account).purse
        coins = merged(old, purse)
        if any(number < 0 for number in coins.values()):
            gain = max(worth(purse), -worth(old))
            coins = merged(old, currency.as_written(gain))
            coins = currency.after_paying(old, -gain) if gain < 0 else coins
        if (excess := worth(coins) - (held + amount)) > 0:
            coins = currency.after_paying(coins, excess)
        coins = old if coins == old else currency.tidy(coins)
        self._money[account] = (held + amount - worth(coins), coins)

    def commit(self, why: str) -> None:
        draft = self._draft
        for account, item_id, container in self._packing:
            held = self._held(account)
            inside = next((key for key in self._ids(container) if key in held), None)
            held[item_id] = held[item_id].evolve(container=inside)
        members = []
        for account in dict.fromkeys((*self._money, *self._items)):
            changes: dict[str, Any] = {}
            if account in self._money:
                changes["safe"], changes["purse"] = self._money[account]
            if (items := self._items.get(account)) is not None:
                changes["items"] = tuple(
                    item if item.container in (None, *items) else item.evolve(container=None)
                    for item in items.values()
                )
            members += [] if account == FUND else [draft.member(account).evolve(**changes)]
        if FUND in self._money:
            draft.change_party(why, fund=self._money[FUND][0])
        for member in members:
            draft.put(member, why)
        for their_id, ids in self._stacks.items():
            if ids != (their_id,) or their_id in self._known:
                self._known[their_id] = ids
