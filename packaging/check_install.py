"""Install MLT Desk as its users do, outside the checkout, and make and print a party with each.

Tries a wheel and pip from a git URL (so only what is committed), or else the bundle named.
On Linux each must also open its window, on a virtual screen.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import environment
import system_libraries
from bundle_contents import required_modules
from environment import ROOT, SetupError, program, require
from uv_program import find_uv

PARTY_NAME = "The Trial Company"
WINDOW_SECONDS = 60


def pip_install(requirement: object, venv: Path) -> Path:
    require(find_uv(), "venv", "--quiet", "--seed", "--python", sys.executable, venv)
    programs = environment.programs_folder(venv)
    require(program("pip", programs), "install", "--quiet", "--no-input", requirement)
    if not program("mlt-desk-window", programs).is_file():
        raise SetupError("pip installed no windowed launcher.")
    return program("mlt-desk", programs)


def from_wheel(folder: Path) -> Path:
    require(find_uv(), "build", "--quiet", "--out-dir", folder)
    return pip_install(next(folder.glob("*.whl")), folder / "venv")


def from_git(folder: Path) -> Path:
    return pip_install(f"git+{ROOT.as_uri()}", folder / "venv")


@contextmanager
def stopping(process: subprocess.Popen[bytes]) -> Iterator[subprocess.Popen[bytes]]:
    with process:
        try:
            yield process
        finally:
            process.terminate()


def check_window(app: Path, folder: Path, variables: dict[str, str]) -> None:
    xvfb = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"]
    with stopping(subprocess.Popen(xvfb, stdout=subprocess.PIPE)) as screen:
        assert screen.stdout
        display = f":{screen.stdout.readline().decode().strip()}"
        variables = {**variables, "DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
        search = ["xdotool", "search", "--onlyvisible", "--name", PARTY_NAME]
        deadline = time.monotonic() + WINDOW_SECONDS
        with stopping(subprocess.Popen([app, "x.mltparty"], cwd=folder, env=variables)) as window:
            while subprocess.run(search, env=variables, capture_output=True).returncode != 0:
                if window.poll() is not None or time.monotonic() > deadline:
                    raise SetupError(f"{app} opened no window with the party's name.")
                time.sleep(0.25)


def check(kind: str, app: Path, folder: Path) -> None:
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    for purpose in ("CONFIG", "DATA", "STATE", "CACHE"):
        variables[f"XDG_{purpose}_HOME"] = str(folder / purpose.lower())
    variables["MLT_DESK_HOME"] = str(folder / "home")
    modules = folder / "modules.txt"
    modules.write_text("\n".join(required_modules()), encoding="utf-8")
    variables["PROBE_MODULES"] = str(modules)
    for arguments in (
        ["generate", "--name", PARTY_NAME, "-o", "x.mltparty"],
        ["export", "x.mltparty", "-o", "x.pdf"],
        ["import", "x.pdf", "-o", "from-pdf.mltparty"],
        ["export", "x.mltparty", "-o", "x.xlsx"],
        ["import", "x.xlsx", "-o", "from-workbook.mltparty"],
        ["export", "x.mltparty", "-o", "x.csv"],
        ["import", "x.csv", "-o", "from-csv.mltparty"],
        ["do", "x.mltparty", "payday"],
        ["rulesets", "--install", str(ROOT / "tests" / "example_ruleset")],
        # A plugin, and a name that needs the shaper.
        ["generate", "--ruleset", "lantern", "--name", "שָׁלוֹם", "-o", "y.mltparty"],
        ["export", "y.mltparty", "-o", "y.pdf"],
        ["rulesets", "--install", str(ROOT / "packaging" / "probe_plugin")],
        ["rulesets", "--remove", "probe"],
    ):
        if subprocess.call([app, *arguments], cwd=folder, env=variables) != 0:
            raise SetupError(f"The {kind} failed at: mlt-desk {' '.join(arguments)}")
    if not (folder / "x.pdf").read_bytes().startswith(b"%PDF"):
        raise SetupError(f"The {kind} exported a file that is not a PDF.")
    if sys.platform == "linux":
        check_window(app, folder, variables)
        print(f"The {kind} made a party, exported it and opened its window.", flush=True)
    else:
        print(f"The {kind} made a party and exported it. Its window was not tried.", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bundle", type=Path, metavar="PROGRAM", help="a bundle's mlt-desk")
    bundle = parser.parse_args().bundle
    installers = {"wheel": from_wheel, "git install": from_git}
    if bundle:
        if not bundle.is_file():
            raise SetupError(f"{bundle} is not a bundle. Build one with packaging/bundle.py.")
        installers = {"bundle": lambda folder: bundle.resolve()}
    tools = {**system_libraries.WINDOW, **system_libraries.VIRTUAL_SCREEN}
    system_libraries.provide(tools, essential=tools)
    for kind, install in installers.items():
        with tempfile.TemporaryDirectory() as name:
            check(kind, install(Path(name)), Path(name))
    return 0


if __name__ == "__main__":
    environment.run_script(main)
