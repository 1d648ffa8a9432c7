"""Money, the shop, and what a member wears, wields and carries."""

from mlt_desk.rulesets.acks.gear.loadout import Arm, Loadout, Readied, Worn
from mlt_desk.rulesets.acks.gear.shop import CURRENCY, Finish, Gear, Magic
from mlt_desk.rulesets.acks.gear.tables import ONE_ITEM, TABLES, Armour, Shield, Weapon

__all__ = [
    "CURRENCY",
    "ONE_ITEM",
    "TABLES",
    "Arm",
    "Armour",
    "Finish",
    "Gear",
    "Loadout",
    "Magic",
    "Readied",
    "Shield",
    "Weapon",
    "Worn",
]
