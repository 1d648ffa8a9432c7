"""The notices and licences of the app, its fonts and, in a bundle, its libraries."""

from pathlib import Path

from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from mlt_desk_resources import FOLDER, NOTICES_FOLDER
from mlt_desk_ui.shell.manual import set_type
from mlt_desk_ui.widgets.basics import Dialog, Growing, button, column, row


def notice_files() -> dict[str, Path]:
    """By title, in the order shown."""
    fonts = sorted((FOLDER / "fonts").glob("LICENSE-*.txt"))
    libraries = sorted((FOLDER / "licences").glob("*.txt"), key=lambda path: path.name.lower())
    return {
        "Games and credits": NOTICES_FOLDER / "NOTICE.md",
        "MLT Desk’s licence": NOTICES_FOLDER / "LICENSE",
        **{f"{path.stem.removeprefix('LICENSE-')} font": path for path in fonts},
        **{path.stem: path for path in libraries},
    }


class NoticesDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Notices and licences")
        self._files = notice_files()
        self.titles = QListWidget()
        self.titles.setAccessibleName("Notices")
        self.titles.setFixedWidth(250)
        self.titles.setStyleSheet("QListWidget::item { padding: 4px 8px; }")
        self.titles.addItems(list(self._files))
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName("Text")
        self.page.document().setDocumentMargin(18)
        self.titles.currentTextChanged.connect(self._show)
        self.titles.setCurrentRow(0)
        close = row(None, button("Close", self.accept, "primary"))
        self.setLayout(column(row(self.titles, Growing(self.page)), close, margins=12))
        self.resize(980, min(700, self.screen().availableGeometry().height() - 60))

    def _show(self, title: str) -> None:
        path = self._files[title]
        text = path.read_text(encoding="utf-8")
        if path.suffix == ".md":
            self.page.setMarkdown(text)
            set_type(self.page.document())
        else:
            self.page.setPlainText(text)
