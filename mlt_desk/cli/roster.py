"""Reading the roster that `import` is given. For any other file its 20 ms of imports are saved."""

from argparse import Namespace

from mlt_desk.cli.console import warn
from mlt_desk.exchange.columns import Layout, better_ruleset_hint
from mlt_desk.exchange.grid import read_grids
from mlt_desk.exchange.roster_in import RosterReading, add_members, read_roster
from mlt_desk.party.limits import LONGEST_NAME
from mlt_desk.rules import Draft, Game, new_party
from mlt_desk.rules.registry import DEFAULT_RULESET
from mlt_desk.storage import naming, read_file


def read_given(draft: Draft, given: Namespace) -> tuple[Layout, RosterReading]:
    data = read_file(given.file)
    with naming(given.file):
        layout = Layout.find(read_grids(data, given.encoding), type(draft.ruleset))
        if layout.unknown and (hint := better_ruleset_hint(layout)):
            warn(hint)
        reading = read_roster(draft, layout)
    for remark in reading.remarks:
        warn(remark)
    return layout, reading


def game_from_roster(given: Namespace) -> Game:
    draft = Draft(Game(new_party(given.ruleset or DEFAULT_RULESET, given.premise)))
    layout, reading = read_given(draft, given)
    add_members(draft, [member for member, _ in reading.rows])
    draft.change_party(name=layout.title or given.file.stem[:LONGEST_NAME])
    return Game(draft.finish(), draft)
