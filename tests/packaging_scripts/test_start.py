import os
import shutil
import subprocess
import sys

import pytest

import environment
import start
from mlt_desk.cli import COMMANDS

# Stands in for uv: logs its arguments and installs programs that report how they were run.
FAKE_UV = """
import os, shutil, sys
from pathlib import Path

if sys.argv[1] == "--version":
    print("uv 9.0.0")
    sys.exit()
with open("syncs.log", "a", encoding="utf-8") as log:
    print(*sys.argv[1:], file=log)
print("noise from uv")
if os.environ.get("OFFLINE"):
    sys.exit(1)
shutil.copytree(Path(__file__).with_name("venv"), ".venv", dirs_exist_ok=True)
(path_file,) = Path(".venv").rglob("*.pth")
path_file.write_text(str(Path.cwd()), encoding="utf-8")
"""
FAKE_APP = r"import os, sys; print(os.getcwd(), *sys.argv[1:], sep='\n'); sys.exit(7)"
SITE = "Lib/site-packages" if os.name == "nt" else "lib/python3/site-packages"


def write_program(path, code):
    path.parent.mkdir(parents=True, exist_ok=True)
    (script := path.with_suffix(".py")).write_text(code, encoding="utf-8")
    if os.name == "nt":
        path.with_suffix(".cmd").write_text(f'@"{sys.executable}" "{script}" %*', encoding="oem")
    else:
        path.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{script}" "$@"', encoding="utf-8")
        path.chmod(0o755)


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "a checkout"
    shutil.copytree(environment.ROOT / "packaging", root / "packaging")
    script = root / "packaging" / "environment.py"  # On Windows the stand-ins are batch files.
    script.write_bytes(script.read_bytes().replace(b'.exe"', b'.cmd"'))
    (root / "uv.lock").write_text("first")
    (root / "pyproject.toml").write_text("")
    write_program(tmp_path / "uv", FAKE_UV)
    for name, code in {"python": "", "mlt-desk": FAKE_APP}.items():
        write_program(environment.programs_folder(tmp_path / "venv") / name, code)
    (tmp_path / "venv" / SITE).mkdir(parents=True)
    (tmp_path / "venv" / SITE / "_editable_impl_mlt_desk.pth").touch()
    return root


def run(root, *arguments, **variables):
    path = f"{root.parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        [sys.executable, "-S", root / "packaging" / "start.py", *arguments],
        cwd=root.parent,
        env={**os.environ, "PATH": path, **variables},
        capture_output=True,
        text=True,
    )


def syncs(root):
    return (root / "syncs.log").read_text(encoding="utf-8").splitlines()


def test_the_app_gets_the_callers_folder_arguments_output_and_status(checkout):
    result = run(checkout, "show", "my party.mltparty")
    assert result.stdout.splitlines() == [str(checkout.parent), "show", "my party.mltparty"]
    assert result.returncode == 7


def test_it_sets_up_again_only_when_the_lock_file_changes(checkout):
    run(checkout, "rulesets")
    assert run(checkout, "rulesets").stderr == ""
    assert len(syncs(checkout)) == 1
    (checkout / "uv.lock").write_text("second")
    run(checkout, "rulesets")
    assert len(syncs(checkout)) == 2


def test_a_moved_checkout_is_installed_afresh(checkout):
    run(checkout, "rulesets")
    moved = checkout.rename(checkout.with_name("moved"))
    run(moved, "rulesets")
    assert ["--reinstall" in line for line in syncs(moved)] == [False, True]


@pytest.mark.parametrize("user", ["José Müller", "Álvaro", "Иван"])
def test_python_finds_a_checkout_whatever_encoding_it_reads_the_path_in(checkout, user):
    root = checkout.rename(checkout.with_name(user))
    assert run(root, "rulesets").returncode == 7
    (path_file,) = (root / ".venv").rglob("*.pth")
    lines = path_file.read_text(encoding="cp1252").splitlines()
    found = [(path_file.parent / line).resolve() for line in lines]
    assert found == [root, root / "ui", root / "resources"]
    assert "--no-compile-bytecode" in syncs(root)[0]


def test_a_failed_set_up_is_explained_and_tried_again(checkout):
    result = run(checkout, "rulesets", OFFLINE="1")
    assert result.returncode == 2
    assert "could not be installed" in result.stderr
    assert "Traceback" not in result.stderr
    assert run(checkout, "rulesets").returncode == 7


@pytest.mark.parametrize(
    ("arguments", "window"),
    [
        ([], True),
        (["march.mltparty"], True),
        (["--windowed", "march.mltparty"], True),
        *(([command, "march.mltparty"], False) for command in COMMANDS),
        (["--version"], False),
        (["-h"], False),
    ],
)
def test_only_the_window_needs_qt(arguments, window):
    assert start.opens_window(arguments) is window


@pytest.mark.parametrize(("failing", "status"), [(None, 0), ("mypy", 1), ("pytest", 1)])
def test_every_check_runs_with_pytest_last_and_any_failure_counts(monkeypatch, failing, status):
    ran = []
    monkeypatch.setattr(start.system_libraries, "provide_for_tests", lambda: None)
    monkeypatch.setattr(environment, "prepare", lambda group: None)
    monkeypatch.setattr(start, "run_tool", lambda name, *_: ran.append(name) or name == failing)
    assert start.run_tests([]) == status
    assert ran == ["ruff", "ruff", "mypy", "lint-imports", "pytest"]
