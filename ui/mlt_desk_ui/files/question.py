"""A short message that needs an answer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from mlt_desk_ui.widgets.basics import Dialog, button, column, heading, label, row, styled

_WIDTH = 500


class Answer(NamedTuple):
    label: str
    then: Callable[[], object]


class Question(Dialog):
    """For what the GM has just done; what comes up by itself is a notice.

    The last answer is the default. With none, the message only has to be closed.
    """

    def __init__(
        self,
        parent: QWidget,
        title: str,
        text: str,
        answers: Sequence[Answer] = (),
        *,
        cancel_is_default: bool = False,
        cancel: str = "Cancel",
    ) -> None:
        super().__init__(parent, title)
        self.text = label(text, wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        buttons = [button(cancel if answers else "Close", self.reject)]
        buttons += [button(answer.label, partial(self._answered, answer)) for answer in answers]
        default = buttons[0 if cancel_is_default else -1]
        if answers:
            styled(default, "primary")
        self.setLayout(
            column(heading(title, 22), self.text, None, row(None, *buttons), spacing=12, margins=20)
        )
        default.setDefault(True)
        default.setFocus()
        self.ensurePolished()
        width = max(_WIDTH, self.minimumSizeHint().width())
        self.resize(width, self.heightForWidth(width))

    def _answered(self, answer: Answer) -> None:
        self.accept()
        answer.then()
