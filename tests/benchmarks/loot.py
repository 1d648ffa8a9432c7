"""The pile of loot and the shop, with as many things on the pile as there are members."""

from itertools import cycle

from mlt_desk.procedures import available
from mlt_desk.procedures.finds import add_loot
from mlt_desk.procedures.loot import split_pile
from mlt_desk.procedures.pile import sell_loot, take_loot
from mlt_desk.rules import Game, perform
from tests.benchmarks.growth import quietly
from tests.benchmarks.measuring import milliseconds, table, typical
from tests.benchmarks.window import main_window, painted


def measure(bench, window, size):
    game, desk = Game(bench.party(size)), window.desk
    coin = game.ruleset.currency.main
    things = (f"idol of god {n} ({coin.format(n + 1)})" for n in range(size))
    line = "; ".join([coin.format(9000), *things])
    window.files.adopt(perform(game, add_loot, (), {"loot": line}).party)
    desk.place_wanted.emit("campaign")
    window.workspace.panel("campaign").show_page("loot")
    page, taker = window.workspace.panel("campaign").page, game.members[0].id
    typed = cycle(("3 silver cups; a good swor", "3 silver cups; a good sword"))
    on_pile = cycle(window.document.game.pile.items)

    def take():
        desk.run(take_loot, [taker], {"things": (next(on_pile).id,)})
        window.document.undo_stack.undo()

    taken = {"grab()": typical(window.grab)}
    taken["a key in the line"] = painted(lambda: page.line.input.setText(next(typed)))
    taken["take a thing, and undo"] = painted(take)
    for each in (sell_loot, split_pile):
        taken[each.id] = typical(lambda each=each: perform(window.document.game, each))
    desk.place_wanted.emit("equipment")
    search, words = window.workspace.panel("equipment").shop.search, cycle(("s", "sw", ""))
    taken["a key in the shop"] = painted(lambda: search.setText(next(words)))
    command = ("do", bench.file(size), add_loot.id, f"loot={line}", "--dry-run")
    taken["mlt-desk do add-loot"] = milliseconds(lambda: quietly(*command))
    window.document.undo_stack.setClean()
    return taken


def run(bench):
    if add_loot.id not in available(Game(bench.party(bench.sizes[0]))):
        return
    with main_window() as window:
        taken = [measure(bench, window, size) for size in bench.sizes]
    rows = [[name, *(each[name] for each in taken)] for name in taken[0]]
    table("Loot", ["ms", *(f"{size:,} members" for size in bench.sizes)], rows)
