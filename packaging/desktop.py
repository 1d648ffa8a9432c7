"""Put MLT Desk in this user's Linux menu, and open `.mltparty` files with it."""

import argparse
import os
import re
import shutil
import sys
from pathlib import Path

import environment
from environment import ROOT, SetupError

TEMPLATES = Path(__file__).resolve().parent / "linux"
IN_BUNDLE = getattr(sys, "frozen", False)
RESOURCES = TEMPLATES.parent if IN_BUNDLE else ROOT / "resources"
ICON = RESOURCES / "mlt_desk_resources" / "icons" / "mlt-desk.svg"


def quoted(word: str) -> str:
    """One argument of an Exec line, which the desktop unescapes twice."""
    escaped = re.sub(r'(["`$\\])', r"\\\1", word).replace("\\", "\\\\").replace("%", "%%")
    return f'"{escaped}"'


def install(command: list[str]) -> int:
    if sys.platform != "linux":
        raise SetupError("Desktop entries are for Linux.")
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    entry = (TEMPLATES / "mlt-desk.desktop").read_text(encoding="utf-8")
    entry = entry.replace("Exec=mlt-desk", f"Exec={' '.join(map(quoted, command))}")
    files = {
        "applications/mlt-desk.desktop": entry.encode(),
        "mime/packages/mlt-desk.xml": (TEMPLATES / "mlt-desk.xml").read_bytes(),
        "icons/hicolor/scalable/apps/mlt-desk.svg": ICON.read_bytes(),
    }
    for name, content in files.items():
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).write_bytes(content)
        print(data / name)
    indexers = {"update-mime-database": "mime", "update-desktop-database": "applications"}
    for indexer, folder in indexers.items():
        if not (shutil.which(indexer) and environment.succeeds(indexer, data / folder)):
            environment.say(f"{indexer} did not run, so parties may not open with a double click.")
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", help="an installed mlt-desk (default: this checkout)")
    name = parser.parse_args().program
    if name is None:
        return install([sys.executable, str(ROOT / "packaging" / "start.py")])
    program = shutil.which(name)
    if program is None:
        raise SetupError(f"There is no program {name}.")
    return install([str(Path(program).absolute())])


if __name__ == "__main__":
    environment.run_script(main)
