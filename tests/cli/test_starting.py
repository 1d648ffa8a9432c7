"""A launcher with no console must still say why the window did not open."""

import errno
import io
import subprocess
import sys
import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest
from PySide6.QtWidgets import QMessageBox

from mlt_desk.cli import console, main
from mlt_desk.errors import BadInput
from mlt_desk.printing import worker


@pytest.fixture
def boxes(monkeypatch, qapp):
    """The text of each message box that is shown."""
    shown = []
    monkeypatch.setattr(QMessageBox, "exec", lambda box: shown.append(box.text()))
    if sys.platform == "win32":
        monkeypatch.setattr("ctypes.windll.user32.MessageBoxW", lambda *a: shown.append(a[1]))
    return shown


def test_pips_windowed_launcher_tells_of_a_missing_file_without_a_console(boxes, monkeypatch):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    launch = EntryPoint("", project["project"]["gui-scripts"]["mlt-desk-window"], "").load()
    monkeypatch.setattr("mlt_desk.cli.tune_for_speed", lambda **_: None)
    for name, value in {"argv": ["it", "gone.mltparty"], "stdout": None, "stderr": None}.items():
        monkeypatch.setattr(sys, name, value)
    assert launch() == 2
    assert boxes == ["“gone.mltparty” does not exist."]


def test_an_error_at_start_is_shown_with_its_log(boxes, monkeypatch):
    monkeypatch.setattr("mlt_desk_ui.app.run", lambda *_: 1 / 0)
    assert main(["--windowed"]) == 2
    (text,) = boxes
    assert "ZeroDivisionError" in Path(text.split("The details are in ")[1]).read_text("utf-8")


def test_the_console_program_shows_no_box(boxes):
    assert main(["gone.mltparty"]) == 2
    assert boxes == []


def test_a_library_that_will_not_load_is_named():
    code = "import sys; sys.modules['pydantic'] = None; from mlt_desk.cli import main; exit(main())"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert done.returncode == 2
    assert done.stderr.startswith("MLT Desk is damaged")
    assert "pydantic" in done.stderr


class InvalidArgument(io.StringIO):
    def write(self, text):
        raise OSError(errno.EINVAL, "Invalid argument")


def test_an_invalid_argument_means_a_closed_pipe_only_on_windows(monkeypatch):
    monkeypatch.setattr(sys, "stdout", InvalidArgument())
    monkeypatch.setattr(sys, "platform", "win32")
    console.say("Ash")
    monkeypatch.setattr(sys, "platform", "linux")
    with pytest.raises(BadInput, match="Invalid argument"):
        console.say("Ash")


def test_the_page_drawer_ends_quietly_if_the_window_goes_within_a_message():
    half = b"\x80\x04\x95\xff\x00\x00\x00\x00\x00\x00\x00]"
    done = subprocess.run(worker.command(), input=half, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def modules_loaded_by(*arguments):
    """A deferred module is of another type until it has run."""
    code = (
        "import sys; from mlt_desk.cli import main; assert not main();"
        "print(*(name for name, each in sys.modules.items() if type(each) is type(sys)))"
    )
    words = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(words, capture_output=True, text=True, check=True).stdout.split()


@pytest.mark.parametrize("ruleset", ["mlt", "acks"])
@pytest.mark.parametrize("command", ["check", "export -o out.pdf", "do wait days=1"])
def test_a_command_leaves_unloaded_what_it_has_no_use_for(tmp_path, monkeypatch, ruleset, command):
    monkeypatch.chdir(tmp_path)
    main(["generate", "--ruleset", ruleset, "--pcs", "1", "--seed", "1", "-o", "a.mltparty"])
    name, *rest = command.split()
    loaded = modules_loaded_by(name, "a.mltparty", *rest)
    assert f"mlt_desk.rulesets.{ruleset}.ruleset" in loaded
    unused = ("PIL.Image", "acks.making.builder", "acks.forms.", "acks.foes.", "mlt_desk.reading.")
    assert [each for each in loaded if any(part in each for part in unused)] == []
