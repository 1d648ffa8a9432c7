"""Procedures that are the same in every game, and the list of all that a party can run."""

from mlt_desk.errors import BadInput
from mlt_desk.rules import Game, Procedure, Ruleset
from mlt_desk.text import did_you_mean


def common(ruleset: Ruleset) -> list[Procedure]:
    """Those that make sense for this game."""
    # Imported here, so that opening or printing a party does not wait for them.
    from mlt_desk.procedures import (
        building,
        clock,
        column,
        departures,
        fight,
        goods,
        harm,
        loot,
        money,
        repack,
        service,
        wages,
    )

    groups = (building, harm, fight, clock, wages, service, departures, column, repack)
    return [each for group in (*groups, loot, money, goods) for each in group.procedures(ruleset)]


def available(game: Game) -> dict[str, Procedure]:
    """Every procedure open to a party, by id. A ruleset's own replaces a common one."""
    return {
        each.id: each
        for each in (*common(game.ruleset), *game.ruleset.procedures())
        if each.offered(game.ruleset)
    }


def procedure_named(game: Game, procedure_id: str) -> Procedure:
    procedures = available(game)
    if procedure_id not in procedures:
        raise BadInput(
            f"{game.ruleset.name} has no procedure “{procedure_id}”."
            + did_you_mean(procedure_id, procedures)
        )
    return procedures[procedure_id]
