"""The manual, read offline."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QColor, QImageReader, QTextCursor, QTextFormat, QTextTable
from PySide6.QtWidgets import QTextBrowser, QWidget

from mlt_desk_resources import FOLDER
from mlt_desk_ui import theme
from mlt_desk_ui.widgets.basics import Dialog, button, column, row

# A wheel carries the pages among its resources; a checkout has them at its top.
PAGES = FOLDER / "manual" if (FOLDER / "manual").is_dir() else FOLDER.parent.parent / "docs"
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
        self.page.setSource(QUrl.fromLocalFile(PAGES / "README.md"))
        self.resize(880, min(760, self.screen().availableGeometry().height() - 60))

    def _follow(self, link: QUrl) -> None:
        """Only the manual's own pages: the app never uses the network."""
        target = self.page.source().resolved(link)
        if target.isLocalFile() and Path(target.toLocalFile()).is_file():
            self.page.setSource(target)

    def _set_type(self) -> None:
        document = self.page.document()
        block = document.begin()
        while block.isValid():
            cursor, layout = QTextCursor(block), block.blockFormat()
            if level := layout.headingLevel():
                layout.setTopMargin(18)
                cursor.setBlockFormat(layout)
                cursor.movePosition(
                    QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor
                )
                style = cursor.charFormat()
                style.clearProperty(QTextFormat.Property.FontSizeAdjustment)
                style.setFont(theme.serif(max(17, 34 - 6 * level)))
                cursor.setCharFormat(style)
            for span in block.textFormats():
                if span.format.isImageFormat():
                    self._fit_picture(block.position() + span.start)
            block = block.next()
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                look = table.format()
                look.setCellPadding(5)
                look.setBorderCollapse(True)
                look.setBorderBrush(QColor(theme.colours().line))
                table.setFormat(look)

    def _fit_picture(self, position: int) -> None:
        cursor = QTextCursor(self.page.document())
        cursor.setPosition(position)
        cursor.setPosition(position + 1, QTextCursor.MoveMode.KeepAnchor)
        picture = cursor.charFormat().toImageFormat()
        path = self.page.source().resolved(QUrl(picture.name())).toLocalFile()
        picture.setWidth(min(_PICTURE_WIDTH, QImageReader(path).size().width()))
        cursor.setCharFormat(picture)
