"""An attack in a fight, until it is painted."""

from mlt_desk.procedures import available
from mlt_desk.rules import Game, generate_party, perform
from tests.benchmarks.measuring import judged, table, typical
from tests.benchmarks.window import TIMES, longest_stall, main_window, painted


def fight_of(party, rows):
    game = Game(party)
    ours = [member.id for member in game.members if member.is_character][: rows // 2]
    harmless = " Fight -30" if party.ruleset == "tartary" else ""  # There, they strike back.
    foes = "; ".join([f"4 peltasts 9000 hp{harmless}"] * (rows - len(ours)))
    return perform(game, available(game)["fight"], ours, {"opponents": foes}).party


def measure(window, party, combatants):
    window.document.undo_stack.setClean()
    window.files.adopt(fight_of(party, combatants))
    window.desk.place_wanted.emit("table")
    longest_stall(0.5)
    page, game = window.workspace.panel("table").fight, window.document.game
    page.ours.list.chosen_to_act.emit(game.members[0].id)
    page.theirs.list.picked.emit(game.others[0].id, False)
    if party.ruleset == "dreadful":  # A gun would run dry.
        page.acting.cards.point_to(page.acting.cards.attacks.rowCount() - 1)
    grab, attack = typical(window.grab, TIMES), painted(page.acting.attack)
    assert window.document.undo_stack.count() >= TIMES, "no attack was made"
    return attack, judged(attack / grab, at_most=3)


def run(bench):
    sizes = ((40, 10), (40, 60), (400, 60))
    fights = [(f"{size} members", bench.party(size), number) for size, number in sizes]
    fights += [(game, generate_party(game, pcs=30, seed=1), 60) for game in ("tartary", "dreadful")]
    with main_window(1280, 720) as window:
        rows = [[f"{n} rows, {name}", *measure(window, party, n)] for name, party, n in fights]
    table("An attack", ["", "ms", "against grab()"], rows)
