"""Run MLT Desk from a checkout, setting up whatever it lacks.

python3 packaging/start.py [ARGS]                 run mlt-desk
python3 packaging/start.py --test [PYTEST ARGS]   run the checks and the tests
python3 packaging/start.py --bench [--help]       time every feature
"""

from __future__ import annotations

import os
import re
import signal
import subprocess
import sys

import environment
import system_libraries

QUESTIONS = {"-h", "--help", "--version"}
CHECKS = ("ruff check .", "ruff format --check .", "mypy", "lint-imports")


def opens_window(arguments: list[str]) -> bool:
    is_command = re.fullmatch(r"[a-z][a-z-]*", "".join(arguments[:1]))
    return not is_command and QUESTIONS.isdisjoint(arguments)


def run_app(arguments: list[str]) -> int:
    if opens_window(arguments):
        system_libraries.provide_for_window()
    environment.prepare()
    command = [str(environment.program("mlt-desk")), *arguments]
    if os.name == "posix":
        os.execv(command[0], command)
    # Windows cannot replace a process, so wait for the app and leave Ctrl+C to it.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def run_tool(name: str, *arguments: str) -> int:
    print(f"== {name}", *arguments, flush=True)
    path = os.pathsep.join([str(environment.PROGRAMS), os.environ.get("PATH", os.defpath)])
    return subprocess.call(
        [environment.program(name), *arguments],
        cwd=environment.ROOT,
        env={**os.environ, "PATH": path},
    )


def run_tests(pytest_arguments: list[str]) -> int:
    """Run every check, even after one fails, so that one run shows all that is wrong."""
    system_libraries.provide_for_tests()
    environment.prepare("dev")
    failed = [check for check in CHECKS if run_tool(*check.split()) != 0]
    if failed:
        print("== Failed:", ", ".join(failed), flush=True)
    return run_tool("pytest", "-n", "auto", *pytest_arguments) or int(bool(failed))


def run_benchmarks(arguments: list[str]) -> int:
    system_libraries.provide_for_tests()
    environment.prepare()
    return run_tool("python", "-m", "tests.benchmarks", *arguments)


def main() -> int:
    arguments = sys.argv[1:]
    job = {"--test": run_tests, "--bench": run_benchmarks}.get("".join(arguments[:1]))
    return job(arguments[1:]) if job else run_app(arguments)


if __name__ == "__main__":
    environment.run_script(main)
