"""The plain list with columns that the file dialogs share."""

from collections.abc import Sequence

from PySide6.QtWidgets import QTreeWidget


def listing(name: str, headers: Sequence[str], widths: Sequence[int] = ()) -> QTreeWidget:
    """`widths` are for the first columns. The last takes what is left."""
    view = QTreeWidget()
    view.setAccessibleName(name)
    view.setHeaderLabels(list(headers))
    view.setRootIsDecorated(False)
    view.setAllColumnsShowFocus(True)
    view.setStyleSheet("QTreeView::item { padding: 3px 4px; }")
    view.header().setSectionsMovable(False)
    view.header().setDefaultSectionSize(50)
    for column, width in enumerate(widths):
        view.setColumnWidth(column, width)
    return view
