"""Sizing a dialog to what it holds."""

from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtWidgets import QDialog, QScrollArea


def grow_to_fit(dialog: QDialog, body: QScrollArea, beyond_body: int) -> None:
    """As far as the screen allows. `beyond_body` is the height of the dialog's other parts."""
    content = body.widget()
    assert content is not None
    QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    wanted = content.heightForWidth(dialog.width() - 12) + beyond_body
    screen = dialog.screen().availableGeometry()
    dialog.resize(dialog.width(), max(dialog.height(), min(wanted, screen.height() - 60)))
    if dialog.isVisible() and (over := dialog.frameGeometry().bottom() + 10 - screen.bottom()) > 0:
        dialog.move(dialog.x(), max(screen.top(), dialog.y() - over))
