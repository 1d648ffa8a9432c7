"""An attack in a fight, until it is painted."""

from PySide6.QtWidgets import QApplication

from mlt_desk.procedures import available
from mlt_desk.rules import Game, generate_party, perform
from mlt_desk_ui.app import start
from tests.benchmarks.measuring import judged, table, typical
from tests.benchmarks.window import TIMES, longest_stall, painted


def fight_of(party, rows):
    game = Game(party)
    ours = [member.id for member in game.members if member.is_character][: rows // 2]
    foes = "; ".join(["4 peltasts 9000 hp"] * (rows - len(ours)))
    return perform(game, available(game)["fight"], ours, {"opponents": foes}).party


def run(bench):
    app = QApplication.instance() or QApplication([])
    window, rows = start(), []
    window.resize(1280, 720)
    sizes = ((40, 10), (40, 60), (400, 60))
    fights = [(f"{size} members", bench.party(size), number) for size, number in sizes]
    fights += [(game, generate_party(game, pcs=30, seed=1), 60) for game in ("tartary", "dreadful")]
    for name, party, combatants in fights:
        window.document.undo_stack.setClean()
        window.files.adopt(fight_of(party, combatants))
        window.desk.place_wanted.emit("table")
        longest_stall(0.5)
        page, game = window.workspace.panel("table").fight, window.document.game
        page.ours.list.chosen_to_act.emit(game.members[0].id)
        page.theirs.list.picked.emit(game.others[0].id, False)
        grab, attack = typical(window.grab, TIMES), painted(page.acting.attack)
        rows.append([f"{combatants} rows, {name}", attack, judged(attack / grab, at_most=3)])
    table("An attack", ["", "ms", "against grab()"], rows)
    window.document.undo_stack.setClean()
    window.close()
    app.processEvents()
