"""Moving money and items in a draft, reached as `draft.holdings`."""

from collections.abc import Sequence
from typing import Any, ClassVar, Protocol

from mlt_desk.errors import Refusal
from mlt_desk.party import FUND, Currency, Item, Member, Place, Role, nested
from mlt_desk.party.identity import free_id, with_own_item_ids
from mlt_desk.rules.dice import Dice
from mlt_desk.rules.shop import Shop


class Pricing(Protocol):
    currency: ClassVar[Currency]
    shop: Shop


class Accounts(Protocol):
    """What holdings need of their draft."""

    @property
    def ruleset(self) -> Pricing: ...
    @property
    def dice(self) -> Dice: ...
    @property
    def fund(self) -> int: ...
    @property
    def item_ids(self) -> set[str]: ...
    def member(self, member_id: str) -> Member: ...
    def put(self, member: Member, why: str = "", kind: str = "") -> Member: ...
    def change(self, member_id: str, why: str = "", **changes: Any) -> Member: ...
    def change_party(self, why: str = "", **changes: Any) -> None: ...


class Holdings:
    """An account is a member's id, or `FUND`. `why` is what the ledger will say."""

    def __init__(self, draft: Accounts) -> None:
        self._draft = draft

    # Money

    def balance(self, account: str) -> int:
        return self._draft.fund if account == FUND else self._draft.member(account).money

    def receive(self, account: str, amount: int, why: str = "") -> None:
        """Into safe keeping."""
        draft = self._draft
        if account == FUND:
            draft.change_party(why, fund=draft.fund + amount)
        else:
            draft.change(account, why, safe=draft.member(account).safe + amount)

    def pay(self, account: str, amount: int, why: str = "", kind: str = "") -> None:
        """From safe keeping and then the purse, with change made."""
        draft, currency = self._draft, self._draft.ruleset.currency
        if amount > (held := self.balance(account)):
            payer = "The common fund" if account == FUND else draft.member(account).called
            raise Refusal(
                f"{payer} has {currency.format(held)}, and cannot pay {currency.format(amount)}."
            )
        if account == FUND:
            draft.change_party(why, fund=held - amount)
        elif amount:
            member = draft.member(account)
            banked = min(amount, member.safe)
            purse = currency.after_paying(member.purse, amount - banked)
            draft.put(member.evolve(safe=member.safe - banked, purse=purse), why, kind)

    # Items

    def acquire(
        self, member_id: str, item: Item, why: str = "", *, as_placed: bool = False
    ) -> Item:
        """Add an item for nothing, joining it to a like stack.

        Unless it is `as_placed` or already has a place, the first armour and shield are worn
        and the first weapon is in hand.
        """
        member = self._draft.member(member_id)
        if not as_placed and item.place == "carried" and item.container is None:
            item = item.evolve(
                place=natural_place(self._draft.ruleset.shop, member.role, member.items, item)
            )
        return self._add(member, item, why, keep_id=False)

    def _add(self, member: Member, item: Item, why: str, *, keep_id: bool) -> Item:
        if stack := self._stack_for(member, item):
            return self.change(member.id, stack.id, why, quantity=stack.quantity + item.quantity)
        item = item if keep_id else item.evolve(id=self.new_item_id())
        self._draft.change(member.id, why, items=(*member.items, item))
        return item

    def acquire_all(self, member_id: str, items: Sequence[Item], why: str = "") -> None:
        """Add a kit, keeping what is packed in what. Items in containers need ids."""
        packed: dict[str | None, str | None] = {None: None}
        for item, _ in nested(sorted(items, key=lambda item: item.place not in ("worn", "hand"))):
            # A kit's own armour and weapon go on only if the member has none on yet.
            place = "stored" if item.place == "stored" else "carried"
            placed = item.evolve(container=packed[item.container], place=place)
            filled = any(other.container == item.id for other in items)
            if filled:
                member = self._draft.member(member_id)
                placed = placed.evolve(id=self.new_item_id())
                self._draft.change(member_id, why, items=(*member.items, placed))
                packed[item.id] = placed.id
            else:
                self.acquire(member_id, placed, why)

    def buy(self, member_id: str, item: Item, payer: str | None = None, why: str = "") -> Item:
        shop, buyer = self._draft.ruleset.shop, self._draft.member(member_id)
        self.pay(payer or member_id, shop.price_for(buyer, shop.price_of([item])), why)
        return self.acquire(member_id, item, why)

    def change(self, member_id: str, item_id: str, why: str = "", **changes: Any) -> Item:
        member = self._draft.member(member_id)
        changed = member.item(item_id).evolve(**changes)
        items = tuple(changed if item.id == item_id else item for item in member.items)
        self._draft.change(member_id, why, items=items)
        return changed

    def discard(
        self, member_id: str, item_id: str, quantity: int | None = None, why: str = ""
    ) -> None:
        """Remove some or all of a stack. What a container held stays with its owner."""
        member = self._draft.member(member_id)
        gone = member.item(item_id)
        if _part_of(gone, quantity):
            self.change(member_id, item_id, why, quantity=gone.quantity - (quantity or 0))
            return
        place = "stored" if gone.place == "stored" else "carried"
        items = tuple(
            item.evolve(container=gone.container, place=place)
            if item.container == item_id
            else item
            for item in member.items
            if item is not gone
        )
        self._draft.change(member_id, why, items=items)

    def use_up(self, member_id: str, item_id: str, uses: int, why: str = "") -> int:
        """Spend arrows, days of food and the like. Returns how many there were to spend."""
        item = self._draft.member(member_id).item(item_id)
        ware = self._draft.ruleset.shop.ware_of(item)
        uses = min(uses, ware.left_in(item))
        emptied, used = divmod(item.used + uses, ware.bundle)
        if emptied >= item.quantity:
            self.discard(member_id, item_id, why=why)
        else:
            self.change(member_id, item_id, why, quantity=item.quantity - emptied, used=used)
        return uses

    def move(
        self,
        member_id: str,
        item_id: str,
        to: str | None = None,
        *,
        place: Place = "carried",
        container: str | None = None,
        quantity: int | None = None,
        why: str = "",
    ) -> None:
        """Move an item, with all that is in it, to a place or a container of any member."""
        member, to = self._draft.member(member_id), to or member_id
        item = member.item(item_id)
        where: dict[str, Any] = {"place": "carried" if container else place, "container": container}
        contents = [inner for inner, _ in nested(member.items, item_id)]
        if to == member_id and container in (item_id, *(inner.id for inner in contents)):
            raise Refusal(f"{item.name} cannot go inside itself.")
        if _part_of(item, quantity):
            self.discard(member_id, item_id, quantity, why)
            self.acquire(to, item.evolve(quantity=quantity, used=0, **where), why, as_placed=True)
        elif to == member_id:
            self.change(member_id, item_id, why, **where)
        else:
            leaving = {item_id, *(inner.id for inner in contents)}
            kept = tuple(other for other in member.items if other.id not in leaving)
            self._draft.change(member_id, why, items=kept)
            self._arrive(to, [item.evolve(**where), *contents], why)

    def _arrive(self, member_id: str, items: list[Item], why: str) -> None:
        """They keep their ids, unless a file edited by hand has given one out twice."""
        member = self._draft.member(member_id)
        parcel = Member(id=member_id, items=(items[0].evolve(container=None), *items[1:]))
        first, *contents = with_own_item_ids(parcel, {item.id for item in member.items}).items
        first = first.evolve(container=items[0].container)
        if contents:
            self._draft.change(member_id, why, items=(*member.items, first, *contents))
        else:
            self._add(member, first, why, keep_id=True)

    def new_item_id(self) -> str:
        """One that no item in the party has, even if the dice have given it before."""
        return free_id(self._draft.dice.new_id(), self._draft.item_ids, "item")

    def _stack_for(self, member: Member, item: Item) -> Item | None:
        if item.used or item.place in ("worn", "hand"):
            return None
        for other in member.items:
            if alike(other, item):
                return None if self._draft.ruleset.shop.ware_of(item).kind == "container" else other
        return None


