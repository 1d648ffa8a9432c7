"""Progress and a Cancel button for work that turns out to take over half a second."""

import time
from collections.abc import Iterable
from typing import Self

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtWidgets import QProgressDialog, QPushButton, QWidget

from mlt_desk.rules import Dice, Rolled
from mlt_desk_ui.widgets.basics import label, window_title

_PATIENCE = 0.5
_BETWEEN_LOOKS = 0.05


class Cancelled(Exception):
    """The GM pressed Cancel."""


class Progress:
    """Use it in a `with`, and call `tick` often. That raises Cancelled."""

    def __init__(self, parent: QWidget, title: str) -> None:
        self._parent, self._title = parent, title
        self._next_look = time.monotonic() + _PATIENCE
        self._dialog: QProgressDialog | None = None

    def tick(self, done: int = 0, total: int = 0) -> None:
        """Without a total, the bar only shows that work goes on."""
        if time.monotonic() < self._next_look:
            return
        if self._dialog is None:
            self._dialog = QProgressDialog(self._parent)
            self._dialog.setWindowTitle(window_title(self._title))
            self._dialog.setLabel(label(f"{self._title}…"))
            # It may appear in the middle of typing, and a space must not cancel the work.
            for cancel in self._dialog.findChildren(QPushButton):
                cancel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                cancel.setAutoDefault(False)
            self._dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
            self._dialog.setAutoReset(False)
            self._dialog.show()
        self._dialog.setMaximum(total)
        self._dialog.setValue(done)
        QCoreApplication.processEvents()
        self._next_look = time.monotonic() + _BETWEEN_LOOKS
        if self._dialog.wasCanceled():
            raise Cancelled

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._dialog:
            self._dialog.hide()
            self._dialog.deleteLater()


class WatchedDice(Dice, Progress):
    """Long procedures roll and make ids all the time, which is when they can be interrupted."""

    def __init__(
        self, parent: QWidget, title: str, seed: int | None = None, faces: Iterable[int] = ()
    ) -> None:
        Dice.__init__(self, seed, faces)
        Progress.__init__(self, parent, title)

    def roll(self, dice: str, label: str) -> Rolled:
        self.tick()
        return super().roll(dice, label)

    def new_id(self) -> str:
        self.tick()
        return super().new_id()
