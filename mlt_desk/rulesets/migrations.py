"""House rules for ACKS and MLT that were written with the field names of earlier releases."""

import re
from collections.abc import Callable
from typing import Any

from mlt_desk.rules import TablePatch
from mlt_desk.rulesets.migrations_of_results import migrate_results

HouseRules = dict[str, TablePatch]
Fields = dict[str, Any]

_RENAMED = {
    "acks_price_cp": "price_cp",
    "acks_wage_cp": "wage_cp",
    "highest_acks_price_cp": "highest_price_cp",
}
_OUTRIGHT_SUMS = {"price_gp_or_dr": "price", "wage_gp_or_dr": "wage"}
"""These were in gold pieces or in drachmae, by the game, and stood in place of the sum in cp."""
_COPPER_TO_GOLD = 100
_ONLY_IN_MLT = {
    "weapons": "mechanical",
    "shields": "ac_missile",
    "peoples": "junctures",
    "proficiencies": "option",
}
"""Fields that ACKS's tables had, though it made no use of them."""


def migrate_acks(house_rules: HouseRules) -> HouseRules:
    def in_copper(table_id: str, fields: Fields) -> None:
        fields.pop(_ONLY_IN_MLT.get(table_id, ""), None)
        for old, what in _OUTRIGHT_SUMS.items():
            if (gold := fields.pop(old, None)) is not None:
                fields[f"{what}_cp"] = _copper(gold)

    return _migrated(house_rules, in_copper)


def migrate_mlt(house_rules: HouseRules) -> HouseRules:
    def in_drachmae(table_id: str, fields: Fields) -> None:
        for old, what in _OUTRIGHT_SUMS.items():
            if old in fields:
                fields[f"{what}_dr"] = fields.pop(old)

    return _migrated(house_rules, in_drachmae)


def _copper(gold: Any) -> Any:
    """What is no sum is left for the table to refuse."""
    try:
        return int(gold) * _COPPER_TO_GOLD
    except (TypeError, ValueError):
        return gold


def _migrated(house_rules: HouseRules, change: Callable[[str, Fields], None]) -> HouseRules:
    migrated = {}
    for table_id, patch in house_rules.items():
        rows = {row_id: _renamed(fields) for row_id, fields in patch.rows.items()}
        for fields in rows.values():
            change(table_id, fields)
        migrated[table_id] = patch.evolve(rows=rows)
    return migrate_results(migrated)


def _renamed(written: Fields) -> Fields:
    fields = {_RENAMED.get(key, key): value for key, value in written.items()}
    if isinstance(effects := fields.get("effects"), list):
        fields["effects"] = [
            re.sub(r"^\s*disable_device ", "throw_disable_device ", str(each)) for each in effects
        ]
    return fields
