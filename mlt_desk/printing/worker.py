"""Printing in a second process, so that the window never waits for a page.

The two ends are this program talking to itself, in pickles over a private pipe.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import IO, NamedTuple

from mlt_desk.errors import DeskError
from mlt_desk.party import Member, Party
from mlt_desk.printing import Printed, PrintJob, render, render_each


class Order(NamedTuple):
    party: Party
    job: PrintJob
    each_player: bool = False


class Step(NamedTuple):
    done: int
    total: int


Result = Printed | dict[str, Printed] | str
"""One PDF, a PDF for each player, or a sentence on why there is none."""


class Worker:
    """The window's end. It sends each member once, and again only when it has changed."""

    def __init__(self) -> None:
        frozen = getattr(sys, "frozen", False)
        arguments = ["--draw-pages"] if frozen else ["-P", "-m", __name__]
        self._process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._sent: dict[str, Member] = {}

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def carry_out(self, order: Order, report: Callable[[Step], object]) -> Result:
        """Waits for the answer, so it is called from a thread."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests is not None
        assert replies is not None
        members = {member.id: member for member in order.party.members}
        shell = order.party.model_copy(update={"members": (), "journal": (), "ledger": ()})
        try:
            for member in members.values():
                if self._sent.get(member.id) is not member:
                    pickle.dump(member, requests)
            self._sent = members
            _send((order._replace(party=shell), list(members)), requests)
            while isinstance(reply := pickle.load(replies), Step):
                report(reply)
        except (OSError, EOFError, ValueError, pickle.PickleError):
            self.stop()
            return "The pages could not be drawn: the process that draws them stopped."
        result: Result = reply
        return result

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            if pipe:
                with suppress(OSError):
                    pipe.close()


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def serve() -> int:
    """The other end. It ends when the window closes the pipe."""
    replies, sys.stdout = sys.stdout.buffer, sys.stderr  # A ruleset's print() must not get in.
    members: dict[str, Member] = {}
    with suppress(EOFError, BrokenPipeError):
        while True:
            message = pickle.load(sys.stdin.buffer)
            if isinstance(message, Member):
                members[message.id] = message
                continue
            order, ids = message
            members = {member_id: members[member_id] for member_id in ids}
            party = order.party.model_copy(update={"members": tuple(members.values())})
            _send(_result(order._replace(party=party), replies), replies)
    return 0


def _result(order: Order, replies: IO[bytes]) -> Result:
    draw = render_each if order.each_player else render
    try:
        return draw(order.party, order.job, lambda done, total: _send(Step(done, total), replies))
    except DeskError as error:
        return str(error)
    except Exception as error:  # A ruleset is other people's code, and can fail in any way.
        from mlt_desk.storage.error_log import log_error

        return log_error(error)


if __name__ == "__main__":
    # Imported by its own name, so that what it pickles is found at the other end.
    from mlt_desk.printing import worker

    sys.exit(worker.serve())
