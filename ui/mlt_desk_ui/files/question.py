"""A short message that needs an answer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from mlt_desk_ui.widgets.basics import ButtonLook, Dialog, button, column, heading, label, row

_WIDTH = 500


class Answer(NamedTuple):
    label: str
    then: Callable[[], object]


class Question(Dialog):
    """The last answer is the default. With none, the message only has to be closed."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        text: str,
        answers: Sequence[Answer] = (),
        cancel: str = "",
    ) -> None:
        super().__init__(parent, title)
        self.text = label(text, wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        buttons = [button(cancel or ("Cancel" if answers else "Close"), self.reject)]
        for answer in answers:
            look: ButtonLook = "primary" if answer is answers[-1] else ""
            buttons.append(button(answer.label, partial(self._answered, answer), look))
        self.setLayout(
            column(heading(title, 22), self.text, None, row(None, *buttons), spacing=12, margins=20)
        )
        buttons[-1].setDefault(True)
        buttons[-1].setFocus()
        self.ensurePolished()
        width = max(_WIDTH, self.minimumSizeHint().width())
        self.resize(width, self.heightForWidth(width))

    def _answered(self, answer: Answer) -> None:
        self.accept()
        answer.then()
