"""Carrying print jobs to the process that draws them, and the results back."""

import atexit
import os
import pickle
import sys

from PySide6.QtCore import QCoreApplication, QObject, QProcess, QProcessEnvironment, QTimer, Signal

from mlt_desk.party import Member
from mlt_desk.printing.worker import LENGTH_BYTES, Order, Request, Result, Step, command

_MEMBERS_AT_ONCE = 100
_STOPPED = "The pages could not be drawn: the process that draws them stopped."


class _Drawer(QProcess):
    """The application owns it, so that it can be ended after its courier has gone."""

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


class Courier(QObject):
    """While one order is out only the latest of those that follow is kept."""

    progressed = Signal(int, int)
    delivered = Signal(object, object)
    """The order, and its result."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._drawer: _Drawer | None = None
        self._out: Order | None = None
        self._waiting: Order | None = None
        self._sent: dict[str, Member] = {}
        self._unsent: list[Member] = []
        self._received = bytearray()
        self._feeder = QTimer(self)
        self._feeder.timeout.connect(self._feed)

    @property
    def busy(self) -> bool:
        return self._out is not None

    def send(self, order: Order) -> None:
        if self.busy:
            self._waiting = order
            return
        self._out, self._waiting = order, None
        self._unsent = [m for m in order.party.members if self._sent.get(m.id) is not m]
        self._sent = {member.id: member for member in order.party.members}
        self._feeder.start()
        if self._drawer is None:
            self._drawer = drawer = _Drawer()
            self.destroyed.connect(drawer.end)
            drawer.readyReadStandardOutput.connect(self._read)
            drawer.finished.connect(self._stopped)
            drawer.errorOccurred.connect(self._stopped)
            drawer.start()

    def cancel(self) -> None:
        """Drop all orders, and end the process."""
        self._feeder.stop()
        self._out = self._waiting = None
        self._sent, self._received = {}, bytearray()
        if self._drawer:
            self._drawer.end()
            self._drawer = None

    def _feed(self) -> None:
        """A few members at a time, so that a large party never holds up the window."""
        assert self._drawer is not None
        assert self._out is not None
        if self._unsent:
            self._drawer.write(pickle.dumps(self._unsent[:_MEMBERS_AT_ONCE]))
            del self._unsent[:_MEMBERS_AT_ONCE]
            return
        self._feeder.stop()
        shell = self._out.party.model_copy(update={"members": (), "journal": (), "ledger": ()})
        self._drawer.write(pickle.dumps(Request(self._out._replace(party=shell), [*self._sent])))

    def _read(self) -> None:
        if self._drawer:
            self._received += self._drawer.readAllStandardOutput().data()
        while len(self._received) >= (end := LENGTH_BYTES + self._next_length()):
            reply = pickle.loads(self._received[LENGTH_BYTES:end])
            del self._received[:end]
            if isinstance(reply, Step):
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

    def _deliver(self, order: Order | None, waiting: Order | None, result: Result) -> None:
        self._out = None
        if waiting:
            self.send(waiting)
        self.delivered.emit(order, result)
