"""Run under Xvfb: drags scores with xdotool, and prints Strength and Intelligence after each."""

import json

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mlt_desk.rules import new_party
from mlt_desk_ui.app import start
from tests.ui.pointer import drag

app = QApplication([])
window = start()
window.files.adopt(new_party("mlt"))
window.desk.run("add-pc")
window.desk.run("type-scores", window.document.selection, {"scores": "17 15 13 12 10 8"})
window.desk.place_wanted.emit("character")
QTest.qWaitForWindowExposed(window)
QTest.qWait(300)
board = window.workspace.panel("character").form.editor("scores")


def assign(source, target):
    drag(window, *(each.mapToGlobal(each.rect().center()) for each in (source, target)))
    return board.scores[:2]


slots, tray = board.slots.widgets, board.tokens
seen = [assign(tray.widgets[0], slots[0])]
seen += [assign(tray.widgets[0], slots[1]), assign(slots[0], slots[1])]
print(json.dumps(seen))
window.document.undo_stack.setClean()
window.close()
