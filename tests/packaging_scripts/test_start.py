import os
import shutil
import subprocess
import sys

import pytest

import environment
import start

# Stands in for uv: logs its arguments and installs programs that report how they were run.
FAKE_UV = """#!/bin/sh
[ "$1" = --version ] && echo "uv 9.0.0" && exit
echo "$*" >> syncs.log
echo "noise from uv"
[ -n "$OFFLINE" ] && exit 1
mkdir -p .venv/bin
cd .venv/bin
printf '#!/bin/sh\\n' > python
printf '#!/bin/sh\\npwd -P; printf "%%s\\\\n" "$@"; exit 7\\n' > mlt-desk
chmod +x *
"""


@pytest.fixture
def checkout(tmp_path):
    if os.name != "posix":
        pytest.skip("The stand-in for uv is a shell script")
    root = tmp_path / "a checkout"
    shutil.copytree(environment.ROOT / "packaging", root / "packaging")
    (root / "uv.lock").write_text("first")
    (root / "pyproject.toml").write_text("")
    (tmp_path / "uv").write_text(FAKE_UV)
    (tmp_path / "uv").chmod(0o755)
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
    return (root / "syncs.log").read_text().splitlines()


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
        (["export", "march.mltparty", "-o", "march.pdf"], False),
        (["do", "march.mltparty", "payday"], False),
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
