"""ACKS's magic: reading its tables, rolling a great hoard, and identifying all of it."""

from dataclasses import replace

from mlt_desk.procedures import procedure_named
from mlt_desk.rules import Game
from tests.benchmarks.growth import quietly
from tests.benchmarks.measuring import milliseconds, table, typical
from tests.benchmarks.window import main_window, painted


def measure(bench, window, size):
    game, desk = Game(bench.party(size)), window.desk
    taken = {"read the magic items": milliseconds(lambda: game.ruleset.shop.rarities)}
    window.files.adopt(game.party)
    desk.place_wanted.emit("campaign")
    window.workspace.panel("campaign").show_page("loot")
    roll, identify = (procedure_named(game, key) for key in ("roll-treasure", "identify"))

    def undone(procedure, **inputs):
        desk.run(procedure, (), inputs)
        window.document.undo_stack.undo()

    taken["grab()"] = typical(window.grab)
    taken["roll type R, and undo"] = painted(lambda: undone(roll, type="r"))
    desk.run(roll, (), {"type": "r"})
    taken["identify all, and undo"] = painted(lambda: undone(identify, item="all"))
    command = ("do", bench.file(size), roll.id, "type=r", "--dry-run")
    taken["mlt-desk do roll-treasure"] = milliseconds(lambda: quietly(*command))
    window.document.undo_stack.setClean()
    return taken


def run(bench):
    bench = replace(bench, ruleset="acks", parties={})
    with main_window() as window:
        taken = [measure(bench, window, size) for size in bench.sizes]
    rows = [[name, *(each[name] for each in taken)] for name in taken[0]]
    table("Hoards in ACKS", ["ms", *(f"{size:,} members" for size in bench.sizes)], rows)
