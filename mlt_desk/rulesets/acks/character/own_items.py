"""What an item of one's own can have."""

from collections.abc import Mapping

from mlt_desk.rules import OwnItems, Rulebook
from mlt_desk.rulesets.acks.character.tables import POWERS, PROFICIENCIES, SAVES, THROWS
from mlt_desk.rulesets.acks.choices import ABILITIES
from mlt_desk.rulesets.acks.effects import EFFECT_KEYS
from mlt_desk.rulesets.acks.gear.own import RANGE, parse_damage

_LABELS = {
    "ac": "AC",
    "attack": "To hit",
    "attack_melee": "To hit in melee",
    "attack_missile": "To hit with missiles",
    "damage": "Damage",
    RANGE: "Range in feet",
    "initiative": "Initiative",
    "surprise": "Against surprise",
    "hp": "Hit points",
    "speed": "Speed in feet",
    "load_limit": "Stone carried",
    "reaction": "Reactions",
    "morale_bonus": "Henchmen’s morale",
    "henchmen": "Most henchmen",
    "saves": "All saves",
}


class AcksOwnItems(OwnItems):
    damage_example = "1d8"
    armour_label = "AC"

    def __init__(self, rules: Rulebook) -> None:
        self._rules = rules

    def effect_labels(self) -> Mapping[str, str]:
        throws = self._rules[THROWS].rows
        return {
            **_LABELS,
            **{f"save_{row.id}": f"{row.name} save" for row in self._rules[SAVES].rows},
            **{str(key): name for key, name in ABILITIES.items()},
            "throws": "All throws",
            **{row.id if row.id in EFFECT_KEYS else f"throw_{row.id}": row.name for row in throws},
        }

    def knows_effect(self, key: str) -> bool:
        if key in EFFECT_KEYS or key in self.effects:
            return True
        kind, _, row_id = key.partition("_")
        tables = (self._rules[spec] for spec in (THROWS, PROFICIENCIES, POWERS))
        return kind == "throw" and any(row_id in table for table in tables)

    def tidy_damage(self, text: str) -> str:
        return parse_damage(text).text
