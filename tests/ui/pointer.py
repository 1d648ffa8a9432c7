"""Dragging with a real pointer: xdotool moves it, over a window in an X server of its own."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PySide6.QtTest import QTest

needs_a_pointer = pytest.mark.skipif(
    not all(map(shutil.which, ("xvfb-run", "xdotool"))), reason="needs Xvfb"
)


def printed_by(module):
    """Run a module under Xvfb, and return the JSON that it prints."""
    done = subprocess.run(
        ["xvfb-run", "-a", "-s", "-screen 0 1440x900x24", sys.executable, "-m", module],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"QT_QPA_PLATFORM": "xcb"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def drag(window, start, end):
    """Between two points of the screen. It waits for the undo step that the drop makes."""
    steps = window.document.undo_stack
    before = steps.index()
    points = [start + (end - start) * step / 10 for step in range(11)]
    first, *rest = (f"mousemove {point.x()} {point.y()} sleep 0.03" for point in points)
    pointer = subprocess.Popen(f"xdotool {first} mousedown 1 {' '.join(rest)} mouseup 1".split())
    deadline = time.monotonic() + 20
    while (pointer.poll() is None or steps.index() == before) and time.monotonic() < deadline:
        QTest.qWait(20)
    QTest.qWait(200)
