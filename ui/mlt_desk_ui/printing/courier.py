"""Carrying print jobs to the process that draws them, and the results back."""

import threading
import weakref
from queue import SimpleQueue

from PySide6.QtCore import QObject, QTimer, Signal

from mlt_desk.printing.worker import Order, Result, Step, Worker

_LOOK_EVERY_MS = 15


class Courier(QObject):
    """While one order is out only the latest of those that follow is kept."""

    progressed = Signal(int, int)
    delivered = Signal(object, object)
    """The order, and its result."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker: Worker | None = None
        self._out: Order | None = None
        self._waiting: Order | None = None
        self._news: SimpleQueue[Step | Result] = SimpleQueue()
        self._timer = QTimer(self, interval=_LOOK_EVERY_MS)
        self._timer.timeout.connect(self._look)

    @property
    def busy(self) -> bool:
        return self._out is not None

    def send(self, order: Order) -> None:
        if self.busy:
            self._waiting = order
            return
        if self._worker is None or not self._worker.alive:
            self._worker = Worker()
            self.destroyed.connect(weakref.finalize(self, self._worker.stop))
        self._out, self._waiting, self._news = order, None, SimpleQueue()
        arguments = (self._worker, order, self._news)
        threading.Thread(target=_fetch, args=arguments, daemon=True).start()
        self._timer.start()

    def cancel(self) -> None:
        """Drop all orders, and end the process."""
        self._timer.stop()
        self._out = self._waiting = None
        if self._worker:
            self._worker.stop()

    def _look(self) -> None:
        step = None
        while not self._news.empty():
            news = self._news.get()
            if isinstance(news, Step):
                step = news
                continue
            order, self._out = self._out, None
            self._timer.stop()
            if self._waiting:
                self.send(self._waiting)
            self.delivered.emit(order, news)
            return
        if step:
            self.progressed.emit(*step)


def _fetch(worker: Worker, order: Order, news: SimpleQueue[Step | Result]) -> None:
    news.put(worker.carry_out(order, news.put))
