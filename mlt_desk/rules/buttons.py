"""Where a procedure has a button in the window. Its `topic` already puts it in the menus."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from mlt_desk.party import Item
from mlt_desk.rules.game import Game

ButtonPlace = Literal[
    "followers",  # Retinue tab, under the followers.
    "followers-more",  # There, in the More menu, after the `retinue` topic.
    "hiring",  # Retinue tab, Hiring. The whole `hire` topic is there already.
    "loyalty",  # Retinue tab, Loyalty.
    "departed",  # Retinue tab, under those who have left.
    "kits",  # Equipment tab, in the Kits menu.
    "item",  # In an item’s More menu, with its id as the input `item`.
    "money",  # Equipment tab, in the Money menu.
    "calendar",  # Campaign tab, under the date. The whole `time` topic is there already.
    "standing",  # Campaign tab, over the standing income and costs.
    "treasure",  # Campaign tab, above the holdings: for the whole company.
    "loot",  # Campaign tab, under the pile of loot.
    "holdings",  # Campaign tab, under the holdings: for the selected members.
    "goods",  # The same, in a game that has no money.
    "baggage",  # Campaign tab, under the baggage train.
    "table",  # Table tab, beside Damage and Heal.
    "rolls",  # Table tab, under a member's rolls. The whole `roll` topic is there already.
]


class Button(NamedTuple):
    """`buttons=(Button("treasure", order=5, main=True),)` leads the Treasure page."""

    place: ButtonPlace
    label: str = ""
    """If not the procedure's title. The window adds the `…`."""
    order: int = 50
    """Lowest first. The common procedures' buttons count 10, 20, 30…"""
    main: bool = False
    """Whether it stands out from the others."""
    hides: bool = False
    """Whether it goes, and is not just greyed, when it applies to none of those selected."""
    fits: Callable[[Game, Item], object] = lambda game, item: True
    """In the place `item`, which items it is offered for."""
