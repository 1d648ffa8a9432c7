"""The list that drops from the toolbar's box. The keyboard stays in the box."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from mlt_desk.rules import dotted
from mlt_desk_ui import theme
from mlt_desk_ui.finder.matching import Findable
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.basics import column, label, read_out, styled
from mlt_desk_ui.widgets.keyed import Index

_WIDTH, _ROW_HEIGHT, _MOST_ROWS, _MARGIN = 560, 42, 10, 8


class _ResultRow(QStyledItemDelegate):
    def __init__(self, results: "Results") -> None:
        super().__init__(results)
        self._results = results

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(120, _ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        c, thing = theme.colours(), self._results.found[index.row()]
        if option.state & QStyle.StateFlag.State_Selected:
            painting.box(painter, option.rect.adjusted(0, 1, -2, -1), c.wash, c.accent, radius=6)
        elif option.state & QStyle.StateFlag.State_MouseOver:
            painting.box(painter, option.rect.adjusted(0, 1, -2, -1), c.window, radius=6)
        line, small = option.rect.adjusted(10, 3, -12, 0), theme.font(12)
        line.setHeight(20)
        kind = thing.keys or thing.kind
        painting.text(painter, line, kind, small, c.muted, painting.RIGHT)
        title = line.adjusted(0, 0, -painting.width_of(kind, small) - 12, 0)
        painting.text(painter, title, thing.title, theme.font(bold=True), c.ink)
        painting.text(painter, line.translated(0, 17), thing.description, small, c.muted)


class Results(QFrame):
    picked = Signal()

    def __init__(self, box: QWidget) -> None:
        super().__init__(box.window())
        styled(self, "popup")
        self._box = box
        self.found: Sequence[Findable] = ()
        self.list = styled(QListWidget(), "bare")
        self.list.setAccessibleName("What was found")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setMouseTracking(True)
        self.list.setUniformItemSizes(True)
        self.list.setItemDelegate(_ResultRow(self))
        self.list.clicked.connect(self.picked)
        self.list.currentTextChanged.connect(lambda text: read_out(box, text))
        self.advice = label(look="muted", size=12)
        self.advice.setIndent(10)
        self.setLayout(column(self.list, self.advice, spacing=4, margins=6))

    @property
    def current(self) -> Findable | None:
        place = self.list.currentRow()
        return self.found[place] if place >= 0 else None

    def show_found(self, found: Sequence[Findable], advice: str) -> None:
        self.list.clear()
        self.found = found
        self.list.addItems([dotted(each.title, each.kind, each.description) for each in found])
        self.list.setCurrentRow(0)
        self.list.setVisible(bool(found))
        self.advice.setText(advice)
        window = self._box.window()
        below = self._box.mapTo(window, QPoint(self._box.width() // 2, self._box.height() + 4))
        foot = self.advice.sizeHint().height() + 18
        rows = min(len(found), _MOST_ROWS, (window.height() - below.y() - foot) // _ROW_HEIGHT)
        wide = min(_WIDTH, window.width() - 2 * _MARGIN)
        left = max(_MARGIN, min(below.x() - wide // 2, window.width() - wide - _MARGIN))
        self.setGeometry(left, below.y(), wide, rows * _ROW_HEIGHT + foot)
        self.show()
        self.raise_()
