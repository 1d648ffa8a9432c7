"""A game's wares, and the prices and weights of what members own."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, Protocol

from mlt_desk.party import Choices, Item, Member
from mlt_desk.rules.stats import Number
from mlt_desk.rules.wares import Ware, WareKind, kind_with_figures
from mlt_desk.text import fold

OWN_SHELF = "The party’s own"


class LivestockWares:
    """What the shop knows of a game's `Livestock`."""

    def wares(self) -> Sequence[Ware]:
        """Each of the kind `livestock`, with an id that the catalogue does not have."""
        return ()


class Supplier(Protocol):
    """What a shop asks of its ruleset."""

    item_choices: ClassVar[type[Choices]]
    custom_item_weight: ClassVar[Fraction]

    @property
    def livestock(self) -> LivestockWares: ...
    def catalogue(self) -> Sequence[Ware]: ...
    def rarities(self) -> Iterable[Ware]: ...
    def ware_of(self, item: Item) -> Ware: ...
    def haggling(self, member: Member) -> int: ...


class _WithRarities(Mapping[str, Ware]):
    """Common wares and then rare ones, which are not read while the common ones will do."""

    def __init__(self, common: Mapping[str, Ware], rare: Callable[[], Mapping[str, Ware]]) -> None:
        self._common, self._rare = common, rare

    def __getitem__(self, ware_id: str) -> Ware:
        if ware_id and ware_id not in self._common:
            return self._rare()[ware_id]
        return self._common[ware_id]

    def __iter__(self) -> Iterator[str]:
        yield from self._common
        yield from self._rare()

    def __len__(self) -> int:
        return len(self._common) + len(self._rare())


def _signed_key(name: str) -> str:
    """Folding alone would make one name of `sword +1` and `sword -1`."""
    return fold(re.sub(r"[-−–] ?(?=\d)", "minus", name))


def _by_name(wares: Iterable[Ware], key: Callable[[str], str]) -> dict[str, Ware]:
    wares = list(wares)
    aliases = {key(other): ware for ware in wares for other in (ware.id, *ware.aliases)}
    return aliases | {key(ware.name): ware for ware in wares}


class Shop:
    def __init__(self, supplier: Supplier, own_wares: Sequence[Item] = ()) -> None:
        self._supplier = supplier
        self.own_wares = own_wares
        self._saved = {item.id: item for item in own_wares}

    @cached_property
    def wares(self) -> Mapping[str, Ware]:
        """The common wares, and then the game's rarities."""
        return _WithRarities(self.common_wares, lambda: self.rarities)

    @cached_property
    def rarities(self) -> Mapping[str, Ware]:
        rare = self._supplier.rarities()
        return {ware.id: ware for ware in rare if ware.id not in self.book_wares}

    @cached_property
    def common_wares(self) -> Mapping[str, Ware]:
        """The game's catalogue, and then what the party has saved."""
        saved = {
            key: self.ware_of(item)._replace(id=key, group=OWN_SHELF, aliases=(), origin="house")
            for key, item in self._saved.items()
        }
        return {**self.book_wares, **saved}

    @cached_property
    def catalogue(self) -> Mapping[str, Ware]:
        """The game's own wares, common and rare, without the party's."""
        return _WithRarities(self.book_wares, lambda: self.rarities)

    @cached_property
    def book_wares(self) -> Mapping[str, Ware]:
        return {ware.id: ware for ware in self._supplier.catalogue()}

    @cached_property
    def livestock(self) -> Mapping[str, Ware]:
        """What the pile of loot can hold, and no inventory."""
        return {ware.id: ware for ware in self._supplier.livestock.wares()}

    def named(self, name: str) -> Ware | None:
        """The ware with this name, alias or id, however it is spelt."""
        return self._common_by_name.get(fold(name)) or self._rare_by_name.get(_signed_key(name))

    @cached_property
    def _common_by_name(self) -> dict[str, Ware]:
        return _by_name(self.common_wares.values(), fold)

    @cached_property
    def _rare_by_name(self) -> dict[str, Ware]:
        return _by_name(self.rarities.values(), _signed_key)

    def new_item(self, ware_id: str, quantity: int = 1) -> Item:
        if saved := self._saved.get(ware_id):
            return saved.evolve(id="", quantity=quantity)
        if (item := self._new_items.get(ware_id)) is None:
            ware, choices = self.book_wares.get(ware_id), self._supplier.item_choices.blank()
            ware = ware or self.livestock.get(ware_id) or self.rarities[ware_id]
            item = self._new_items[ware_id] = Item(ware=ware.id, name=ware.name, choices=choices)
        return item if quantity == 1 else item.evolve(quantity=quantity)

    @cached_property
    def _new_items(self) -> dict[str, Item]:
        return {}

    def custom_item(self, name: str, quantity: int = 1) -> Item:
        return Item(name=name, quantity=quantity, choices=self._supplier.item_choices.blank())

    def plain_ware_of(self, item: Item) -> Ware:
        """The catalogue's entry with the item's own name and figures, before the game's options."""
        ware = self.book_wares.get(item.ware) or self._custom_ware(item)
        if item.named:
            ware = ware._replace(name=item.name, long_name="")
        if item.damage:
            ware = ware._replace(damage=item.damage)
        if item.armour is not None:
            ware = ware._replace(armour=str(item.armour))
        if (item.damage or item.armour is not None) and not ware.tack:
            ware = ware._replace(kind=kind_with_figures(item, ware.kind))
        if item.uses is not None:
            ware = ware._replace(bundle=item.uses, use_words=ware.use_words or ("use", "uses"))
        if item.weight is not None:
            ware = ware._replace(weight=item.weight)
        return ware if item.price is None else ware._replace(price=item.price)

    def _custom_ware(self, item: Item) -> Ware:
        if item.ware and item.ware in self.livestock:
            return self.livestock[item.ware]
        if item.ware and item.ware in self.rarities:
            return self.rarities[item.ware]
        is_valuable = item.price and not (item.ware or item.effects or item.uses)
        kind: WareKind = "valuable" if is_valuable else "gear"
        weight = self._supplier.custom_item_weight
        return Ware(item.ware, item.name, "Custom", kind, weight=weight, origin="house")

    def ware_of(self, item: Item) -> Ware:
        return self._supplier.ware_of(item)

    def price_of(self, items: Iterable[Item]) -> int:
        """What they cost to buy."""
        wares = ((self.ware_of(item), item.quantity) for item in items)
        return sum((ware.price or 0) * ware.markup * quantity for ware, quantity in wares)

    def worth_of(self, items: Iterable[Item]) -> int:
        """What they sell for."""
        return sum((self.ware_of(item).price or 0) * item.quantity for item in items)

    def weight_of(self, items: Iterable[Item]) -> Number:
        return sum(self.ware_of(item).weight_of(item.quantity) for item in items)

    def price_for(self, member: Member, listed_price: int, *, selling: bool = False) -> int:
        """What a member pays, or gets, for goods at this price."""
        gain = listed_price * min(100, self._supplier.haggling(member)) // 100
        return listed_price + gain if selling else listed_price - gain
