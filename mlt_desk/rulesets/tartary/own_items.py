"""What an item of one's own can have, and its row of gear."""

import re
from collections.abc import Mapping
from contextlib import suppress

from mlt_desk.rules import Item, OwnItems, Rulebook, kind_with_figures, line_key
from mlt_desk.rulesets.tartary.skills import first_word
from mlt_desk.rulesets.tartary.tables import ATTRIBUTES, GEAR, SKILLS, TartaryGear

_LABELS = {
    "attack": "To hit",
    "damage": "Damage",
    "armour": "Armour",
    "hp": "Hit points",
    "rep": "Reputation",
    **ATTRIBUTES,
    "skill_class": "Class skill",
    "skill_fight": "Fight",
    "skill_shoot": "Shoot",
    "skill_ride": "Ride",
}


class TartaryOwnItems(OwnItems):
    damage_example = "+3"
    armour_label = "Armour"

    def __init__(self, rules: Rulebook) -> None:
        self._rules = rules

    def effect_labels(self) -> Mapping[str, str]:
        skills = {f"skill_{first_word(row.name)}": row.name for row in self._rules[SKILLS].rows}
        return {**_LABELS, **{key: name for key, name in skills.items() if key not in _LABELS}}

    def knows_effect(self, key: str) -> bool:
        return key in self.effects or key.startswith("skill_")

    def tidy_damage(self, text: str) -> str:
        return f"{_damage(text):+}"


def _damage(text: str) -> int:
    if not re.fullmatch(r"[+−-]?\d{1,2}", text):
        raise ValueError(f"“{text}” is not a number such as +3, to add to the margin of a hit")
    return int(text.replace("−", "-"))


def gear_row(rules: Rulebook, item: Item) -> TartaryGear:
    """The item's row, with its own name and figures."""
    row = rules[GEAR].get(item.ware) or TartaryGear(id=line_key(item), name=item.name or "Item")
    changes: dict[str, object] = {"name": item.name} if item.named else {}
    if item.damage:
        with suppress(ValueError):  # The sheet's problems name it.
            changes["damage"] = _damage(item.damage)
    if item.armour is not None:
        changes["armour"] = item.armour
    if changes:
        return row.model_copy(update={**changes, "kind": kind_with_figures(item, row.kind)})
    return row
