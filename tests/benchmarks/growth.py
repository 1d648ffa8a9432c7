"""How time and memory grow with ten times the members, in one process."""

import gc
import tracemalloc
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from io import StringIO

from mlt_desk.cli import main
from mlt_desk.exchange.reports import report_file
from mlt_desk.printing import PrintJob, render
from mlt_desk.procedures import available
from mlt_desk.procedures.due import due_list
from mlt_desk.rules import Dice, Game, perform
from mlt_desk.storage import PartyFile
from tests.benchmarks.measuring import judged, milliseconds, table


def quietly(*words):
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        assert main([str(word) for word in words]) == 0


def jobs(bench, size):
    party, file = bench.party(size), bench.file(size)
    roster, imported = bench.folder / "roster.csv", bench.folder / "imported.mltparty"
    quietly("export", file, "--force", "-o", roster)

    def do(procedure_id, **inputs):
        game = Game(party)
        perform(game, available(game)[procedure_id], (), inputs, Dice(bench.seed))

    yield "open", lambda: list(Game(PartyFile(file).read()).problems())
    yield "save", lambda: PartyFile(imported).save(party, overwrite=True)
    yield "generate", partial(bench.generate, size)
    yield (
        "import",
        partial(quietly, "import", roster, "--ruleset", bench.ruleset, "--force", "-o", imported),
    )
    if "payday" in available(Game(party)):
        yield "payday", partial(do, "payday")
    yield "pass a week", partial(do, "wait", days=7)
    if "march" in available(Game(party)):
        yield "march", partial(do, "march", miles=60, terrain="road")
    yield "what is due", partial(due_list, known := Game(party))
    yield "report", partial(report_file, known.party, ".pdf")
    if "repack" in available(Game(party)):
        yield "repack", partial(do, "repack")
    yield "export", partial(render, party, PrintJob())


def cost(work):
    """Milliseconds, and the most MiB allocated."""
    gc.collect()
    taken = min(milliseconds(work) for _ in range(2))
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return taken, peak / 2**20


def run(bench):
    sizes = bench.sizes[-2:]
    small, large = ({name: cost(work) for name, work in jobs(bench, size)} for size in sizes)
    rows = []
    for name in small:
        (ms, mib), (more_ms, more_mib) = small[name], large[name]
        growth = judged(more_ms / ms, at_most=12), judged(more_mib / mib, at_most=12)
        rows.append([name, ms, more_ms, growth[0], mib, more_mib, growth[1]])
    headings = [
        "",
        *(f"ms at {n:,}" for n in sizes),
        "time",
        *(f"MiB at {n:,}" for n in sizes),
        "memory",
    ]
    table("Growth", headings, rows)
