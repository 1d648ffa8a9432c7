"""What the rules say of an item."""

from fractions import Fraction
from typing import Literal, NamedTuple

from mlt_desk.party import Item
from mlt_desk.rules.stats import Origin, RuleRef
from mlt_desk.text import counted, lowered

WareKind = Literal[
    "weapon",
    "armour",
    "shield",
    "ammunition",
    "clothing",
    "container",
    "food",
    "water",
    "fodder",
    "gear",
    "valuable",
    "livestock",
]


class Ware(NamedTuple):
    """An entry of the shop. A ruleset also makes one for each owned item, with its quality."""

    id: str
    name: str
    group: str = "Gear"
    """The shop's shelf."""
    kind: WareKind = "gear"
    price: int | None = None
    weight: Fraction = Fraction(0)
    summary: str = ""
    aliases: tuple[str, ...] = ()
    bundle: int = 1
    """How many uses one holds: 20 arrows, 7 days."""
    holds: Fraction | None = None
    """The weight that a container takes, if the game limits it."""
    origin: Origin = "book"
    rule: RuleRef | None = None
    long_name: str = ""
    """For the shop, the inventory and paper, where it says more: `Short sword (xiphos)`."""
    use_words: tuple[str, str] | None = None
    """One use and several, where the name does not say: `arrow`, `arrows`."""
    tack: bool = False
    """Whether an animal wears it."""
    damage: str = ""
    """For the shop's list: `1d6/1d8`."""
    armour: str = ""
    """Likewise: `4`, `+1`."""
    rare: bool = False
    """Whether it is treasure, which no ordinary market keeps."""
    markup: int = 1
    """How many times its worth it costs to buy. `price` is its worth."""

    @property
    def title(self) -> str:
        return self.long_name or self.name

    def uses_text(self, number: int) -> str:
        """`20 arrows`."""
        several = lowered(self.name)
        return counted(number, *(self.use_words or (several.removesuffix("s"), several)))

    def weight_of(self, quantity: int) -> Fraction:
        return self.weight if quantity == 1 else self.weight * quantity  # Fractions are slow.

    def left_in(self, item: Item) -> int:
        """The uses that remain of an item of this ware."""
        return max(0, item.quantity * self.bundle - item.used)


def stack_label(name: str, quantity: int) -> str:
    """`Dagger`, `Dagger × 2`."""
    return f"{name} × {quantity:,}" if quantity > 1 else name


def kind_with_figures(item: Item, kind: WareKind) -> WareKind:
    """Its own damage makes a weapon of what was none, and its own armour a suit."""
    if kind in ("weapon", "armour", "shield", "livestock"):
        return kind
    return "weapon" if item.damage else kind if item.armour is None else "armour"


def stock_key(item: Item, ware: Ware) -> str:
    """The key of the figure that counts an item's uses, or nothing."""
    if ware.kind == "ammunition":
        return f"ammunition:{ware.name}"
    return "rations" if ware.kind == "food" else f"uses:{item.id}" if item.uses else ""
