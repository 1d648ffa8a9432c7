"""Edits, selection and undo in the window, each until it is painted."""

import time
from contextlib import contextmanager
from itertools import cycle, pairwise
from statistics import median

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from mlt_desk.rules import Game
from mlt_desk_ui.app import start
from mlt_desk_ui.handouts.after_the_game import AfterTheGameDialog
from mlt_desk_ui.shell.workspace import TABS
from tests.benchmarks.measuring import judged, milliseconds, table, typical

TIMES = 15
TARGETS = {"edit": 2, "undo": 2, "preview": 20, "stall": 10}
"""Against `grab()`."""
TITLES = {
    "preview": "Selecting a member, until the preview shows the sheet",
    "stall": "Longest wait for the preview and backup",
}


@contextmanager
def main_window(width=1440, height=880):
    app = QApplication.instance() or QApplication([])
    window = start()
    window.resize(width, height)
    yield window
    window.document.undo_stack.setClean()
    window.close()
    app.processEvents()


def longest_stall(seconds):
    """Let the window run, and return the longest that it kept input waiting, in ms."""
    moments, loop = [time.perf_counter()], QEventLoop()
    ticker = QTimer(interval=1, timeout=lambda: moments.append(time.perf_counter()))
    ticker.start()
    QTimer.singleShot(int(seconds * 1000), loop.quit)
    loop.exec()
    ticker.stop()
    return max(later - earlier for earlier, later in pairwise(moments)) * 1000


def painted(work, times=TIMES, first=lambda: None):
    """The median time of the work. What is done `first` each time is not counted."""

    def until_painted(step):
        step()
        for _ in range(2):  # Layouts settle in the first pass, and ask for the paint.
            QApplication.processEvents()

    def timed():
        until_painted(first)
        return milliseconds(lambda: until_painted(work))

    return median(timed() for _ in range(times))


def previewed(window):
    """Each time the member is of another packet, which has yet to be drawn."""
    document, view = window.document, window.workspace.preview.view
    heads = document.game.heads()[:8]

    def select(member):
        before = view.pdf
        document.select([member.id])
        while view.pdf is before:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    document.select([heads[-1].id])
    longest_stall(0.5)
    members = iter(heads)
    return painted(lambda: select(next(members)), len(heads), lambda: longest_stall(0.2))


def measure(window, party):
    document = window.document
    document.undo_stack.setClean()
    window.files.adopt(party)
    first, second = (member.id for member in party.members[:2])
    wounds, members = cycle((1, 2)), cycle((second, first))

    def edit():
        document.edit("Edit", lambda draft: draft.change(first, damage=next(wounds)))

    taken = {}
    for tab in TABS:
        window.desk.place_wanted.emit(tab.key)
        longest_stall(0.3)
        document.select([first])
        taken[tab.title, "grab"] = typical(window.grab, TIMES)
        taken[tab.title, "edit"] = painted(edit)
        taken[tab.title, "undo"] = painted(document.undo_stack.undo)
        taken[tab.title, "select"] = painted(lambda: document.select([next(members)]))
    finder, letters = window.workspace.bar.finder, cycle(("sp", "spe"))
    window.activateWindow()
    finder.begin()
    taken["Ctrl+K", "grab"] = typical(window.grab, TIMES)
    taken["Ctrl+K", "letter"] = painted(lambda: finder.setText(next(letters)))
    finder.leave()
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
    if len(Game(party).heads()) > 1:
        taken["Character", "preview"] = previewed(window)
    edit()
    QApplication.processEvents()
    taken["Character", "stall"] = longest_stall(1.8)
    return taken


def run(bench):
    with main_window() as window:
        # The sizes take turns, and the better round counts, since a machine's pace drifts.
        rounds = [{n: measure(window, bench.party(n)) for n in bench.sizes} for _ in range(2)]
    taken = {
        size: {key: min(each[size][key] for each in rounds) for key in rounds[0][size]}
        for size in bench.sizes
    }
    rows = []
    for tab, work in (key for key in taken[40] if key[1] != "grab"):
        over_grab = max(taken[size][tab, work] / taken[size][tab, "grab"] for size in (40, 400))
        growth = taken[400][tab, work] / taken[40][tab, work]
        rows.append(
            [
                TITLES.get(work, f"{tab}: {work}"),
                *(each.get((tab, work), "") for each in taken.values()),
                judged(over_grab, at_most=TARGETS.get(work)),
                "" if work in TITLES else judged(growth, at_most=1.5),
            ]
        )
    sizes = [f"{size:,} members" for size in bench.sizes]
    table("The window", ["ms", *sizes, "against grab()", "400 against 40"], rows)
