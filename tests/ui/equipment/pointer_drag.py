"""Run under Xvfb: drags items with xdotool, and prints the undo step that each drag made."""

import json
import subprocess
import time

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mlt_desk.rules import Draft, Game, new_party
from mlt_desk_ui.app import start
from mlt_desk_ui.equipment.model import place_key

app = QApplication([])
window = start()
draft = Draft(Game(new_party("lantern")))
ash, bram = (draft.add("pc", name=name) for name in ("Ash", "Bram"))
lantern, satchel = (
    draft.holdings.acquire(ash.id, draft.ruleset.new_item(ware)) for ware in ("lantern", "satchel")
)
window.files.adopt(draft.finish())
window.desk.place_wanted.emit("equipment")
QTest.qWaitForWindowExposed(window)
QTest.qWait(300)
inventory, company = window.workspace.panel("equipment").inventory, window.workspace.company
steps = window.document.undo_stack


def middle(view, index):
    return view.viewport().mapToGlobal(view.visualRect(index).center())


def at(key):
    return middle(inventory, inventory.rows.index_of(key))


def drag(start, end):
    before = steps.index()
    points = [start + (end - start) * step / 10 for step in range(11)]
    first, *rest = (f"mousemove {point.x()} {point.y()} sleep 0.03" for point in points)
    pointer = subprocess.Popen(f"xdotool {first} mousedown 1 {' '.join(rest)} mouseup 1".split())
    deadline = time.monotonic() + 20
    while (pointer.poll() is None or steps.index() == before) and time.monotonic() < deadline:
        QTest.qWait(20)
    QTest.qWait(200)
    return steps.undoText()


seen = [drag(at(lantern.id), at(satchel.id))]
seen += [drag(at(satchel.id), at(place_key("stored")))]
seen += [drag(at(satchel.id), middle(company.view, company.rows.index(1, 0)))]
print(json.dumps([*seen, [item.name for item in window.document.game.member(bram.id).items]]))
steps.setClean()
window.close()
