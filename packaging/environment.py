"""The checkout's `.venv`, kept in step with the lock file.

Like all that `start.py` imports, this needs only the standard library, and loads on a Python
too old for the app so that it can say so.
"""

from __future__ import annotations

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
OLDEST_PYTHON = (3, 11)
SOURCE_FOLDERS = ("mlt_desk", "ui", "resources")
IMPORT_FOLDERS = (".", "ui", "resources")


class SetupError(Exception):
    """Why a script cannot go on, as a sentence for its user."""


def programs_folder(venv: Path) -> Path:
    return venv / ("Scripts" if os.name == "nt" else "bin")


PROGRAMS = programs_folder(VENV)


def program(name: str, folder: Path = PROGRAMS) -> Path:
    return folder / (f"{name}.exe" if os.name == "nt" else name)


def say(message: str) -> None:
    """Report on standard error: standard output is the app's, and may be piped."""
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: object, **variables: str) -> bool:
    """Run a step of the set-up, which may neither ask nor write to standard output."""
    status = subprocess.call(
        [str(word) for word in command],
        cwd=ROOT,
        env={**os.environ, **variables},
        stdin=subprocess.DEVNULL,
        stdout=2,
    )
    return status == 0


def require(*command: object) -> None:
    if not succeeds(*command):
        raise SetupError(f"This failed, for the reason above: {' '.join(map(str, command))}")


def run_script(main: Callable[[], int]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        oldest = ".".join(map(str, OLDEST_PYTHON))
        sys.exit(f"MLT Desk needs Python {oldest} or later; this is {sys.version.split()[0]}.")
    try:
        sys.exit(main())
    except (SetupError, OSError) as error:
        say(str(error))
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)


def prepare(*groups: str, venv: Path = VENV) -> None:
    """Install the app and these dependency groups, unless that was done for this lock file."""
    stamp = venv / "prepared.json"
    inputs = b"".join((ROOT / name).read_bytes() for name in ("uv.lock", "pyproject.toml"))
    digest = hashlib.sha256(inputs).hexdigest()
    try:
        last_root, last_digest, last_groups = json.loads(stamp.read_bytes())
    except (OSError, ValueError):
        last_root, last_digest, last_groups = str(ROOT), "", []
    moved = last_root != str(ROOT)
    whole = all(program(name, programs_folder(venv)).exists() for name in ("python", "mlt-desk"))
    if whole and not moved and last_digest == digest and set(groups) <= set(last_groups):
        return
    wanted = sorted({*groups, *(last_groups if last_digest == digest else [])})
    stamp.unlink(missing_ok=True)
    install(wanted, venv, afresh=moved)
    stamp.write_text(json.dumps([str(ROOT), digest, wanted]), encoding="utf-8")


def install(groups: list[str], venv: Path, *, afresh: bool) -> None:
    # Imported here because it is slow to load, and a second run never needs it.
    from uv_program import find_uv

    say("Setting up MLT Desk. Later runs skip this.")
    # To compile, uv would start Python before the source paths are safe to read.
    options = ["--frozen", "--no-default-groups", "--no-python-downloads", "--no-compile-bytecode"]
    if venv == VENV:
        options.append("--inexact")  # It keeps the rulesets that the user has added.
    options += [f"--group={group}" for group in groups]
    if afresh:  # Installed programs hold the path of the folder that they were made in.
        options.append("--reinstall")
    python = program("python", programs_folder(venv))
    options += ["--python", str(python) if python.exists() else sys.executable]
    make_source_paths_relative(venv)  # Or a Python that they have broken could not be mended.
    if not succeeds(find_uv(), "sync", *options, UV_PROJECT_ENVIRONMENT=str(venv)):
        raise SetupError(
            "MLT Desk's libraries could not be installed; the reason is above. "
            "The first run needs to reach pypi.org."
        )
    make_source_paths_relative(venv)
    succeeds(python, "-m", "compileall", "-qq", "-j0", venv, *SOURCE_FOLDERS)


def make_source_paths_relative(venv: Path) -> None:
    """The checkout's path is written as UTF-8, and Python 3.11 reads it in the system's encoding.

    Without it, nothing in the file depends on a folder's name, such as “José Müller”.
    """
    for pattern in ("Lib/site-packages", "lib/*/site-packages"):
        for file in venv.glob(f"{pattern}/*mlt_desk.pth"):
            if not file.read_bytes().isascii():
                lines = [os.path.relpath(ROOT / name, file.parent) for name in IMPORT_FOLDERS]
                file.unlink()  # It may be a hard link into uv's cache.
                file.write_text("\n".join(lines), encoding="ascii")
