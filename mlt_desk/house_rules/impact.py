"""What a change of rules does: to the tables, and to each member's numbers."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from mlt_desk.errors import BadInput
from mlt_desk.house_rules.edits import figures
from mlt_desk.party import Member
from mlt_desk.rules import Draft, Game, Row, Sheet
from mlt_desk.rules.references import house_rule_faults
from mlt_desk.text import counted, listed


class Impact(NamedTuple):
    member: Member
    changes: tuple[str, ...]
    """`Armour class 4 → 5`."""
    problems: tuple[str, ...]
    """Rules that the member would newly break."""


def impacts(before: Game, after: Game, *, secrets: bool = True) -> Iterator[Impact]:
    """One for each member now in the party, changed or not, so that a caller can pause.

    Without `secrets`, secret stats are left out. Raises BadInput if someone gets no sheet.
    """
    with _working_out("a new character’s sheet"):
        trial = Draft(after)
        trial.page(trial.ruleset.new_member(trial, "pc").id)
    with _working_out("the shop"):
        after.ruleset.catalogue()
    for member in after.everyone:
        with _working_out(f"{member.called}’s sheet"):
            new = after.sheet(member.id)
            after.page(member.id)
        if member.active and member.id in before:
            old = before.sheet(member.id)
            problems = tuple(each.text for each in new.problems if each not in old.problems)
            yield Impact(member, tuple(dict.fromkeys(_changes(old, new, secrets))), problems)


@contextmanager
def _working_out(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # A ruleset's code can fail in any way on figures it never met.
        cause = f"{type(error).__name__}: {error}"
        raise BadInput(f"With this rule, {what} cannot be worked out ({cause}).") from error


def _changes(old: Sheet, new: Sheet, secrets: bool) -> Iterator[str]:
    if old.kind != new.kind:
        yield f"{old.kind or 'none'} → {new.kind or 'none'}"
    for key, stat in (old.stats | new.stats).items():
        was, now = (s.stats[key].text if key in s.stats else "none" for s in (old, new))
        if was != now and key != "hp_now" and (secrets or not stat.secret):
            yield f"{stat.label} {was} → {now}"
    yield from (f"Mended: {each.text}" for each in old.problems if each not in new.problems)
    yield from (f"To do: {each.text}" for each in new.todo if each not in old.todo)


def summary(before: Game, after: Game) -> list[str]:
    """A line for each table that differs: `Armour: changes Leather; adds Bronze`.

    Then one for each house rule that the change leaves with nothing to do.
    """
    old_rules, new_rules, lines = before.ruleset.rules, after.ruleset.rules, []
    for table_id, spec in new_rules.specs.items():
        if old_rules.house_rules.get(table_id) == new_rules.house_rules.get(table_id):
            continue
        old, new = old_rules[spec], new_rules[spec]
        kinds = {
            "changes": [r for r in new.rows if r.id in old and figures(r) != figures(old[r.id])],
            "adds": [row for row in new.rows if row.id not in old],
            "removes": [row for row in old.rows if row.id not in new],
        }
        if said := [f"{verb} {_names(rows)}" for verb, rows in kinds.items() if rows]:
            lines.append(f"{new.title}: {'; '.join(said)}.")
    known = house_rule_faults(old_rules)
    return lines + [fault for fault in house_rule_faults(new_rules) if fault not in known]


def _names(rows: list[Row]) -> str:
    return listed(row.name for row in rows) if len(rows) <= 6 else counted(len(rows), "row")
