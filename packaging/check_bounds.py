"""Run the tests with the oldest release of each library that pyproject.toml allows.

python3 packaging/check_bounds.py [PYTEST ARGS]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import environment
import system_libraries
from environment import ROOT, SetupError, program, succeeds
from uv_program import find_uv


def install_oldest(folder: Path) -> Path:
    """Returns the new environment's Python. The tools for testing are not held back."""
    uv, project = find_uv(), ROOT / "pyproject.toml"
    venv, pins = folder / "venv", folder / "oldest.txt"
    python = program("python", environment.programs_folder(venv))
    oldest = ("--resolution", "lowest-direct", "--no-deps", "--output-file", pins)
    wanted = ("--editable", ROOT, "--group", f"{project}:dev", "--constraints", pins)
    if not (
        succeeds(uv, "venv", "--quiet", "--python", sys.executable, venv)
        and succeeds(uv, "pip", "compile", "--quiet", "--python", python, *oldest, project)
        and succeeds(uv, "pip", "install", "--python", python, *wanted)
    ):
        raise SetupError("The oldest libraries could not be installed; the reason is above.")
    return python


def main() -> int:
    system_libraries.provide_for_tests()
    with tempfile.TemporaryDirectory() as name:
        python = install_oldest(Path(name))
        return subprocess.call([python, "-m", "pytest", "-n", "auto", *sys.argv[1:]], cwd=ROOT)


if __name__ == "__main__":
    environment.run_script(main)
