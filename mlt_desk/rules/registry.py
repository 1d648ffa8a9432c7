"""Finding installed rulesets. Each is imported only when it is asked for."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import TYPE_CHECKING

from mlt_desk.errors import BadInput
from mlt_desk.party import Party
from mlt_desk.rules.tables import Rulebook
from mlt_desk.text import did_you_mean, listed

if TYPE_CHECKING:
    from mlt_desk.rules.ruleset import Ruleset

GROUP = "mlt_desk.rulesets"
DEFAULT_RULESET = "mlt"


class RulesetUnavailable(BadInput):
    """A ruleset is not installed, or fails to load."""


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group=GROUP)}


def ruleset_ids() -> list[str]:
    """Every installed ruleset, the default first."""
    return sorted(_entry_points(), key=lambda name: (name != DEFAULT_RULESET, name))


@cache
def ruleset_class(ruleset_id: str) -> "type[Ruleset]":
    from mlt_desk.rules.ruleset import Ruleset

    point = _entry_points().get(ruleset_id)
    if point is None:
        raise RulesetUnavailable(
            f"The ruleset “{ruleset_id}” is not installed; install the package that provides it. "
            f"Those installed are {listed(ruleset_ids())}.{did_you_mean(ruleset_id, ruleset_ids())}"
        )
    try:
        loaded = point.load()
        if not (isinstance(loaded, type) and issubclass(loaded, Ruleset)):
            raise TypeError(f"{point.value} is not a Ruleset")
        if loaded.id != ruleset_id or not loaded.name or not loaded.premises:
            raise TypeError(f"{point.value} needs the id “{ruleset_id}”, a name and a premise")
    except Exception as error:  # Other people's code can fail in any way.
        raise RulesetUnavailable(
            f"The ruleset “{ruleset_id}” failed to load: {type(error).__name__}: {error}"
        ) from error
    return loaded


def installed_rulesets() -> tuple[list["type[Ruleset]"], list[str]]:
    """Those that load, and a sentence on each that does not."""
    loaded, faults = [], []
    for ruleset_id in ruleset_ids():
        try:
            loaded.append(ruleset_class(ruleset_id))
        except RulesetUnavailable as fault:
            faults.append(str(fault))
    return loaded, faults


@cache
def book_rules(ruleset_id: str) -> Rulebook:
    """A game's tables without house rules."""
    ruleset = ruleset_class(ruleset_id)
    return Rulebook(ruleset.tables, ruleset.table_folders, {})


def ruleset_for(party: Party, known: "Ruleset | None" = None) -> "Ruleset":
    """The rules as this party plays them: `known` itself, with its sheets, if it still fits."""
    if known and known.absent and known.id == party.ruleset:
        return known
    ruleset = ruleset_class(party.ruleset)
    if known and type(known) is ruleset and known.rules.house_rules == party.house_rules:
        choices = ruleset.party_choices.of(party)
        if known.premise.id == party.premise and known.choices == choices:
            return known
        return ruleset(known.rules, party)
    if not party.house_rules:
        return ruleset(book_rules(party.ruleset), party)
    rules = Rulebook(ruleset.tables, ruleset.table_folders, party.house_rules)
    rules.check()
    return ruleset(rules, party)
