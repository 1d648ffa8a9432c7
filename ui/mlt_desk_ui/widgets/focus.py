"""Tab follows the layout. Qt's own order is that of creation, which forms that change upset."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QMainWindow, QScrollArea, QSplitter, QTabWidget, QWidget


def tab_stops(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    """The controls that show in a widget, in reading order."""
    if isinstance(part, QLayout):
        for place in range(part.count()):
            if entry := part.itemAt(place):
                yield from tab_stops(entry.widget() or entry.layout())
    elif part is not None and (part.isWindow() or not part.isHidden()) and part.isEnabled():
        inner = _inside(part)
        if not inner and part.focusPolicy().value & Qt.FocusPolicy.TabFocus.value:
            yield part
        for each in inner:
            yield from tab_stops(each)


def _inside(widget: QWidget) -> list[QWidget | QLayout | None]:
    if isinstance(widget, QMainWindow):
        return [widget.centralWidget()]
    if isinstance(widget, QTabWidget):
        return [widget.tabBar(), widget.cornerWidget(), widget.currentWidget()]
    if isinstance(widget, QSplitter):
        return [widget.widget(place) for place in range(widget.count())]
    if isinstance(widget, QScrollArea) and widget.focusPolicy() == Qt.FocusPolicy.NoFocus:
        return [widget.widget()]
    return [layout] if (layout := widget.layout()) else []


def focus_first(root: QWidget) -> None:
    if stop := next(tab_stops(root), None):
        stop.setFocus(Qt.FocusReason.TabFocusReason)


def step_focus(window: QWidget, forward: bool) -> bool:
    """Move the focus on or back, as a window's `focusNextPrevChild`."""
    around = list(_outwards(window.focusWidget() or window))
    usable = [each for each in around if each.isVisible() and each.isEnabled()]
    if usable and usable[0] is not around[0]:
        # The control has gone. The focus waits where it was, and not on some other button.
        usable[0].setFocus()
        return False
    stops = list(tab_stops(window))
    if not stops:
        return False
    if stop := next((each for each in around if each in stops), None):
        place = stops.index(stop) + (1 if forward else -1)
    else:
        near = (n for each in around for n, stop in enumerate(stops) if each.isAncestorOf(stop))
        place = next(near, 0) - (not forward)
    reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
    stops[place % len(stops)].setFocus(reason)
    return True


def _outwards(widget: QWidget | None) -> Iterator[QWidget]:
    while widget is not None:
        yield widget
        widget = None if widget.isWindow() else widget.parentWidget()
