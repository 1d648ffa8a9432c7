"""Working the Retinue and Campaign tabs as a GM does: by their chips, rows, buttons and dialogs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from tests import driving


class Gm:
    def __init__(self, window, qtbot):
        self.window, self.qtbot, self.document = window, qtbot, window.document

    @property
    def game(self):
        return self.document.game

    @property
    def dialog(self):
        return driving.dialog(self.window)

    def page(self, tab, key):
        self.window.workspace.show_place(tab)
        panel = self.window.workspace.panel(tab)
        panel.chips.widgets[key].click()
        self.qtbot.wait(1)
        return panel.page

    def click(self, table, index, modifier=Qt.KeyboardModifier.NoModifier):
        table.scrollTo(index)
        point = table.visualRect(index).center()
        self.qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, modifier, point)

    def pick(self, table, *member_ids):
        for place, member_id in enumerate(member_ids):
            keys = Qt.KeyboardModifier.ControlModifier if place else Qt.KeyboardModifier.NoModifier
            self.click(table, table.rows.index(table.rows.keys.index(member_id), 0), keys)

    def fill(self, **values):
        for key, value in values.items():
            self.dialog.form.editor(key.rstrip("_")).give(value)

    def do(self, buttons, procedure_id, **values):
        """Press a procedure's button, or else its entry under More, and see its dialog through."""
        if button := buttons.buttons.widgets.get(procedure_id):
            assert button.isEnabled()
            button.click()
        else:
            menu = buttons.buttons.widgets["more"].menu()
            menu.aboutToShow.emit()
            title = self.window.desk.procedures()[procedure_id].title
            next(entry for entry in menu.actions() if entry.text() == f"{title}…").trigger()
        self.fill(**values)
        dialog = self.dialog
        assert dialog.go.isEnabled(), dialog.fault.text()
        dialog.go.click()
        if dialog.isVisible():
            dialog.go.click()
        assert not dialog.isVisible()

    def words(self, widget):
        self.qtbot.wait(1)
        return " ".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())
