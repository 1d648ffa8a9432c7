"""Printing in a second process, so that the window never waits for a page.

The two ends are this program talking to itself, in pickles over a private pipe.
"""

import pickle
import sys
from typing import IO, Any, NamedTuple

from mlt_desk.errors import DeskError
from mlt_desk.party import Member, Party
from mlt_desk.printing import Printed, PrintJob, render, render_each
from mlt_desk.process import is_closed_pipe, tune_for_speed
from mlt_desk.rules.registry import find_plugins
from mlt_desk.storage.error_log import log_error

LENGTH_BYTES = 8
"""Each reply starts with its length, so that the window can tell when it has all of it."""
_SERVE = f"from {__name__} import serve; serve()"


class PrintOrder(NamedTuple):
    party: Party
    job: PrintJob
    each_player: bool = False


class PrintRequest(NamedTuple):
    """An order whose party has no members: each is sent once, ahead of it, until it changes."""

    order: PrintOrder
    member_ids: list[str]


class StepsDone(NamedTuple):
    done: int
    total: int


Result = Printed | dict[str, Printed] | str
"""One PDF, a PDF for each player, or a sentence on why there is none."""


class _PluginUnpickler(pickle.Unpickler):
    """A member's choices may be a class of a game in the plugins folder."""

    def find_class(self, module: str, name: str) -> Any:
        if module not in sys.modules:
            find_plugins()
        return super().find_class(module, name)


def command() -> list[str]:
    """What starts the other process."""
    frozen = getattr(sys, "frozen", False)
    return [sys.executable, *(["--draw-pages"] if frozen else ["-P", "-c", _SERVE])]


def serve() -> int:
    """It ends when the window closes the pipe."""
    tune_for_speed()
    replies, sys.stdout = sys.stdout.buffer, sys.stderr  # A ruleset's print() must not get in.
    members: dict[str, Member] = {}
    try:
        while True:
            message: list[Member] | PrintRequest = _PluginUnpickler(sys.stdin.buffer).load()
            if isinstance(message, list):
                members |= {member.id: member for member in message}
                continue
            members = {member_id: members[member_id] for member_id in message.member_ids}
            party = message.order.party.model_copy(update={"members": tuple(members.values())})
            _reply(_result(message.order._replace(party=party), replies), replies)
    except (EOFError, pickle.UnpicklingError):  # The second, if it closed within a message.
        return 0
    except OSError as error:
        if is_closed_pipe(error):
            return 0
        raise


def _reply(message: StepsDone | Result, pipe: IO[bytes]) -> None:
    data = pickle.dumps(message)
    pipe.write(len(data).to_bytes(LENGTH_BYTES) + data)
    pipe.flush()


def _result(order: PrintOrder, replies: IO[bytes]) -> Result:
    draw = render_each if order.each_player else render
    try:
        return draw(
            order.party, order.job, lambda done, total: _reply(StepsDone(done, total), replies)
        )
    except DeskError as error:
        return str(error)
    except Exception as error:  # A ruleset is other people's code, and can fail in any way.
        return log_error(error)
