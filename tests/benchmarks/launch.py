"""From starting the process to the window's first paint, and memory once the preview is drawn."""

import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from tests.benchmarks.measuring import judged, table

# Stands in for `exec`: it reports the first paint, and then runs until it is ended.
PROBE = """
import sys
from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication, QMainWindow

def until_painted(app):
    window = next(w for w in app.topLevelWidgets() if isinstance(w, QMainWindow))
    while not window.windowHandle().isExposed():
        app.processEvents()
    window.repaint()
    print(flush=True)
    QEventLoop().exec()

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
OURS = "import mlt_desk_ui" + PROBE + "from mlt_desk.cli import main; main()"
BARE_NAME, LIBRARIES_NAME = "A bare window", "Full size, with one label and one pydantic model"
SETTLING_SECONDS = 2.5
"""Time for the preview to be drawn."""


@contextmanager
def first_painted(*arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", *arguments], **pipes) as process:
        try:
            assert process.stdout.readline(), "no window was shown"
            yield process
        finally:
            process.kill()


def launch_time(arguments):
    start = time.perf_counter()
    with first_painted(*arguments):
        return (time.perf_counter() - start) * 1000


def peak_mib(pid):
    """The most that a process and its children have held. Only Linux tells."""
    status = Path(f"/proc/{pid}/status").read_text()
    own = int(status.partition("VmHWM:")[2].split()[0]) / 1024
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return own + sum(map(peak_mib, children))


def memory(arguments):
    with first_painted(*arguments) as process:
        time.sleep(SETTLING_SECONDS)
        return peak_mib(process.pid)


def run(bench):
    cases = {BARE_NAME: [BARE], LIBRARIES_NAME: [LIBRARIES], "The start page": [OURS]}
    cases |= {f"{size:,} members": [OURS, bench.file(size)] for size in bench.sizes}
    rounds = [{name: launch_time(case) for name, case in cases.items()} for _ in range(7)]
    times = {name: median(each[name] for each in rounds) for name in cases}
    held = {name: memory(case) for name, case in cases.items() if sys.platform == "linux"}
    rows = []
    for name, ms in times.items():
        most_time, most_memory = (2, 3) if name == "40 members" else (None, None)
        rows.append([name, ms, judged(ms / times[LIBRARIES_NAME], at_most=most_time)])
        if held:
            rows[-1] += [held[name], judged(held[name] / held[BARE_NAME], at_most=most_memory)]
    table("Launch", ["", "ms", "against full size", "MiB", "against bare"], rows)
