"""The fuller text of proficiencies, powers and spells. Only a reference or a picker reads it."""

from mlt_desk.rules import Row, Rulebook, TableSpec


class RulesText(Row):
    name: str = ""
    text: str


PROFICIENCY_TEXTS = TableSpec("proficiencies_in_full", RulesText, hidden=True)
POWER_TEXTS = TableSpec("powers_in_full", RulesText, hidden=True)
SPELL_TEXTS = TableSpec("spells_in_full", RulesText, hidden=True)
_TEXTS = {"proficiencies": PROFICIENCY_TEXTS, "powers": POWER_TEXTS, "spells": SPELL_TEXTS}


def full_text(rules: Rulebook, table: TableSpec[Row], row_id: str, summary: str) -> str:
    """The summary stands where it says all. Under a house rule it comes first."""
    found = rules[_TEXTS[table.id]].get(row_id)
    if found is None:
        return summary
    patch = rules.house_rules.get(table.id)
    if patch and row_id in patch.rows:
        return f"{summary} (A house rule applies. Without it: {found.text})"
    return found.text
