from PySide6.QtCore import QUrl

from tests.driving import button, click, dialog


def test_links_lead_to_the_manuals_own_pages_and_nowhere_else(window):
    window.menus.actions["Manual"].trigger()
    manual = dialog(window)
    manual.page.anchorClicked.emit(QUrl("first-party.md"))
    assert manual.page.toPlainText().startswith("A first party")
    manual.page.anchorClicked.emit(QUrl("no-such-page.md"))
    assert manual.page.source().fileName() == "first-party.md"
    click(button(manual, "Back"))
    assert manual.page.source().fileName() == "README.md"
