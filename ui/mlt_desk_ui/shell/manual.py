"""The manual, read offline."""

from itertools import product
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QPainter,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser, QWidget

from mlt_desk_resources import MANUAL_FOLDER
from mlt_desk_ui import theme
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.basics import Dialog, button, column, row

_PICTURE_WIDTH = 760


class Manual(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "MLT Desk manual")
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName("Manual")
        self.page.document().setDocumentMargin(22)
        self.page.anchorClicked.connect(self._follow)
        self.page.sourceChanged.connect(self._set_type)
        back = button("Back", self.page.backward)
        self.page.backwardAvailable.connect(back.setEnabled)
        bar = row(back, button("Contents", self.page.home), None, button("Close", self.accept))
        self.setLayout(column(bar, self.page, margins=12))
        self.page.setSource(QUrl.fromLocalFile(MANUAL_FOLDER / "README.md"))
        self.resize(880, min(760, self.screen().availableGeometry().height() - 60))

    def _follow(self, link: QUrl) -> None:
        """Only the manual's own pages: the app never uses the network."""
        target = self.page.source().resolved(link)
        if target.isLocalFile() and Path(target.toLocalFile()).is_file():
            self.page.setSource(target)

    def _set_type(self) -> None:
        set_type(self.page.document())
        block = self.page.document().begin()
        while block.isValid():
            for span in block.textFormats():
                if span.format.isImageFormat():
                    self._fit_picture(block.position() + span.start)
            block = block.next()

    def _fit_picture(self, position: int) -> None:
        """It is scaled here, since the page would do so without smoothing."""
        cursor = QTextCursor(self.page.document())
        cursor.setPosition(position)
        cursor.setPosition(position + 1, QTextCursor.MoveMode.KeepAnchor)
        look = cursor.charFormat().toImageFormat()
        picture = QImage(self.page.source().resolved(QUrl(look.name())).toLocalFile())
        if picture.isNull():
            return
        width, density = min(_PICTURE_WIDTH, picture.width()), self.devicePixelRatioF()
        smoothly = Qt.TransformationMode.SmoothTransformation
        picture = picture.scaledToWidth(round(width * density), smoothly)
        with QPainter(picture) as painter:
            painting.box(painter, picture.rect(), edge=theme.colours().line, radius=0)
        name = f"fitted:{position}"
        self.page.document().addResource(
            QTextDocument.ResourceType.ImageResource, QUrl(name), picture
        )
        look.setName(name)
        look.setWidth(width)
        cursor.setCharFormat(look)


def set_type(document: QTextDocument) -> None:
    """Qt sets Markdown tightly, and in one face."""
    block = document.begin()
    while block.isValid():
        _set_block(block)
        block = block.next()
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            _rule_table(table)


def _set_block(block: QTextBlock) -> None:
    cursor, layout = QTextCursor(block), block.blockFormat()
    level = layout.headingLevel()
    if not (cursor.currentTable() or layout.hasProperty(QTextFormat.Property.BlockCodeLanguage)):
        layout.setTopMargin(18 if level else 0 if block.textList() else 8)
        layout.setBottomMargin(4 if level or block.textList() else 8)
        cursor.setBlockFormat(layout)
    if level:
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        style = cursor.charFormat()
        style.clearProperty(QTextFormat.Property.FontSizeAdjustment)
        style.setFont(theme.serif(max(17, 34 - 6 * level)))
        cursor.setCharFormat(style)


def _rule_table(table: QTextTable) -> None:
    look = table.format()
    look.setCellPadding(5)
    look.setTopMargin(6)
    look.setBottomMargin(6)
    look.setBorder(0)
    look.setBorderCollapse(True)
    table.setFormat(look)
    for place in product(range(table.rows()), range(table.columns())):
        cell = table.cellAt(*place)
        rule = cell.format().toTableCellFormat()
        rule.setBottomBorder(1)
        rule.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        rule.setBottomBorderBrush(QColor(theme.colours().line))
        cell.setFormat(rule)
