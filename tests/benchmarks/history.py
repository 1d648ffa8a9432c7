"""Edits and changes of page in a long campaign, against the same party when it was new."""

from functools import partial
from itertools import cycle

from mlt_desk.party import FUND, HOUR, JournalLine, LedgerLine
from mlt_desk_ui.shell.workspace import TABS
from tests.benchmarks.measuring import judged, table
from tests.benchmarks.window import longest_stall, main_window, painted

LINES = 50_000
CAMPAIGN_PAGES = ("calendar", "due", "treasure", "ledger", "journal")


def with_history(party):
    """Two years of play, in which the common fund gains and spends alike."""
    times = [number // 3 * HOUR for number in range(LINES)]
    journal = (
        JournalLine(time=time, text=f"The watch reports sighting {n}.", secret=n % 5 == 0)
        for n, time in enumerate(times)
    )
    ledger = (
        LedgerLine(time=time, account=FUND, text=f"Bargain {n}", money=-600 if n % 2 else 600)
        for n, time in enumerate(times)
    )
    return party.evolve(journal=(*party.journal, *journal), ledger=(*party.ledger, *ledger))


def measure(window, party):
    document, workspace = window.document, window.workspace
    document.undo_stack.setClean()
    window.files.adopt(party)
    places = {t.title: partial(workspace.show_place, t.key) for t in TABS if t.key != "campaign"}
    places |= {
        f"Campaign, {p}": partial(workspace.show_page, "campaign", p) for p in CAMPAIGN_PAGES
    }
    sums, taken = cycle((7, 8)), {}

    def spend(draft):
        draft.change_party(fund=next(sums))
        draft.log("A toll is paid.")

    edit = partial(document.edit, "Toll", spend)

    def edit_elsewhere():
        workspace.show_place("premise")
        edit()

    for name, show in places.items():
        taken[name, "first shown"] = painted(show, 1)
        longest_stall(0.3)
        taken[name, "edit"] = painted(edit, 7)
        if name != "Premise":
            taken[name, "shown after an edit"] = painted(show, 5, first=edit_elsewhere)
    workspace.show_place("table")
    document.set_players_looking(True)
    taken["Table, with players looking", "edit"] = painted(edit, 7)
    document.set_players_looking(False)
    edit()
    taken["The backup, 1.5 s after an edit", "longest wait"] = longest_stall(1.8)
    return taken


def run(bench):
    new = bench.party(40).evolve(clock=LINES // 3 * HOUR, last_payday=LINES // 3 * HOUR)
    old = with_history(new)
    with main_window() as window:
        measure(window, new)  # So that neither pays for making the tabs.
        short, long = measure(window, new), measure(window, old)
    rows = [
        [f"{place}: {work}", ms, long[place, work], judged(long[place, work] / ms, at_most=2)]
        for (place, work), ms in short.items()
    ]
    table("A long campaign", ["ms", "new", f"{LINES:,} lines of each", ""], rows)
