"""Procedures that are the same in every game, and the list of all that a party can run."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module

from mlt_desk.errors import BadInput
from mlt_desk.rules import Game, Procedure, Ruleset, procedures_in
from mlt_desk.rules.procedure import may_replace
from mlt_desk.text import did_you_mean

# In the menus' order. Imported on first use, so that opening or printing a party does not wait.
_MODULES = (
    *("building", "generating"),
    *("harm", "record", "fight.order", "fight.blows", "fight.ending", "fight.bands"),
    *("clock", "march", "wages", "standing", "due", "service", "departures"),
    *("column", "repack", "finds", "pile", "loot", "money", "goods", "own_items"),
)
_OFTEN_RUN = ("harm", "clock", "wages", "money")
"""Searched first: they take 3 ms to import, and all the others 50."""


@cache
def _common(ruleset: type[Ruleset], module: str) -> list[Procedure]:
    """With `{pc}` and `{henchmen}` in the game's own words."""
    roles = (*ruleset.roles["pc"], *ruleset.roles.get("henchman", ("", "")))
    words = dict(zip(("pc", "pcs", "henchman", "henchmen"), roles, strict=True))
    return [
        each._replace(
            title=each.title.format_map(words),
            summary=each.summary.format_map(words),
            meant_for=each.meant_for.format_map(words),
        )
        for each in procedures_in(import_module(f"{__name__}.{module}"))
    ]


def available(game: Game) -> dict[str, Procedure]:
    """Every procedure open to a party, by id. A ruleset's own replaces a common one."""
    ruleset = game.ruleset
    common = (each for module in _MODULES for each in _common(type(ruleset), module))
    declared = (*common, *ruleset.procedures())
    return {each.id: _kept_from_foes(each) for each in declared if each.offered(ruleset)}


def _kept_from_foes(procedure: Procedure) -> Procedure:
    if procedure.for_foes or procedure.who == "party":
        return procedure
    return procedure._replace(applies=lambda game, m: not m.foe and procedure.applies(game, m))


def procedure_named(game: Game, procedure_id: str) -> Procedure:
    """As in `available`, importing little more than it must."""
    ruleset = game.ruleset
    for each in _in_order_of_search(ruleset, procedure_id):
        if each.id == procedure_id and each.offered(ruleset):
            return _kept_from_foes(each)
    raise BadInput(
        f"{ruleset.name} has no procedure “{procedure_id}”."
        + did_you_mean(procedure_id, available(game))
    )


def _in_order_of_search(ruleset: Ruleset, procedure_id: str) -> Iterator[Procedure]:
    if not may_replace(ruleset, procedure_id):
        for module in _OFTEN_RUN:
            yield from _common(type(ruleset), module)
    yield from reversed(ruleset.procedures())
    for module in _MODULES:
        yield from _common(type(ruleset), module)
