"""A message at the foot of the window that needs no answer."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from mlt_desk_ui.widgets.basics import label, read_out, row, styled

_WIDEST = 560


class Toast(QFrame):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.message = label(wrap=True)
        self.setLayout(row(self.message, margins=(16, 8, 16, 8)))
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def tell(self, text: str) -> None:
        self._pop(text, "toast")

    def warn(self, text: str) -> None:
        self._pop(text, "problem")

    def _pop(self, text: str, look: str) -> None:
        styled(self, look)
        styled(self.message, look)
        self.message.setText(text)
        self.ensurePolished()
        window = self.window()
        wide = min(self.message.fontMetrics().size(0, text).width() + 40, _WIDEST)
        high = min(self.heightForWidth(wide), window.height() // 2)
        # Over the status bar, where it hides least.
        self.setGeometry((window.width() - wide) // 2, window.height() - high - 3, wide, high)
        self.show()
        self.raise_()
        self._timer.start(3000 + 50 * len(text))
        read_out(self, text)
