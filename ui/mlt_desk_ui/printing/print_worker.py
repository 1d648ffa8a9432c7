"""Carrying print jobs to the process that draws them, and the results back."""

import atexit
import os
import pickle
import sys

from PySide6.QtCore import QCoreApplication, QObject, QProcess, QProcessEnvironment, QTimer, Signal

from mlt_desk.party import Member
from mlt_desk.printing.worker import (
    LENGTH_BYTES,
    PrintOrder,
    PrintRequest,
    Result,
    StepsDone,
    command,
)

_MEMBERS_AT_ONCE = 100
_STOPPED = "The pages could not be drawn: the process that draws them stopped."


class _WorkerProcess(QProcess):
    """The application owns it, so that it can be ended after its worker has gone."""

    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("PYTHONPATH", os.pathsep.join(filter(None, sys.path)))
        self.setProcessEnvironment(environment)
        self.setStandardErrorFile(QProcess.nullDevice())
        self.setProgram(command()[0])
        self.setArguments(command()[1:])
        atexit.register(self.end)

    def end(self) -> None:
        atexit.unregister(self.end)
        self.blockSignals(True)
        self.kill()
        self.waitForFinished()
        self.deleteLater()


class PrintWorker(QObject):
    """While one order is out only the latest of those that follow is kept."""

    progressed = Signal(int, int)
    delivered = Signal(object, object)
    """The order, and its result."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._process: _WorkerProcess | None = None
        self._out: PrintOrder | None = None
        self._waiting: PrintOrder | None = None
        self._sent: dict[str, Member] = {}
        self._unsent: list[Member] = []
        self._received = bytearray()
        self._feeder = QTimer(self)
        self._feeder.timeout.connect(self._feed)

    @property
    def busy(self) -> bool:
        return self._out is not None

    def send(self, order: PrintOrder) -> None:
        if self.busy:
            self._waiting = order
            return
        self._out, self._waiting = order, None
        self._unsent = [m for m in order.party.members if self._sent.get(m.id) is not m]
        self._sent = {member.id: member for member in order.party.members}
        self._feeder.start()
        if self._process is None:
            self._process = process = _WorkerProcess()
            self.destroyed.connect(process.end)
            process.readyReadStandardOutput.connect(self._read)
            process.finished.connect(self._stopped)
            process.errorOccurred.connect(self._stopped)
            process.start()

    def cancel(self) -> None:
        """Drop all orders, and end the process."""
        self._feeder.stop()
        self._out = self._waiting = None
        self._sent, self._received = {}, bytearray()
        if self._process:
            self._process.end()
            self._process = None

    def _feed(self) -> None:
        """A few members at a time, so that a large party never holds up the window."""
        assert self._process is not None
        assert self._out is not None
        if self._unsent:
            self._process.write(pickle.dumps(self._unsent[:_MEMBERS_AT_ONCE]))
            del self._unsent[:_MEMBERS_AT_ONCE]
            return
        self._feeder.stop()
        shell = self._out.party.model_copy(update={"members": (), "journal": (), "ledger": ()})
        self._process.write(
            pickle.dumps(PrintRequest(self._out._replace(party=shell), [*self._sent]))
        )

    def _read(self) -> None:
        if self._process:
            self._received += self._process.readAllStandardOutput().data()
        while len(self._received) >= (end := LENGTH_BYTES + self._next_length()):
            reply = pickle.loads(self._received[LENGTH_BYTES:end])
            del self._received[:end]
            if isinstance(reply, StepsDone):
                self.progressed.emit(*reply)
            else:
                self._deliver(self._out, self._waiting, reply)

    def _next_length(self) -> int:
        return int.from_bytes(self._received[:LENGTH_BYTES])

    def _stopped(self) -> None:
        order, waiting = self._out, self._waiting
        self.cancel()
        if order:
            self._deliver(order, waiting, _STOPPED)

    def _deliver(
        self, order: PrintOrder | None, waiting: PrintOrder | None, result: Result
    ) -> None:
        self._out = None
        if waiting:
            self.send(waiting)
        self.delivered.emit(order, result)
