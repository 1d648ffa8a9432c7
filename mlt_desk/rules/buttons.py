"""Where a procedure has a button in the window. Its `topic` already puts it in the menus."""

from typing import Literal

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
