"""Finding the text that the window shows only in part."""

from contextlib import contextmanager
from itertools import combinations
from unittest import mock

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QLabel, QPushButton, QScrollArea, QWidget

from mlt_desk_ui.widgets.basics import ElidedLabel
from mlt_desk_ui.widgets.toast import Toast


@contextmanager
def _elisions():
    cut, elide = [], QFontMetrics.elidedText

    def noted(metrics, words, *how):
        fitted = elide(metrics, words, *how)
        cut.extend([words] if fitted != words else [])
        return fitted

    with mock.patch.object(QFontMetrics, "elidedText", noted):
        yield cut


def _is_clipped(widget):
    if isinstance(widget, ElidedLabel) or not widget.text():
        return False
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.heightForWidth(widget.width()) > widget.height() + 2
    return widget.sizeHint().width() > widget.width() + 2


def _overlaps(widget):
    """Whether the parts of its layout lie on one another, for want of room."""
    parts = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    placed = [
        each.geometry().adjusted(1, 1, -1, -1)
        for each in parts
        if each.isVisible() and not each.isWindow() and not isinstance(each, Toast)
    ]
    return widget.layout() and any(a.intersects(b) for a, b in combinations(placed, 2))


def cut_text(root):
    """What ends in an ellipsis or is clipped, in sight or further down a page."""
    QTest.qWait(10)
    settle_layouts()
    root.grab()
    shown = [each for each in root.findChildren(QWidget) if each.isVisible()]
    areas = [each for each in shown if isinstance(each, QScrollArea) and each.widget()]
    with _elisions() as cut:
        for each in (root, *(area.widget() for area in areas)):
            each.grab()
    worded = (each for each in shown if isinstance(each, QLabel | QPushButton | QCheckBox))
    cut += [each.text() for each in worded if _is_clipped(each)]
    cut += ["(a page scrolls sideways)" for a in areas if a.horizontalScrollBar().maximum()]
    cut += [f"({type(each).__name__} is crowded)" for each in shown if _overlaps(each)]
    return sorted(set(cut))


def settle_layouts():
    """A change of size climbs one widget in each pass of the event loop, so passes are counted."""
    QTest.qWait(5)
    for _ in range(20):
        QApplication.processEvents()
