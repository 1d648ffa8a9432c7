"""Finding installed rulesets. Each is imported only when it is asked for."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import invalidate_caches
from pathlib import Path
from typing import TYPE_CHECKING

from mlt_desk.deferred import deferred_imports
from mlt_desk.errors import BadInput, DeskError
from mlt_desk.folders import app_folder
from mlt_desk.party import Party
from mlt_desk.rules.references import reference_faults
from mlt_desk.rules.table_files import TableFileFault, check_file_names, forget_files, read_layer
from mlt_desk.rules.tables import Rulebook
from mlt_desk.text import did_you_mean, listed
from mlt_desk_resources import FOLDER

with deferred_imports("importlib.metadata._adapters"):  # Its parser of e-mail takes 7 ms.
    from importlib.metadata import EntryPoint, distributions, entry_points

if TYPE_CHECKING:
    from mlt_desk.rules.ruleset import Ruleset

GROUP = "mlt_desk.rulesets"
DEFAULT_RULESET = "mlt"
_OF_PARTS = {
    "employment": ("pays_wages", "leader_figures", "usual_share", "after_taking", "after_joining"),
    "timekeeping": ("time_units", "round_seconds", "clock_text"),
}


class RulesetUnavailable(BadInput):
    """A ruleset is not installed, or fails to load."""


@cache
def packaged_rulesets() -> dict[str, EntryPoint]:
    """Ours, and those that pip installed beside them."""
    return {point.name: point for point in entry_points(group=GROUP)}


def plugin_folders() -> list[Path]:
    """One for each plugin that the user has installed through the app."""
    with suppress(OSError):
        return sorted(path for path in app_folder("plugins").iterdir() if path.name[0] != ".")
    return []


def rulesets_in(folder: Path) -> Iterator[EntryPoint]:
    for distribution in distributions(path=[str(folder)]):
        yield from distribution.entry_points.select(group=GROUP)


def find_plugins() -> dict[str, EntryPoint]:
    """The rulesets in the plugins folder, made ready to import. None of their code is run."""
    packaged_rulesets()  # While the path holds no plugin.
    found: dict[str, EntryPoint] = {}
    for folder in plugin_folders():
        if str(folder) not in sys.path:
            sys.path.append(str(folder))  # Last, so that it cannot stand in for a module of ours.
            invalidate_caches()
        found |= {point.name: point for point in rulesets_in(folder)}
    return found


def ruleset_ids() -> list[str]:
    """Every installed ruleset, the default first."""
    ids = {*packaged_rulesets(), *find_plugins()}
    return sorted(ids, key=lambda name: (name != DEFAULT_RULESET, name))


@cache
def ruleset_class(ruleset_id: str) -> "type[Ruleset]":
    point = packaged_rulesets().get(ruleset_id) or find_plugins().get(ruleset_id)
    if point is None:
        raise RulesetUnavailable(
            f"The ruleset “{ruleset_id}” is not installed; install the plugin that provides it. "
            f"Those installed are {listed(ruleset_ids())}.{did_you_mean(ruleset_id, ruleset_ids())}"
        )
    return load_ruleset(point)


def load_ruleset(point: EntryPoint) -> "type[Ruleset]":
    """Import a ruleset and check it. Raises RulesetUnavailable with the cause."""
    from mlt_desk.rules.ruleset import Ruleset  # It imports Game, which imports this module.

    try:
        loaded = point.load()
        if not (isinstance(loaded, type) and issubclass(loaded, Ruleset)):
            raise BadInput(f"{point.value} is not a Ruleset.")
        if loaded.id != point.name or not loaded.name or not loaded.premises:
            raise BadInput(f"{point.value} needs the id “{point.name}”, a name and a premise.")
        if unwritten := sorted(loaded.__abstractmethods__):
            raise BadInput(f"{point.value} has no {listed(unwritten, 'or')} method.")
        _check_members(loaded)
        _check_tables(loaded)
    except (Exception, SystemExit) as error:  # Other people's code can fail in any way.
        cause = error if isinstance(error, DeskError) else f"{type(error).__name__}: {error}"
        raise RulesetUnavailable(f"The ruleset “{point.name}” failed to load: {cause}") from error
    return loaded


def _check_members(ruleset: "type[Ruleset]") -> None:
    """What belongs to a part would be ignored on the ruleset, and wages or time would be wrong."""
    for part, names in _OF_PARTS.items():
        if misplaced := [name for name in names if hasattr(ruleset, name)]:
            raise BadInput(f"Move {listed(misplaced)} to its `{part}`, as the author’s guide says.")


def _check_tables(ruleset: "type[Ruleset]") -> None:
    """Tests vouch for our own files, and start-up must not read them."""
    theirs = {
        Path(folder) for folder in ruleset.table_folders if FOLDER not in Path(folder).parents
    }
    if not theirs and ruleset.__module__.startswith("mlt_desk."):
        return
    book = _book(ruleset)
    for folder in theirs:
        check_file_names(folder, book.specs)
    for table_id in book.specs:
        files = book.files(table_id)
        for path in (path for path in files if theirs and path.parent in theirs):
            for fault in reference_faults(book, table_id, read_layer(path).get("rows", {})):
                raise TableFileFault(path, str(fault))


def forget_rulesets() -> None:
    """Look again, after a plugin is installed or removed."""
    ruleset_class.cache_clear()
    _book.cache_clear()
    forget_files()
    invalidate_caches()


def installed_rulesets() -> tuple[list["type[Ruleset]"], list[str]]:
    """Those that load, and a sentence on each that does not."""
    loaded, faults = [], []
    for ruleset_id in ruleset_ids():
        try:
            loaded.append(ruleset_class(ruleset_id))
        except RulesetUnavailable as fault:
            faults.append(str(fault))
    return loaded, faults


def book_rules(ruleset_id: str) -> Rulebook:
    """A game's tables without house rules."""
    return _book(ruleset_class(ruleset_id))


@cache
def _book(ruleset: "type[Ruleset]") -> Rulebook:
    return Rulebook(ruleset.tables, ruleset.table_folders, {}, ruleset.further_tables)


def ruleset_for(party: Party, known: "Ruleset | None" = None) -> "Ruleset":
    """The rules as this party plays them: `known` itself, with its sheets, if it still fits."""
    if known and known.absent and known.id == party.ruleset:
        return known
    ruleset = ruleset_class(party.ruleset)
    if known and type(known) is ruleset and known.rules.house_rules == party.house_rules:
        choices = ruleset.party_choices.of(party)
        same_shop = known.shop.own_wares == party.own_wares
        same_setting = known.premise.id == party.premise and known.choices == choices
        if same_setting and same_shop and known.timekeeping.first_day == party.first_day:
            return known
        return ruleset(known.rules, party)
    if not party.house_rules:
        return ruleset(_book(ruleset), party)
    rules = _book(ruleset).with_house_rules(party.house_rules)
    rules.check()
    return ruleset(rules, party)
