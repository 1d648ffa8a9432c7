"""The box that wounds, heals or sets the hit points of whoever is meant."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from mlt_desk.procedures.fight.blows import type_points
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.forms.editor import LineEdit
from mlt_desk_ui.widgets.basics import is_enter, tip

HINT = "5 to wound, +5 to heal, =5 to set, 2d6+1 to roll"


class QuickBox(LineEdit):
    """Type, and press Enter. Escape empties it, and both hand the keyboard back."""

    done = Signal()

    def __init__(self, name: str, placeholder: str, enter: Callable[[str], object]) -> None:
        """`enter` returns whether it took the text, which otherwise stays to be mended."""
        super().__init__()
        self._enter = enter
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setToolTip(tip(name))

    def begin(self, text: str = "") -> None:
        self.setFocus()
        self.setText(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape or (
            is_enter(event) and self._enter(self.text().strip())
        ):
            self.clear()
            self.done.emit()
        elif not is_enter(event):
            super().keyPressEvent(event)


def change_points(desk: Desk, who: Sequence[str], typed: str) -> bool:
    return bool(typed and desk.run(type_points, who, {"points": typed}))
