"""A PDF's pages, one under another."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QByteArray, QRect, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QHBoxLayout, QWidget

from mlt_desk_ui import theme
from mlt_desk_ui.widgets.basics import button, label, row

if TYPE_CHECKING:
    from PySide6.QtPdf import QPdfDocument

_ZOOMS = (0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0)
"""As multiples of the size at which a page fills the width."""
_FITTED = _ZOOMS.index(1.0)
_GAP = 10
_SIDE = 14
_COARSE_WIDTH = 500
"""A page narrower than this is drawn twice as large first, or its hairlines would be heavy."""


def open_pdf(pdf: bytes) -> "QPdfDocument":
    from PySide6.QtPdf import QPdfDocument

    document = QPdfDocument()
    source = QBuffer(document)
    source.setData(QByteArray(pdf))
    source.open(QBuffer.OpenModeFlag.ReadOnly)
    document.load(source)
    return document


class PageView(QAbstractScrollArea):
    """Draws only the pages in sight. QPdfView would go blank and jump to the top at each edit."""

    def __init__(self) -> None:
        super().__init__()
        self.pdf = b""
        self.message = ""
        self._document: QPdfDocument | None = None
        self._pictures: dict[int, QImage] = {}
        self._zoom = _FITTED
        self._position = label(look="muted")
        self._position.setMinimumWidth(76)
        self.setAccessibleName("The printed pages")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setStyleSheet("QAbstractScrollArea { background: transparent; }")
        self.verticalScrollBar().setSingleStep(30)
        self.horizontalScrollBar().setSingleStep(30)
        self.verticalScrollBar().valueChanged.connect(self._show_position)

    @property
    def page_count(self) -> int:
        return self._document.pageCount() if self._document else 0

    @property
    def position(self) -> str:
        """`page 1 of 2`."""
        if not self.page_count:
            return ""
        bar = self.verticalScrollBar()
        page = (bar.value() + self._pitch() // 3) // self._pitch() + 1
        last = 0 < bar.maximum() == bar.value()
        return f"page {self.page_count if last else page} of {self.page_count}"

    def bar(self, title: str, *controls: QWidget) -> QHBoxLayout:
        """What goes above the pages: a title, the page in sight and the zoom."""
        zoom_out = button("−", lambda: self.zoom(-1), "flat", "Zoom out")
        zoom_in = button("+", lambda: self.zoom(1), "flat", "Zoom in")
        parts = (label(title, bold=True), None, *controls, self._position, zoom_out, zoom_in)
        return row(*parts, spacing=4, margins=(_SIDE, 5, 8, 4))

    def show_pdf(self, pdf: bytes) -> None:
        """In place of the last one, at the same scroll position."""
        self.pdf, self.message, self._document = pdf, "", open_pdf(pdf)
        self._lay_out()

    def show_message(self, message: str) -> None:
        self.pdf, self.message, self._document = b"", message, None
        self._lay_out()

    def go_to(self, page: int) -> None:
        self.verticalScrollBar().setValue(page * self._pitch())

    def zoom(self, steps: int) -> None:
        bars = (self.horizontalScrollBar(), self.verticalScrollBar())
        old, self._zoom = self._zoom, min(max(self._zoom + steps, 0), len(_ZOOMS) - 1)
        values = [round(bar.value() * _ZOOMS[self._zoom] / _ZOOMS[old]) for bar in bars]
        self._lay_out()
        for bar, value in zip(bars, values, strict=True):
            bar.setValue(value)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.angleDelta().y():
            self.zoom(1 if event.angleDelta().y() > 0 else -1)
        else:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if steps := {"+": 1, "=": 1, "-": -1}.get(event.text()):
            self.zoom(steps)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        area, colours = self.viewport().rect(), theme.colours()
        with QPainter(self.viewport()) as painter:
            if self._document is None:
                painter.setPen(QColor(colours.muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(area.adjusted(24, 0, -24, 0), flags, self.message)
                return
            size, top = self._page_size(), self.verticalScrollBar().value()
            last = min(self.page_count - 1, (top + area.height()) // self._pitch())
            in_sight = range(top // self._pitch(), last + 1)
            self._pictures = {page: self._picture(self._document, page) for page in in_sight}
            left = max(_SIDE, (area.width() - size.width()) // 2)
            left -= self.horizontalScrollBar().value()
            painter.setPen(QColor(colours.accent if self.hasFocus() else colours.line))
            for page, picture in self._pictures.items():
                leaf = QRect(left, page * self._pitch() - top + 1, size.width(), size.height())
                painter.drawImage(leaf.topLeft(), picture)
                painter.drawRect(leaf.adjusted(-1, -1, 0, 0))

    def _show_position(self) -> None:
        self._position.setText(self.position)

    def _picture(self, document: "QPdfDocument", page: int) -> QImage:
        if page in self._pictures:
            return self._pictures[page]
        size = self._page_size() * self.devicePixelRatioF()
        if size.width() < _COARSE_WIDTH:
            smoothly = Qt.TransformationMode.SmoothTransformation
            picture = page_picture(document, page, size * 2).scaledToWidth(size.width(), smoothly)
        else:
            picture = page_picture(document, page, size)
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        return picture

    def _page_size(self) -> QSize:
        if self._document is None:
            return QSize(1, 1)
        points = self._document.pagePointSize(0)
        width = max(40, self.viewport().width() - _SIDE - 3) * _ZOOMS[self._zoom]
        return QSize(round(width), round(width * points.height() / points.width()))

    def _pitch(self) -> int:
        return self._page_size().height() + _GAP

    def _lay_out(self) -> None:
        self._pictures = {}
        area = self.viewport().size()
        for bar, whole, seen in (
            (self.horizontalScrollBar(), self._page_size().width() + _SIDE + 3, area.width()),
            (self.verticalScrollBar(), self.page_count * self._pitch(), area.height()),
        ):
            bar.setRange(0, max(0, whole - seen))
            bar.setPageStep(seen)
        self.viewport().update()
        self._show_position()


def page_picture(document: "QPdfDocument", page: int, size: QSize) -> QImage:
    """On white, since Qt leaves a page's background transparent."""
    picture = QImage(size, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.white)
    with QPainter(picture) as painter:
        painter.drawImage(0, 0, document.render(page, size))
    return picture
