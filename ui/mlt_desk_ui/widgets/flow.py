"""A layout that wraps its widgets onto as many rows as they need."""

from math import ceil

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem


class FlowLayout(QLayout):
    """Each widget at its own width or, with `cell`, in an even grid of cells at least that wide."""

    def __init__(self, spacing: int = 8, cell: int = 0) -> None:
        super().__init__()
        self.cell = cell
        self._items: list[QLayoutItem] = []
        self._heights: dict[int, int] = {}
        self.setSpacing(spacing)
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def invalidate(self) -> None:
        self._heights = {}
        super().invalidate()

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation.Horizontal

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            places = self._places(width)
            self._heights[width] = max((place.bottom() + 1 for _, place in places), default=0)
        return self._heights[width]

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        return QSize(self.cell or 120, 0)

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in self._places(area.width()):
            item.setGeometry(place.translated(area.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        items, gap = [item for item in self._items if not item.isEmpty()], self.spacing()
        cell = self._cell_width(width, len(items))
        rows: list[list[tuple[QLayoutItem, QRect]]] = [[]]
        x = 0
        for item in items:
            wide = cell or min(item.sizeHint().width(), width)
            if x and x + wide > width:
                rows.append([])
                x = 0
            high = item.heightForWidth(wide) if item.hasHeightForWidth() else 0
            rows[-1].append((item, QRect(x, 0, wide, high or item.sizeHint().height())))
            x += wide + gap
        y = 0
        for line in rows:
            high = max((place.height() for _, place in line), default=0)
            for _, place in line:
                place.setRect(place.x(), y, place.width(), high)
            y += high + gap
        return [entry for line in rows for entry in line]

    def _cell_width(self, width: int, number: int) -> int:
        if not self.cell or not number:
            return 0
        gap = self.spacing()
        most = max(1, (width + gap) // (self.cell + gap))
        # Even rows look better than a full row and a straggler.
        rows = ceil(number / most)
        across = ceil(number / rows)
        across = max(across, min(most, width // (self.cell * 2)))
        return (width - gap * (across - 1)) // across
