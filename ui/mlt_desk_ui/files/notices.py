"""Messages that come up by themselves. They wait above the party, and never take the keyboard."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from mlt_desk_ui.files.question import Answer
from mlt_desk_ui.widgets.basics import Growing, button, column, frame, label, read_out, row


class NoticeBar(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._notices: dict[str, QFrame] = {}
        self._column = column(spacing=6, margins=(12, 8, 12, 8))
        self.setLayout(self._column)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    def __contains__(self, topic: str) -> bool:
        return topic in self._notices

    def post(
        self,
        topic: str,
        text: str,
        answers: Sequence[Answer] = (),
        dismiss: str = "Dismiss",
        look: str = "problem",
    ) -> None:
        """It takes the place of any notice on that topic. Its poster withdraws it once answered."""
        self.withdraw(topic)
        buttons = [button(answer.label, answer.then) for answer in answers]
        buttons.append(button(dismiss, partial(self.withdraw, topic)))
        line = row(Growing(label(text, wrap=True)), *buttons, margins=(12, 6, 8, 6))
        self._notices[topic] = notice = frame(line, look)
        self._column.addWidget(notice)
        self.show()
        notice.show()
        read_out(self, text)

    def withdraw(self, topic: str) -> None:
        if notice := self._notices.pop(topic, None):
            notice.hide()
            notice.deleteLater()
            self.setVisible(bool(self._notices))
