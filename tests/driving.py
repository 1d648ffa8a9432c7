"""Using the window as a GM does: with clicks and keys."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QDialog, QLineEdit, QSpinBox


def click(widget):
    assert widget.isVisible()
    assert widget.isEnabled()
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)


def button(root, text):
    """The first button that shows with this text or accessible name."""
    shown = (each for each in root.findChildren(QAbstractButton) if each.isVisible())
    return next(each for each in shown if text in (each.text(), each.accessibleName()))


def dialog(window):
    """The one on top."""
    return [each for each in window.findChildren(QDialog) if each.isVisible()][-1]


def type_into(widget, text):
    """Replace what a box holds, and leave it."""
    widget.setFocus()
    (widget.lineEdit() if isinstance(widget, QComboBox) else widget).selectAll()
    QTest.keyClicks(widget, str(text))
    widget.clearFocus()
    if isinstance(widget, QSpinBox):
        widget.interpretText()


def fill(form, key, value):
    """Give the field with this key a value: the label of an option, a tick, or what to type."""
    editor = form.editor(key)
    if hasattr(editor, "cards"):
        click(button(editor, value))
    elif isinstance(editor.input, QComboBox):
        place = editor.input.findText(value, Qt.MatchFlag.MatchStartsWith)
        assert place >= 0
        editor.input.setCurrentIndex(place)
        editor.input.activated.emit(place)
    elif isinstance(editor.input, QLineEdit | QSpinBox):
        type_into(editor.input, value)
    elif editor.input.isChecked() != value:
        editor.input.click()


def drag(source, target):
    left = Qt.MouseButton.LeftButton
    end = source.mapFromGlobal(target.mapToGlobal(target.rect().center()))
    QTest.mousePress(source, left)
    QTest.mouseMove(source, (source.rect().center() + end) / 2)
    QTest.mouseMove(source, end)
    QTest.mouseRelease(source, left, pos=end)
