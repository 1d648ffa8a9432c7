"""Work that is done a step at a time, whenever the window has nothing else to do."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer

_DONE = object()


class IdleWork(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._steps: Iterator[object] = iter(())
        self.timer = QTimer(self, interval=0)
        self.timer.timeout.connect(self._step)

    def start(self, steps: Iterator[object]) -> None:
        """In place of any that is unfinished."""
        self._steps = steps
        self.timer.start()

    def _step(self) -> None:
        if next(self._steps, _DONE) is _DONE:
            self.timer.stop()
