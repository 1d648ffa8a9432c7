"""What the benchmarks share: parties of a given size, medians and tables."""

import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from mlt_desk.rules import Dice, Draft, Game, new_party
from mlt_desk.storage import party_to_bytes

PROGRAM = str(Path(sys.executable).with_name("mlt-desk"))


@dataclass
class Bench:
    folder: Path
    ruleset: str
    seed: int
    sizes: tuple[int, ...]
    peer: str | None
    against: str
    parties: dict = field(default_factory=dict)

    def generate(self, size):
        """PCs with their retinues, until there are at least this many members.

        Every size starts with the same ones, so that the window is timed on like work.
        """
        draft = Draft(Game(new_party(self.ruleset, name="Benchmark")), Dice(self.seed))
        with draft.quietly("Starting money and gear"):
            while (lacking := size - len(draft.added)) > 0:
                draft.ruleset.generate(draft, max(1, lacking // 12) if len(draft.added) > 40 else 1)
        return draft.finish()

    def party(self, size):
        if size not in self.parties:
            self.parties[size] = self.generate(size)
        return self.parties[size]

    def file(self, size):
        path = self.folder / f"party-{size}.mltparty"
        path.write_bytes(party_to_bytes(self.party(size)))
        return path


def milliseconds(work):
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def typical(work, times=5):
    return median(milliseconds(work) for _ in range(times))


def command(*words, cwd=None, env=None):
    done = subprocess.run([str(word) for word in words], capture_output=True, cwd=cwd, env=env)
    assert done.returncode == 0, (words, done.stdout[-500:], done.stderr[-500:])


def judged(ratio, *, at_most=None, at_least=None):
    missed = ratio > at_most if at_most else at_least is not None and ratio < at_least
    return f"{ratio:.2f}×" + " (missed)" * missed


def table(title, headings, rows):
    """As Markdown."""
    print(f"\n### {title}\n")
    for row in (headings, ["---"] * len(headings), *rows):
        cells = (f"{cell:,.1f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
