"""Labels, buttons and layouts in the window's look. Users' text stays plain text in all of them."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QHelpEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QButtonGroup,
    QDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from mlt_desk_ui import theme
from mlt_desk_ui.widgets.focus import step_focus
from mlt_desk_ui.widgets.painting import fitting_serif

W = TypeVar("W", bound=QWidget)
L = TypeVar("L", bound=QBoxLayout)
ButtonLook = Literal["", "primary", "outline", "flat", "link", "chip", "tag", "slot"]


class Growing(NamedTuple):
    """A part of a row or a column that takes a share of the spare room."""

    part: QWidget | QLayout
    share: int = 1


LayoutPart = QWidget | QLayout | Growing | None
"""Of a row or a column. None is a stretch."""

_ARROWS = {
    Qt.Key.Key_Right: True,
    Qt.Key.Key_Down: True,
    Qt.Key.Key_Left: False,
    Qt.Key.Key_Up: False,
}
_SMALLEST_TITLE = 14
PAGE_MARGINS = (22, 14, 22, 18)
_AS_HTML = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": "<br>"})
_AS_CAPTION = str.maketrans({"&": "&&", "\t": " ", "\n": " "})


def styled(widget: W, look: str) -> W:
    """Give a widget one of the style sheet's looks."""
    if widget.property("look") != look:
        widget.setProperty("look", look)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
    return widget


def caption(text: str) -> str:
    """Text for a button, tab or menu, where `&` or a tab would mark a shortcut."""
    return text.translate(_AS_CAPTION)


def window_title(text: str) -> str:
    """Text for a title bar, where Qt would take `[*]` for its mark of unsaved changes."""
    return text.replace("[*]", "[*][*]")


def tip(text: str) -> str:
    """Text for a tooltip, which Qt would otherwise read as HTML."""
    return f"<qt>{text.translate(_AS_HTML)}</qt>" if text else ""


def label(
    text: str = "", look: str = "", *, wrap: bool = False, bold: bool = False, size: int = 14
) -> QLabel:
    """Looks: muted, accent, rival, good, bad."""
    widget = styled(QLabel(), look)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    if bold or size != 14:
        widget.setFont(theme.font(size, bold=bold))
    return widget


def heading(text: str = "", size: int = 20, *, wrap: bool = False) -> QLabel:
    widget = label(text, wrap=wrap)
    widget.setFont(theme.serif(size))
    return widget


def say(widget: QLabel, text: str) -> None:
    """Set a label's text, and hide it while there is none."""
    widget.setText(text)
    widget.setVisible(bool(text))


