"""Every test runs offscreen, in folders of its own, with the example ruleset installed."""

import os
import sys
import tempfile
import tomllib
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

EXAMPLE = Path(__file__).parent / "example_ruleset"

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # Offscreen, Qt does not look for the system's fonts there.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


def install_example(folder):
    """Make the example's own entry point visible, as installing it would."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    info = folder / "lantern_watch-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    ((group, points),) = project["entry-points"].items()
    lines = [f"[{group}]", *(f"{name} = {target}" for name, target in points.items())]
    (info / "entry_points.txt").write_text("\n".join(lines))
    sys.path += [str(folder), str(EXAMPLE)]
    # For the processes that tests start.
    inherited = filter(None, [os.environ.get("PYTHONPATH")])
    os.environ["PYTHONPATH"] = os.pathsep.join([*inherited, *sys.path[-2:]])


SITE = tempfile.TemporaryDirectory()
install_example(Path(SITE.name))
# Rulesets are listed while tests are collected, and the user's own plugins must not be.
os.environ["MLT_DESK_HOME"] = SITE.name


@pytest.fixture(autouse=True)
def desk_home(tmp_path_factory, monkeypatch):
    """An empty folder for settings, backups and recovery files."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("MLT_DESK_HOME", str(home))
    return home


@pytest.fixture
def window(qtbot):
    """The main window at 1280 × 720, with no party open."""
    from mlt_desk_ui.shell.window import MainWindow

    window = MainWindow()
    # Closing must not stop to ask about unsaved work.
    qtbot.addWidget(window, before_close_func=lambda w: w.document.undo_stack.setClean())
    window.resize(1280, 720)
    window.show()
    qtbot.waitExposed(window)
    window.activateWindow()
    return window
