"""Run under Xvfb: drags items with xdotool, and prints the undo step that each drag made."""

import json

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mlt_desk.rules import Draft, Game, add_to_pile, new_party
from mlt_desk_ui.app import start
from mlt_desk_ui.equipment.model import place_key
from tests.ui.pointer import drag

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


def step_made(start, end):
    drag(window, start, end)
    return steps.undoText()


seen = [step_made(at(lantern.id), at(satchel.id))]
seen += [step_made(at(satchel.id), at(place_key("stored")))]
seen += [step_made(at(satchel.id), middle(company.view, company.rows.index(1, 0)))]
shop, campaign = window.workspace.panel("equipment").shop, window.workspace.panel("campaign")
to_ash = middle(company.view, company.rows.index(0, 0))
draft = Draft(window.document.game)
draft.holdings.receive(ash.id, 100)
add_to_pile(draft, [draft.ruleset.shop.custom_item("Idol")])
window.document.commit("Find", draft.finish())
seen += [step_made(middle(shop.list, shop.wares.index(1, 0)), at(place_key("stored")))]
seen += [step_made(middle(shop.list, shop.wares.index(0, 0)), to_ash)]
window.desk.place_wanted.emit("campaign")
campaign.show_page("loot")
QTest.qWait(200)
table = campaign.page.table
seen += [step_made(middle(table, table.rows.index(0, 0)), to_ash)]
seen += [[f"{item.name} {item.place}" for item in window.document.game.member(ash.id).items]]
print(json.dumps([*seen, [item.name for item in window.document.game.member(bram.id).items]]))
steps.setClean()
window.close()
