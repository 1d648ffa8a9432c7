"""What can be hired or bought as a member, by name: a mule, archers, a scribe."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mlt_desk.errors import DeskError
from mlt_desk.rules import Option, PickOne, Procedure, prepare
from mlt_desk_ui.desk import Desk


class Hiring(NamedTuple):
    procedure: Procedure
    key: str
    """Of the input that takes the option."""
    option: Option

    def ask(self, desk: Desk, who: Sequence[str]) -> None:
        desk.ask(self.procedure, who, {self.key: self.option.id})


def hirings(desk: Desk, who: Sequence[str]) -> Iterator[Hiring]:
    """The options of each procedure of hiring that begins by asking for one."""
    for procedure in desk.offered(("hire",), who) if len(who) == 1 else ():
        try:
            fields = prepare(desk.document.game, procedure, who, {}).fields
        except DeskError:
            continue
        if fields and isinstance(first := fields[0], PickOne):
            yield from (Hiring(procedure, first.key, option) for option in first.options)
