"""What an item of one's own can have, and its row as a weapon."""

from collections.abc import Mapping
from contextlib import suppress

from mlt_desk.rules import Item, OwnItems, Rulebook, line_key, parse_dice
from mlt_desk.rulesets.dreadful.tables import ABILITIES, ARMOUR, SAVES, WEAPONS, DreadfulWeapon


class DreadfulOwnItems(OwnItems):
    damage_example = "1d6+1"
    armour_label = "Absorbs"

    def effect_labels(self) -> Mapping[str, str]:
        return {
            "ac": "AC",
            "absorption": "Absorption",
            "attack": "To hit",
            "damage": "Damage",
            "initiative": "Initiative",
            "hp": "Hit points",
            "system_shock": "System shock",
            "henchmen_max": "Most henchmen",
            "saves": "All saves",
            **{f"save_{save}": f"Save against {save}" for save in SAVES},
            **ABILITIES,
        }

    def tidy_damage(self, text: str) -> str:
        parse_dice(text)
        return text.replace(" ", "").lower()


def weapon_row(rules: Rulebook, item: Item) -> DreadfulWeapon | None:
    """With the item's own name and damage; None if it is no weapon."""
    row = rules[WEAPONS].get(item.ware)
    if item.damage and item.ware not in rules[ARMOUR]:
        with suppress(ValueError):  # The sheet's problems name it.
            own = DreadfulWeapon(id=line_key(item), name=item.name, price=0, damage=item.damage)
            row = row.model_copy(update={"damage": own.damage}) if row else own
    return row.model_copy(update={"name": item.name}) if row and item.named else row
