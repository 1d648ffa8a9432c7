"""Run under Xvfb: drags scores with xdotool, and prints Strength and Intelligence after each."""

import json
import subprocess
import time

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mlt_desk.rules import new_party
from mlt_desk_ui.app import start

app = QApplication([])
window = start()
window.files.adopt(new_party("mlt"))
window.desk.run("add-pc")
window.desk.run("type-scores", window.document.selection, {"scores": "17 15 13 12 10 8"})
window.desk.place_wanted.emit("character")
QTest.qWaitForWindowExposed(window)
board = window.workspace.panel("character").form.editor("scores")


def drag(source, target):
    QTest.qWait(200)
    before = board.scores
    start, end = (each.mapToGlobal(each.rect().center()) for each in (source, target))
    points = [start + (end - start) * step / 10 for step in range(11)]
    first, *rest = (f"mousemove {point.x()} {point.y()} sleep 0.03" for point in points)
    pointer = subprocess.Popen(f"xdotool {first} mousedown 1 {' '.join(rest)} mouseup 1".split())
    deadline = time.monotonic() + 20
    while (pointer.poll() is None or board.scores == before) and time.monotonic() < deadline:
        QTest.qWait(20)
    return board.scores[:2]


slots, tray = board.slots.widgets, board.tokens
seen = [drag(tray.widgets[0], slots[0])]
seen += [drag(tray.widgets[0], slots[1]), drag(slots[0], slots[1])]
print(json.dumps(seen))
window.document.undo_stack.setClean()
window.close()
