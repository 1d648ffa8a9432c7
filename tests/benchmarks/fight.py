"""An attack in a fight, until it is painted."""

from mlt_desk.procedures import available
from mlt_desk.rules import Game, perform
from tests.benchmarks.measuring import judged, table, typical
from tests.benchmarks.window import TIMES, longest_stall, main_window, painted


def fight_of(party, rows):
    game = Game(party)
    ours = [member.id for member in game.members if member.is_character][: rows // 2]
    foes = "; ".join(["4 peltasts 9000 hp"] * (rows - len(ours)))
    return perform(game, available(game)["fight"], ours, {"opponents": foes}).party


def measure(window, party, combatants):
    window.document.undo_stack.setClean()
    window.files.adopt(fight_of(party, combatants))
    window.desk.place_wanted.emit("table")
    longest_stall(0.5)
    page, game = window.workspace.panel("table").fight, window.document.game
    page.ours.list.chosen_to_act.emit(game.members[0].id)
    page.theirs.list.picked.emit(game.others[0].id, False)
    grab, attack = typical(window.grab, TIMES), painted(page.acting.attack)
    assert window.document.undo_stack.count() >= TIMES, "no attack was made"
    return attack, judged(attack / grab, at_most=3)


def run(bench):
    with main_window(1280, 720) as window:
        rows = [
            [f"{combatants} rows, {size} members", *measure(window, bench.party(size), combatants)]
            for size, combatants in ((40, 10), (40, 60), (400, 60))
        ]
    table("An attack", ["", "ms", "against grab()"], rows)