def read_out(widget: QWidget, text: str) -> None:
    """Have a screen reader say something that has appeared away from the focus."""
    from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent  # Slow to load.

    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class ElidedLabel(QLabel):
    """One line that gives way with an ellipsis, so a long name cannot widen the window."""

    def __init__(self, text: str = "", look: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        styled(self, look)

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        """Pointing at it shows what has been left out."""
        if isinstance(event, QHelpEvent) and not self.toolTip() and self._fitted() != self.text():
            QToolTip.showText(event.globalPos(), tip(self.text()), self)
            return True
        return super().event(event)

    def _face(self) -> QFont:
        return self.font()

    def _fitted(self) -> str:
        room = self.contentsRect().width()
        return QFontMetrics(self._face()).elidedText(self.text(), Qt.TextElideMode.ElideRight, room)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(self._face())
            painter.drawText(self.contentsRect(), self.alignment(), self._fitted())


class _Title(ElidedLabel):
    def _face(self) -> QFont:
        sizes = range(max(self.font().pixelSize(), _SMALLEST_TITLE), _SMALLEST_TITLE - 1, -1)
        return fitting_serif(self.text(), self.contentsRect().width(), sizes)


def title_label(text: str = "", size: int = 22) -> ElidedLabel:
    """A heading that may hold a name. A long one is set smaller before it is cut."""
    title = _Title(text)
    title.setFont(theme.serif(size))
    return title


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def opens_list(event: QEvent, show: Callable[[], object]) -> bool:
    """For a control's `event`: Alt+Down opens its list, and does not select the next member."""
    if not isinstance(event, QKeyEvent) or event.key() != Qt.Key.Key_Down:
        return False
    if event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier != Qt.KeyboardModifier.AltModifier:
        return False
    event.accept()
    if event.type() == QEvent.Type.KeyPress:
        show()
    return True


def arrow_moves_focus(option: QAbstractButton, event: QKeyEvent) -> bool:
    """Among options, an arrow moves on without choosing."""
    forward = _ARROWS.get(Qt.Key(event.key()))
    return forward is not None and option.autoExclusive() and step_focus(option.window(), forward)


class _PushButton(QPushButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the button that has the focus, and not a dialog's default."""
        if is_enter(event):
            self.click()
        elif not arrow_moves_focus(self, event):
            super().keyPressEvent(event)


class _MenuButton(_PushButton):
    def event(self, event: QEvent) -> bool:
        return opens_list(event, self.showMenu) or super().event(event)


def button(
    text: str,
    on_click: Callable[[], object] | None = None,
    look: ButtonLook = "",
    name: str = "",
    *,
    menu: QMenu | None = None,
) -> QPushButton:
    """`name` is its accessible name and tooltip, where the text is only a sign."""
    widget = styled((_PushButton if menu is None else _MenuButton)(caption(text)), look)
    if menu is not None:
        menu.setParent(widget, menu.windowFlags())
        widget.setProperty("menu", True)
        widget.setMenu(menu)
    widget.setAutoDefault(False)
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if look != "slot":
        widget.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    if name:
        widget.setAccessibleName(name)
        widget.setToolTip(tip(name))
    if on_click:
        widget.clicked.connect(lambda: _clicked(widget, on_click))
    return widget


def on_toggle(box: QAbstractButton, toggled: Callable[[bool], object]) -> None:
    """Hear of a tick however it is made: a screen reader's Toggle never emits `clicked`."""

    def tell(checked: bool) -> None:
        finish_typing(box.window())
        toggled(checked)

    box.toggled.connect(tell)


def on_choice(option: QAbstractButton, chosen: Callable[[], object]) -> None:
    """Make a button one of several to choose from. Only `show_checked` changes its look."""

    def tell(checked: bool) -> None:
        show_checked(option, not checked)
        finish_typing(option.window())
        chosen()

    option.setCheckable(True)
    # Screen readers call it a radio button. A group of its own keeps Qt from unticking the others.
    option.setAutoExclusive(True)
    QButtonGroup(option, exclusive=False).addButton(option)
    option.toggled.connect(tell)


def show_checked(box: QAbstractButton, checked: bool) -> None:
    """Tick a box to match the party, which is no edit."""
    with QSignalBlocker(box):
        box.setChecked(checked)


def show_text(box: QLineEdit, text: str) -> None:
    """Fill a box to match the party, which is no edit.

    Listen to a box's `textChanged`: dictation and screen readers never emit `textEdited`.
    """
    if box.text() != text:
        with QSignalBlocker(box):
            box.setText(text)
            if not box.hasFocus():
                box.home(False)


def _clicked(widget: QWidget, on_click: Callable[[], object]) -> None:
    finish_typing(widget.window())
    on_click()


def finish_typing(window: QWidget) -> None:
    """Have the field being typed in hand over its value, as leaving it would."""
    if (field := window.focusWidget()) and field.hasFocus():
        field.clearFocus()
        field.setFocus()


def row(
    *parts: LayoutPart, spacing: int = 8, margins: tuple[int, int, int, int] | int = 0
) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margins)


def column(
    *parts: LayoutPart, spacing: int = 8, margins: tuple[int, int, int, int] | int = 0
) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margins)


def _filled(
    layout: L, parts: tuple[LayoutPart, ...], spacing: int, margins: tuple[int, int, int, int] | int
) -> L:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    for each in parts:
        part, share = each if isinstance(each, Growing) else (each, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, share)
        else:
            layout.addWidget(part, share)
    return layout


def frame(layout: QLayout, look: str = "") -> QFrame:
    """Looks: card, popup, side, desk, bar, problem, todo."""
    widget = styled(QFrame(), look)
    widget.setLayout(layout)
    return widget


def rule() -> QFrame:
    line = styled(QFrame(), "rule")
    line.setFixedHeight(1)
    return line


def scrolled(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(frame(layout))
    return area


def empty_page(title: str, text: str, *buttons: QPushButton) -> QFrame:
    """What stands in for a tab while there is no one to work on."""
    words = (heading(title), label(text, "muted"))
    return frame(column(*words, row(*buttons, None), None, margins=PAGE_MARGINS))


class Dialog(QDialog):
    """Show it with `open`, which does not block. It is deleted once closed."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(window_title(title))
        self.finished.connect(self.deleteLater)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return step_focus(self, forward)
