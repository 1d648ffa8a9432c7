"""Run the tests with the oldest release of each library that pyproject.toml allows.

python3 packaging/check_bounds.py [PYTEST ARGS]
"""

import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import environment
import system_libraries
from environment import ROOT, SetupError, program, succeeds
from uv_program import find_uv


def oldest_allowed() -> list[str]:
    """`pydantic==2.14` for `pydantic>=2.14`."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = []
    for requirement in project["dependencies"]:
        bounded = re.match(r"(.+)>=([\d.]+)", requirement)
        if not bounded:
            raise SetupError(f"“{requirement}” in pyproject.toml has no lower bound.")
        pins.append(f"{bounded[1]}=={bounded[2]}")
    return pins


def main() -> int:
    system_libraries.provide_for_tests()
    with tempfile.TemporaryDirectory() as name:
        uv, python = find_uv(), program("python", environment.programs_folder(Path(name)))
        wanted = [
            "--editable",
            ROOT,
            "--group",
            f"{ROOT / 'pyproject.toml'}:dev",
            *oldest_allowed(),
        ]
        if not (
            succeeds(uv, "venv", "--quiet", "--python", sys.executable, name)
            and succeeds(uv, "pip", "install", "--python", python, *wanted)
        ):
            raise SetupError("The oldest libraries could not be installed; the reason is above.")
        return subprocess.call([python, "-m", "pytest", "-n", "auto", *sys.argv[1:]], cwd=ROOT)


if __name__ == "__main__":
    environment.run_script(main)
