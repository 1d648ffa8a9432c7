"""A message in place of the window. It uses nothing of ours, since that may be what failed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox


def show_alert(title: str, sentence: str) -> None:
    if QApplication.instance() is None:
        QApplication(["mlt-desk"])
    box = QMessageBox(QMessageBox.Icon.Critical, title, sentence)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()