def natural_place(shop: Shop, role: Role, held: Sequence[Item], item: Item) -> Place:
    """Where a new item goes: the first armour and shield are worn, the first weapon is in hand.

    An animal wears its first saddle and its first barding.
    """
    ware = shop.ware_of(item)
    kind = ware.kind
    if role == "animal" and ware.tack:
        on = (shop.ware_of(other).group for other in held if other.place == "worn")
        return "carried" if ware.group in on else "worn"
    if role in ("animal", "vehicle"):
        return "carried"
    if kind == "clothing" or (kind in ("gear", "valuable") and item.effects):
        return "worn"
    if kind not in ("armour", "shield", "weapon") or any(
        other.place in ("worn", "hand") and shop.ware_of(other).kind == kind for other in held
    ):
        return "carried"
    return "hand" if kind == "weapon" else "worn"


def alike(one: Item, other: Item) -> bool:
    """Whether they can be one stack. One with a hidden truth stands alone."""
    if one.name != other.name or one.truth or other.truth:
        return False
    same = (key for key in one.__dict__ if key not in ("id", "quantity", "used"))
    return one.model_extra == other.model_extra and all(
        getattr(one, key) == getattr(other, key) for key in same
    )


def _part_of(item: Item, quantity: int | None) -> bool:
    if quantity is not None and not 0 < quantity <= item.quantity:
        raise Refusal(f"There are {item.quantity} of {item.name}, not {quantity}.")
    return quantity is not None and quantity < item.quantity
