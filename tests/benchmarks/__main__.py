"""Time every feature, through the window and the command line, on parties from fresh seeds.

python3 packaging/start.py --bench [--huge] [--ruleset ID] [--against COMMIT] [--peer PATH]
                                  [PART]...
"""

import argparse
import os
import platform
import secrets
import shutil
import tempfile
from importlib import import_module
from pathlib import Path

from mlt_desk.process import tune_for_speed
from tests.benchmarks.measuring import Bench

PARTS = (
    *("launch", "earlier", "commands", "window", "history"),
    *("growth", "merging", "loot", "hoards", "fight"),
)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all if none")
parser.add_argument("--huge", action="store_true", help="also 4,000 members")
parser.add_argument("--ruleset", default="mlt")
parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
parser.add_argument("--peer", default=shutil.which("makesheets"), help="dungeonsheets' program")
parser.add_argument("--against", metavar="COMMIT", default="7037afa", help="0.1.0 unless given")
given = parser.parse_args()

if platform.system() == "Linux" and not os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

tune_for_speed()  # As the app does.
with tempfile.TemporaryDirectory() as folder:
    os.environ["MLT_DESK_HOME"] = folder
    # Every process runs from bytecode, as an installed program does.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(Path(folder, "bytecode"))
    sizes = (4, 40, 400, 4000) if given.huge else (4, 40, 400)
    bench = Bench(Path(folder), given.ruleset, given.seed, sizes, given.peer, given.against)
    print(f"{given.ruleset}, seed {given.seed}, Python {platform.python_version()}, ", end="")
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    for part in given.parts or PARTS:
        import_module(f"tests.benchmarks.{part}").run(bench)
