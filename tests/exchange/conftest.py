import pytest

from mlt_desk.exchange.columns import Layout
from mlt_desk.exchange.grid import read_grids
from mlt_desk.exchange.roster_in import import_roster
from mlt_desk.rules import Draft, Game, new_party


@pytest.fixture(scope="session")
def imported():
    """The game that a roster's text or bytes make, with the import's remarks as `.remarks`."""

    def run(roster, ruleset="mlt", premise=None, into=None):
        draft = Draft(into or Game(new_party(ruleset, premise)))
        data = roster.encode() if isinstance(roster, str) else roster
        remarks = import_roster(draft, Layout.find(read_grids(data), type(draft.ruleset)))
        game = Game(draft.finish())
        game.remarks = remarks
        return game

    return run
