"""Everything that can be read in the window, by eye, by pointing or by a screen reader."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QHeaderView,
    QMenu,
    QPushButton,
    QScrollBar,
    QWidget,
)

from mlt_desk.rules import cell_text
from mlt_desk.rules.stats import cell_stats
from mlt_desk_ui.shell.workspace import TABS
from mlt_desk_ui.views.explanation import CellExplainer
from mlt_desk_ui.views.figures import FigureBox

PROPERTIES = (
    *("text", "plainText", "placeholderText", "toolTip", "windowTitle", "checked", "enabled"),
    *("accessibleName", "accessibleDescription"),
)
ROLES = ("DisplayRole", "ToolTipRole", "AccessibleTextRole", "AccessibleDescriptionRole")


def explained(cell):
    yield cell_text(cell)
    for stat in cell_stats(cell):
        yield from (stat.label, stat.note, *(f"{part.label} {part.amount}" for part in stat.parts))


def cells(model, parent):
    for row in range(model.rowCount(parent)):
        first = model.index(row, 0, parent)
        column = 0
        while (index := first.siblingAtColumn(column)).isValid():
            yield index
            column += 1
        if not model.inherits("QAbstractTableModel") and not model.inherits("QAbstractListModel"):
            yield from cells(model, first)


def menu_entries(menu):
    menu.aboutToShow.emit()
    for entry in menu.actions():
        yield entry.text()
    for inner in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
        yield from menu_entries(inner)


def _contents(widget):
    yield from (widget.property(name) for name in PROPERTIES)
    if isinstance(widget, FigureBox):
        yield from explained(widget.tile.value)
    if isinstance(widget, QComboBox):
        yield widget.currentText()
        yield from map(widget.itemText, range(widget.count()))
    if isinstance(widget, QPushButton) and widget.menu():
        yield from menu_entries(widget.menu())
    if isinstance(widget, QAbstractItemView) and not isinstance(widget, QHeaderView):
        explainer = widget.findChild(CellExplainer)
        for index in cells(widget.model(), QModelIndex()):
            yield from (index.data(Qt.ItemDataRole[role]) for role in ROLES)
            if found := explainer and explainer._cell_at(index):
                yield from explained(found[1])


def _is_scroll_bar(widget):
    return isinstance(widget, QScrollBar) or widget.objectName().startswith("qt_scrollarea_")


def words_in(root):
    shown = (widget for widget in (root, *root.findChildren(QWidget)) if widget.isVisible())
    # A scroll bar has no words, and comes and goes as layouts settle.
    shown = (each for each in shown if not _is_scroll_bar(each))
    return [str(each) for widget in shown for each in _contents(widget) if each is not None]


def every_page(window, member_ids):
    """Shows each step or page of each tab, for each of these members, and yields its name."""
    for tab in TABS:
        window.desk.place_wanted.emit(tab.key)
        panel = window.workspace.panel(tab.key)
        for member_id in member_ids:
            window.document.select([member_id])
            chips = dict(panel.chips.widgets) if hasattr(panel, "chips") else {"": None}
            for key, chip in chips.items():
                if chip:
                    chip.click()
                yield tab.key, key, member_id
