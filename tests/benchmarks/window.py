"""Edits, selection and undo in the window, each until it is painted."""

import time
from itertools import cycle, pairwise
from statistics import median

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from mlt_desk_ui.app import start
from mlt_desk_ui.handouts.after_the_game import AfterTheGameDialog
from mlt_desk_ui.shell.workspace import TABS
from tests.benchmarks.measuring import judged, milliseconds, table, typical

TIMES = 21


def longest_stall(seconds):
    """Let the window run, and return the longest that it kept input waiting, in ms."""
    moments, loop = [time.perf_counter()], QEventLoop()
    ticker = QTimer(interval=1, timeout=lambda: moments.append(time.perf_counter()))
    ticker.start()
    QTimer.singleShot(int(seconds * 1000), loop.quit)
    loop.exec()
    ticker.stop()
    return max(later - earlier for earlier, later in pairwise(moments)) * 1000


def painted(work):
    def until_painted():
        work()
        for _ in range(2):  # Layouts settle in the first pass, and ask for the paint.
            QApplication.processEvents()

    return median(milliseconds(until_painted) for _ in range(TIMES))


def measure(window, party):
    document = window.document
    window.files.adopt(party)
    first, second = (member.id for member in party.members[:2])
    wounds, members = cycle((1, 2)), cycle((second, first))

    def edit():
        document.edit("Edit", lambda draft: draft.change(first, damage=next(wounds)))

    taken = {}
    for tab in TABS:
        window.desk.place_wanted.emit(tab.key)
        longest_stall(0.5)
        document.select([first])
        taken[tab.title, "grab"] = typical(window.grab, TIMES)
        taken[tab.title, "edit"] = painted(edit)
        taken[tab.title, "undo"] = painted(document.undo_stack.undo)
        taken[tab.title, "select"] = painted(lambda: document.select([next(members)]))
    grid = AfterTheGameDialog(window.desk)
    grid.show()
    first_cell, entries = grid.sheets.index(0, 1), cycle(("-1", "-2"))
    taken["After the game", "grab"] = typical(grid.grab, TIMES)
    taken["After the game", "edit"] = painted(
        lambda: grid.sheets.setData(first_cell, next(entries))
    )
    grid.accept()
    window.desk.place_wanted.emit("character")
    longest_stall(1)
    edit()
    QApplication.processEvents()
    taken["Character", "stall"] = longest_stall(1.8)
    return taken


def run(bench):
    app = QApplication.instance() or QApplication([])
    window = start()
    window.resize(1440, 880)
    # The sizes take turns, and the best round counts, since a machine's pace drifts.
    rounds = [{size: measure(window, bench.party(size)) for size in bench.sizes} for _ in range(3)]
    taken = {
        size: {key: min(each[size][key] for each in rounds) for key in rounds[0][size]}
        for size in bench.sizes
    }
    rows = []
    for tab, work in taken[40]:
        if work != "grab":
            over_grab = max(taken[size][tab, work] / taken[size][tab, "grab"] for size in (40, 400))
            growth = taken[400][tab, work] / taken[40][tab, work]
            stall = work == "stall"
            rows.append(
                [
                    "Longest wait for the preview and backup" if stall else f"{tab}: {work}",
                    *(each[tab, work] for each in taken.values()),
                    judged(over_grab, at_most={"stall": 10, "select": 1000}.get(work, 3)),
                    "" if stall else judged(growth, at_most=1.5),
                ]
            )
    sizes = [f"{size:,} members" for size in bench.sizes]
    table("The window", ["ms", *sizes, "against grab()", "400 against 40"], rows)
    window.document.undo_stack.setClean()
    window.close()
    app.processEvents()
