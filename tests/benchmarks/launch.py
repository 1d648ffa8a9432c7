"""From starting the process to the window's first paint, against a bare PySide6 window."""

import subprocess
import sys
import time
from statistics import median

from tests.benchmarks.measuring import judged, table

# Stands in for `exec`: it waits for the first paint, reports, and ends the process.
PROBE = """
import os, sys
from PySide6.QtWidgets import QApplication, QMainWindow

def until_painted(app):
    window = next(w for w in app.topLevelWidgets() if isinstance(w, QMainWindow))
    while not window.windowHandle().isExposed():
        app.processEvents()
    window.repaint()
    status = "/proc/self/status"
    lines = open(status).readlines() if os.path.exists(status) else ["VmHWM: 0"]
    print(next(line.split()[1] for line in lines if line.startswith("VmHWM")), flush=True)
    os._exit(0)

QApplication.exec = until_painted
"""
BARE = PROBE + "app = QApplication([]); w = QMainWindow(); w.show(); app.exec()"
LIBRARIES = (
    """
import pydantic

class Record(pydantic.BaseModel):
    name: str = pydantic.Field(default="")

Record()
"""
    + PROBE
    + """
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

app = QApplication([])
w = QMainWindow()
w.setCentralWidget(QLabel("Text", alignment=Qt.AlignmentFlag.AlignCenter))
w.resize(1440, 880)
w.show()
app.exec()
"""
)
OURS = PROBE + "from mlt_desk.cli import main; main(sys.argv[1:])"


def launched(*arguments):
    """Milliseconds and MiB."""
    start = time.perf_counter()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", *arguments], **pipes) as process:
        kib = int(process.stdout.readline())
        return (time.perf_counter() - start) * 1000, kib / 1024


def run(bench):
    cases = {
        "A bare window": [BARE],
        "Full size, with one label and one pydantic model": [LIBRARIES],
        "The start page": [OURS],
    }
    cases |= {f"{size:,} members": [OURS, bench.file(size)] for size in bench.sizes}
    rounds = [{name: launched(*case) for name, case in cases.items()} for _ in range(11)]
    taken = {name: [median(each[name][n] for each in rounds) for n in (0, 1)] for name in cases}
    bare_ms, bare_mib = taken["A bare window"]
    rows = []
    for name, (ms, mib) in taken.items():
        limits = (3, 2.5) if name == "40 members" else (1000, 1000)
        memory = judged(mib / bare_mib, at_most=limits[1]) if bare_mib else ""
        rows.append([name, ms, judged(ms / bare_ms, at_most=limits[0]), mib, memory])
    table("Launch", ["", "ms", "against bare", "MiB", "against bare"], rows)
